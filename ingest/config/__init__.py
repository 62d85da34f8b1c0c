"""The site file: its schema and its loading."""
