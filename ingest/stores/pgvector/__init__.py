"""The index in a PostgreSQL table."""
