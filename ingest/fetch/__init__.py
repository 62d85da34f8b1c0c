"""Request pages politely."""
