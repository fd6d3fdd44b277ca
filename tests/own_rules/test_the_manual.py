"""The worked examples do what the manual says, and all that it offers to a rule is there."""

import re
from pathlib import Path

import pytest

import fracas
from fracas.core.engine.modifiers import Modifiers
from fracas.core.house_rules.hooks import RuleBlow, TurnRule
from fracas.systems.faserip.engine.attack.blow import Blow

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "writing-rules.md").read_text(encoding="utf-8")
EXAMPLES = {
    "FASERIP": "street-fight",
    "Action Cards": "cards-tavern",
    "Nuclear Beasts": "beasts-ambush",
    "Nod's system": "nod-duel",
}
GAMES = {name: [name] for name in EXAMPLES} | {"Every game": [*EXAMPLES], "The other three": [*EXAMPLES][1:]}


@pytest.fixture
def crypt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    own = fracas.rules_in_file("bleed.py")
    return lambda *rules: fracas.load("crypt.toml", rules=rules, own_rules=own)


def test_every_rule_in_the_examples_fires(crypt):
    rules = fracas.simulate(crypt("holy.toml", "numb.toml", "bleeding").all_plain(), 40, seed=1).rules
    assert set(rules) == {"holy-steel", "numbing-claws", "easy-mark", "bleeding"}
    assert all(each.fired for each in rules.values())


def test_the_easy_rule_is_public(crypt):
    assert [rule.is_secret for rule in crypt("holy.toml").house_rules] == [False]


def test_an_open_wound_hinders_and_then_bleeds_or_closes(crypt):
    live = fracas.LiveFight(crypt("bleeding").all_plain(), seed=1)
    live.say("set ash cuts 1")  # She takes a second wound before she attacks.
    while live.question.key.purpose != "bleeding" or live.question.key.fighter != "Sister Ash":
        live.accept()
    assert any("-2 Bleeding" in event.tell() for event in live.events)
    for face, told in ((4, "Sister Ash takes"), (5, "wounds closes (Bleeding).")):
        before = len(live.events)
        live.enter(face)
        assert told in " ".join(event.tell() for event in live.events[before - 1 :])
        live.back()


@pytest.mark.parametrize(("games", "owner", "members"), re.findall(r"\| (.+?) \| `(\S+)` \| (.+) \|", PAGE))
def test_what_a_rule_may_read_and_call_is_there(games, owner, members):
    for game in GAMES[games]:
        fight = fracas.load(EXAMPLES[game]).fight()
        fighter, attack = fight.fighters[0], fight.fighters[0].attacks[0]
        blow = (
            Blow(fighter, fighter, attack, False)
            if game == "FASERIP"
            else RuleBlow(fighter, fighter, attack, 0)
        )
        owners = {"blow": blow, "blow.attack": attack, "fighter": fighter, "self.fight": fight}
        found = (owners | {"shifts": Modifiers(False)})[owner]
        assert [name for name in re.findall(r"`(\w+)[(`]", members) if not hasattr(found, name)] == []


def test_the_manual_names_every_hook_of_the_other_games():
    table = (
        (DOCS / "house-rules.md").read_text(encoding="utf-8").partition("| Hook |")[2].partition("\n\n")[0]
    )
    hooks = {name for name, each in vars(TurnRule).items() if callable(each) and name[0] != "_"}
    assert set(re.findall(r"`(\w+)\(", table)) == hooks - {"track"}
