import pytest

from faserip_staging import armed, does, scene
from fracas.core.engine.participant import DEAD, DOWN, STANDING


def wounded(anvil=None, **keys):
    """Brute has failed a Kill check."""
    fight = scene(anvil=armed("edged") | (anvil or {}), **keys)
    return fight.round(anvil="Weapon", attack="red", kill_check="white")


@pytest.mark.parametrize("type", ["edged", "shooting", "throwing-edged", "energy"])
@pytest.mark.parametrize(("color", "ranks"), [("white", 1), ("green", 1), ("yellow", 0), ("red", 0)])
def test_a_kill_result_costs_a_rank_on_white_or_green(type, color, ranks):
    assert (
        scene(anvil=armed(type)).round(anvil="Weapon", attack="red", kill_check=color).brute.ranks_lost
        == ranks
    )


@pytest.mark.parametrize(
    ("type", "ranks"),
    [
        *((type, 1) for type in ("edged", "shooting", "throwing-edged", "energy")),
        *((type, 0) for type in ("blunt", "throwing-blunt", "force", "charging")),
    ],
)
def test_at_no_health_a_green_costs_a_rank_only_after_lethal_damage(type, ranks):
    fight = scene(apart=1, anvil=armed(type), brute={"health": 20})
    fight.round(anvil="Weapon", attack="green", kill_check="green")
    assert (fight.brute.status, fight.brute.ranks_lost) == (DOWN, ranks)


@pytest.mark.parametrize(("armor", "ranks"), [(0, 1), (5, 0)])
def test_an_earlier_cut_makes_a_knockout_lethal_if_it_got_through(armor, ranks):
    fight = scene(anvil={"strength": 50} | armed("edged", 5), brute={"health": 30, "body_armor": armor})
    fight.round(anvil="Weapon", attack="green").round(anvil="Fists", attack="green", kill_check="green")
    assert fight.brute.ranks_lost == ranks


@pytest.mark.parametrize("type", ["blunt", "edged"])
@pytest.mark.parametrize("color", ["yellow", "red"])
def test_the_last_blow_calls_for_one_kill_check_and_no_other(type, color):
    fight = scene(anvil=armed(type), brute={"health": 20}).round(anvil="Weapon", attack=color, kill_check=99)
    assert [event.purpose for event in fight.lately("feat")] == ["attack", "Kill check"]


def test_a_dying_fighter_checks_each_round_on_a_lower_rank_and_dies_below_shift_0():
    fight = wounded()
    columns = [fight.round(kill_check="green").column("Kill check") for _ in range(4)]
    assert (columns, fight.brute.status) == (["Typical", "Poor", "Feeble", "Shift 0"], DEAD)
    assert (fight.fight.finished, fight.fight.winning_side()) == (True, "heroes")


def test_a_passed_check_stops_the_loss_but_returns_nothing():
    fight = wounded().round(kill_check="yellow").wait(2)
    assert (fight.brute.dying, fight.brute.endurance().number) == (0, 6)


def test_dying_of_blunt_blows_stops_on_a_green():
    fight = scene(brute={"health": 10}).round(anvil="Fists", attack=50, kill_check="white")
    assert (fight.round(kill_check="green").brute.ranks_lost, fight.fight.finished) == (1, True)


@pytest.mark.parametrize(("rulings", "status"), [({}, STANDING), ({"dying-fighters-act": False}, DOWN)])
def test_a_dying_fighter_with_health_fights_on_unless_ruled_otherwise(rulings, status):
    assert wounded(rulings=rulings).brute.status == status


@pytest.mark.parametrize(("talents", "ranks"), [([], 1), (["First Aid"], 0)])
def test_aid_stops_the_loss_and_first_aid_returns_a_rank(talents, ranks):
    fight = wounded(dirk={"talents": talents}).round(dirk="aid")
    assert (fight.brute.dying, fight.brute.ranks_lost) == (0, ranks)


def test_aid_must_be_given_in_the_same_area():
    fight = wounded(apart=2, brute={"area": "Yard"}, dirk={}).round(dirk="aid", kill_check=1)
    assert fight.round(dirk="aid").brute.ranks_lost == 2


def test_nobody_can_aid_itself():
    assert "aid" not in wounded().round(kill_check=1).offered("Brute", "action")


def test_nobody_can_aid_a_fighter_who_has_fled():
    fight = wounded(dirk={}).round(brute="flee", dirk=does("aid", change="no"), kill_check=1)
    assert fight.happened("Dirk") == ["cannot act"]
    assert "aid" not in fight.round(kill_check=1).offered("Dirk", "action")


def test_checks_and_aid_go_on_after_the_fight_without_lengthening_it():
    fight = wounded(brute={"health": 20}).round(kill_check=1)
    assert not fight.fight.finished
    fight.round(anvil="aid")
    assert (fight.fight.finished, fight.fight.length, fight.brute.ranks_lost) == (True, 1, 2)


def test_declared_aid_is_still_given_when_the_fight_ends_before_that_turn():
    fight = scene(brute={"health": 10} | armed("edged"), comet={})
    fight.round(brute="Weapon", attack="red", kill_check="white")
    fight.round(anvil="Fists", comet="aid", attack="green", kill_check="red")
    assert (fight.fight.finished, fight.anvil.ranks_lost) == (True, 1)


def knocked_out(rulings, kill_check="red", **dice):
    fight = scene(anvil={"strength": 200}, dirk={}, rulings=rulings)
    return fight.round(anvil="Fists", attack="green", kill_check=kill_check, **dice)


def test_the_unconscious_stay_down():
    assert knocked_out({}).wait(12).brute.status == DOWN


def test_with_waking_a_fighter_rises_with_health_equal_to_endurance():
    fight = knocked_out({"waking": True}, rounds_unconscious=3).wait(2).round(roll_to_wake="green")
    assert (fight.brute.status, fight.brute.health) == (STANDING, 10)


def test_a_failed_roll_to_wake_means_another_wait():
    fight = knocked_out({"waking": True}, rounds_unconscious=1).round(
        roll_to_wake="white", rounds_unconscious=2
    )
    assert fight.round().brute.status == DOWN
    assert fight.round(roll_to_wake="green").brute.status == STANDING


def test_a_fighter_wakes_only_once_it_is_no_longer_dying():
    fight = knocked_out({"waking": True}, "white", rounds_unconscious=1).round(kill_check="white")
    assert fight.round(kill_check="red", roll_to_wake="green").brute.health == 4
