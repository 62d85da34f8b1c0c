"""Tells a page from what servers send in its place."""
