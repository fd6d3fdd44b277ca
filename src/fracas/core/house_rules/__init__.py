"""House rules as a fight runs them: the hooks of a `TurnFight`, and the rules that are written in TOML."""
