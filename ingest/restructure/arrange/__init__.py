"""`mode: arrange`: a model returns a plan, and code builds the text from the page's own blocks."""
