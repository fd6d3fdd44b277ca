import pytest

import fracas
from cards_staging import able, armed, does, scene

# The damage card for an unarmed blow of each level that needs no bump.
BLOW = {1: 3, 2: 4, 3: 5, 5: "Win Big", 6: "Moment of Glory"}


def hit(fight, level, **script):
    return fight.round(ash="unarmed", attack=3, damage=BLOW[level], **script)


def over(wounds):
    """A finished fight, which Bram has won with these wounds."""
    return scene().hurt("Bram", wounds).round(ash="flee")


@pytest.mark.parametrize(
    ("card", "level"),
    [
        *((0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 4), ("Win Big", 5), ("Moment of Glory", 6)),
        *(("Crawling from the Wreckage", 4), ("Deadlock", 0), ("Lose Big", 0), ("Egregious Humiliation", 0)),
    ],
)
def test_the_wound_from_a_medium_weapon(card, level):
    assert scene(armed()).round(ash="sword", attack=3, damage=card).bram.wounds == level


@pytest.mark.parametrize(("weight", "steps"), [("none", 0), ("light", 1), ("medium", 2), ("heavy", 3)])
def test_weapons_add_and_armor_takes_away(weight, steps):
    assert scene(armed(weight)).round(ash="sword", attack=3, damage=3).bram.wounds == 1 + steps
    assert hit(scene(bram={"armor": weight}), 3).bram.wounds == 3 - steps


@pytest.mark.parametrize(("power", "level"), [("muscle", 1), ("device", 0), ("magic", 2)])
def test_the_power_source_picks_the_area(power, level):
    assert scene(armed("none", power=power)).round(ash="sword", attack=3, damage="1").bram.wounds == level


def test_a_talent_modifies_damage():
    assert scene(armed(bonus=-1)).round(ash="sword", attack=3, damage=3).bram.wounds == 2


def test_a_card_that_is_never_modified_says_so():
    told = scene(armed()).round(ash="sword", attack=3, damage="Lose Big").told
    assert "Ash, damage: Physical, +2 weapon, pulls Lose Big, a failure (never modified)" in told


@pytest.mark.parametrize(
    ("attack", "dodge", "bumps"),
    [
        *((4, None, 0), (5, None, 1), (4, 0, 0), (4, "Lose Big", 0), (5, 2, 1), (5, 3, 0)),
        *(("Win Big", 4, 1), ("Win Big", 5, 0), ("Moment of Glory", 5, 3), ("Moment of Glory", "Win Big", 2)),
    ],
)
def test_a_wide_margin_and_a_moment_of_glory(attack, dodge, bumps):
    defense = {} if dodge is None else {"bram": {"defense": "dodge"}, "dodge": dodge}
    assert scene().round(ash="unarmed", attack=attack, damage=0, **defense).bumps("damage") == [bumps]


@pytest.mark.parametrize(
    ("before", "level", "after"), [(1, 1, 2), (1, 3, 3), (3, 3, 4), (4, 1, 5), (2, 6, 6)]
)
def test_wounds_stack(before, level, after):
    fight = hit(scene().hurt("Bram", before), level)
    assert fight.bram.wounds == after
    assert not fight.fight.length


def test_given_damage_is_at_most_the_worst_wound():
    told = scene().round(ash="unarmed", attack=fracas.Dice(damage=40)).told
    assert "A level 6 wound: Bram is now at Death's Door." in told


@pytest.mark.parametrize(("wounds", "penalty"), [(4, 0), (5, 1), (6, 2)])
def test_wound_penalties(wounds, penalty):
    check = {"check_to_stay_up": 5} if wounds == 6 else {}
    fight = scene().hurt("Bram", wounds)
    fight.round(
        ash="unarmed", bram=does("unarmed", defense="dodge"), attack=[3, 0], dodge=0, damage=0, **check
    )
    assert (fight.bumps("attack"), fight.bumps("dodge")) == ([0, -penalty], [-penalty])
    assert (fight.bumps("damage"), fight.bumps("initiative")) == ([penalty], [0, 0])


@pytest.mark.parametrize("card", [4, "Deadlock"])
def test_at_deaths_door_a_failed_check_means_unconscious_but_not_dying(card):
    fight = scene().hurt("Bram", 6).round(bram="unarmed", check_to_stay_up=card)
    assert (fight.bram.condition(), fight.fight.finished) == ("at Death's Door, unconscious", True)


