import pytest

from faserip_staging import armed, does, scene
from fracas.core.errors import Illegal
from fracas.play.stepping.questions import Dice
from house_rules.watching import odds, on_both_presets, percent

BLASTS = does("Weapon", target="Brute")
NAMES = ("Anvil", "Brute", "Comet", "Dirk")


def blast(radius=0, type="force", anvil=None, **keys):
    """Anvil and Comet are one area from Brute and Dirk."""
    anvil = armed(type, 20, radius=radius) | (anvil or {})
    return scene(**{"apart": 1, "anvil": anvil, "comet": {}, "dirk": {}} | keys)


def losses(fight):
    return [fight.lost(name) for name in NAMES]


@on_both_presets
@pytest.mark.parametrize(
    ("radius", "lost"), [(None, [0, 20, 0, 0]), (0, [0, 20, 0, 20]), (1, [0, 20, 20, 20])]
)
def test_one_roll_strikes_all_within_the_radius_but_the_attacker(preset, radius, lost):
    assert losses(blast(radius, **preset).round(anvil=BLASTS, attack=46)) == lost


def test_those_who_were_not_aimed_at_are_said_to_be_in_the_blast():
    fight = blast(1).round(anvil=BLASTS, attack=1)
    assert [name for name in NAMES if "is in the blast" in fight.happened(name)] == ["Comet", "Dirk"]


def test_a_miss_misses_everyone():
    assert losses(blast(1).round(anvil=BLASTS, attack=45)) == [0] * 4


def test_each_victim_has_its_own_armor_and_check():
    fight = blast(dirk={"body_armor": 6}).round(anvil=BLASTS, attack=98, stun_check=["red", "green"])
    assert (losses(fight), fight.happened("Brute"), fight.happened("Dirk")[1]) == (
        [0, 20, 0, 14],
        [],
        "is stunned",
    )


def test_the_range_is_that_of_the_target():
    fight = blast(2, "throwing-blunt", apart=2).round(anvil=BLASTS, attack=1)
    assert fight.columns() == ["Typical"] * 3


def test_it_cannot_be_dodged():
    fight = blast().round(anvil=BLASTS, brute=does(dodging="yes"), dodge="red", attack=46)
    assert (fight.lost(), odds(fight, defense="dodge").hit) == (20, percent(55))


def test_it_can_be_blocked_but_not_caught():
    fight = blast(type="throwing-blunt", brute={"agility": "Unearthly"})
    fight.round(anvil=BLASTS, brute=does(reaction="block"), block="red", attack=46)
    assert (fight.offered("Brute", "reaction"), losses(fight)) == (("none", "block"), [0, 0, 0, 20])


def test_the_fallen_are_left_out():
    fight = blast(dirk={"health": 20}).round(anvil=BLASTS, attack=46, kill_check="red")
    assert [event.target for event in fight.round(anvil=BLASTS, attack=46).lately("attacked")] == ["Brute"]


def test_karma_is_paid_once_and_counts_against_everyone():
    fight = blast(anvil={"karma": 30}).round(anvil=BLASTS | {"karma_for_attack": "yes"}, attack=36)
    assert (losses(fight), fight.anvil.karma) == ([0, 20, 0, 20], 20)


@pytest.mark.parametrize(("given", "lost"), [("green", 20), (Dice(damage=7), 7)])
def test_what_the_gm_gives_holds_for_everyone(given, lost):
    assert losses(blast().round(anvil=BLASTS, attack=given)) == [0, lost, 0, lost]


def test_an_ambush_blindsides_every_victim():
    assert blast(anvil={"ambush": True}).round(anvil=BLASTS, attack=1).columns() == ["Remarkable"] * 2


def test_it_cannot_also_strike_all():
    with pytest.raises(Illegal, match="cannot be used with Weapon"):
        odds(blast(), maneuver="strike-all")


def test_a_close_attack_has_no_radius():
    with pytest.raises(ValueError, match="has no radius"):
        blast(type="blunt")
