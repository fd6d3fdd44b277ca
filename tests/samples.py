"""Encounter text that several tests start from."""

DUEL = """system = "faserip"

[[fighters]]
name = "Anvil"
side = "heroes"
tactics = "plain"
fighting = "Excellent"
agility = "Incredible"
strength = "Excellent"
endurance = "Remarkable"
reason = "Typical"
intuition = "Remarkable"
psyche = "Good"

[[fighters.attacks]]
name = "Shockwave"
type = "force"
damage = "Excellent"

[[fighters]]
name = "Rook"
side = "villains"
tactics = "plain"
fighting = "Good"
agility = "Excellent"
strength = "Excellent"
endurance = "Incredible"
reason = "Good"
intuition = "Good"
psyche = "Typical"
body_armor = "Poor"
"""
