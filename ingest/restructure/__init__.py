"""Have a model arrange or rewrite a page, and read its fields."""
