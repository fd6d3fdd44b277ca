"""A fight's entries: its log, undo and corrections."""
