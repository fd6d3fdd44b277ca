"""The server: what it listens on, whom it lets in, and what it holds."""
