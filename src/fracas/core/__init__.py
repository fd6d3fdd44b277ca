"""What every game shares: the way that rules ask for things."""
