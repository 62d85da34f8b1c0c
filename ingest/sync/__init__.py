"""Bring an index and a mirror in line with a site."""
