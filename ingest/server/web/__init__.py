"""The HTTP surface: who may ask, how much, and the routes for other programs."""
