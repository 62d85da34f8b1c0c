"""Vector stores. Each has a `store`, a `connection`, a `schema` and, if it ranks hits itself, a `search`."""
