import pytest

from faserip_staging import armed, does, scene
from play.tables import SHEETS
from staging import encounter


def spends(purpose, paid, action=None, **choices):
    return does(action, **{f"karma for {purpose}": "yes", f"karma paid for {purpose}": paid}, **choices)


@pytest.mark.parametrize(("paid", "dealt"), [(25, 0), (26, 10)])
def test_each_point_of_karma_adds_one_to_the_roll(paid, dealt):
    fight = scene(anvil={"karma": 40}).round(anvil=spends("attack", paid, "Fists"), attack=20)
    assert (fight.lost(), fight.anvil.karma) == (dealt, 40 - paid)


def test_announcing_karma_costs_ten_which_are_added_even_if_not_needed():
    fight = scene(anvil={"karma": 40}).round(
        anvil=does("Fists", karma_for_attack="yes"), attack=66, slam_check=99
    )
    assert (fight.result(), fight.anvil.karma) == ("Slam", 30)


@pytest.mark.parametrize(("karma", "is_asked"), [(9, False), (10, True)])
def test_karma_cannot_be_announced_with_less_than_ten(karma, is_asked):
    fight = scene(anvil={"karma": karma}).round(anvil="Fists", attack=1)
    assert bool(fight.offered("Anvil", "karma for attack")) == is_asked


def test_karma_helps_a_defense():
    fight = scene(brute={"karma": 50}).round(
        anvil="Fists", brute=spends("evade", 16, reaction="evade"), evade=30
    )
    assert (fight.result("evade"), fight.brute.karma) == ("Evasion", 34)


def test_karma_helps_an_endurance_check():
    fight = scene(brute={"karma": 50}).round(
        anvil="Fists", brute=spends("Stun check", 46), attack=99, stun_check=30
    )
    assert (fight.result("Stun check"), fight.brute.karma) == ("No effect", 4)


def test_a_blindsided_fighter_cannot_spend_karma():
    fight = scene(anvil={"ambush": True}, brute={"karma": 50}).round(anvil="Fists", attack=99, stun_check=99)
    assert fight.offered("Brute", "karma for Stun check") is None


@pytest.mark.parametrize(
    ("answers", "result", "left"), [(["yes", "no"], "Bullseye", 70), (["yes"] * 2, "Hit", 20)]
)
def test_fifty_karma_lowers_a_deadly_attack_by_one_color(answers, result, left):
    fight = scene(anvil={"karma": 120} | armed("shooting"))
    fight.round(anvil=does("Weapon", lower_color=answers), attack=99)
    assert (fight.result(), fight.anvil.karma) == (result, left)


def test_karma_does_not_lower_an_attack_that_cannot_kill():
    fight = scene(anvil={"karma": 120}).round(anvil="Fists", attack=99, stun_check=99)
    assert fight.offered("Anvil", "lower color") is None


def test_fifty_karma_keeps_a_dying_fighters_rank_for_one_round():
    fight = scene(anvil=armed("edged"), brute={"karma": 60}).round(anvil="Weapon", attack=99, kill_check=1)
    fight.round(brute=does(keep_rank="yes"), kill_check=1)
    assert (fight.brute.ranks_lost, fight.brute.karma) == (1, 10)
    assert fight.round(kill_check=1).brute.ranks_lost == 2


@pytest.mark.parametrize(("rulings", "first"), [({}, "Brute"), ({"first-side-are-heroes": False}, "Anvil")])
def test_a_party_on_any_side_has_a_heros_rules(rulings, first):
    sheets = [
        SHEETS["faserip"] | {"name": "Anvil", "side": "Vanguard"},
        SHEETS["faserip"] | {"name": "Brute", "side": "crooks"},
    ]
    fight = encounter("faserip", *sheets, rulings=rulings)
    assert [sheet.name for sheet in fight.heroes] == ["Anvil"]
    assert fight.fight().declaring_order[0].name == first


@pytest.mark.parametrize(("is_hero", "left"), [(True, 0), (False, 30)])
def test_a_hero_loses_all_karma_when_the_victim_dies(is_hero, left):
    fight = scene(anvil={"karma": 30, "hero": is_hero} | armed("edged"), brute={"endurance": "Feeble"})
    assert fight.round(anvil="Weapon", attack=99, kill_check=1).anvil.karma == 30
    assert fight.round(kill_check=1).anvil.karma == left
