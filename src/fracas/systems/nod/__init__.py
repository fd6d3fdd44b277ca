"""Nod's system."""
