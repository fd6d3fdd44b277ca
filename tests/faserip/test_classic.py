"""The published game: each of its differences, under the preset and as a setting of its own."""

from collections import Counter
from fractions import Fraction

import pytest

import fracas
from faserip_staging import armed, does, scene
from fracas.core.engine.explorer import Explorer
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.systems.faserip.engine.round.initiative import roll_initiative


def published(setting, value=True):
    games = [{"preset": "classic"}, {"rulings": {setting: value}}]
    return pytest.mark.parametrize("game", games, ids=["preset", "setting"])


def sleeps(game):
    """The preset also rolls for how long a fallen fighter is out."""
    return {"rounds_unconscious": 10} if "preset" in game else {}


@published("side-initiative")
@pytest.mark.parametrize(
    ("intuitions", "bonus"),
    [((0, 10), 0), ((11, 20), 1), ((21, 30), 2), ((31, 40), 3), ((41, 50), 4), ((51, 75), 5), ((76, 500), 6)],
)
def test_a_side_rolls_a_d10_with_a_bonus_for_intuition(game, intuitions, bonus):
    for intuition in intuitions:
        fight = scene(anvil={"intuition": intuition}, **game)
        assert fight.round(initiative=[3, 2 + bonus]).order() == ["Anvil", "Brute"]
        assert fight.round(initiative=[3, 4 + bonus]).order() == ["Brute", "Anvil"]


@published("side-initiative")
def test_the_whole_side_acts_on_the_roll_of_its_best_intuition(game):
    fight = scene(comet={"intuition": 30}, dirk={}, **game).round(initiative=[6, 5])
    assert fight.order() == ["Comet", "Anvil", "Brute", "Dirk"]
    assert fight.lately("initiative")[0].tell() == "Initiative, d10+Intuition bonus: Comet for heroes 5+2=7"


def test_a_fallen_fighters_intuition_no_longer_counts():
    fight = scene(brute={"intuition": 100, "health": 1}, dirk={}, rulings={"side-initiative": True})
    fight.round(anvil="Fists", attack="green", kill_check="red")
    assert fight.round(initiative=[5, 4]).order() == ["Anvil", "Dirk"]


@published("side-initiative")
def test_a_1_stays_1(game):
    fight = scene(anvil={"intuition": 100}, **game).round(initiative=[1, 2])
    assert fight.order() == ["Brute", "Anvil"]
    assert fight.lately("initiative")[1].tell().endswith("Anvil for heroes 1 (a 1 stays 1)")


@published("side-initiative")
def test_a_tie_is_rolled_again_with_the_bonus_until_it_is_broken(game):
    fight = scene(anvil={"intuition": 30}, **game)
    assert fight.round(initiative=[4, 6], initiative_tie=[1, 1, 5, 7, 5, 6]).order() == ["Anvil", "Brute"]
    assert fight.round(initiative=[4, 6], initiative_tie=[5, 8]).order() == ["Brute", "Anvil"]


def test_only_the_sides_that_tied_roll_again():
    fight = scene(comet={"side": "police"}, preset="classic")
    assert fight.round(initiative=[4, 9, 4], initiative_tie=[2, 10]).order() == ["Brute", "Comet", "Anvil"]


def test_the_exact_odds_of_going_first_leave_out_the_ties():
    fight = scene(anvil={"intuition": 30}, preset="classic").fight.encounter.fight()
    explorer, first = Explorer(), Counter()
    while explorer.next_path():
        roll_initiative(fight, explorer)
        first[fight.order.still_to_act()[0].name] += Fraction(explorer.ways, explorer.out_of)
    # With +2, a roll of n from 2 to 8 beats n + 1 faces and ties one, and a 9 or a 10 beats all ten.
    wins, ties = sum(range(3, 10)) + 20, 7 + 1
    assert first["Anvil"] == Fraction(wins, 100 - ties)


@published("thrown-edged-stuns")
def test_a_yellow_thrown_blade_is_a_stun(game):
    fight = scene(anvil=armed("throwing-edged"), **game)
    assert fight.round(anvil="Weapon", attack="yellow", stun_check="red").result() == "Stun"
    assert fight.round(anvil="Weapon", attack="red", kill_check="red").result() == "Kill"


