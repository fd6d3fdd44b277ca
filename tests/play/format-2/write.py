"""Wrote the samples beside it, in format 2. They stand for users' files, so they are never written again.

For a new format, copy this into a new folder, and run it with tests/ on PYTHONPATH.
"""

import json
from pathlib import Path

import fracas
from fracas.play.storage.archives import export
from play.tables import GAMES, in_mid_attack, told, usual

HERE = Path(__file__).parent
EDITS = {
    "faserip": "strength in",
    "action-cards": "armor light",
    "nuclear-beasts": "guts d8",
    "nod": "armor 1",
}
ORDERS = (
    "dice all real",
    "add thug",
    "hide t4",
    "alias rook as The Figure",
    "effect all Hex +1 secret for 3 rounds",
    "damage t3 1",
    "correct 7 damage t2 1",
)

saves, expected = fracas.Saves(HERE), {}
if saves.fights():
    raise SystemExit("The samples are frozen.")
for game in GAMES:
    campaign = fracas.Campaign(saves, game, may_be_new=True)
    first = campaign.start(usual(game), f"{game} before", 1)
    for line in ("damage anvil 5", "end heroes"):
        first.say(line)
    campaign.rest(1, under_care=True)
    live = campaign.start(usual(game), f"{game} tonight", 2)
    first.say(f"set wren {EDITS[game]}")
    campaign.update_later_fights()
    live.catch_up()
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
        "settings": live.encounter.settings,
    }
    (HERE / f"{game}.fracas").write_bytes(export(saves, game))
saves.rows("VACUUM")
(HERE / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
