"""What the encounter builder works on."""
