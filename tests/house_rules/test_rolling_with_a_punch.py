import pytest

from faserip_staging import armed, does, scene
from fracas.play.stepping.questions import Dice
from house_rules.watching import fired, odds, on_both_presets, percent, told

ROLLS = does("Fists", rolling_with_a_punch="yes")


def rolling(type="blunt", brute=None, anvil=None, **keys):
    """Anvil's attack deals 60, and Brute has Incredible Agility."""
    anvil, brute = armed(type, 60) | (anvil or {}), {"agility": "Incredible"} | (brute or {})
    return scene(rules=["rolling-with-a-punch"], anvil=anvil, brute=brute, **keys)


def roll(fight, color, brute=ROLLS, attack="green", **script):
    return fight.round(anvil="Weapon", brute=brute, attack=attack, roll_with_the_punch=color, **script)


def is_offered(fight, action="Weapon", attack="green", **script):
    fight.round(anvil=action, attack=attack, **script)
    return fight.offered("Brute", "rolling with a punch") is not None


@on_both_presets
@pytest.mark.parametrize(("color", "armor"), [("white", 2), ("green", 6), ("yellow", 20), ("red", 50)])
def test_the_ability_shifted_as_a_block_is_armor_and_costs_the_attack(preset, color, armor):
    fight = roll(rolling(**preset), color)
    assert (fight.attackers(), fired(fight, "rolling-with-a-punch")) == (["Anvil"], 1)
    assert f"Brute takes {60 - armor} (60 - {armor} Rolling with a Punch)" in told(fight)


def test_it_adds_to_body_armor_for_one_hit():
    fight = roll(rolling(brute={"body_armor": 10}), "yellow")
    assert [fight.lost(), fight.round(anvil="Weapon", attack="green").lost()] == [30, 30 + 50]


def test_the_better_ability_is_rolled_unless_the_player_says():
    assert roll(rolling(brute={"fighting": 50}), "red").column("roll with the punch") == "Amazing"
    assert roll(rolling(), "red", ROLLS | {"roll_on": "Fighting"}).lost() == 60 - 20


def test_enough_armor_stops_a_slam():
    assert roll(rolling(brute={"agility": "Amazing"}), "red", attack="yellow").lost() == 0


@pytest.mark.parametrize(
    ("type", "works"), [("edged", True), ("shooting", True), ("force", True), ("energy", False)]
)
def test_it_works_against_physical_damage(type, works):
    assert is_offered(rolling(type)) == works


def test_it_needs_an_attack_that_is_not_yet_made():
    assert not is_offered(rolling(), attack=[1, "green"], first="Brute", brute="Fists")
    assert not is_offered(rolling(preset="classic"), brute=does("block", reaction="none"))


@pytest.mark.parametrize(("apart", "action"), [(1, "move"), (1, "nothing"), (4, "Fists")])
def test_a_turn_spent_on_moving_or_on_nothing_leaves_the_attack(apart, action):
    assert is_offered(rolling("force", apart=apart), first="Brute", brute=action)


def test_that_attack_is_spent_only_once():
    fight = rolling("force", apart=1, anvil={"fighting": "Shift X"})
    twice = does(["Weapon", "Weapon"], actions=2)
    moves = ROLLS | {"action": "move"}
    fight.round("Brute", anvil=twice, brute=moves, attack=["green"] * 2, roll_with_the_punch="red")
    assert fight.lost() == 10 + 60


def test_a_fighter_who_means_to_move_still_does_so_after_rolling():
    fight = roll(rolling("force", apart=1), "red", ROLLS | {"action": "move"})
    assert (fight.lost(), fight.gap()) == (10, 0)


def test_it_cannot_then_change_to_the_attack_that_it_gave_up():
    changes = ROLLS | {"action": ["move", "Fists"], "change": "yes"}
    assert roll(rolling("force", apart=1), "red", changes, changing_an_action="red").attackers() == ["Anvil"]


def test_it_needs_a_fighter_who_can_defend():
    assert not is_offered(rolling(anvil={"ambush": True}))
    assert not is_offered(rolling(brute={"surprised": True}))


def test_it_is_no_use_against_a_miss_or_damage_that_the_gm_gives():
    assert not is_offered(rolling(), attack="white")
    assert not is_offered(rolling(), attack=Dice(damage=5))


def test_one_of_two_attacks_can_be_spent_and_both_rolls_have_the_penalty():
    fight = rolling(brute={"fighting": "Monstrous"})
    roll(fight, "white", ROLLS | {"actions": 2}, ["green", "white"])
    assert (fight.attackers(), fight.column("roll with the punch")) == (["Anvil", "Brute"], "Amazing")


@on_both_presets
def test_an_attack_kept_back_serves_after_the_turn(preset):
    fight = rolling(brute={"fighting": "Monstrous"}, **preset)
    roll(fight, "yellow", ROLLS | {"actions": 2, "reserve": "yes"}, ["white", "green"], first="Brute")
    assert (fight.attackers(), fight.lost()) == (["Brute", "Anvil"], 60 - 40)
    assert "Brute keeps one attack back (Rolling with a Punch)." in told(fight)


def test_an_attack_kept_back_costs_its_penalty_unused_and_ends_with_the_round():
    fight = rolling(brute={"fighting": "Monstrous"})
    assert fight.round(brute=does("Fists", actions=2, reserve="yes"), attack=1).column() == "Amazing"
    assert not is_offered(fight, attack=[1, "green"], first="Brute", brute="Fists")


def test_a_failed_roll_for_two_actions_leaves_none_to_keep_back():
    fight = rolling(brute={"fighting": "Remarkable"}).round(brute=does(actions=2), multiple_actions="white")
    assert fight.offered("Brute", "reserve") is None


def test_a_stun_does_not_take_the_turn_that_was_already_given_up():
    assert roll(rolling(), "white", attack="red", stun_check="green").brute.stunned_turns == 1


def test_the_odds():
    fight = rolling()
    chances = {58: 30, 54: 30, 40: 30, 10: 10}
    expected = {0: percent(45)} | {damage: percent(55) * percent(each) for damage, each in chances.items()}
    assert odds(fight, defense="rolling-with-a-punch").damage == expected
    assert fight.brute.actions == 1