def test_a_bloody_heap_checks_only_when_the_gm_or_the_setting_says():
    assert scene().hurt("Bram", 5).round(bram="aim").bumps("check to stay up") == []
    fight = scene().hurt("Bram", 5).round(bram=does("aim", strain="yes"), check_to_stay_up=3)
    assert fight.bram.condition() == "a Bloody Heap, unconscious"
    fight = scene(rulings={"bloody-heap-checks": True}).hurt("Bram", 5).round(bram="aim", check_to_stay_up=4)
    assert fight.bram.condition() == "a Bloody Heap"


@pytest.mark.parametrize(
    ("checks", "end"),
    [([3, 2, 3, 2, 3], "at Death's Door, unconscious"), ([3, 3, 2, "Deadlock", "Lose Big"], "dead")],
)
def test_a_wound_past_deaths_door_brings_death_checks(checks, end):
    fight = hit(scene().hurt("Bram", 6), 1, death_check=checks[0])
    for card in checks[1:]:
        assert fight.bram.condition() == "at Death's Door, dying"
        fight.round(death_check=card)
    assert (fight.bram.condition(), fight.fight.finished, fight.fight.length) == (end, True, 1)


@pytest.mark.parametrize(
    ("before", "card", "after"), [(1, 4, 0), (1, 3, 1), (2, 5, 1), (3, 5, 3), (5, "Win Big", 4)]
)
def test_shaking_off(before, card, after):
    fight = scene().hurt("Bram", before).round(bram="shake off", shake_off=card)
    assert (fight.bram.wounds, fight.bumps("shake off")) == (after, [-before])


def test_the_gm_may_knock_out_an_ability_in_place_of_a_minor_wound():
    fight = hit(scene(bram=able("attack")), 2, bram={"knock_out": "Knack 1"})
    assert fight.bram.condition() == "unhurt, no Knack 1"
    assert fight.round(bram="unarmed", attack=0).offered("Bram", "repull") is None
    fight.round(ash="flee")
    assert [fight.rest(1).bram.condition() for _ in range(2)] == ["unhurt, no Knack 1", "unhurt"]
    assert hit(scene(bram=able("attack")), 3).offered("Bram", "knock out") is None


@pytest.mark.parametrize(
    ("before", "level", "after"), [(0, 1, 0), (0, 3, 2), (2, 3, 2), (4, 2, 4), (6, 1, 6)]
)
def test_a_lasting_injury_always_saves_a_level(before, level, after):
    fight = hit(scene().hurt("Bram", before), level, bram={"injury": "a bad leg"})
    assert (fight.bram.wounds, fight.fight.length) == (after, 0)
    assert fight.round(ash="flee").rest(1000).bram.condition() == "unhurt, a bad leg"


@pytest.mark.parametrize(("wounds", "hours"), [(1, 2), (2, 12), (3, 24), (4, 72), (5, 168), (6, 336)])
def test_rest_heals_and_treatment_halves_the_time(wounds, hours):
    assert over(wounds).rest(hours - 1).bram.wounds == 1
    assert over(wounds).rest(hours).bram.wounds == 0
    assert over(wounds).rest(hours // 2, under_care=True).bram.wounds == 0


def test_short_rests_add_up():
    fight = over(4)
    assert [fight.rest(12).bram.wounds for _ in range(6)] == [4, 4, 4, 3, 2, 0]


def test_any_rest_wakes_the_unconscious_but_not_the_dead():
    fight = scene().hurt("Bram", 6).round(bram="aim", check_to_stay_up=0)
    assert fight.rest(1).bram.condition() == "at Death's Door"
    fight = hit(scene().hurt("Bram", 6), 1, death_check=0).round(death_check=0).round(death_check=0)
    assert fight.rest(1000).bram.condition() == "dead"


def test_nobody_rests_during_the_fight():
    with pytest.raises(fracas.Illegal, match="until the fight is finished"):
        scene().rest(2)


@pytest.mark.parametrize(("steps", "bumps"), [(2, 1), (3, 0)])
def test_the_wide_margin_can_be_replaced(steps, bumps):
    fight = scene(rulings={"wide-margin": steps}).round(ash="unarmed", attack=4, damage=0)
    assert fight.bumps("damage") == [bumps]


def test_the_number_of_death_checks_can_be_replaced():
    fight = hit(scene(rulings={"death-checks": 1}).hurt("Bram", 6), 1, death_check=2)
    assert fight.bram.condition() == "dead"
