"""Have a model rewrite a page, and check the rewrite against the page."""
