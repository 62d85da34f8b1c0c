"""Calls to paid and remote services: cached, batched, paced, retried and billed."""
