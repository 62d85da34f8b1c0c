"""Turn a response into Markdown and facts."""
