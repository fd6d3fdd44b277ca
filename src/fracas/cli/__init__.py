"""The fracas command."""
