import pytest

import fracas
from fracas.analysis.balancing.levers import read_levers, usual_levers, with_levers_set
from fracas.analysis.engine.batch import tally_of
from fracas.analysis.workers import runner_for
from fracas.core import notebook
from fracas.core.notebook import Notebook

OUTNUMBERED = [{"name": "Ganging up", "when": "target is outnumbered", "to_hit": 3}]


def with_last_sheet(encounter, **keys):
    *others, last = encounter.as_data()["fighters"]
    return encounter.varied(fighters=[*others, last | keys])


def share_a_page(one, other, attacker=0, target=-1):
    return Notebook(one).page(attacker, target) is Notebook(other).page(attacker, target)


def test_a_pair_is_studied_again_only_if_its_sheets_or_the_rules_differ():
    street = fracas.load("street-fight")
    assert share_a_page(street, with_last_sheet(street, count=9, name="Rowdy"))
    assert share_a_page(street, stronger := with_last_sheet(street, strength="Amazing"), 0, 1)
    assert not share_a_page(street, stronger)
    assert not share_a_page(street, street.varied(rules=["soak"]))
    assert not share_a_page(street, street.varied(preset="classic"))


def test_nothing_is_shared_under_a_rule_that_may_count_heads():
    ganging = fracas.load("street-fight").varied(modifiers=OUTNUMBERED)
    assert not share_a_page(ganging, with_last_sheet(ganging, count=9))


@pytest.mark.slow
@pytest.mark.parametrize("example", ["harbor-standoff", "cards-tavern", "beasts-ambush", "nod-haunting"])
def test_a_seed_gives_the_same_fights_whatever_was_studied_before(example):
    encounter = fracas.load(example)
    versions = [
        with_levers_set(encounter, {lever.place: lever.values[end]})
        for lever in read_levers(encounter, usual_levers(encounter)[:3])
        for end in (0, -1)
    ]
    alone = []
    for version in versions:
        notebook._shared_page.cache_clear()
        alone.append(fracas.simulate(version, 3, seed=1))
    assert [fracas.simulate(version, 3, seed=1) for version in versions] == alone


def test_a_coach_that_has_to_forget_plays_the_same_fights():
    roomy, cramped = (runner_for(fracas.load("harbor-standoff")) for _ in range(2))
    roomy_coach, cramped_coach = (each.fight.fighters[0].tactics.coach for each in (roomy, cramped))
    cramped_coach.most_kept = 10
    assert tally_of(cramped, 1, range(3)) == tally_of(roomy, 1, range(3))
    assert len(cramped_coach._matchups) <= 10 < len(roomy_coach._matchups)
