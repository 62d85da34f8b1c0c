"""Vector stores: one Protocol, one file per provider."""
