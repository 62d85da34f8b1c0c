"""Models that read a question beside each hit, and score the pair."""
