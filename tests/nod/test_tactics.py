import pytest

import fracas
from fracas.play.stepping.questions import Dice
from nod_staging import HEX, cast, scene

PLAIN = {"tactics": "plain"}
NEVER = {"orders": ["never grapple"]}
CLUB = {"name": "Club"}
OGRE = {"hit": 12, "physical_power": 14, "physical_toughness": 30}


def wins(**keys):
    return fracas.simulate(cast(**keys), 600, seed=1).wins["heroes"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [
        {"attacks": [CLUB, HEX], "armor": 6, "mental_power": 12},
        {"attacks": [CLUB, HEX], "physical_toughness": 20, "count": 3},
        {"grip": 16, "dice": {"grip": "d6+14"}, "attacks": [CLUB, HEX | {"bonus": 3}]},
    ],
)
def test_sensible_clearly_beats_plain_in_a_mirror_match(keys):
    assert wins(anvil=keys, brute=keys | PLAIN).low > 0.58


@pytest.mark.slow
def test_grappling_pays_for_a_wrestler_in_a_duel():
    assert wins(anvil={"grip": 16}).low > wins(anvil={"grip": 16} | NEVER).high + 0.15


@pytest.mark.slow
def test_grappling_pays_for_a_weakling_with_a_strong_friend():
    weakling, others = (
        {"grip": 14, "physical_power": 5},
        {"brute": OGRE, "comet": OGRE | {"physical_toughness": 10}},
    )
    assert wins(anvil=weakling, **others).low > wins(anvil=weakling | NEVER, **others).high + 0.15


def test_an_average_fighter_does_not_wrestle_alone():
    assert scene().suggestion("Anvil") == ("Unarmed", "Brute")


def test_a_wrestler_grapples_pins_and_then_strikes():
    played = scene(anvil={"dice": {"grip": "3d6+8"}})
    assert played.suggestion("Anvil") == ("Grapple", "Brute")
    assert played.grapple().suggestion("Anvil") == ("pin", "Brute")
    assert played.turn("Anvil", grip=["20", "10"]).suggestion("Anvil") == ("Unarmed", "Brute")


def test_plain_uses_its_first_attack_on_the_first_foe_and_struggles_when_held():
    played = scene(anvil=PLAIN | {"attacks": [CLUB, HEX]}, brute=OGRE, dirk={})
    assert played.suggestion("Anvil") == ("Club", "Brute")
    assert played.grapple("Dirk", target="Anvil").suggestion("Anvil") == ("break free", None)


def test_it_fights_its_holder_unless_that_is_hopeless():
    assert scene().grapple("Brute").suggestion("Anvil") == ("Unarmed", "Brute")
    assert scene(brute={"armor": 500}).grapple("Brute").suggestion("Anvil") == ("break free", None)


def test_it_never_turns_on_a_friend_over_a_hold():
    played = scene(comet={}).pin(target="Comet")
    assert played.suggestion("Anvil")[1] == "Brute"
    assert scene(comet={}).grapple(target="Comet").suggestion("Comet") == ("break free", None)


def test_it_attacks_the_track_that_is_nearer_to_giving_way():
    played = scene(anvil={"attacks": [CLUB, HEX]}, brute={"armor": 4})
    assert played.suggestion("Anvil") == ("Hex", "Brute")
    assert played.turn("Anvil", "club", attack=Dice(damage=9)).suggestion("Anvil") == ("Club", "Brute")


def test_a_weak_mind_does_not_draw_a_fighter_with_no_mental_attack():
    played = scene(anvil=NEVER, brute={"physical_toughness": 40, "mental_toughness": 2}, dirk={})
    assert played.suggestion("Anvil") == ("Unarmed", "Dirk")


def test_it_leaves_the_unconscious_alone():
    played = scene(dirk={}).turn("Anvil", "unarmed", target="Brute", attack=Dice(damage=10))
    assert played.suggestion("Anvil")[1] == "Dirk"


@pytest.mark.parametrize(
    ("orders", "target"), [([], "Brute"), (["focus"], "Dirk"), (["focus on Dirk"], "Dirk")]
)
def test_focus(orders, target):
    played = scene(anvil={"orders": orders}, brute={"physical_power": 20}, dirk={"physical_toughness": 9})
    assert played.suggestion("Anvil")[1] == target


def test_spread():
    played = scene(anvil={"orders": ["spread"]}, comet={"orders": ["spread"]}, dirk={})
    assert [played.suggestion(name)[1] for name in ("Anvil", "Comet")] == ["Brute", "Dirk"]


@pytest.mark.parametrize(("orders", "target"), [([], "Brute"), (["protect Comet"], "Dirk")])
def test_protect(orders, target):
    played = scene(anvil={"orders": orders}, comet={}, brute={"physical_toughness": 2}, dirk=OGRE)
    assert played.suggestion("Anvil")[1] == target


@pytest.mark.parametrize(
    ("order", "attack", "damage"),
    [("flee below 50%", "unarmed", 20), ("flee below 50%", "hex", 5), ("flee below 8", "hex", 2)],
)
def test_it_flees_when_either_track_runs_low(order, attack, damage):
    played = scene(anvil={"orders": [order], "physical_toughness": 40}, brute={"attacks": [HEX]})
    assert played.turn("Brute", attack, attack=Dice(damage=damage)).suggestion("Anvil")[0] == "Unarmed"
    assert played.turn("Brute", attack, attack=Dice(damage=1)).suggestion("Anvil")[0] == "flee"
    assert played.grapple("Brute").suggestion("Anvil")[0] == "break free"


def test_orders_settle_whether_it_grapples():
    assert scene(anvil={"orders": ["always grapple"]}).suggestion("Anvil")[0] == "Grapple"
    assert scene(anvil={"grip": 20} | NEVER).suggestion("Anvil")[0] == "Unarmed"


@pytest.mark.slow
@pytest.mark.parametrize("example", ["nod-duel", "nod-haunting"])
def test_the_examples_are_fairly_even(example):
    assert 0.35 < fracas.simulate(fracas.load(example), 400, seed=1).wins["heroes"].p < 0.65
