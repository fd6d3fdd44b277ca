"""Work that is done in other processes, so that the table never waits for it."""
