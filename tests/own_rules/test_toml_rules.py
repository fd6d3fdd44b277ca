"""Maneuvers, modifiers and rows that a group writes for itself."""

import random
from fractions import Fraction

import pytest

import fracas
from contract_checks import check_random_play, check_twins
from faserip_staging import armed, does, scene
from fracas.files.encounters.loading import examples
from fracas.systems.faserip.engine.tables.attack_types import ATTACK_TYPES, ROWS
from samples import DUEL

HAYMAKER = {"name": "Haymaker", "to_hit": -1, "to_damage": 2, "to_be_hit": 1, "attacks": ["blunt"]}


def edge(when, **keys):
    return scene(modifiers=[{"name": "Edge", "when": when, "to_hit": 1}], **keys)


def applies(staged, **query):
    odds = fracas.attack_odds(staged.fight, fracas.AttackQuery("Anvil", "Brute", **query))
    assert odds.rules in ({}, {"edge": 1})
    return bool(odds.rules)


@pytest.mark.parametrize(
    ("when", "holds"),
    {
        "attacker is a hero": True,
        "target is hero": False,
        "The Attacker is Anvil.": True,
        "attacker is not anvil": False,
        "target is villains": True,
        "target is Anvil or Comet": False,
        "target is stunned or Brute": True,
        "target is not stunned or Brute": False,
        "target is outnumbered": True,
        "attacker is outnumbered": False,
        "target is in Dock": True,
        "attacker is in Dock": False,
        "attacker is in Dock or Yard": True,
        "target health is 200": True,
        "target's health is below 200": False,
        "target health <= 200": True,
        "target health is more than 199": True,
        "target agility is at least Amazing": True,
        "target agility is above Amazing": False,
        "target agility is 46": True,
        "attacker psyche is under Good": False,
        "target body armor is at most Shift 0": True,
        "attack is shooting": True,
        "attack is fire": True,
        "attack is edged, force or a flare gun": True,
        "attack is not ranged": False,
        "attack is close or unarmed": False,
        "attack is a weapon": True,
        "distance is 2": True,
        "distance is over 2": False,
        "round is 1": True,
        "round is above 1": False,
        "attack is fire and target is in Dock": True,
        "attack is fire and target is stunned": False,
    }.items(),
)
def test_a_condition_on_how_things_start(when, holds):
    gun = armed("shooting", name="Flare gun", kind="fire", range=5)
    assert applies(edge([when], apart=2, anvil=gun, brute={"agility": "Amazing"}, comet={})) == holds


@pytest.mark.parametrize(
    ("when", "field", "value"),
    [
        ("target is stunned", "stunned_turns", 1),
        ("target is held or stunned", "stunned_turns", 1),
        ("target is dodging", "is_dodging", True),
        ("target is dying", "dying", 1),
        ("target is surprised", "is_surprised", True),
    ],
)
def test_a_condition_on_a_passing_state(when, field, value):
    staged = edge([when], comet={})
    assert not applies(staged)
    setattr(staged.brute, field, value)
    assert applies(staged)


@pytest.mark.parametrize("state", ["held", "holding"])
@pytest.mark.parametrize("holder", ["brute", "comet"])
def test_a_condition_on_a_hold(state, holder):
    staged = edge([f"target is {state}"], comet={})
    grapple = does("Grapple", target="Comet") if holder == "brute" else "Grapple"
    staged.round(first="Comet" if holder == "brute" else "Brute", attack=99, **{holder: grapple})
    assert applies(staged) == ((state == "holding") == (holder == "brute"))


def test_a_blindsided_target_is_surprised():
    assert applies(edge(["target is surprised"]), maneuver="blindside")


@pytest.mark.parametrize(
    ("how", "healths"), [("below", [49]), ("at most", [49, 50]), ("at least", [50, 51]), ("above", [51])]
)
def test_a_percent_of_health_is_exact(how, healths):
    staged, found = edge([f"target health is {how} 25%"]), []
    for staged.brute.health in (49, 50, 51):
        found += [staged.brute.health] * applies(staged)
    assert found == healths


def test_a_modifier_follows_the_round_and_is_named():
    staged = scene(modifiers=[{"name": "Fresh", "when": "round is 1", "to_hit": "+1CS", "to_damage": 1}])
    assert staged.round(anvil="Fists", attack=41).lost() == 20
    assert "+1CS Fresh" in staged.lately("feat")[0].tell()
    assert staged.round(anvil="Fists", attack=41).lost() == 20
    assert staged.round(anvil="Fists", attack=46).lost() == 30


def test_a_modifier_can_shift_another_roll():
    staged = scene(modifiers=[{"name": "Glass Jaw", "when": "fighter is Brute", "rolls": {"stun": -2}}])
    # Red is 3 in 100 on Good. A Stun check fails below yellow, which is 76 on Good and 86 on Poor.
    assert fracas.attack_odds(staged.fight, fracas.AttackQuery("Anvil", "Brute")).effects[
        "stunned"
    ] == Fraction(3 * 85, 10_000)
    assert fracas.attack_odds(staged.fight, fracas.AttackQuery("Brute", "Anvil")).effects[
        "stunned"
    ] == Fraction(3 * 75, 10_000)


