"""The inner loops of analysis, compiled."""
