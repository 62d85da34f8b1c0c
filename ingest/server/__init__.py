"""`ingest serve`: one process answers requests and stores triggers, and a second one runs them."""
