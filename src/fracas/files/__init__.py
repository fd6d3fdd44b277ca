"""Reading and writing encounters and rosters."""
