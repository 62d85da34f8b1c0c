"""Renders a DOM as Markdown: `walk` cuts it into blocks, and `blocks` joins those that were kept."""
