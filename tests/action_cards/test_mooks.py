import pytest

from cards_staging import armed, does, scene

MOOK = {"mook": True}


def mooks(count, **keys):
    return MOOK | {"count": count} | keys


@pytest.mark.parametrize(("card", "condition"), [(0, "unhurt"), (1, "Wounded"), (3, "Wounded"), (4, "out")])
def test_a_mook_has_no_defense_and_two_states(card, condition):
    fight = scene(armed(), MOOK).round(ash="sword", attack=3, damage=card)
    assert (fight.bram.condition(), fight.offered("Bram", "defense")) == (condition, None)


def test_a_second_wound_puts_a_mook_out_with_no_death_checks():
    fight = scene(bram=MOOK).round(ash="unarmed", attack=3, damage=3)
    assert fight.round(ash="unarmed", attack=3, damage=2).bram.condition() == "Wounded"
    assert fight.round(ash="unarmed", attack=3, damage=3).fight.finished


@pytest.mark.parametrize(("count", "bump"), [(1, 0), (2, 1), (4, 3), (7, 3)])
def test_mooks_on_one_target_make_one_attack(count, bump):
    fight = scene(bram=mooks(count, tactics="plain")).round(True, ash="nothing", attack="Lose Big")
    assert fight.bumps("attack") == [bump]


def test_a_mob_and_named_attackers_do_not_bump_each_other():
    fight = scene(bram=mooks(2), dag={})
    fight.round(bram_1="unarmed", bram_2={"join": "yes"}, dag="unarmed", attack=[0, 0])
    assert fight.bumps("attack") == [1, 0]


def test_a_mook_that_holds_back_cannot_attack_the_same_target():
    fight = scene(bram=mooks(2), cleo={}).round(
        bram_1=does("unarmed", "Ash"), bram_2="unarmed", attack=[0, 0]
    )
    assert fight.offered("Bram 2", "target") == ("Bram 1", "Cleo")


def test_mooks_of_two_sides_attack_separately():
    fight = scene(bram=MOOK, dag=MOOK | {"side": "watch"})
    fight.round(bram=does("unarmed", "Ash"), dag=does("unarmed", "Ash"), attack=[0, 0])
    assert fight.bumps("attack") == [0, 0]


def test_a_mooks_aim_goes_into_the_attack_that_it_joins():
    fight = scene(bram=mooks(2)).round(bram_2="aim")
    assert fight.round(bram_1="unarmed", bram_2={"join": "yes"}, attack=0).bumps("attack") == [2]
    assert fight.round(bram_2="unarmed", attack=0).bumps("attack") == [0]


def test_mooks_cannot_go_all_out():
    fight = scene(bram=MOOK).round(bram="unarmed", attack=0)
    assert fight.offered("Bram", "maneuver") is None
    assert "all-out-defense" not in fight.offered("Bram", "action")


def test_sensible_mooks_split_up_once_a_mob_is_full():
    fight = scene(bram=mooks(6), cleo={}).round(True, ash="nothing", cleo="nothing", attack=["Lose Big"] * 2)
    assert fight.bumps("attack") == [3, 1]


def test_a_mook_with_orders_does_not_join_another_mob():
    fight = scene({}, MOOK | {"orders": "focus on Ash"}, {}, MOOK | {"orders": "focus on Cleo"})
    fight.round(True, ash="nothing", cleo="nothing", attack=[0, 0])
    assert "Dag attacks Cleo with Unarmed." in fight.told


def test_mooks_do_not_join_an_attack_on_a_friend():
    fight = scene(bram=mooks(3)).round(True, ash="nothing", bram_1=does("unarmed", "Bram 2"), attack=[0, 0])
    assert fight.bumps("attack") == [0, 1]


def test_the_most_that_a_mob_adds_can_be_replaced():
    fight = scene(bram=mooks(7, tactics="plain"), rulings={"most-from-a-mob": 5})
    assert fight.round(True, ash="nothing", attack="Lose Big").bumps("attack") == [5]
