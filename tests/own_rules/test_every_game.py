"""Rules of one's own, in TOML and in Python, in all four games."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import fracas
from contract_checks import check_paths, check_random_play, check_twins
from fracas.core.errors import RuleFailed
from fracas.reports.handout import handout

ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
SHEETS = {
    "faserip": dict.fromkeys(ABILITIES, 10) | {"karma": 0},
    "nod": {"hit": 6, "dodge": 6, "soak": 3, "physical_power": 6, "physical_toughness": 6},
    "nuclear-beasts": {"hit_points": 2},
    "action-cards": {},
}
HARD_CHECKS = {
    "faserip": {"roll": "endurance", "against": "Good"},
    "nod": {"roll": "coolness", "against": 11},
    "nuclear-beasts": {"roll": "guts", "against": 4},
    "action-cards": {"roll": "physical", "against": "Good"},
}
BASES = {
    "faserip": "FaseripRule",
    "nod": "NodRule",
    "nuclear-beasts": "BeastsRule",
    "action-cards": "CardsRule",
}
EDGE = {"name": "Edge", "when": ["target has undead"], "to_hit": 2}

every_game = pytest.mark.parametrize("game", SHEETS)
turn_games = pytest.mark.parametrize("game", list(SHEETS)[1:])


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def text_of(game, wren=None, ghoul=None, others=(), **keys):
    fighters = [
        {"name": "Wren", "side": "heroes", **(wren or {})},
        {"name": "Ghoul", "side": "foes", "tags": ["undead"], **(ghoul or {})},
        *others,
    ]
    keys |= {"system": game, "fighters": [SHEETS[game] | each for each in fighters]}
    return "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())


def duel(game, **keys):
    return fracas.loads(text_of(game, **keys))


def odds(encounter, attacker="Wren", target="Ghoul", **query):
    return fracas.attack_odds(encounter.fight(), fracas.AttackQuery(attacker, target, **query))


def python_rules(game, body):
    home = f"fracas.systems.{game.replace('-', '_')}.writing"
    head = f'from {home} import *\nclass Mine({BASES[game]}):\n    id = "mine"\n'
    Path("mine.py").write_text(head + "".join(f"    {line}\n" for line in body))
    return {"own_rules": fracas.rules_in_file("mine.py"), "rules": ["mine"]}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@every_game
def test_to_hit_is_the_same_as_the_gms_modifier_and_only_where_it_holds(game):
    plain, edged = duel(game), duel(game, modifiers=[EDGE])
    assert odds(edged).damage == odds(plain, modifier=2).damage != odds(plain).damage
    assert odds(edged, defense="none").rules == {"edge": 1}
    back = odds(edged, "Ghoul", "Wren")
    assert (back.damage, back.rules) == (odds(plain, "Ghoul", "Wren").damage, {})


@every_game
def test_damage_and_armor_move_the_damage_and_not_the_hit(game):
    plain = odds(duel(game))
    harder, armored = (
        odds(duel(game, modifiers=[{"name": "Edge", key: 1}])) for key in ("to_damage", "armor")
    )
    assert harder.mean_damage > plain.mean_damage > armored.mean_damage
    assert harder.hit == plain.hit == armored.hit


@pytest.mark.parametrize(
    ("game", "worn", "change", "left"),
    [
        ("faserip", {"body_armor": 8}, {"armor": -3}, {"body_armor": 5}),
        ("faserip", {"body_armor": 8}, {"armor": -30}, {}),
        ("faserip", {"body_armor": 8}, {"armor_percent": 50}, {"body_armor": 4}),
        ("faserip", {}, {"armor": 6}, {"body_armor": 6}),
        ("action-cards", {"armor": "medium"}, {"armor": -1}, {"armor": "light"}),
        ("action-cards", {"armor": "light"}, {"armor": -3}, {}),
        ("nod", {"soak": 3}, {"armor": 2}, {"soak": 5}),
    ],
)
def test_changed_armor_is_like_wearing_that_armor(game, worn, change, left):
    changed = duel(game, ghoul=worn, modifiers=[{"name": "Edge", **change}])
    assert odds(changed, defense="none").damage == odds(duel(game, ghoul=left), defense="none").damage


@turn_games
def test_a_modifier_shifts_the_defenders_roll(game):
    nimble = duel(game, modifiers=[{"name": "Nimble", "when": "fighter is Ghoul", "rolls": {"defense": 2}}])
    assert odds(nimble, defense="dodge").hit < odds(duel(game), defense="dodge").hit
    assert odds(nimble, "Ghoul", "Wren", defense="dodge").rules == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "sheet", "when", "holds"),
    [
        ("faserip", {"talents": ["Martial Arts B"]}, "attacker has the talent martial arts b", True),
        ("faserip", {"talents": ["Martial Arts B"]}, "attacker has the power Martial Arts B", False),
        ("faserip", {"powers": ["Flight: Remarkable"]}, "attacker has Flight", True),
        ("faserip", {"powers": ["Flight: Remarkable"]}, "attacker does not have Flight", False),
        ("faserip", {"force_field": 10}, "attacker has a force field", True),
        ("faserip", {}, "attacker has no force field", True),
        ("faserip", {}, "target is undead", True),
        ("nod", {"tags": "blessed, brave"}, "attacker has the tag cursed or brave", True),
        ("nod", {"coolness": 14}, "attacker coolness is above 13", True),
        ("nod", {"attacks": [{"name": "Glare", "type": "mental"}]}, "attack is mental", True),
        ("nod", {}, "attack is a weapon", False),
        ("nod", {"carries": {"mental_damage": 6}}, "attacker health is below 50%", True),
        ("nod", {"carries": {"mental_damage": 5}}, "attacker health is below 50%", False),
        ("nuclear-beasts", {"speed": "d10"}, "attacker speed is at least d10", True),
        ("nuclear-beasts", {"attacks": [{"name": "Rifle", "range": "long"}]}, "distance is 3", True),
        ("nuclear-beasts", {"attacks": [{"name": "Rifle"}]}, "attack is a firearm", True),
        ("nuclear-beasts", {}, "distance is above 0", False),
        ("action-cards", {"mook": True}, "attacker is a mook", True),
        ("action-cards", {"abilities": [{"name": "Fencer", "helps": "attack"}]}, "attacker has fencer", True),
        ("action-cards", {"armor": "light"}, "attacker armor is at least medium", False),
    ],
)
def test_a_condition(game, sheet, when, holds):
    assert bool(odds(duel(game, wren=sheet, modifiers=[EDGE | {"when": [when]}])).rules) == holds


def test_a_power_that_a_rule_asks_for_is_no_longer_left_out():
    rules = [EDGE | {"when": ["attacker has Flight"]}]
    encounter = duel("faserip", wren={"powers": ["Flight: Good", "Telepathy"]}, modifiers=rules)
    assert encounter.not_simulated() == {"Wren": ["Telepathy"]}


@every_game
def test_a_rule_that_names_the_absent_is_idle_and_listed(game):
    encounter = duel(game, modifiers=[EDGE | {"when": ["target is Pawn", "target has wings"]}])
    assert encounter.not_simulated() == {
        "Edge": ['"Pawn" (nobody here is that)', '"wings" (nobody here has that)']
    }
    result = fracas.simulate(encounter, 5, seed=1)
    assert (result.rules["edge"].fired, result.left_out) == (0, "")


def test_a_likely_slip_is_told_with_the_result():
    encounter = duel("nod", modifiers=[EDGE | {"when": ["target is stuned"]}])
    assert 'did you mean "stunned"?' in encounter.not_simulated()["Edge"][0]
    assert "stuned" in fracas.simulate(encounter, 1, seed=1).left_out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "fails"),
    # Good needs yellow, from 76. 3d6+1 must be above 11. A d6 must reach 4.
    [("faserip", Fraction(3, 4)), ("nod", Fraction(1, 2)), ("nuclear-beasts", Fraction(1, 2))],
)
def test_a_check_follows_damage_with_exact_odds(game, fails):
    tough = {
        "faserip": {"health": 99},
        "nod": {"physical_toughness": 99},
        "nuclear-beasts": {"hit_points": 9},
    }
    venom = [{"name": "Venom", "damage": 1, **HARD_CHECKS[game]}]
    plain, bitten = (odds(duel(game, ghoul=tough[game], checks=checks)) for checks in ([], venom))
    assert bitten.rules == {"venom": plain.hurts}
    assert bitten.mean_damage - plain.mean_damage == plain.hurts * fails


@every_game
def test_a_failed_check_costs_the_turn(game):
    gas = {"name": "Gas", "after": "round", "when": "fighter is Wren", "stun": 1, **HARD_CHECKS[game]}
    harmless = [{"name": "Padded", "armor": 20}]
    story = fracas.narrate(duel(game, checks=[gas], modifiers=harmless, rulings={"max-rounds": 8}), seed=3)
    told = [event.tell() for event in story.events]
    stunned = told.index("Wren is stunned for 1 turn.")
    assert "Wren is stunned and loses the turn." in told[stunned:]
    assert not any(line.startswith("Ghoul must check") for line in told)


@every_game
def test_a_hazard_can_decide_a_fight(game):
    fire = {"name": "Fire", "after": "round", "when": "fighter is Ghoul", "damage": 6, **HARD_CHECKS[game]}
    blunt = [{"name": "Blunt", "armor": 20}]
    result = fracas.simulate(duel(game, checks=[fire], modifiers=blunt), 10, seed=1)
    assert result.wins["heroes"].count >= 9


def with_every_kind_of_rule(game):
    modifiers = [
        EDGE,
        {"name": "Cornered", "when": ["attacker health is below 60%"], "to_damage": 1, "armor": -1},
        {"name": "Late", "when": ["round is above 2", "target is not stunned"], "to_hit": -1, "secret": True},
    ]
    checks = [
        {"name": "Venom", "damage": 1, "stun": 1, **HARD_CHECKS[game]},
        {"name": "Gas", "after": "round", "damage": 1, **HARD_CHECKS[game]},
    ]
    return duel(game, ghoul={"count": 2}, modifiers=modifiers, checks=checks, rulings={"max-rounds": 5})


@pytest.mark.slow
@every_game
def test_the_drivers_agree_with_every_kind_of_rule(game):
    encounter = with_every_kind_of_rule(game)
    check_twins(encounter, 1)
    check_paths(encounter, 1, 6, 100)
    check_random_play(encounter, 1, questions=60)


@turn_games
def test_tactics_value_a_rule_as_things_stand(game):
    """Two foes are alike, and the second is easier to hit only while it is stunned."""
    rules = [{"name": "Edge", "when": ["target is stunned"], "to_hit": 3, "to_damage": 2}]
    fight = duel(game, ghoul={"count": 2}, modifiers=rules).fight()
    wren, _, second = fight.fighters
    targets = []
    for turns in (0, 1, 0):
        fight.turn_rules.stunned[second] = turns
        wren.tactics.choose(fight.move)
        targets.append(fight.move.target)
    assert targets == [1, 2, 1]


@pytest.mark.slow
@every_game
@pytest.mark.parametrize(
    ("secret", "is_told"), [({"secret": False}, True), ({"secret": True}, False), ({}, False)]
)
def test_the_reason_is_shown_at_the_table_and_on_the_handout_unless_it_is_secret(game, secret, is_told):
    rules = [EDGE | secret | {"name": "Holy Steel", "armor": 1}]
    encounter = duel(game, modifiers=rules, rulings={"max-rounds": 3})
    live = fracas.LiveFight(encounter, seed=1)
    while live.question:
        live.accept()
    assert any("Holy Steel" in event.tell() for event in live.events)
    for side in ("heroes", "foes")[: 2 - is_told]:
        assert any("Holy Steel" in event.tell() for event in live.events_for(side)) == is_told
    assert ("Holy Steel" in handout(encounter)) == is_told


@every_game
def test_a_secret_check_is_rolled_without_its_name(game):
    gas = {"name": "Nerve Gas", "after": "round", "stun": 1, "secret": True, **HARD_CHECKS[game]}
    harmless = [{"name": "Padded", "armor": 20}]
    encounter = duel(game, checks=[gas], modifiers=harmless, rulings={"max-rounds": 1})
    live = fracas.LiveFight(encounter, seed=1)
    while live.question:
        assert "Nerve" not in live.question.prompt
        live.accept()
    to_the_gm, to_players = (
        " ".join(event.tell() for event in events) for events in (live.events, live.events_for("heroes"))
    )
    assert ("Nerve Gas" in to_the_gm, "Nerve" in to_players, "must check" in to_players) == (
        True,
        False,
        True,
    )


def test_the_exact_odds_of_a_whole_fight_follow_the_round_and_a_stun():
    game = "nuclear-beasts"
    late = [{"name": "Late", "when": ["round is above 1", "attacker is Wren"], "to_hit": 4}]
    venom = [{"name": "Venom", "stun": 1, **HARD_CHECKS[game]}]
    encounter = duel(game, modifiers=late, checks=venom, rulings={"max-rounds": 3}).all_plain()
    sampled = fracas.simulate(encounter, 1000, seed=1).wins["heroes"]
    assert abs(fracas.fight_odds(encounter).wins["heroes"].p - sampled.p) < 0.05


@pytest.mark.parametrize(("word", "is_secret"), [("undead", False), ("Ghoul", True), ("foes", True)])
def test_a_rule_that_is_not_secret_may_tell_of_a_tag_but_not_of_a_foe(word, is_secret):
    rules = [EDGE | {"when": [f"target is {word}"], "secret": False}]
    assert duel("nod", modifiers=rules).house_rules[0].is_secret == is_secret


@pytest.mark.slow
@turn_games
def test_compare_weighs_a_rule(game, command):
    Path("fight.toml").write_text(text_of(game, modifiers=[EDGE | {"to_hit": 4, "to_damage": 3}]))
    ran = command(
        "compare", "fight.toml", "--rule", "edge", "--within", "10", "--seed", "1", "--workers", "1"
    )
    assert (ran.code, "Edge" in ran.out, "never" in ran.out) == (0, True, False), ran.out + ran.err


RAGE = [
    "def __init__(self, rulings): self.rage = self.track('rage')",
    "def after_damage(self, table, blow): self.rage[blow.target] = 2",
    "def shift_to_hit(self, blow, shifts): shifts.add(self.rage[blow.attacker], self)",
]


@pytest.mark.slow
@turn_games
def test_a_rule_in_python_keeps_a_track_that_odds_tactics_and_the_gm_see(game):
    encounter = fracas.loads(text_of(game, rulings={"max-rounds": 4}), **python_rules(game, RAGE))
    check_twins(encounter, 2)
    fight = encounter.fight()
    wren, ghoul = fight.fighters
    calm = wren.tactics.lookout.scout.matchup(wren, ghoul).damage
    fight.house_rules[0].rage[wren] = 2
    raging = fracas.attack_odds(fight, fracas.AttackQuery("Wren", "Ghoul"))
    assert raging.damage == odds(duel(game), modifier=2).damage
    assert (fight.house_rules[0].rage[ghoul], "rage 2" in wren.condition()) == (0, True)
    assert wren.tactics.lookout.scout.matchup(wren, ghoul).damage > calm
    live = fracas.LiveFight(encounter, seed=1)
    live.say("set wren rage 1")
    assert "rage 1" in live.stage.fighters["Wren"].condition()


@turn_games
def test_a_fight_with_no_rule_has_no_hooks_and_no_more_state(game):
    fight = duel(game, modifiers=[EDGE], without=["edge"]).fight()
    assert (fight.turn_rules, fight.snapshot()) == (None, duel(game).fight().snapshot())


BROKEN = [
    "def shift_to_hit(self, blow, shifts):",
    "    self._help(blow)",
    "def _help(self, blow):",
    "    blow.luck",
]


@every_game
def test_an_error_in_a_python_rule_names_the_rule_the_line_and_the_hook(game):
    encounter = fracas.loads(text_of(game), **python_rules(game, BROKEN))
    with pytest.raises(
        RuleFailed, match=r'mine.py, line 7: the rule "mine" failed in shift_to_hit. Attr.*luck'
    ):
        fracas.simulate(encounter, 1, seed=1)


@turn_games
def test_a_python_file_is_explained_without_naming_its_game(game, command):
    python_rules(game, RAGE)
    assert command("rules", "mine.py", "--json").json["system"] == game


def test_the_command_line_tells_such_an_error_with_no_traceback(command):
    python_rules("nod", BROKEN)
    ran = command("sim", "nod-duel", "--rules", "mine.py", "--fights", "5")
    assert (ran.code, "line 7" in ran.err, "Traceback" in ran.err) == (2, True, False)


def test_a_python_rule_that_rolls_waits_for_its_die_at_the_table():
    body = ["def end_round(self, table, fighter): roll_aloud(table, summed(1, 6), fighter, 'omen')"]
    live = fracas.LiveFight(fracas.loads(text_of("nod"), **python_rules("nod", body)), seed=1)
    while live.question.key.purpose != "omen":
        live.accept()
    live.enter(4)
    assert "Wren, omen: d6, rolls 4" in [event.tell() for event in live.events]
