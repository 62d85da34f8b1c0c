"""The owner's own files: reading their folder, and what the state keeps of it."""
