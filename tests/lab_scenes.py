"""Small encounters for the lab's tests, quick even when uncompiled."""

import fracas
from fracas.core.engine.dice import summed
from fracas.systems.faserip.engine.hooks import FaseripRule
from samples import DUEL

SHORT = DUEL.replace('psyche = "', 'health = 36\npsyche = "')
GANG = """system = "nod"

[[fighters]]
name = "Anvil"
side = "heroes"
tactics = "plain"
hit = 13
physical_power = 13
physical_toughness = 20

[[fighters]]
name = "Dr. Rook"
side = "villains"
tactics = "plain"
count = 3
physical_toughness = 4

[[fighters.attacks]]
name = "Cane"
"""
WAVES = f"""{GANG}
[[fighters]]
name = "Dr. Rook"
side = "villains"
tactics = "plain"
count = 2
numbered_from = 4
arrives = 2
physical_toughness = 4
"""
HEXER = """Hexer
F) Gd
A) Ty
S) Gd
E) Ty
R) Ex
I) Ex
P) Am
Health: 20
Resources: Good
Known Powers:
Mind Control: Amazing
Flight: Good
Talents: Law, Tumbling
Weakness: silver
Contacts: the night porter
"""
TAKES_HEXER = (
    SHORT[: SHORT.index('[[fighters]]\nname = "Rook"')]
    + """
[[rosters]]
file = "foes.txt"
side = "villains"
tactics = "plain"
"""
)
HEXER_LEFT_OUT = (
    "This result leaves out Mind Control, Flight and Tumbling (Hexer); "
    'and "Weakness: silver" (passed over in foes.txt).'
)


def short_duel(first_lines="", **changes):
    return fracas.loads(SHORT.replace("\n", f"\n{first_lines}\n", 1), **changes)


def idle_rule(number):
    """It rolls a die of its own, so that the fight's dice fall differently, and changes nothing."""

    class Idle(FaseripRule):
        id = f"idle-{number}"
        summary = "Nothing."

        def end_round(self, table, fighter):
            for _ in range(number):
                table.roll(summed(1, 2), fighter, "attack")
            self.fire()

    return Idle
