"""Several machines: jobs on Procrastinate and shared rate limits, both in PostgreSQL."""
