"""What the command line, the server, onboarding and the Python API can ask of the engine."""
