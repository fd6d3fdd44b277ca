"""Reading and writing encounter files."""
