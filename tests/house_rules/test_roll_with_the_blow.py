import pytest

from faserip_staging import armed, does, scene
from fracas.play.stepping.questions import Dice
from house_rules.watching import fired, odds, on_both_presets, percent, told

ROLLS = does(roll_with_the_blow="yes")
SKILLED = {"fighting": "Excellent", "agility": "Excellent"}


def rolling(type="blunt", brute=SKILLED, anvil=None, more=(), **keys):
    """Anvil's attack deals 50."""
    anvil = armed(type, 50) | (anvil or {})
    return scene(rules=["roll-with-the-blow", *more], anvil=anvil, brute=brute, **keys)


def roll(fight, color, attack="green", **script):
    return fight.round(anvil="Weapon", brute=ROLLS, attack=attack, roll_with_the_blow=color, **script)


def is_offered(fight, action="Weapon", attack="green", **script):
    return (
        fight.round(anvil=action, attack=attack, **script).offered("Brute", "roll with the blow") is not None
    )


@on_both_presets
@pytest.mark.parametrize(("color", "lost"), [("white", 50), ("green", 40), ("yellow", 30), ("red", 10)])
def test_the_color_rolled_sets_the_damage_taken_off(preset, color, lost):
    fight = roll(rolling(**preset), color)
    assert (fight.lost(), fired(fight, "roll-with-the-blow")) == (lost, 1)
    assert (f"{lost} rolled with (Roll With the Blow)" in told(fight)) == (color != "white")


@pytest.mark.parametrize("color", ["green", "yellow", "red"])
def test_each_amount_is_a_setting(color):
    assert roll(rolling(rulings={f"{color}-roll-points": 7}), color).lost() == 43


@pytest.mark.parametrize(
    ("type", "ability"), [("blunt", "Fighting"), ("force", "Agility"), ("throwing-blunt", "Agility")]
)
def test_it_is_fighting_up_close_and_agility_at_range(type, ability):
    fight = roll(rolling(type, {ability.lower(): "Excellent"}), "green")
    assert (fight.lately("feat")[-1].ability, fight.lost()) == (ability, 40)


@pytest.mark.parametrize("type", ["edged", "shooting", "energy", "throwing-edged"])
def test_it_is_no_use_against_other_attacks(type):
    assert not is_offered(rolling(type))


def test_it_is_no_use_against_a_charge_or_a_miss():
    assert not is_offered(rolling(apart=1), "Charge")
    assert not is_offered(rolling(), attack="white")


@pytest.mark.parametrize(
    ("fighting", "color", "lost"),
    [("Good", "green", 50), ("Good", "yellow", 30), ("Typical", "yellow", 50), ("Typical", "red", 10)],
)
def test_the_attackers_ability_is_the_intensity(fighting, color, lost):
    assert roll(rolling(brute={"fighting": fighting}), color).lost() == lost


def test_it_is_impossible_two_ranks_down_and_never_automatic():
    assert not is_offered(rolling(brute={"fighting": "Poor"}))
    assert roll(rolling(brute={"fighting": "Unearthly"}), "white").lost() == 50


def test_a_green_success_turns_a_stun_into_a_slam():
    fight = roll(rolling(), "green", "red", slam_check="red")
    assert "Brute takes it as a Slam (Roll With the Blow)." in told(fight)


@pytest.mark.parametrize(
    ("type", "attack", "color"),
    [
        ("blunt", "red", "yellow"),
        ("blunt", "yellow", "green"),
        ("blunt", "yellow", "red"),
        ("force", "red", "green"),
    ],
)
def test_a_result_that_drops_far_enough_is_a_plain_hit(type, attack, color):
    assert "Brute takes it as a Hit" in told(roll(rolling(type), color, attack))


def test_a_bullseye_stays_and_a_failure_leaves_the_stun():
    assert roll(rolling("force"), "red", "yellow").happened("Brute") == []
    assert roll(rolling(), "white", "red", stun_check="green").happened("Brute")[0] == "is stunned"


def test_it_comes_before_armor_and_stops_at_0():
    assert roll(rolling(brute=SKILLED | {"body_armor": 15}), "yellow").lost() == 15
    assert roll(rolling(anvil=armed("blunt", 6)), "red").lost() == 0


def test_it_is_once_a_round_even_if_it_fails():
    fight = rolling(comet={})
    twice = {"anvil": does("Weapon", target="Brute"), "comet": does("Fists", target="Brute")}
    fight.round(**twice, brute=ROLLS, attack=[46, 46], roll_with_the_blow="white")
    fight.round(**twice, brute=does(roll_with_the_blow=["no", "yes"]), attack=[46, 46], roll_with_the_blow=41)
    assert fight.lost() == 60 + 50


def test_it_can_follow_a_reaction():
    blocks = does(reaction="block", roll_with_the_blow="yes")
    fight = rolling().round(anvil="Weapon", brute=blocks, block="red", attack=46, roll_with_the_blow="green")
    assert fight.lost() == 50 - 10 - 20


def test_it_needs_a_fighter_who_can_defend():
    assert not is_offered(rolling(anvil={"ambush": True}))
    assert not is_offered(rolling(brute=SKILLED | {"surprised": True}))
    assert not is_offered(rolling().round(first="Brute", anvil="Grapple", attack="red"), escape="white")


def test_damage_that_the_gm_gives_is_final():
    assert not is_offered(rolling(), attack=Dice(damage=12))


def test_karma_can_raise_the_roll():
    pays = ROLLS | {"karma_for_roll_with_the_blow": "yes", "karma_paid_for_roll_with_the_blow": 25}
    fight = rolling(brute=SKILLED | {"karma": 25})
    assert fight.round(anvil="Weapon", brute=pays, attack=46, roll_with_the_blow=70).lost() == 10


def test_one_who_rolls_with_the_blow_cannot_also_roll_with_the_punch():
    fight = roll(rolling(more=["rolling-with-a-punch"]), "white")
    assert fight.offered("Brute", "rolling with a punch") is None


def test_the_odds():
    found = odds(rolling(), defense="roll-with-the-blow")
    chances = {50: 40, 40: 30, 30: 24, 10: 6}
    assert found.damage == {0: percent(45)} | {d: percent(55) * percent(c) for d, c in chances.items()}
    # A red hit, a white roll with it, and a white or green Stun check.
    assert found.effects["stunned"] == percent(3) * percent(40) * percent(75)
    assert odds(rolling(), defense="none").damage == {0: percent(45), 50: percent(55)}
