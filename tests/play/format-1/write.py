"""Wrote the samples beside it, in format 1. They stand for users' files, so they are never written again.

For a new format, copy this into a new folder, and run it with tests/ on PYTHONPATH.
"""

import json
from pathlib import Path

from fracas.play.archives import export

import fracas
from play.tables import GAMES, in_mid_attack, told, usual

HERE = Path(__file__).parent
ORDERS = (
    "dice all real",
    "add thug",
    "hide t4",
    "alias rook as The Figure",
    "effect all Hex +1 secret for 3 rounds",
    "damage t3 1",
    "correct 6 damage t2 1",
)

saves, expected = fracas.Saves(HERE), {}
if saves.fights():
    raise SystemExit("The samples are frozen.")
for game in GAMES:
    campaign = fracas.Campaign(saves, game, may_be_new=True)
    first = campaign.start(usual(game), f"{game} before", 1)
    first.say("damage anvil 5")
    first.say("end heroes")
    campaign.rest(1)
    live = campaign.start(usual(game), f"{game} tonight", 2)
    for line in ORDERS:
        live.say(line)
    in_mid_attack(live).say("flee t3")
    live.say("")
    live.say("undo")
    expected[game] = {
        "question": live.question.key,
        "conditions": live.conditions(),
        "log": told(live),
        "players' log": told(live, "heroes"),
    }
    (HERE / f"{game}.fracas").write_bytes(export(saves, game))
saves.rows("VACUUM")
(HERE / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
