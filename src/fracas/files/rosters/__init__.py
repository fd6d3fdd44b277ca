"""Reading and writing files of characters."""
