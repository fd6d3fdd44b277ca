"""Wrote the samples beside it with the last Fracas of format 1. They stand for users' files, so are frozen.

Each fight stops just before a ruling matters whose default has changed since. expected.json has what that
Fracas made of the lines that follow, and every setting that was in force.
"""

import json
import shutil
from pathlib import Path
from tempfile import mkdtemp

from fracas.play.archives import export

import fracas
from play.tables import ABILITIES
from staging import encounter

HERE = Path(__file__).parent
GOOD = dict.fromkeys(ABILITIES, 10) | {"health": 500, "karma": 0}
SWORD = {"attacks": [{"name": "Sword", "weight": "medium"}]}
ANN, BOB = {"name": "Ann", "side": "heroes"}, {"name": "Bob", "side": "foes"}
WRESTLERS = (ANN | GOOD | {"fighting": 500, "strength": 30}, BOB | GOOD)
# For each campaign: its encounter, the lines that are saved, and those that follow.
FIGHTS = {
    "faserip": (
        encounter("faserip", *WRESTLERS),
        ["nothing", "actions 3", "grapple", "init ann 90 bob 10", "none", "red"],
        ["grapple", "grapple"],
    ),
    "action-cards": (
        encounter("action-cards", ANN | SWORD, {"name": "Dee", "side": "heroes"}, BOB | SWORD),
        ["init dee 6, bob 1, ann 8"],
        ["aid", "repull", "sword ann", "dodge", "10", "8"],
    ),
    "nuclear-beasts": (
        encounter("nuclear-beasts", ANN | {"hit_points": 9}, BOB | {"hit_points": 9}),
        ["init ann 6 bob 1", "fist", "none"],
        ["3"],
    ),
    "nod": (
        encounter("nod", ANN | {"hit": 30, "grip": 3}, BOB, rulings={"initiative": "quickness"}),
        ["init ann 6 6 5 bob 2 2 1", "grapple"],
        ["6", "2 2 2"],
    ),
}
GRIT = fracas.rules_in_file(HERE / "files" / "grit.py")
OTHERS = {
    "all-rules": fracas.load("street-fight", rules=["all"]),
    "classic": fracas.load("street-fight", rules=["all"], preset="classic"),
    "given": fracas.load("street-fight", rules=["all"]).with_rulings(
        {"Advantage_Shift": 1, "pressing-helps-every-feat": True}
    ),
    "own-rule": fracas.load(HERE / "files" / "tonight.toml", own_rules=GRIT, rules=["grit", "sweep-attack"]),
}


def course(live, lines):
    for line in lines:
        live.say(line)
        yield [live.question.key, live.conditions()]


saves = fracas.Saves(HERE)
if saves.fights():
    raise SystemExit("The samples are frozen.")
for game, (fight, lines, _) in FIGHTS.items():
    campaign = fracas.Campaign(saves, game, may_be_new=True)
    campaign.start(fight, f"{game} before", 1).say("end heroes")
    campaign.rest(1)
    live = campaign.start(fight, game, 1)
    for line in ("dice all real", *lines):
        live.say(line)
    (HERE / f"{game}.fracas").write_bytes(export(saves, game))
for name, fight in OTHERS.items():
    saves.start(fight, name, 1).say("add Medic to heroes")
campaign = fracas.Campaign(saves, "Bob's game", may_be_new=True)
live = campaign.start(encounter("nuclear-beasts", ANN | {"hit_points": 80}, BOB), "ambush", 1)
for line in ("damage ann 70", "end heroes"):
    live.say(line)
for under_care in (True, False, True):
    campaign.rest(48, under_care)
saves.rows("VACUUM")

folder = Path(shutil.copy(saves.path, mkdtemp())).parent
copy, settings = fracas.Saves(folder), {}
for each in copy.fights():
    settings[each.name] = (
        fracas.Saves(folder, GRIT * (each.name == "own-rule")).open(each.name).encounter.settings
    )
expected = {
    "settings": settings,
    "lines": {game: lines for game, (_, _, lines) in FIGHTS.items()},
    "courses": {game: list(course(copy.open(game), lines)) for game, (_, _, lines) in FIGHTS.items()},
    "party": campaign.conditions(),
}
(HERE / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
