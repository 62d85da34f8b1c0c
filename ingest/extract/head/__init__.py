"""What a page says about itself: its meta tags and its JSON-LD."""
