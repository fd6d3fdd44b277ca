"""Random attacks between random sheets, under random mixes of house rules."""

from dataclasses import dataclass, replace
from random import Random

import fracas
from faserip_staging import ABILITIES
from fracas.core.errors import BadInput, Illegal
from fracas.systems.faserip.catalog import HOUSE_RULES
from staging import encounter

# Standard numbers and others, at the ends of the table and past them.
NUMBERS = [0, 2, 4, 6, 8, 10, 15, 20, 26, 30, 36, 40, 50, 62, 75, 100, 150, 200, 500, 600, 1000]
CLOSE = ["blunt", "edged", "grappling", "charging"]
RANGED = ["shooting", "throwing-blunt", "throwing-edged", "energy", "force"]
TRADES = ["critical-attack-2", "critical-blow", "devastating-blow", "flailing-attack"]
FOOTWORK = ["charge-by", "charging-with-weapons"]
REACTIONS = ["evade", "block", "catch"]
OTHER_DEFENSES = [
    "dodge",
    "laying-back",
    "soak",
    "roll-with-the-blow",
    "rolling-with-a-punch",
    "dive-for-cover",
]


@dataclass(frozen=True)
class Bout:
    """Nobody has Karma or makes a choice, and no blow is hard enough to fell anyone."""

    attacker: dict
    target: dict
    rules: tuple[str, ...]
    preset: str
    maneuvers: tuple[str, ...] = ()
    defenses: tuple[str, ...] = ()

    def encounter(self, own_rules=()):
        rules = [*self.rules, *[rule.id for rule in own_rules]]
        return encounter(
            "faserip", self.attacker, self.target, rules=rules, preset=self.preset, own_rules=own_rules
        )

    def query(self):
        maneuver, defense = ", ".join(self.maneuvers) or None, ", ".join(self.defenses) or "none"
        return fracas.AttackQuery("Anvil", "Brute", "Weapon", maneuver, defense)

    def odds(self):
        return fracas.attack_odds(self.encounter(), self.query(), explained=False)

    def is_legal_in(self, fight):
        try:
            fight.trial(self.query())
        except (BadInput, Illegal):
            return False
        return True


def number(random):
    """Mostly from the middle of the table."""
    return NUMBERS[round(random.triangular(0, len(NUMBERS) - 1, 8))]


def _sheet(random, name, side):
    sheet = {"name": name, "side": side, "tactics": "plain", "health": 9000, "karma": 0}
    protection = {key: number(random) // 2 for key in ("body_armor", "force_field") if random.random() < 0.35}
    return sheet | {ability: number(random) for ability in ABILITIES} | protection


def _weapon(random, type):
    weapon = {"name": "Weapon", "type": type}
    if type in ("grappling", "charging"):
        return weapon
    if type.endswith(("blunt", "edged")) and random.random() < 0.6:
        weapon["material"] = max(number(random), 2)
    if not type.endswith("blunt"):
        weapon["damage"] = max(number(random), 2)
    if type in ("energy", "force") and random.random() < 0.25:
        weapon["radius"] = 0
    if random.random() < 0.25:
        weapon["piercing"] = random.choice(["armor", "field", "both"])
    return weapon


def random_bout(seed, types=(*CLOSE, *RANGED), rules=(), defenses=()):
    """It has the rules that are named, and those of the named defenses that can be used."""
    random = Random(seed)
    chosen = [rule for rule in HOUSE_RULES if random.random() < 0.5 or rule.id in (*rules, *defenses)]
    rules = tuple(dict.fromkeys(id for rule in chosen for id in (rule.id, *rule.needs)))
    attacker = _sheet(random, "Anvil", "heroes") | {"attacks": [_weapon(random, random.choice(types))]}
    target = _sheet(random, "Brute", "villains")
    if random.random() < 0.4:
        shelter = {"visible": random.choice([25, 50, 75]), "material": max(number(random) // 3, 1)}
        target[random.choice(["cover", "concealment"])] = shelter
    bout = Bout(attacker, target, rules, random.choice(["default", "classic"]))
    fight = bout.encounter().fight()
    for maneuver in (random.choice(TRADES), random.choice(FOOTWORK)):
        if (more := replace(bout, maneuvers=(*bout.maneuvers, maneuver))).is_legal_in(fight):
            bout = more
    for defense in dict.fromkeys([*defenses, random.choice(REACTIONS), *random.sample(OTHER_DEFENSES, 2)]):
        more = replace(bout, defenses=(*bout.defenses, defense))
        if (defense in defenses or random.random() < 0.6) and more.is_legal_in(fight):
            bout = more
    return bout
