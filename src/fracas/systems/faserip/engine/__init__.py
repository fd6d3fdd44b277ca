"""The rules of FASERIP, compiled."""