@published("declared-defenses")
@pytest.mark.parametrize("guard", ["evade", "block"])
def test_an_evade_or_a_block_is_declared_in_place_of_the_attack_and_meets_one(game, guard):
    fight = scene(comet={}, **game)
    assert fight.round(anvil="Fists", attack=1).offered("Brute", "reaction") is None
    attacks = ["green"] * (1 if guard == "evade" else 2)
    fight.round(
        anvil="Fists", comet="Fists", brute=does(guard, reaction=guard), attack=attacks, **{guard: "red"}
    )
    assert (fight.lost(), fight.attackers()) == (10, ["Anvil", "Comet"])


@published("declared-defenses")
def test_a_declared_block_is_no_evade_and_does_not_last(game):
    fight = scene(**game).round(anvil="Fists", brute=does("block", reaction="none"), attack=1)
    assert fight.offered("Brute", "reaction") == ("none", "block")
    assert fight.round(anvil="Fists", attack=1).offered("Brute", "reaction") is None


def guards(game, guard):
    return does(guard if "preset" in game else None, reaction=guard)


@published("white-evade-hits")
@pytest.mark.parametrize(("attack", "result"), [(1, "Hit"), (76, "Slam")])
def test_a_white_evade_makes_the_attack_at_least_green(game, attack, result):
    fight = scene(brute={"body_armor": 20}, **game)
    assert fight.round(anvil="Fists", brute=guards(game, "evade"), evade=45, attack=attack).result() == result


@published("block-edged")
def test_a_block_covers_edged_attacks(game):
    fight = scene(anvil=armed("edged", 25), **game)
    assert fight.round(anvil="Weapon", brute=guards(game, "block"), block="red", attack="green").lost() == 5


@published("dodge-charges")
@pytest.mark.parametrize(("attack", "column"), [("Charge", "Typical"), ("Fists", "Good")])
def test_a_dodge_works_against_a_charge_but_no_other_close_attack(game, attack, column):
    fight = scene(apart=1, **game).round(anvil=attack, brute=does(dodging="yes"), dodge="green", attack=1)
    assert fight.column() == column


@published("catch-shift", -3)
def test_catching_what_is_aimed_at_you_is_three_columns_harder(game):
    fight = scene(anvil=armed("throwing-blunt"), brute={"agility": "Amazing"}, **game)
    assert (
        fight.round(anvil="Weapon", brute=does(reaction="catch"), catch="red").column("catch") == "Excellent"
    )


@published("take-on-a-tie")
@pytest.mark.parametrize(("strength", "what"), [(10, "takes"), (11, "is too weak")])
def test_equal_strength_is_enough_to_take(game, strength, what):
    fight = scene(brute=armed("edged") | {"strength": strength}, **game)
    assert fight.round(anvil="Grab", attack="green").happened("Anvil") == [what]


@published("energy-is-lethal", False)
@pytest.mark.parametrize(
    ("type", "ranks"), [("edged", 1), ("shooting", 1), ("throwing-edged", 0), ("energy", 0)]
)
def test_only_edged_and_shooting_damage_is_lethal(game, type, ranks):
    fight = scene(anvil=armed(type), **game)
    fight.round(anvil="Weapon", attack="red", kill_check="green", **(sleeps(game) if ranks else {}))
    assert fight.brute.ranks_lost == ranks


def wounded(game):
    fight = scene(anvil=armed("edged"), dirk={}, **game)
    return fight.round(anvil="Weapon", attack="red", kill_check="white", **sleeps(game))


@published("dying-fighters-act", False)
def test_a_dying_fighter_is_out_of_the_fight(game):
    fight = wounded(game)
    assert (fight.brute.status, fight.brute.health) == (DOWN, 180)


@published("dying-rolls", False)
def test_a_dying_fighter_loses_a_rank_each_round_with_no_roll(game):
    fight = wounded(game)
    assert [fight.round().brute.ranks_lost for _ in range(3)] == [2, 3, 4]
    assert fight.round().brute.status == DEAD


