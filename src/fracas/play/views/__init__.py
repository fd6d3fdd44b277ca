"""What the GM and the players are shown of a fight."""
