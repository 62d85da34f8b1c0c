"""Types, errors and URL identity. Nothing here does I/O."""
