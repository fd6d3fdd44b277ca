import pytest

import fracas
from nod_staging import HIGH, LOW, MIDDLING, cast, scene

QUEUED = {"queue": "as queued", "next_in_queue": ["Comet", "Anvil"]}


def test_the_gm_gives_the_queue_and_it_stands_until_changed():
    played = scene(comet={})
    assert played.order(**QUEUED) == ["Comet", "Anvil", "Brute"]
    assert played.table.asked["queue"].for_gm
    assert played.order() == ["Comet", "Anvil", "Brute"]
    assert played.order(queue="as queued", next_in_queue=["Brute", "Comet"]) == ["Brute", "Comet", "Anvil"]


def test_a_late_arrival_joins_the_end_of_the_gms_queue():
    played = scene(comet={}, dirk={"arrives": 2})
    played.order(**QUEUED)
    assert played.order() == ["Comet", "Anvil", "Brute", "Dirk"]


def test_otherwise_the_order_is_shuffled_once():
    played = scene(comet={})
    assert played.order(place_in_the_queue=[1, 2]) == ["Brute", "Comet", "Anvil"]
    assert played.order() == ["Brute", "Comet", "Anvil"]


def test_the_shuffle_favors_nobody():
    sure = {"hit": 30, "physical_power": 30, "tactics": "plain"}
    assert fracas.simulate(cast(sure, sure), 1500, seed=1).wins["heroes"].p == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("stat", ["coolness", "quickness", "sixth-sense", "prowess"])
def test_a_stat_can_be_rolled_for_initiative_each_round(stat):
    played = scene(brute={stat: 12}, rulings={"initiative": stat})
    assert played.order(initiative=[MIDDLING, (3, 3, 3, 3)]) == ["Brute", "Anvil"]
    assert played.order(initiative=[HIGH, (3, 3, 3, 3)]) == ["Anvil", "Brute"]


@pytest.mark.parametrize(("face", "first"), [(1, "Brute"), (2, "Anvil")])
def test_tied_initiative_is_settled_at_random(face, first):
    played = scene(rulings={"initiative": "prowess"})
    assert played.order(initiative=[LOW, LOW], initiative_tie=face)[0] == first
