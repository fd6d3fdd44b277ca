"""Each of the GM's commands, on a fighter in each state, does what it says or says why not."""

import pytest

import fracas
from fracas.core.engine.participant import AWAITED, DEAD, DOWN, FLED, REMOVED, STANDING, SURRENDERED
from play.scenes import at_choice, at_declaration, refused, said
from play.tables import (
    CHECKS,
    GAMES,
    NUMBERS,
    acting,
    asked,
    at_first_turn,
    brawl,
    effects_on,
    pass_or_miss,
    start,
    status,
    told,
    until,
    vigor,
)

pytestmark = pytest.mark.slow

LATE = {"name": "Late", "side": "villains", "arrives": 5}
STATES = {"knockout": DOWN, "kill": DEAD, "flee": FLED, "surrender": SURRENDERED, "remove": REMOVED}
WHY = {
    AWAITED: "has not arrived",
    DOWN: "is down",
    DEAD: "is dead",
    FLED: "has fled",
    SURRENDERED: "has surrendered",
    REMOVED: "has been removed",
}
# For each command, the status that it leads to from each in which it is taken.
LEADS_TO = {
    "damage {who} 1": {DOWN: DOWN, SURRENDERED: SURRENDERED},
    "check {who} {check}": {DOWN: DOWN, SURRENDERED: SURRENDERED},
    "heal {who} 1": {DOWN: STANDING} | {each: each for each in (AWAITED, FLED, SURRENDERED, REMOVED)},
    "heal {who}": {each: each for each in WHY if each != DEAD},
    "set {who} {number} 3": {each: each for each in WHY if each != DEAD},
    "effect {who} dazed -1": {each: each for each in WHY if each != DEAD},
    "order {who}": {},
    "return {who}": dict.fromkeys((AWAITED, FLED, SURRENDERED, REMOVED), STANDING),
    "return {who} !": dict.fromkeys(WHY, STANDING),
    "flee {who}": {SURRENDERED: FLED},
    "surrender {who}": {},
    "remove {who}": dict.fromkeys((AWAITED, DOWN, FLED, SURRENDERED), REMOVED),
    "knockout {who}": dict.fromkeys((AWAITED, FLED, SURRENDERED), DOWN),
    "kill {who}": dict.fromkeys((AWAITED, DOWN, FLED, SURRENDERED), DEAD),
}


@pytest.mark.parametrize("way_out", [*STATES, None])
@pytest.mark.parametrize("game", GAMES)
def test_each_command_on_someone_who_is_not_standing(game, way_out):
    live, who = at_first_turn(start(game, encounter=brawl(game, LATE))), "Rook" if way_out else "Late"
    if way_out:
        live.say(f"/{way_out} rook")
    before = status(live, who)
    for command, leads_to in LEADS_TO.items():
        line = "/" + command.format(who=who, check=CHECKS[game], number=NUMBERS[game])
        if before in leads_to:
            live.say(line)
            assert status(live, who) == leads_to[before], line
            live.back()
        else:
            refused(live, line, f"{who} {WHY[before]}")


@pytest.mark.parametrize("game", GAMES)
def test_a_command_that_would_change_nothing_says_so(game):
    live = start(game, encounter=brawl(game, LATE))
    assert "Rook is not dying" in said(live, "heal rook")
    refused(live, "reveal rook", "not hidden, and has no alias")
    refused(live, "reveal late", "has not arrived")


def at_rooks_survival_roll(seed=1):
    live = at_first_turn(start("nuclear-beasts", seed=seed))
    live.say("damage rook 80")
    assert asked(live) == ("Rook", "survival")
    return live


@pytest.mark.parametrize("seed", range(8))
def test_a_die_that_nobody_has_seen_refuses_no_command(seed):
    live = at_rooks_survival_roll(seed)
    assert said(live, "heal rook 5") == "That will be done when these rolls are finished."
    live.say("6")
    assert (status(live, "Rook"), vigor(live, "Rook")) == (STANDING, 5)


@pytest.mark.parametrize("line", ["heal rook 5", "/flee rook", "surrender rook", "knockout rook"])
def test_a_command_that_waited_does_not_raise_the_dead(line):
    live = at_rooks_survival_roll()
    live.say(line)
    assert "Not done: Rook is dead" in said(live, "1")
    assert status(live, "Rook") == DEAD


