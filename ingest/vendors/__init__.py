"""What several adapters share about a remote service: its client, and the meaning of its errors."""
