"""Chat messages in English or Chinese: what they ask for, and what to answer."""
