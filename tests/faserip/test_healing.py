import pytest

from faserip_staging import armed, scene
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.errors import BadInput, Illegal


def hurt(**keys):
    """Brute has lost 100 Health."""
    return scene(anvil={"strength": 100}, **keys).round(anvil="Fists", attack="green")


def left_for_dead():
    """Brute is at no Health, and down from Good to Poor Endurance."""
    fight = scene(anvil=armed("edged", 5000), brute={"health": 5000})
    return fight.round(anvil="Weapon", attack=50, kill_check=1).round(kill_check=1).round(anvil="aid")


@pytest.mark.parametrize(("power", "each_round"), [(2, 1), (30, 3), (75, 8)])
def test_regeneration_returns_a_tenth_of_the_power_each_round(power, each_round):
    assert hurt(brute={"regeneration": power}).round().lost() == 100 - 2 * each_round


def test_regeneration_stops_at_full_health():
    assert hurt(brute={"regeneration": 5000}).lost() == 0


def test_the_unconscious_do_not_regenerate():
    fight = scene(brute={"regeneration": 50, "health": 10}, dirk={})
    assert fight.round(anvil="Fists", attack=50, kill_check=99).round().brute.health == 0


def test_recovery_waits_for_the_end_of_the_fight():
    assert hurt().wait(12).lost() == 100


def test_recovery_in_a_fight_comes_once_after_ten_unhurt_rounds():
    fight = hurt(rulings={"recovery-in-fight": True})
    assert [fight.wait(rounds).lost() for rounds in (9, 1, 12)] == [100, 90, 90]


def test_fresh_damage_restarts_the_wait_for_recovery():
    fight = hurt(rulings={"recovery-in-fight": True}, comet={}).wait(5).round(comet="Fists", attack=50)
    assert [fight.wait(rounds).lost() for rounds in (9, 1)] == [110, 100]


@pytest.mark.parametrize(
    ("hours", "care", "lost"), [(0, False, 90), (3, False, 60), (3, True, 30), (99, False, 0)]
)
def test_rest_brings_recovery_and_then_endurance_each_hour_doubled_under_care(hours, care, lost):
    assert hurt().round(anvil="flee").rest(hours, care).lost() == lost


def test_recovery_comes_once_a_day():
    fight = (
        scene(anvil={"strength": 500}, brute={"health": 600})
        .round(anvil="Fists", attack=50)
        .round(anvil="flee")
    )
    assert [fight.rest(hours).lost() for hours in (0, 0, 24, 0)] == [490, 490, 250, 240]


def test_a_fighter_who_was_knocked_out_gets_no_recovery_but_heals_and_gets_up():
    fight = hurt().round(anvil="Fists", attack=50, kill_check=99)
    assert (fight.rest(0).brute.health, fight.brute.status) == (0, DOWN)
    assert (fight.rest(1).brute.health, fight.brute.status) == (10, STANDING)


@pytest.mark.parametrize(
    ("hours", "care", "ranks"),
    [(167, False, 2), (168, False, 1), (23, True, 2), (24, True, 1), (99, True, 0)],
)
def test_a_lost_rank_returns_in_a_week_or_a_day_under_care(hours, care, ranks):
    assert left_for_dead().rest(hours, care).brute.ranks_lost == ranks


def test_healing_goes_by_the_endurance_of_the_day():
    assert left_for_dead().rest(25, True).brute.health == 24 * 2 * 4 + 2 * 6


def test_the_dead_do_not_heal():
    fight = (
        scene(brute={"health": 10, "endurance": 0}).round(anvil="Fists", attack=50, kill_check=1).rest(999)
    )
    assert (fight.brute.status, fight.brute.health) == (DEAD, 0)


def test_a_rest_ends_a_stun_and_brings_a_field_back():
    fight = scene(anvil={"strength": 20}, brute={"force_field": 20})
    fight.round(anvil="Fists", attack="red", stun_check="white", rounds_stunned=9).round(anvil="flee").rest(0)
    assert (fight.brute.stunned_turns, fight.brute.mark("field_is_up")) == (0, True)


def test_a_rest_ends_a_hold():
    fight = scene(rulings={"max-rounds": 1}).round(anvil="Grapple", attack="yellow").rest(1)
    assert "held" not in fight.brute.condition()


def test_nobody_rests_in_mid_fight():
    with pytest.raises(Illegal, match="finished"):
        hurt().rest(1)


def test_a_rest_cannot_be_shorter_than_no_time():
    with pytest.raises(BadInput, match="hours"):
        hurt().round(anvil="flee").rest(-1)
