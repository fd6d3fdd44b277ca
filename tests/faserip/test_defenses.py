import pytest

from faserip_staging import armed, does, scene

DODGE, EVADE, BLOCK, CATCH = does(dodging="yes"), *(does(reaction=r) for r in ("evade", "block", "catch"))


@pytest.mark.parametrize(
    ("color", "column"), [("white", "Amazing"), ("green", "Remarkable"), ("yellow", "Good"), ("red", "Poor")]
)
def test_a_dodge_on_agility_spoils_every_ranged_attack_that_round(color, column):
    shooter = {"agility": "Amazing"} | armed("force")
    fight = scene(anvil=shooter, comet=shooter, brute={"agility": "Excellent"})
    fight.round(anvil="Weapon", comet="Weapon", brute=DODGE, dodge=color, attack=[1, 1])
    assert (fight.column("dodge"), fight.columns()) == ("Excellent", [column, column])
    assert fight.round(anvil="Weapon", attack=1).column() == "Amazing"


@pytest.mark.parametrize(("attack", "column"), [("Fists", "Good"), ("Charge", "Excellent")])
def test_a_dodge_is_no_use_in_close_combat(attack, column):
    assert scene(apart=1).round(anvil=attack, brute=DODGE, dodge="red", attack=1).column() == column


def test_a_dodger_is_two_columns_worse_at_everything_else():
    fight = scene().round(
        anvil="Fists", brute=does("Fists", dodging="yes", reaction="evade"),
        dodge=1, evade=1, attack=["yellow", 1], slam_check="red",
    )  # fmt: skip
    assert (fight.column("evade"), fight.column("Slam check"), fight.columns()[1]) == ("Poor",) * 3


@pytest.mark.parametrize(
    ("color", "shift", "result", "next_round"),
    [
        ("white", 2, "No Evasion", "Excellent"),
        ("green", 2, "Evasion", "Excellent"),
        ("yellow", 2, "Opening", "Remarkable"),
        ("red", None, "Advantage", "Remarkable"),
        ("red", 2, "Advantage", "Incredible"),
    ],
)
def test_an_evade_on_fighting_avoids_the_blow_and_may_help_next_round_only(color, shift, result, next_round):
    fight = scene(brute={"fighting": "Excellent"}, rulings={"advantage-shift": shift} if shift else {})
    lands = color == "white"
    fight.round(anvil="Fists", brute=does("Fists", reaction="evade"), evade=color, attack=[50] * lands + [1])
    assert (fight.column("evade"), fight.result("evade"), fight.lost()) == ("Excellent", result, 10 * lands)
    assert fight.columns()[-1] == "Excellent"
    assert [fight.round(brute="Fists", attack=1).column() for _ in range(2)] == [next_round, "Excellent"]


@pytest.mark.parametrize("attack", ["Weapon", does("Fists", target="Comet")])
def test_an_opening_helps_only_close_attacks_on_the_one_evaded(attack):
    fight = scene(brute=armed("force"), comet={}).round(anvil="Fists", brute=EVADE, evade="red")
    assert fight.round(brute=attack, attack=1).column() == "Good"


@pytest.mark.parametrize(("color", "armor"), [("white", 4), ("green", 10), ("yellow", 30), ("red", 75)])
def test_a_block_turns_shifted_strength_into_armor_on_top_of_body_armor(color, armor):
    fight = scene(anvil={"strength": 100}, brute={"strength": 60, "body_armor": 5})
    fight.round(anvil="Fists", brute=BLOCK, block=color, attack="green")
    assert (fight.column("block"), fight.lost()) == ("Amazing", 95 - armor)


@pytest.mark.parametrize(("strength", "happens"), [(20, []), (21, ["holds"])])
def test_a_block_that_matches_the_grapplers_strength_stops_the_hold(strength, happens):
    fight = scene(anvil={"strength": strength})
    fight.round(first="Brute", anvil="Grapple", brute=BLOCK, block="red", attack="red")
    assert fight.happened("Anvil") == happens


@pytest.mark.parametrize(
    ("type", "reactions"),
    [
        ("blunt", "evade block"),
        ("edged", "evade"),
        ("shooting", "catch"),
        ("throwing-blunt", "block catch"),
        ("throwing-edged", "block catch"),
        ("energy", ""),
        ("force", "block"),
        ("grappling", "evade block"),
        ("grabbing", "evade"),
        ("charging", "evade"),
    ],
)
def test_each_attack_allows_its_own_reactions(type, reactions):
    fight = scene(apart=1, anvil=armed(type), brute={"agility": "Shift Z", "items": [{"name": "Key"}]})
    offered = fight.round(anvil="Weapon", attack=1).offered("Brute", "reaction") or ("none",)
    assert offered == ("none", *reactions.split())


@pytest.mark.parametrize(
    ("weapon", "least"),
    [(armed("shooting"), 88), (armed("shooting", fires="arrows"), 46), (armed("throwing-edged"), 26)],
)
def test_catching_takes_more_agility_the_faster_the_thing_flies(weapon, least):
    fights = [scene(anvil=weapon, brute={"agility": agility}) for agility in (least - 1, least)]
    offers = [fight.round(anvil="Weapon", attack=1).offered("Brute", "reaction") or () for fight in fights]
    assert ["catch" in offer for offer in offers] == [False, True]


@pytest.mark.parametrize(
    ("color", "result", "attack", "columns", "dealt"),
    [
        ("white", "Autohit", [1], ["Good"], 20),
        ("green", "Miss", [41], ["Excellent"], 20),
        ("green", "Miss", [40], ["Excellent"], 0),
        ("yellow", "Damage", [], [], 0),
        ("red", "Catch", [], [], 0),
    ],
)
def test_a_catch_on_agility_stops_the_thing_or_makes_matters_worse(color, result, attack, columns, dealt):
    fight = scene(anvil=armed("throwing-blunt"), brute={"agility": "Amazing"})
    fight.round(anvil="Weapon", brute=CATCH, catch=color, attack=attack)
    assert (fight.column("catch"), fight.result("catch")) == ("Amazing", result)
    assert (fight.columns(), fight.lost()) == (columns, dealt)


def test_a_fighter_has_one_reaction_a_round():
    fight = scene(comet={})
    with pytest.raises(AssertionError, match=r"never asked for.*reaction"):
        fight.round(anvil="Fists", comet="Fists", brute=does(reaction=["evade"] * 2), evade=50, attack=50)
    assert fight.lost() == 10
