from fractions import Fraction

from faserip_staging import armed, does, scene
from fracas.play.stepping.questions import Dice
from house_rules.watching import fired, odds, on_both_presets, percent, told


def varied(*more, anvil=None, **keys):
    return scene(rules=["variable-damage", *more], anvil=armed("force", 30) | (anvil or {}), **keys)


@on_both_presets
def test_a_graze_is_named_and_counted(preset):
    fight = varied(**preset).round(anvil="Weapon", attack=46)
    assert "15 as a graze (Variable Damage)" in told(fight)
    assert fired(fight.round(anvil="Weapon", attack=60), "variable-damage") == 1


def test_the_odds_of_each_box():
    found = odds(varied())
    assert [found.damage[each] for each in (0, 15, 22, 30)] == [percent(each) for each in (45, 5, 5, 42)]
    assert found.damage[60] == percent(1) * Fraction(1, 1000)
    assert found.rules == {"variable-damage": percent(13)}


def test_a_maneuver_shifts_the_damage_before_the_graze_halves_it():
    fight = varied("critical-blow").round(anvil=does("Weapon", maneuver="critical-blow"), attack=56)
    assert fight.lost() == 20


def test_a_dodge_lowers_the_damage_before_the_red_dice_are_added():
    fight = varied("dodge-reduces-damage", anvil={"agility": "Remarkable"})
    fight.round(
        anvil="Weapon",
        brute=does(dodging="yes"),
        dodge="green",
        attack=98,
        extra_damage=(1, 2, 3),
        stun_check="red",
    )
    assert fight.lost() == 10 + 6


def test_rolling_with_the_blow_comes_after_the_graze():
    fight = varied("roll-with-the-blow")
    fight.round(anvil="Weapon", brute=does(roll_with_the_blow="yes"), attack=51, roll_with_the_blow="yellow")
    assert fight.lost() == 22 - 20


def test_each_victim_of_a_blast_reads_the_roll_on_its_own_column():
    blast = armed("force", 30, radius=0)
    fight = varied("agile-characters", anvil=blast, dirk={"agility": "Amazing"})
    fight.round(anvil=does("Weapon", target="Brute"), attack=51)
    assert (fight.lost(), fight.lost("Dirk")) == (22, 15)


def test_a_100_bought_with_karma_counts_for_every_victim_and_each_has_its_own_dice():
    fight = varied(anvil=armed("force", 30, radius=0) | {"karma": 40}, dirk={})
    buys = does("Weapon", target="Brute", karma_for_attack="yes", karma_paid_for_attack=40)
    fight.round(anvil=buys, attack=60, extra_damage=[(10, 10, 10), (7, 7, 7)], stun_check=["red"] * 2)
    assert (fight.lost(), fight.lost("Dirk"), fight.anvil.karma) == (60, 51, 0)


def test_a_roll_lifted_to_100_by_better_fighting_adds_only_3d6():
    fight = varied("fighting-difference", anvil={"fighting": 40})
    fight.round(anvil="Fists", attack=90, extra_damage=(1, 1, 1), stun_check="red")
    assert [event.dice for event in fight.lately("dice")] == ["3d6"]


def test_a_green_that_the_gm_gives_is_no_graze_and_given_damage_is_final():
    assert varied().round(anvil="Weapon", attack="green").lost() == 30
    assert varied().round(anvil="Weapon", attack=Dice((46,), damage=9)).lost() == 9


def test_a_squeeze_does_not_vary():
    fight = varied("easier-grappling").round(first="Brute", anvil="Grapple", attack=100)
    assert (fight.lost(), fired(fight, "variable-damage")) == (10, 0)
