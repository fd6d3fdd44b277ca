"""The rules and tactics of Nuclear Beasts, compiled."""
