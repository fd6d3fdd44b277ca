"""The compiled part of the core."""
