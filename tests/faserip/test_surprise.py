import pytest

from faserip_staging import does, scene
from fracas.core.errors import Illegal
from house_rules.watching import odds, on_both_presets, percent, told


def caught(**keys):
    return scene(brute={"surprised": True}, **keys)


@on_both_presets
def test_a_surprised_fighter_declares_nothing_and_loses_one_turn(preset):
    fight = caught(**preset)
    assert "surprised" in fight.brute.condition()
    fight.round()
    assert (fight.offered("Brute", "action"), fight.offered("Brute", "dodging")) == (None, None)
    assert "Brute is taken by surprise, and loses the turn." in told(fight)
    assert fight.round(brute="Fists", attack="green").lost("Anvil") == 10


def test_it_has_no_reaction_before_its_turn_and_is_no_easier_to_hit():
    fight = caught().round(anvil="Fists", attack=1)
    assert (fight.offered("Brute", "reaction"), fight.column()) == (None, "Good")


def test_it_can_react_once_its_turn_has_passed():
    fight = caught().round(first="Brute", anvil="Fists", brute=does(reaction="evade"), evade="green")
    assert fight.result("evade") == "Evasion"


def test_a_stun_and_the_surprise_take_the_same_turn():
    fight = caught().round(anvil="Fists", attack="red", stun_check="green")
    assert fight.round(brute="Fists", attack=1).attackers() == ["Brute"]


def test_surprise_is_in_the_snapshot():
    fight = caught()
    before = fight.fight.snapshot()
    fight.round().fight.restore(before)
    assert fight.brute.is_surprised


def test_the_odds_allow_it_no_defense():
    assert odds(caught()).hit == percent(55)
    with pytest.raises(Illegal, match="Brute cannot evade"):
        odds(caught(), defense="evade")
