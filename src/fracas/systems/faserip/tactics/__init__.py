"""How fighters choose when no person chooses for them, compiled."""
