"""Reading what a person types."""
