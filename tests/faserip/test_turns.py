import pytest

from faserip_staging import armed, does, scene


@pytest.mark.parametrize(
    ("intuitions", "rolls", "first"),
    [
        ((10, 10), [40, 41], "Brute"),
        ((30, 10), [40, 59], "Anvil"),
        ((30, 10), [40, 61], "Brute"),
        ((30, 10), [40, 60], "Anvil"),
        ((10, 30), [60, 40], "Brute"),
        ((500, 2), [99, 100], "Brute"),
        ((500, 2), [1, 2], "Brute"),
        ((10, 30), [100, 100], "Brute"),
        ((10, 30), [1, 1], "Brute"),
    ],
)
def test_initiative_is_d100_plus_intuition_with_100_first_and_01_last(intuitions, rolls, first):
    fight = scene(anvil={"intuition": intuitions[0]}, brute={"intuition": intuitions[1]})
    assert fight.round(initiative=rolls).order()[0] == first


def test_a_dead_heat_can_go_either_way():
    firsts = {scene().round(initiative=[50, 50], initiative_tie=coin).order()[0] for coin in (1, 2)}
    assert firsts == {"Anvil", "Brute"}


@pytest.mark.parametrize(
    ("roll", "order"), [(21, ["Comet", "Anvil", "Brute"]), (19, ["Brute", "Comet", "Anvil"])]
)
def test_a_group_rolls_once_on_its_best_intuition(roll, order):
    fight = scene(anvil={"group": "Duo"}, comet={"group": "Duo", "intuition": 40})
    assert fight.round(initiative=[50, roll]).order() == order


def test_a_group_whose_leader_has_fallen_rolls_on_the_next_best():
    fight = scene(brute={"group": "Gang", "intuition": 12, "health": 10}, dirk={"group": "Gang"})
    fight.round(initiative=[90, 10], anvil="Fists", attack=50, kill_check="red")
    assert fight.round(initiative=[50, 49]).order() == ["Anvil", "Dirk"]


def test_the_gms_fighters_declare_before_the_heroes():
    fight = scene().round(anvil="Fists", brute="Fists", attack=[1, 1])
    assert [event.fighter for event in fight.lately("declared")] == ["Brute", "Anvil"]


@pytest.mark.parametrize(
    ("answers", "order"),
    [(["no", "yes"], ["Brute", "Anvil", "Comet"]), (["no", "no"], ["Brute", "Comet", "Anvil"])],
)
def test_a_held_action_interrupts_a_later_turn_or_ends_the_round(answers, order):
    fight = scene(comet={})
    fight.round(
        anvil=does("Fists", hold="yes", interrupt=answers), brute="Fists", comet="Fists", attack=[1] * 3
    )
    assert fight.attackers() == order


def test_a_stun_takes_a_held_action_as_its_first_turn():
    fight = scene().round(anvil=does("Fists", hold="yes"), brute="Fists", attack="red", stun_check="green")
    assert (fight.attackers(), fight.anvil.stunned_turns) == (["Brute"], 0)


def test_a_yellow_on_agility_changes_an_action_at_one_column_less_for_the_round():
    fight = scene(anvil={"agility": "Amazing"})
    fight.round(
        anvil=does(["Grapple", "Fists"], change="yes"), brute="Fists",
        changing_an_action=56, attack=["green", "yellow"], slam_check="red",
    )  # fmt: skip
    assert (fight.lost(), fight.columns()[0], fight.column("Slam check")) == (10, "Typical", "Typical")
    assert fight.round(anvil="Fists", attack=1).column() == "Good"


def test_a_failed_change_leaves_the_declared_action_at_no_penalty():
    fight = scene().round(anvil=does("Fists", change="yes"), changing_an_action=75, attack=46)
    assert (fight.column(), fight.lost()) == ("Good", 10)


