"""Reading and checking the rules that a group writes for itself, in TOML or in Python."""
