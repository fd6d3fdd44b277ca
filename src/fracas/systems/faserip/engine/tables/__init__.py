"""What the rule book prints: ranks, the Universal Table, and the results of each color."""
