"""Text mirrors: one Protocol, one file per provider."""
