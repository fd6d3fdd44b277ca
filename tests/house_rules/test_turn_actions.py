from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told

CHORE = "something else"
SLAMS = {"anvil": "Fists", "attack": "yellow", "slam_check": "green"}


def turns(*more, **keys):
    return scene(rules=["turn-actions", *more], **keys)


@on_both_presets
def test_a_fighter_moves_at_full_speed_and_attacks(preset):
    fight = turns(apart=2, **preset).round(anvil="Fists", attack="green")
    assert (fight.gap(), fight.lost(), fired(fight, "turn-actions")) == (0, 10, 1)


def test_a_move_that_the_core_game_allows_is_not_counted():
    assert fired(turns(apart=1).round(anvil="Fists", attack="green"), "turn-actions") == 0


def test_without_the_full_move_two_areas_take_the_whole_turn():
    fight = turns(apart=2, rulings={"full-move": False}).round(anvil="Fists")
    assert (fight.gap(), fight.attackers()) == (0, [])


def test_a_fighter_can_attack_and_then_back_off():
    fight = turns().round(anvil=does("Fists", move_after="back off"), attack="green")
    assert (fight.gap(), fight.lost(), fired(fight, "turn-actions")) == (2, 10, 1)
    assert "Anvil still has its move (Turn Actions).\nAnvil backs 2 areas away" in told(fight)


def test_without_the_full_move_it_backs_off_at_half_speed():
    fight = turns(rulings={"full-move": False})
    assert fight.round(anvil=does("Fists", move_after="back off"), attack="green").gap() == 1


def test_a_fighter_can_shoot_and_then_go_to_an_area():
    fight = turns(apart=3, anvil=armed("force"))
    assert fight.round(anvil=does("Weapon", move_after="Dock"), attack="green").gap() == 1


def test_one_who_moved_before_the_attack_cannot_move_after_it():
    assert turns(apart=1).round(anvil="Fists", attack="green").offered("Anvil", "move after") is None


def test_nobody_moves_between_two_attacks():
    fight = turns(anvil={"fighting": "Monstrous"})
    fight.round(anvil=does(["Fists", "Fists"], actions=2), attack="yellow", slam_check="green")
    assert (fight.attackers(), fight.happened("Anvil")[-1]) == (["Anvil"], "cannot reach")


def test_a_brawler_is_advised_to_follow_a_foe_that_it_slammed():
    fight = turns(anvil={"tactics": "sensible"})
    fight.round(**SLAMS | {"anvil": does("Fists", maneuver="none", dodging="no", actions=1)})
    assert (fight.happened("Anvil"), fight.gap()) == (["moves after", "moves toward"], 0)


def test_a_pinned_fighter_has_no_move_after():
    fight = turns().round(anvil="Grapple", attack="yellow")
    assert fight.offered("Brute", "move after") is None


@on_both_presets
def test_a_slammed_fighter_stands_up_for_free(preset):
    fight = turns(**preset).round(first="Brute", **SLAMS)
    assert "knocked down" in fight.brute.condition()
    fight.round(brute="Fists", attack="green")
    assert "Brute stands up (Turn Actions)." in told(fight)
    assert (fight.lost("Anvil"), "knocked down" in fight.brute.condition()) == (10, False)


def test_a_thrown_fighter_is_knocked_down_and_a_staggered_one_is_not():
    thrown = turns().round(first="Brute", anvil="Grapple", attack="red").round(anvil="throw", **_gives_up())
    staggered = turns().round(**SLAMS | {"slam_check": "yellow"})
    assert ("stands up" in thrown.happened("Brute"), staggered.happened("Brute")) == (True, [])


def _gives_up():
    """Brute had declared an escape, and no longer needs one."""
    return {"brute": does(change="no")}


def test_a_fighter_in_a_full_hold_stays_down():
    fight = turns().round(first="Brute", **SLAMS).round(anvil="Grapple", attack="red", escape="white")
    assert "knocked down" in fight.brute.condition()


def test_being_knocked_down_is_in_the_snapshot():
    fight = turns()
    before = fight.fight.snapshot()
    fight.round(first="Brute", **SLAMS).fight.restore(before)
    assert "knocked down" not in fight.brute.condition()


