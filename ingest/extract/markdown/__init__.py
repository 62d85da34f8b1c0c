"""Renders a DOM as Markdown: `walk` cuts it into blocks, and `write` joins the blocks that were kept."""