@published("dying-rolls", False)
def test_aid_stops_the_loss(game):
    assert wounded(game).round(dirk="aid").wait(2).brute.ranks_lost == 1


@published("waking")
def test_a_fallen_fighter_wakes_on_an_endurance_feat_with_that_much_health(game):
    fight = scene(brute={"health": 30}, anvil={"strength": 30}, dirk={}, **game)
    fight.round(anvil="Fists", attack="green", kill_check="red", rounds_unconscious=2).round()
    assert fight.round(roll_to_wake="white", rounds_unconscious=1).brute.status == DOWN
    assert (fight.round(roll_to_wake="green").brute.status, fight.brute.health) == (STANDING, 10)


def test_a_dying_fighter_wakes_only_once_aided_and_keeps_its_health():
    fight = scene(anvil=armed("edged"), dirk={}, preset="classic")
    fight.round(anvil="Weapon", attack="red", kill_check="white", rounds_unconscious=1).round()
    fight.round(dirk="aid", roll_to_wake="green")
    assert (fight.brute.status, fight.brute.health) == (STANDING, 180)


@published("extra-attacks-only")
@pytest.mark.parametrize(
    ("type", "attacks"), [("edged", 2), ("shooting", 2), ("energy", 1), ("force", 1), ("throwing-blunt", 1)]
)
def test_only_close_and_shooting_attacks_can_be_repeated(game, type, attacks):
    fight = scene(anvil=armed(type) | {"fighting": 100}, **game)
    assert (
        len(fight.round(anvil=does(["Weapon"] * attacks, actions=2), attack=[1] * attacks).attackers())
        == attacks
    )


@published("extra-attacks-only")
def test_a_blast_cannot_follow_a_punch(game):
    fight = scene(anvil=armed("energy") | {"fighting": 100}, **game)
    assert "Weapon" not in fight.round(anvil=does("Fists", actions=2), attack=1).offered("Anvil", "action")


@published("extra-attacks-only")
def test_extra_actions_bring_no_extra_reactions(game):
    thrower = armed("throwing-blunt")
    fight = scene(anvil=thrower, comet=thrower, brute={"fighting": 100, "agility": 30}, **game)
    catches_both = does(actions=2, reaction=["catch"] * 2)
    with pytest.raises(AssertionError, match=r"never asked for: {'reaction': \['catch'\]}"):
        fight.round(anvil="Weapon", comet="Weapon", brute=catches_both, catch="red", attack="green")
    assert fight.lost() == 20


def test_a_ruling_overrides_the_preset():
    fight = scene(anvil=armed("throwing-edged"), preset="classic", rulings={"thrown-edged-stuns": False})
    assert fight.round(anvil="Weapon", attack="yellow").result() == "Bullseye"


def test_the_odds_against_a_declared_evade():
    # Good fails to evade 45 times in 100, and every one of those is a hit.
    query = fracas.AttackQuery("Anvil", "Brute", defense="evade")
    assert fracas.attack_odds(scene(preset="classic").fight.encounter, query).hit == Fraction(45, 100)


@pytest.mark.parametrize("rules", [[], ["multiple-defenses"]])
@pytest.mark.parametrize("guard", ["evade", "block"])
def test_three_actions_less_one_guard_leave_two_attacks(guard, rules):
    fight = scene(anvil={"fighting": "Shift X"}, preset="classic", rules=rules)
    fight.round(anvil=does([guard, "Fists", "Fists"], actions=3), attack=["green"] * 2)
    assert (fight.lost(), guard in fight.offered("Anvil", "action")) == (20, False)


def test_a_guard_that_is_changed_to_leaves_the_other_actions_too():
    fight = scene(anvil={"fighting": "Shift X"}, preset="classic")
    changes = does(["Fists", "evade", "Fists"], actions=2, change="yes")
    assert fight.round(anvil=changes, changing_an_action="red", attack="green").lost() == 10


def test_advantage_is_two_columns():
    fight = scene(preset="classic").round(anvil="Fists", brute=does("evade", reaction="evade"), evade="red")
    assert fight.round(brute="Fists", attack=1).column() == "Remarkable"
