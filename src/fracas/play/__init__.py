"""A fight played at the table, for any game."""
