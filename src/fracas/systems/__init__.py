"""The games. Each imports only the core."""
