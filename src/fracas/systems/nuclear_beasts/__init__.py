"""Nuclear Beasts."""
