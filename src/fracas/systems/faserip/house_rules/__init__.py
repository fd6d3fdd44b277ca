"""FASERIP's house rules, one to a file, compiled."""
