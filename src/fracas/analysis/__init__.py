"""Simulation and exact odds, for any game."""
