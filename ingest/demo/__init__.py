"""A small fictional company site, to try the whole job with no keys."""
