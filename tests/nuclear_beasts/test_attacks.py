import pytest

from beasts_staging import armed, scene
from fracas.play.stepping.questions import Dice

SWORD = armed("Sword")
MIXED = {"muscles": "d10", "guts": "d4", "speed": "d8", "perception": "d12"}
SKILLS = {"melee": "d4", "wrestling": "d6", "ranged": "d10"}


@pytest.mark.parametrize(
    ("attack", "dice", "defense"),
    [("Sword", "d8 & d4", {}), ("Wrestle", "d8 & d6", {}), ("Pistol", "d12 & d10", {"range": 2})],
)
def test_each_type_of_attack_has_its_pool(attack, dice, defense):
    fight = scene(MIXED | SKILLS | {"attacks": [{"name": "Sword"}, {"name": "Pistol"}]})
    fight.turn("Ash", attack, attack=1, **(defense or {"defense": "none"}))
    assert fight.roll("attack").dice == dice


def test_a_missing_skill_adds_no_die():
    assert scene().turn("Ash", "fist", attack=1, defense="none").roll("attack").dice == "d6"


def test_a_result_is_the_highest_die_and_the_modifier():
    fight = scene({"melee": "d12 & d4 + 1"}).turn("Ash", "fist", attack=(2, 4, 3), defense="parry", parry=6)
    assert fight.roll("attack").total == 5


@pytest.mark.parametrize(
    ("attack", "parry", "told"),
    [
        (2, 8, "-4: Botch"),
        (2, 7, "-3: Failure"),
        (2, 5, "-1: Failure"),
        (2, 4, "+0: Partial Success"),
        (5, 4, "+3: Partial Success"),
        (6, 4, "+4: Success"),
        (9, 4, "+7: Success"),
        (10, 4, "+8: Critical Success"),
        (12, 3, "+11: Critical Success"),
        (12, 2, "+12: Extraordinary Success"),
    ],
)
def test_degrees_of_success(attack, parry, told):
    damage = {"damage": 1} if told.startswith("+") else {}
    fight = scene({"melee": "d12+2"}, {"speed": "d8"})
    fight.turn("Ash", "fist", attack=attack, defense="parry", parry=parry, **damage)
    assert f"Margin {told}." in fight.told
    assert ("Ash botches, and the GM says how." in fight.told) == ("Botch" in told)


def test_all_ones_botches_whatever_the_modifier():
    fight = scene({"melee": "d6+5"}).turn("Ash", "fist", attack=(1, 1), defense="parry", parry=1)
    assert fight.told[-2:] == [
        "Margin +5: Botch, as no die is above the Risk.",
        "Ash botches, and the GM says how.",
    ]


def test_a_defenders_all_ones_is_only_a_one():
    fight = scene().turn("Ash", "fist", attack=2, defense="parry", parry=1, damage=3, soak=3)
    assert ("Margin +1: Partial Success." in fight.told, fight.lost()) == (True, 1)


@pytest.mark.parametrize(("rulings", "call"), [({"risk": 3}, {}), ({}, {"risk": 3})])
def test_the_file_or_the_gm_raises_the_risk(rulings, call):
    fight = scene(rulings=rulings).turn("Ash", "fist", attack=3, defense="parry", parry=1, **call)
    assert fight.told[-1] == "Ash botches, and the GM says how."
    assert fight.table.asked["risk"].for_gm
    assert fight.turn("Ash", "fist", attack=4, defense="parry", parry=1, damage=2, soak=2, **call).lost() == 1


def test_a_tie_hits_unless_the_ruling_is_off():
    tie = {"attack": 4, "defense": "parry", "parry": 4}
    assert scene().turn("Ash", "fist", **tie, damage=2, soak=2).lost() == 1
    fight = scene(rulings={"attacker-wins-ties": False}).turn("Ash", "fist", **tie)
    assert fight.told[-1] == "Margin +0: a tie, which is not enough."


@pytest.mark.parametrize(
    ("damage", "soak", "wounds"), [(3, 4, 0), (4, 4, 1), (7, 4, 1), (8, 4, 2), (11, 4, 2), (12, 4, 3)]
)
def test_wounds(damage, soak, wounds):
    fight = scene({"muscles": "d12"}).turn("Ash", "fist", attack=4, defense="none", damage=damage, soak=soak)
    assert fight.lost() == wounds