@pytest.mark.parametrize("game", GAMES)
def test_any_kind_of_damage_can_be_dealt_to_anyone(game):
    live = start(game)
    before = vigor(live, "Rook")
    live.say("damage rook 2 acid")
    assert vigor(live, "Rook") < before
    refused(live, "damage rook 2 3", "no kind of damage")


def test_a_resistance_counts_only_for_the_one_who_has_it():
    ogre = {"name": "Ogre", "side": "villains", "resistances": {"fire": 20}, "body_armor": 30}
    live = start("faserip", encounter=brawl("faserip", ogre))
    live.say("damage villains 35 fire")
    assert (vigor(live, "Rook"), vigor(live, "Ogre")) == (45, 75)
    live.say("damage ogre 7 mental")
    assert vigor(live, "Ogre") == 68
    refused(live, "damage ogre 5 blnt", 'Did you mean "blunt"')


@pytest.mark.parametrize("game", GAMES)
def test_the_only_target_can_be_named(game):
    sheets = brawl(game).as_data()
    duel = brawl(game).varied(fighters=[sheets["fighters"][0], sheets["fighters"][2]])
    live = fracas.LiveFight(duel, seed=1, ask=None)
    until(
        live,
        lambda: asked(live) == ("Anvil", "action"),
        lambda live: live.say("nothing" if asked(live)[1] == "action" else ""),
    )
    live.say("club rook")
    assert any("Anvil" in line and "Rook" in line and "Club" in line for line in told(live))


def test_the_only_area_can_be_named():
    live = at_declaration(areas=[{"name": "Street"}, {"name": "Roof"}])
    assert "a move to Roof" in said(live, "move roof")


def test_a_lone_target_is_still_not_asked_for():
    live, purposes = fracas.LiveFight(fracas.load("rooftop-duel"), seed=1), set()
    while live.question:
        purposes.add(live.question.key.purpose)
        live.accept()
    assert "attack" in purposes and "target" not in purposes


@pytest.mark.parametrize(
    "end",
    [
        "until end of turn",
        "this turn",
        "for this turn",
        "until the end of this turn",
        "until end of anvil's turn",
    ],
)
@pytest.mark.parametrize("game", GAMES)
def test_an_effect_for_the_turn_in_progress_ends_with_it(game, end):
    live = at_choice(game)
    assert "until the end of Anvil's turn" in said(live, f"effect anvil dazed -1 {end}")
    until(live, lambda: acting(live) != "Anvil", pass_or_miss)
    assert not effects_on(live, "Anvil")


@pytest.mark.parametrize("game", GAMES)
def test_this_turn_is_the_turn_of_whoever_is_acting(game):
    live = at_choice(game)
    live.say("effect rook dazed -1 this turn")
    live.say("effect wren dazed -1 until the end of anvil's next turn")
    until(live, lambda: acting(live) != "Anvil", pass_or_miss)
    assert (effects_on(live, "Rook"), effects_on(live, "Wren")) == ([], ["dazed"])


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_is_as_its_kind_first_was(game):
    key, value = {"faserip": ("strength", "40"), "nuclear-beasts": ("speed", "d12")}.get(
        game, ("armor", "3" if game == "nod" else "heavy")
    )
    live = start(game)
    fresh = live.stage.roster["fighters"][3]
    for line in (
        f"set t1 {key} {value}",
        "side t1 heroes",
        "side rook heroes",
        "side anvil villains",
        "add thug",
        "add Medic",
    ):
        live.say(line)
    *_, thug, medic = live.stage.roster["fighters"]
    assert thug == fresh | {"count": 1, "numbered_from": 4, "hero": False}
    assert (medic["side"], live.stage.heroes) == ("villains", ["Anvil", "Wren"])


def test_a_newcomer_joins_a_party_on_any_side_and_replaces_nobody():
    fighters = [
        each | {"side": each["side"].replace("heroes", "Vanguard")}
        for each in brawl("nod").as_data()["fighters"]
    ]
    live = start("nod", encounter=brawl("nod").varied(fighters=fighters))
    live.say("add Scout to heroes")
    live.say("add Medic to vanguard")
    assert live.stage.heroes == ["Anvil", "Wren", "Medic"]
