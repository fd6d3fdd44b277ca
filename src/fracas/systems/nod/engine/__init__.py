"""The rules and tactics of Nod's system, compiled."""