def test_a_rest_gets_a_fighter_up():
    fight = turns(anvil={"health": 10}).round(first="Brute", **SLAMS)
    fight.round(anvil="flee")
    assert fight.fight.finished
    assert "knocked down" in fight.brute.condition()
    assert "knocked down" not in fight.rest(1).brute.condition()


def test_one_automatic_action_is_free():
    fight = turns(apart=2).round(anvil=does("Fists", automatic_action=CHORE), attack="green")
    assert (fight.lost(), fight.offered("Anvil", "give up")) == (10, None)


def test_a_second_can_cost_the_move():
    fight = turns(apart=1).round(anvil=does("Fists", automatic_action=[CHORE] * 2, give_up="move"))
    assert (fight.gap(), fight.offered("Anvil", "move after")) == (1, None)
    assert "Anvil gives up its movement action" in told(fight)
    assert fight.round(anvil="Fists", attack="green").lost() == 10


def test_a_second_can_cost_the_dice_action():
    busy = does("Fists", automatic_action=[CHORE] * 2, give_up="dice action", move_after="back off")
    fight = turns().round(anvil=busy)
    assert (fight.attackers(), fight.gap()) == ([], 2)


def test_a_third_costs_both_and_there_is_no_fourth():
    for first in ("move", "dice action"):
        fight = turns().round(anvil=does("Fists", automatic_action=[CHORE] * 3, give_up=first))
        assert fight.happened("Anvil").count("gives up an action") == 2
        assert (fight.attackers(), fight.offered("Anvil", "move after")) == ([], None)


def test_standing_up_is_the_free_one():
    fight = turns().round(**SLAMS, brute=does(automatic_action=CHORE))
    assert fight.happened("Brute")[-3:] == ["stands up", "does something simple", "gives up an action"]


def test_a_fighter_who_blocks_in_place_of_attacking_still_stands_and_moves():
    guards = does("block", reaction="none", move_after="back off")
    fight = turns(preset="classic").round(**SLAMS, brute=guards)
    assert ("stands up" in fight.happened("Brute"), fight.gap()) == (True, 3)


def test_a_dice_action_that_is_spent_cannot_be_given_up():
    fight = turns(preset="classic").round(anvil=does("block", automatic_action=[CHORE] * 2))
    assert (fight.offered("Anvil", "give up"), fight.offered("Anvil", "move after")) == (None, None)


def test_one_who_waited_and_then_rolled_with_a_punch_keeps_its_move():
    waits = does("Fists", hold="yes", interrupt="no", rolling_with_a_punch="yes", move_after="back off")
    fight = turns("rolling-with-a-punch")
    fight.round(first="Brute", anvil="Fists", brute=waits, attack="green", roll_with_the_punch="white")
    assert (fight.attackers(), fight.gap()) == (["Anvil"], 2)


def test_a_surprised_fighter_must_raise_its_force_field():
    fight = turns(brute={"force_field": 30, "surprised": True})
    assert odds(fight).damage == {0: percent(45), 10: percent(55)}
    fight.round().round(brute=does(automatic_action="raise the force field"))
    assert "Brute raises its force field (Turn Actions)." in told(fight)
    assert odds(fight).damage == {0: 1}


def _broken_field(**keys):
    fight = turns(anvil=armed("force", 30), brute={"force_field": 20}, **keys)
    return fight.round(anvil="Weapon", attack="green")


def test_a_broken_field_stays_down():
    assert _broken_field().offered("Brute", "automatic action") == ("none", CHORE)


def test_a_setting_lets_a_broken_field_be_raised():
    fight = _broken_field(rulings={"raise-broken-field": True})
    assert fight.round(brute=does(automatic_action="raise the force field")).brute.mark("field_is_up")


def test_a_fallen_fighters_weapon_can_be_picked_up_in_its_area_only():
    club = armed("blunt", 30, "Club", material=20) | {"health": 10}
    fight = turns(brute=club, dirk={}, comet={"area": "Yard"}, anvil={"area": "Dock"}, apart=1)
    fight.round(anvil=does("Fists", target="Brute"), attack="green", kill_check="red")
    assert fight.offered("Comet", "automatic action") == ("none", CHORE)
    fight.round(anvil=does(automatic_action="pick up Brute's Club"))
    assert "Anvil picks up Club (Turn Actions)." in told(fight)
    assert fight.round(anvil=does("Club", target="Dirk"), attack="green").lost("Dirk") == 30
