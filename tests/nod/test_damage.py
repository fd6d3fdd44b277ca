import pytest

from fracas.play.stepping.questions import Dice
from nod_staging import HEX, HIGH, HIT, LOW, scene


def blow(played, damage, attack="unarmed"):
    return played.turn("Anvil", attack, attack=Dice(damage=damage))


@pytest.mark.slow
@pytest.mark.parametrize(("bonus", "dice"), [(0, "3d6+1"), (1, "3d6+2"), (2, "4d6"), (3, "4d6+1")])
def test_a_bonus_is_added_to_power_before_it_becomes_dice(bonus, dice):
    played = scene(anvil={"attacks": [{"name": "Axe", "bonus": bonus}]})
    assert played.turn("Anvil", "axe", **HIT, damage=(1,) * int(dice[0]), soak=(6, 6)).dice("damage") == dice


def test_a_mental_attack_rolls_mental_power_against_the_mental_track():
    played = scene(anvil={"mental_power": 6, "attacks": [HEX]})
    assert played.turn("Anvil", "hex", **HIT, damage=(6, 5), soak=(1, 2)).lost() == (0, 6)


def test_soak_never_heals():
    played = scene().turn("Anvil", **HIT, damage=LOW, soak=(6, 6))
    assert (played.lost(), played.told[-1]) == ((0, 0), "Brute soaks all 6 damage.")


def test_armor_adds_to_physical_toughness_and_stops_nothing():
    played = scene(brute={"armor": 4}).turn("Anvil", **HIT, damage=HIGH, soak=(1, 1))
    assert played.state() == "physical 2 of 14, mental 10 of 10"


def test_a_group_can_let_armor_guard_the_mind():
    played = scene(brute={"armor": 4}, rulings={"mental-armor": True})
    assert played.state() == "physical 14 of 14, mental 14 of 14"


def test_the_tracks_do_not_add_up():
    played = blow(blow(scene(anvil={"attacks": [HEX]}), 9), 9, "hex")
    assert played.state() == "physical 1 of 10, mental 1 of 10"


@pytest.mark.parametrize("attack", ["unarmed", "hex"])
@pytest.mark.parametrize(
    ("damage", "state"), [(10, "unconscious, soak 8 of 8"), (17, "unconscious, soak 1 of 8"), (18, "dead")]
)
def test_toughness_knocks_out_and_toughness_plus_soak_kills(attack, damage, state):
    played = blow(scene(anvil={"attacks": [HEX]}), 4, attack)
    assert blow(played, damage - 4, attack).state() == state


def test_armor_puts_off_death():
    assert blow(scene(brute={"armor": 2}), 19).state() == "unconscious, soak 1 of 8"


def test_with_no_soak_nothing_is_rolled_and_falling_is_dying():
    assert scene(brute={"soak": 0}).turn("Anvil", **HIT, damage=(3, 3, 3)).state() == "dead"


def test_the_overflow_that_kills_is_told_in_full():
    played = scene(brute={"physical_toughness": 4}).turn("Anvil", **HIT, damage=HIGH, soak=(1, 1))
    assert played.told[-2:] == [
        "Brute takes 12 physical (16 less 4 soaked): toughness goes from 4 to 0, "
        "and an overflow of 8 takes soak from 8 to 0.",
        "Brute dies.",
    ]


def test_the_unconscious_do_not_dodge_and_roll_the_soak_that_is_left():
    played = blow(scene(), 14).turn("Anvil", "unarmed", attack=LOW, damage=LOW, soak=2)
    assert (played.dice("soak"), played.state()) == ("1d6+1", "unconscious, soak 1 of 8")
    assert played.turn("Anvil", "unarmed", attack=LOW, damage=LOW).state() == "dead"


def test_overflow_comes_off_a_soak_with_its_own_dice_as_a_flat_loss():
    played = blow(scene(brute={"dice": {"soak": "d10"}}), 13)
    played.turn("Anvil", "unarmed", attack=LOW, damage=LOW, soak=1)
    assert (played.dice("soak"), played.lost()) == ("1d10-3", (19, 0))


def test_both_tracks_overflow_into_one_soak():
    played = blow(blow(scene(anvil={"attacks": [HEX]}), 15), 12, "hex")
    assert played.state() == "unconscious, soak 1 of 8"
    assert blow(played, 1, "hex").state() == "dead"
