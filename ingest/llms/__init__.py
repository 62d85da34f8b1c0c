"""Language models: one Protocol, one file per provider."""