def test_an_action_that_has_become_impossible_is_lost_unless_changed():
    fight = scene(brute=armed("shooting"))
    fight.round(anvil="Grab", brute="Weapon", attack="yellow", changing_an_action="green")
    assert "cannot act" in fight.happened("Brute")


def test_a_fallen_target_is_swapped_for_free():
    fight = scene(brute={"health": 10}, comet={}, dirk={})
    fight.round(anvil="Fists", comet="Fists", attack=[50, 50], kill_check="red")
    assert (fight.columns(), fight.lost("Dirk")) == (["Good", "Good"], 10)


def test_without_free_retargeting_a_fallen_target_means_changing_the_action():
    fight = scene(brute={"health": 10}, comet={}, dirk={}, rulings={"free-retarget": False})
    fight.round(anvil="Fists", comet=["Fists"] * 2, attack=[50, 60], kill_check="red", changing_an_action=76)
    assert (fight.columns(), fight.lost("Dirk")) == (["Good", "Typical"], 10)


@pytest.mark.parametrize(
    ("fighting", "wanted", "roll", "columns"),
    [
        ("Good", 2, [], ["Feeble"]),
        ("Excellent", 2, "yellow", ["Poor"]),
        ("Excellent", 2, "red", ["Good"] * 2),
        ("Remarkable", 2, "green", ["Typical"]),
        ("Remarkable", 2, "yellow", ["Excellent"] * 2),
        ("Amazing", 2, "white", ["Excellent"]),
        ("Amazing", 2, "green", ["Incredible"] * 2),
        ("Monstrous", 2, [], ["Amazing"] * 2),
        ("Remarkable", 3, [], ["Typical"]),
        ("Incredible", 3, "red", ["Remarkable"] * 3),
        ("Amazing", 3, "green", ["Excellent"]),
        ("Amazing", 3, "yellow", ["Incredible"] * 3),
        ("Shift X", 3, [], ["Unearthly"] * 3),
    ],
)
def test_two_actions_are_a_remarkable_feat_and_three_an_amazing_one(fighting, wanted, roll, columns):
    fight, attacks = scene(anvil={"fighting": fighting}), len(columns)
    fight.round(anvil=does(["Fists"] * attacks, actions=wanted), multiple_actions=roll, attack=[1] * attacks)
    assert fight.columns() == columns


def test_each_extra_action_brings_an_extra_reaction():
    fight = scene(brute={"fighting": "Monstrous"}, comet={})
    fight.round(anvil="Fists", comet="Fists", brute=does(actions=2, reaction=["evade"] * 2), evade=[50, 50])
    assert (fight.columns("evade"), fight.lost()) == (["Amazing"] * 2, 0)


def test_an_extra_action_must_be_an_attack():
    fight = scene(anvil={"fighting": "Monstrous"}).round(anvil=does("Fists", actions=2), attack=1)
    assert fight.offered("Anvil", "action") == ("Fists", "Grapple", "nothing")


def test_reinforcements_join_in_their_round_and_keep_their_side_in_the_fight():
    fight = scene(brute={"health": 10}, dirk={"arrives": 3}).round(anvil="Fists", attack=50, kill_check="red")
    assert [fight.round().order() for _ in range(2)] == [["Anvil"], ["Anvil", "Dirk"]]


def test_a_side_that_flees_has_lost():
    fight = scene().round().round(brute="flee").fight
    assert (fight.finished, fight.winning_side(), fight.length) == (True, "heroes", 2)


def test_a_fight_that_runs_out_of_rounds_is_a_draw():
    fight = scene(rulings={"max-rounds": 3}).wait(3).fight
    assert (fight.finished, fight.winning_side(), fight.length) == (True, None, 3)


def test_an_action_can_be_changed_to_a_dodge():
    fight = scene(brute=armed("force"))
    fight.round(
        anvil=does(["Fists", "nothing"], change="yes", dodging=["no", "yes"]), brute="Weapon",
        changing_an_action="yellow", dodge="yellow", attack="white",
    )  # fmt: skip
    assert fight.column() == "Shift 0"
