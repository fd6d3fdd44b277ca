"""The rules and tactics of Action Cards, compiled."""
