"""FASERIP's house rules, one rule or one close family to a file, compiled."""
