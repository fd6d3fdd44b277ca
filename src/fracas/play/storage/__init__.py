"""Saved play on the disk, and exports."""
