"""Explores a site once, and freezes what it finds into a site file that runs with no model."""
