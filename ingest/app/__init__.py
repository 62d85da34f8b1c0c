"""What the command line, the server and the Python API can ask for. `adapters` alone knows the providers."""