def test_a_maneuver_shifts_the_roll_the_damage_and_attacks_on_its_user_for_the_round():
    staged = scene(maneuvers=[HAYMAKER])
    staged.round(anvil=does("Fists", maneuver="haymaker"), brute="Fists", attack=[51, 1])
    assert (staged.columns(), staged.lost()) == (["Typical", "Excellent"], 30)
    assert staged.round(brute="Fists", attack=1).column() == "Good"


def test_a_maneuver_has_odds_and_fits_only_its_attacks():
    fight = scene(maneuvers=[HAYMAKER], anvil=armed("edged")).fight
    odds = fracas.attack_odds(fight, fracas.AttackQuery("Anvil", "Brute", "Fists", "Haymaker"))
    assert (odds.damage, odds.rules) == ({0: Fraction(1, 2), 30: Fraction(1, 2)}, {"haymaker": 1})
    with pytest.raises(fracas.Illegal, match="cannot be used with Weapon"):
        fracas.attack_odds(fight, fracas.AttackQuery("Anvil", "Brute", "Weapon", "haymaker"))


@pytest.mark.slow
def test_sensible_tactics_use_a_good_maneuver_and_not_a_bad_one():
    head = 'maneuvers = [{ name = "Wise", to_hit = -1, to_damage = 3 }, { name = "Rash", to_hit = -3 }]\n'
    rules = fracas.simulate(fracas.loads(head + DUEL.replace("plain", "sensible")), 50, seed=1).rules
    assert (rules["wise"].fights.count, rules["rash"].fired) == (50, 0)


def test_a_changed_row_gives_its_results_and_counts_where_it_differs():
    fight = scene(rows=[{"name": "Soft", "row": "blunt", "results": "miss, miss, hit, stun"}]).fight
    odds = fracas.attack_odds(fight, fracas.AttackQuery("Anvil", "Brute"))
    assert (odds.hit, odds.rules) == (Fraction(25, 100), {"soft": Fraction(52, 100)})


def test_a_changed_row_of_shifts():
    fight = scene(
        rows=[{"name": "Duck", "row": "dodge", "results": [-1, "-1CS", -1, -1]}], anvil=armed("force")
    ).fight
    assert fracas.attack_odds(fight, fracas.AttackQuery("Anvil", "Brute", defense="dodge")).hit == Fraction(
        1, 2
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_fights_hold_together_with_every_row_shuffled(seed):
    dice, text = random.Random(seed), examples()["street-fight"].read_text()
    for name, row in ROWS.items():
        is_a_hit = name in ATTACK_TYPES and ATTACK_TYPES[name].deals_damage
        hits = ["miss", "hit", "bullseye", "slam", "stun", "kill"]
        words = hits if is_a_hit else [each.name for each in row.results]
        text += f'[[rows]]\nname = "New {name}"\nrow = "{name}"\nresults = {dice.choices(words, k=4)}\n'
    text += '[[maneuvers]]\nname = "Jab"\nto_hit = 2\nto_be_hit = 1\nattacks = "close"\n'
    text += '[[modifiers]]\nname = "Low"\nwhen = "target health is below 50%"\nto_damage = 1\n'
    encounter = fracas.loads("rulings = { max-rounds = 8 }\n" + text)
    check_twins(encounter, seed)
    check_random_play(encounter, seed, questions=120)


def test_a_rule_about_an_attack_that_nobody_has_is_listed():
    encounter = fracas.loads('modifiers = [{ name = "Dry", when = "attack is fire", to_hit = 1 }]\n' + DUEL)
    assert encounter.not_simulated() == {"Dry": ['"fire" (no attack here is that)']}


@pytest.mark.parametrize(
    ("heading", "keys", "message"),
    [
        ("maneuvers", "", "it changes nothing"),
        ("maneuvers", 'to_hit = 1, attacks = "shokwave"', 'Did you mean "Shockwave"'),
        ("modifiers", "to_hit = 1, rolls = { stun = 1 }", "give it either"),
        ("modifiers", 'to_hit = 1, when = "it rains"', "unknown condition"),
        ("modifiers", 'to_hit = 1, when = "attack is shokwave"', r'without = \["mine"\]'),
        ("modifiers", "armor_percent = 50, rolls = { stun = 1 }", "give it either"),
        ("checks", 'roll = "psyche", against = "Good"', "costs nothing"),
        ("checks", 'roll = "psyche", against = "hard", stun = 1', "rank"),
        (
            "checks",
            'roll = "psyche", against = 6, stun = 1, after = "round", when = "target is held"',
            "Speak",
        ),
        ("modifiers", 'to_hit = 1, when = "target health is low"', "is not a number"),
        ("modifiers", 'to_hit = 1, when = "attack is fire or target is held"', "a modifier for each"),
        ("modifiers", 'to_hit = 1, when = "fighter is held"', 'Speak of "attacker" or "target"'),
        ("modifiers", 'rolls = { stun = 1 }, when = "target is held"', 'Speak of "fighter"'),
        ("rows", 'row = "blunt", results = "miss, hit"', "give four results"),
        ("rows", 'row = "blunt", results = "miss, hit, hit, hold"', 'unknown result "hold"'),
        ("rows", 'row = "dodge", results = "0, 1, 2, far"', "not a column shift"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(heading, keys, message):
    with pytest.raises(fracas.BadInput, match=f'line 1, .*"Mine".*{message}'):
        fracas.loads(f'{heading} = [{{ {keys}{", " * bool(keys)}name = "Mine" }}]\n{DUEL}')
