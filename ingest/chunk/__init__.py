"""Cut text by its structure, at places that an edit elsewhere does not move."""
