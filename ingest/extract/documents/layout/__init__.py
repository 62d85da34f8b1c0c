"""A PDF has only words at positions. This package finds its lines, paragraphs and tables."""
