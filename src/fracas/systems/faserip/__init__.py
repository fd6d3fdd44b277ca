"""FASERIP."""
