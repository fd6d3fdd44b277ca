"""One attack, from its announcement to its result."""
