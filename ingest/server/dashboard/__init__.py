"""The pages for the person who owns the knowledge base."""
