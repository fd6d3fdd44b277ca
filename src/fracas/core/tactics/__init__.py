"""What the games' sensible tactics share, compiled."""
