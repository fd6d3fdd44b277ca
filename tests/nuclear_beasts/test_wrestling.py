import pytest

from beasts_staging import armed, scene

FREE = "9 of 9 hit points"


def test_a_first_hit_grabs_and_does_no_harm():
    fight = scene().grab()
    assert (fight.told[0], fight.offered("maneuver")) == ("Ash tries to grab Bur.", None)
    assert fight["Bur"].condition() == f"{FREE}, grabbed"


def test_a_second_throws_for_muscles_and_ends_the_hold():
    fight = scene({"muscles": "d10"}).grab().grab(maneuver="throw", damage=7, soak=3)
    assert (fight.told[0], fight.roll("damage").dice) == ("Ash tries to throw Bur.", "d10")
    assert fight["Bur"].condition() == "7 of 9 hit points"


def test_a_missed_pin_keeps_the_grab():
    fight = scene().grab().turn("Ash", "wrestle", maneuver="pin", attack=1, defense="none")
    assert fight["Bur"].condition() == f"{FREE}, grabbed"


def test_the_pinned_can_only_escape_and_have_no_defense():
    fight = scene(bur={"shield": "d10"}).pin()
    assert fight["Bur"].condition() == f"{FREE}, pinned"
    assert fight.turn("Bur", "nothing").offered("action") == ("escape", "nothing")
    fight.turn("Ash", "fist", attack=4, damage=2, soak=2)
    assert (fight.offered("defense"), fight.lost()) == (None, 1)


def test_the_grabbed_can_only_attack_the_holder_or_escape():
    fight = scene(cob={}).grab(target="Bur").turn("Bur", "fist", attack=1, defense="none")
    assert fight.offered("action") == ("escape", "Fist", "Wrestle", "nothing")
    assert (fight.offered("target"), fight.told[0]) == (None, "Bur attacks Ash with Fist.")


@pytest.mark.parametrize(
    ("escape", "hold", "ties", "is_free"),
    [(5, 4, False, True), (4, 4, True, True), (4, 4, False, False), (3, 4, True, False), (1, 1, True, False)],
)
def test_escape_is_opposed_wrestling(escape, hold, ties, is_free):
    fight = scene({"wrestling": "d8"}, {"wrestling": "d10"}, {"attacker-wins-ties": ties}).pin()
    fight.turn("Bur", "escape", escape=escape, hold=hold)
    assert (fight.roll("escape").dice, fight.roll("hold").dice) == ("d10 & d6", "d8 & d6")
    assert (fight["Bur"].condition() == FREE) == ("Bur breaks free." in fight.told) == is_free


@pytest.mark.parametrize("attacker", ["Ash", "Bur"])
def test_nobody_in_a_hold_can_retreat_or_fend(attacker):
    fight = scene(armed("Spear"), armed("Spear"), dun={}).grab(target="Bur")
    choice = {"target": "Bur"} if attacker == "Ash" else {}
    fight.turn(attacker, "fist", attack=2, defense="dodge", dodge=6, **choice)
    assert fight.roll("dodge").total == 4
    assert "fend" not in fight.turn("Dun", "fist", target="Ash", attack=1, defense="none").offered("defense")


@pytest.mark.parametrize("shooter", ["Ash", "Bur"])
def test_a_shot_within_a_hold_is_point_blank_with_no_cover(shooter):
    sniper = armed("Rifle", range="long") | {"cover": True}
    fight = scene(sniper, sniper).grab().turn(shooter, "rifle", attack=2, range=3)
    assert (fight.roll("range").dice, fight.offered("cover")) == ("2d4", None)


def test_a_holder_who_turns_on_another_lets_go():
    fight = scene(dun={}).grab(target="Bur").turn("Ash", "wrestle", target="Dun", attack=1, defense="none")
    assert (fight["Bur"].condition(), fight.offered("maneuver")) == (FREE, None)


@pytest.mark.parametrize("action", ["let go", "flee"])
def test_a_holder_can_give_up_the_hold(action):
    assert scene().pin().turn("Ash", action)["Bur"].condition() == FREE


def test_a_hold_ends_when_the_holder_falls():
    fight = scene({"hit_points": 1}).grab()
    fight.turn("Bur", "fist", attack=4, defense="none", damage=2, soak=2, survival=4)
    assert fight["Bur"].condition() == FREE


def test_pinning_the_holder_ends_its_hold():
    fight = scene().grab().grab("Bur").grab("Bur", maneuver="pin")
    assert (fight["Ash"].condition(), fight["Bur"].condition()) == (f"{FREE}, pinned", FREE)
