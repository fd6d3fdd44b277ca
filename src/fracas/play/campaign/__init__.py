"""A party that goes from fight to fight."""
