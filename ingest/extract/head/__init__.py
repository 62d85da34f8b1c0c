"""What a page says about itself: its meta tags, its JSON-LD and its shop's data."""