def test_damage_of_all_ones_deals_nothing():
    fight = scene(armed("Claw", dice="d6+3")).turn("Ash", "claw", attack=4, defense="none", damage=(1, 1))
    assert fight.told[-1] == "Bur is unhurt."


def test_soak_is_muscles_guts_and_armor():
    fight = scene(bur=MIXED | {"armor": "d6", "shield": "d12"})
    fight.turn("Ash", "fist", attack=4, defense="none", damage=5, soak=(2, 6, 3))
    assert (fight.roll("soak").dice, fight.lost()) == ("d10 & d6 & d4", 0)


@pytest.mark.parametrize(
    ("weapon", "attack", "faces", "dice", "total"),
    [
        ("Sword", 7, (5, 2, 6), "d8 & 2d6", 6),
        ("Sword", 8, (5, 2, 6), "best 2 of d8 & 2d6", 11),
        ("Sword", 12, (5, 2, 6), "best 3 of d8 & 2d6", 13),
        ("Fist", 8, (5, 4), "best 2 of d6 & d4", 9),
        ("Fist", 12, (5, 4, 3), "best 3 of d6 & 2d4", 12),
    ],
)
def test_great_hits_add_damage_dice(weapon, attack, faces, dice, total):
    fight = scene(SWORD | {"melee": "d12"})
    fight.turn("Ash", weapon, attack=attack, defense="none", damage=faces, soak=6)
    assert (fight.roll("damage").dice, fight.roll("damage").total) == (dice, total)


def test_the_gm_can_give_the_wounds():
    assert scene().turn("Ash", "fist", defense="none", attack=Dice(damage=2)).lost() == 2


@pytest.mark.parametrize(
    ("damage", "survival", "fate"), [(2, 4, "down"), (2, 3, "dead"), (10, 6, "down"), (10, 5, "dead")]
)
def test_survival_is_against_four_and_the_excess(damage, survival, fate):
    fight = scene({"muscles": "d10"}, {"hit_points": 1, "endurance": "d8"})
    fight.turn("Ash", "fist", attack=4, defense="none", damage=damage, soak=2, survival=survival)
    assert fight.roll("survival").dice == "d8 & d6"
    assert fight["Bur"].condition().endswith(fate)
    assert fight.fight.winning_side() == "heroes"


def test_a_botched_survival_roll_dies():
    fight = scene(bur={"hit_points": 1, "endurance": "d8+5"})
    fight.turn("Ash", "fist", attack=4, defense="none", damage=2, soak=2, survival=1)
    assert fight["Bur"].condition() == "dead"


def test_wounds_bring_no_penalty():
    fight = scene().turn("Ash", "fist", attack=4, defense="none", damage=6, soak=1)
    assert fight.turn("Bur", "fist", attack=3, defense="none", damage=1).roll("attack").total == 3


def order(fight, **script):
    fight.play(lambda: fight.fight.order.still_to_act(), **script)
    return "".join(name[0] for name in fight.events("order")[-1].fighters)


def test_reaction_is_rolled_afresh_each_round():
    fight = scene(MIXED, rulings={"initiative": "rolled"})
    assert order(fight, initiative=[(3, 2), (1, 4)]) == "BA"
    assert [roll.dice for roll in fight.events("roll")] == ["d12 & d8", "2d6"]
    fight.turn("Ash", "nothing")
    assert order(fight, initiative=[(3, 5), (1, 4)]) == "AB"


def test_a_tied_reaction_goes_to_speed_and_then_to_chance():
    rolled = {"initiative": "rolled"}
    assert order(scene(bur={"speed": "d8"}, rulings=rolled), initiative=[4, 4]) == "BA"
    assert order(scene(bur={"speed": "d12"}, rulings=rolled), initiative=[5, 4]) == "AB"
    orders = {order(scene(rulings=rolled), initiative=[4, 4], initiative_tie=face) for face in (1, 2)}
    assert orders == {"AB", "BA"}


def test_a_fixed_order_is_the_files():
    assert order(scene(bur={"speed": "d12"}, cob={})) == "ABC"
