"""Rules of one game that only a person at the table calls on."""

import pytest

from play.scenes import FENCER, GUNNER, at_choice, at_declaration, refused, said
from play.tables import asked, at_roll, brawl, start, told, until


@pytest.mark.parametrize("lines", [["pistol t3", "leg 80"], ["pistol t3 leg 80"]])
def test_a_spot_is_named_with_the_roll(lines):
    live = at_choice("faserip", "Gunner", GUNNER)
    for line in lines:
        live.say(line)
    assert "Gunner hits Thug 3's leg. The GM says what follows." in told(live)


def test_a_fastball_is_pulled_with_the_roll():
    live = at_choice("faserip", areas=[{"name": "Yard"}, {"name": "Dock"}])
    for line in ("put t3 in dock", "auto thugs", "effect t3 slow -20 defense", "order anvil wren"):
        live.say(line)
    live.say("fastball wren")
    at_roll(live, "attack").say("pull-punch 60")
    until(live, lambda: asked(live) == ("Wren", "pulled damage")).say("3")
    assert live.stage.fighters["Thug 3"].health == 80 - 3


def test_a_fallen_fighters_weapon_is_picked_up_in_one_line():
    live = at_choice("faserip", "Anvil", GUNNER)
    live.say("knockout gunner")
    assert "Anvil picks up Pistol." in said(live, "pick up")


def test_a_catch_can_be_called_for_and_is_not_aimed_at_the_catcher():
    live = at_declaration(preset="classic")
    live.say("check anvil catch")
    assert "Anvil, catch: Excellent Agility (41/71/95), rolls 95, red: Catch" in said(live, "95")


@pytest.mark.parametrize("line", ["heal t3", "remove t3", "kill t3", "end"])
def test_the_gm_can_stop_a_mind_from_failing(line):
    live = start("faserip", encounter=brawl("faserip", rules=["mental-health"]))
    live.say("damage t3 42 mental")
    live.say("white")
    assert "mind failing" in live.stage.fighters["Thug 3"].condition()
    live.say(line)
    assert "mind failing" not in live.stage.fighters["Thug 3"].condition()
    assert live.stage.fight.dying == 0


def test_the_gm_can_knock_out_an_ability_at_any_time():
    live = start("action-cards", encounter=brawl("action-cards", FENCER))
    refused(live, "damage fencer 3 footwork", "level 1 or 2")
    refused(live, "damage fencer 1 fine footwerk", "Fine Footwork")
    live.say("damage fencer 1 footwork")
    fencer = live.stage.fighters["Fencer"]
    assert (fencer.wounds, fencer.attack_repulls(fencer.attacks[0])) == (0, 0)
