"""Keeps a chatbot's vector index true to a website."""
