"""One power to a file. Each is found by itself, and is in force in any fight whose sheets use it."""
