"""Reading encounter files."""
