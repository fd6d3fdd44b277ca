"""Changing the numbers of an encounter, to see what follows or to meet a target."""
