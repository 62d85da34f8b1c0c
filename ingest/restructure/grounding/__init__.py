"""Checks, in code, that a rewrite says what its source says: no more, no less, and of the same things."""
