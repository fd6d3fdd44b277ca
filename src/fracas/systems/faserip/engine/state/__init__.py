"""A fight, its fighters, and what they have."""
