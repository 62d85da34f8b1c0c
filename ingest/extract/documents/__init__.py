"""Pages that are not HTML."""
