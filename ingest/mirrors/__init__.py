"""Text mirrors: one Protocol, and its providers."""
