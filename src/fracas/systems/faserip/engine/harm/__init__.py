"""Damage, the checks that follow it, dying and healing."""
