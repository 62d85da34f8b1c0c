"""What a run decides for the site as a whole. Only the holder of the site's lock does this."""
