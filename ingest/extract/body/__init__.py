"""Finds the part of a page that is the page, rather than the site around it."""
