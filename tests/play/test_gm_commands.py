import pytest

import fracas
from fracas.core.engine.participant import AWAITED, DEAD, DOWN, FLED, REMOVED, STANDING, SURRENDERED
from fracas.core.errors import AgainstTheRules
from fracas.core.purposes import RollWords
from fracas.play.commands import catalog
from fracas.play.commands.base import Heading, all_commands, typed_commands
from fracas.play.commands.help import help_on
from fracas.play.parsing.completion import vocabulary
from fracas.play.views.command_forms import forms_of
from fracas.play.views.table_view import view_of
from play.tables import (
    CAST,
    CHECKS,
    GAMES,
    NUMBERS,
    acting,
    asked,
    at_first_turn,
    at_roll,
    at_turn_of,
    brawl,
    effects_on,
    in_mid_attack,
    in_order,
    moment,
    pass_or_miss,
    round_of,
    start,
    status,
    to_come,
    told,
    turns_left_in_round,
    until,
    vigor,
)

every_game = pytest.mark.parametrize("game", GAMES)


def seen(live):
    return [each.name for each in view_of(live, "heroes").fighters]


def has_rolled(live, name):
    return any(fact.key[1] == name and fact.key.turn == "the GM" for e in live.history() for fact in e.facts)


def has(what):
    return lambda live, before: status(live, "Thug 3") == what


# Each is done to Thug 3, who is in no attack: what prepares for it, the line, and what must come of it.
COMMANDS = {
    "damage": ("", "damage t3 1", lambda live, before: vigor(live, "Thug 3") == before - 1),
    "heal": ("damage t3 2", "heal t3 1", lambda live, before: vigor(live, "Thug 3") == before + 1),
    "set": ("", "set t3 {number} {step}", lambda live, before: vigor(live, "Thug 3") == before - 1),
    "check": ("", "check t3 {check}", lambda live, before: has_rolled(live, "Thug 3")),
    "add": ("", "add Medic to heroes", lambda live, before: "Medic" in seen(live)),
    "return": ("flee t3", "return t3", has(STANDING)),
    "put": ("", "put t3 in attic", lambda live, before: "Thug 3 is now in Attic." in told(live)),
    "order": ("", "order t3", lambda live, before: "Thug 3" in [acting(live), *to_come(live)][:3]),
    "side": ("", "side t3 heroes", lambda live, before: live.stage.fighters["Thug 3"].side_name == "heroes"),
    "flee": ("", "flee t3", has(FLED)),
    "surrender": ("", "surrender t3", has(SURRENDERED)),
    "remove": ("", "remove t3", has(REMOVED)),
    "knockout": ("", "knockout t3", has(DOWN)),
    "kill": ("", "kill t3", has(DEAD)),
    "effect": ("", "effect t3 Dazzled -1", lambda live, before: effects_on(live, "Thug 3") == ["Dazzled"]),
    "clear": ("effect t3 Dazzled", "clear t3", lambda live, before: not effects_on(live, "Thug 3")),
    "hide": ("", "hide t3", lambda live, before: "Thug 3" not in seen(live)),
    "reveal": ("hide t3", "reveal t3", lambda live, before: "Thug 3" in seen(live)),
    "alias": ("", "alias t3 as Lefty", lambda live, before: "Lefty" in seen(live)),
    "roll": ("", "roll d1", lambda live, before: "The GM rolls d1 [1] = 1." in told(live)),
    "note": (
        "",
        "note A trap",
        lambda live, before: "Note: A trap" in {*told(live)} - {*told(live, "heroes")},
    ),
    "tell": ("", "tell A bell rings", lambda live, before: "A bell rings" in told(live, "heroes")),
    "end": ("", "end villains", lambda live, before: (live.question, live.winner) == (None, "villains")),
}
AT_ONCE = ("effect", "clear", "hide", "reveal", "alias", "roll", "note", "tell", "end")


def in_declarations(live):
    live.say("")
    return live


def in_initiative(live):
    at_roll(live, "initiative").say("")
    return live


def in_an_attack(live):
    return in_mid_attack(in_order(live, *CAST))


def in_a_second_action(live):
    until(live, lambda: asked(live) == ("Anvil", "action")).say("actions 2 club rook")
    at_roll(live, "multiple actions").say("red")
    at_roll(in_order(live, *CAST), "attack").say("white")
    assert (acting(live), asked(live)) == ("Anvil", ("Anvil", "action"))
    return live


def at_the_rounds_end(live):
    """A dying fighter's check is being asked for."""
    is_faserip = live.encounter.system == "faserip"
    in_order(live, *CAST)
    for line in ("damage t1 80", "white") if is_faserip else ("damage t1 6", "damage t1 6"):
        live.say(line)
    while asked(live) != ("Thug 1", "Kill check" if is_faserip else "death check"):
        pass_or_miss(live)
    return live


def after_the_fight(live):
    live.say("end heroes")
    return live


MOMENTS = {
    lambda live: live: GAMES,
    in_declarations: ("faserip",),
    in_initiative: GAMES,
    (between_turns := lambda live: in_order(live, *CAST)): GAMES,
    in_an_attack: GAMES,
    in_a_second_action: ("faserip",),
    at_the_rounds_end: ("faserip", "action-cards"),
    after_the_fight: GAMES,
}
NAMES = ["outset", "declarations", "initiative", "turn", "attack", "second action", "round's end", "after"]


def test_every_command_is_tried_here():
    headings = (Heading.HARM, Heading.CAST, Heading.SECRETS, Heading.WHOLE_FIGHT)
    assert {*COMMANDS, "roll"} == {word for word, each in all_commands().items() if each.heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "reach", "when"),
    [
        (game, reach, when)
        for (reach, games), when in zip(MOMENTS.items(), NAMES, strict=True)
        for game in games
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_command_works_at_every_moment_and_can_be_undone(game, reach, when):
    areas = {"areas": [{"name": "Hall", "distances": {"Attic": 1}}, {"name": "Attic"}]}
    words = {"number": NUMBERS[game], "check": CHECKS[game]}
    words["step"] = "+1" if game in ("action-cards", "nod") else "-1"
    encounter = brawl(game, **areas if game == "faserip" else {})
    live = reach(start(game, encounter=encounter))
    there = live.head
    for name, (preparation, line, holds) in COMMANDS.items():
        if preparation:
            live.say(preparation)
        before, question = moment(live), live.question
        has_no_order = when in ("outset", "declarations", "after") or (when, game) == (
            "initiative",
            "faserip",
        )
        if name == "order" and when == "round's end":
            continue
        if (name == "order" and has_no_order) or (name == "put" and game != "faserip"):
            with pytest.raises(fracas.FracasError):
                live.say(line)
            assert moment(live) == before
            continue
        had = vigor(live, "Thug 3") - 2 * (name == "heal" and when in ("initiative", "attack"))
        live.say(line.format(**words))
        if when in ("initiative", "attack") and name not in AT_ONCE:
            assert told(live).count("That will be done when these rolls are finished.") == 1 + bool(
                preparation
            )
            assert live.question.key == question.key, name
            assert name in ("return", "order") or not holds(live, had), name
        if name in AT_ONCE:
            assert holds(live, had), name
        until(live, lambda: not live.now.position.actions)
        assert holds(live, had), name
        if question and name != "end" and when in ("turn", "second action"):
            assert live.question.key == question.key, name
        while live.head != before[0]:
            live.say("undo")
        assert moment(live) == before, name
        while live.head != there:
            live.say("undo")


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("line", ["surrender villains", "kill villains", "side villains heroes"])
@pytest.mark.parametrize("rounds", [0, 1])
def test_a_fight_that_is_decided_as_a_round_opens_ends_there(game, line, rounds):
    live = start(game)
    while round_of(live) <= rounds:
        pass_or_miss(live)
    live.say(line)
    assert (live.question, live.winner, told(live)[-1]) == (None, "heroes", "Victory for heroes in 1 round")


def test_deciding_a_fight_between_rounds_costs_the_dying_no_extra_check():
    live = at_the_rounds_end(start("faserip"))
    live.say("white")
    until(live, lambda: round_of(live) == 3)
    live.say("kill heroes")
    assert until(live, lambda: asked(live) == ("Thug 1", "Kill check"), pass_or_miss).question.key.round == 3


@every_game
def test_a_blast_that_fells_everyone_has_no_winner(game):
    live = at_first_turn(start(game))
    live.say("knockout all")
    assert (live.question, live.winner) == (None, None)


@every_game
def test_reinforcements_reopen_a_fight_that_was_won(game):
    live = at_first_turn(start(game))
    live.say("remove villains")
    assert live.winner == "heroes"
    live.say("add Rook")
    assert (live.winner, round_of(live)) == (None, 2)
    assert sorted(turns_left_in_round(at_first_turn(live))) == ["Anvil", "Rook 2", "Wren"]


@every_game
def test_reinforcements_can_come_early_and_are_unknown_until_then(game):
    live = start(game, encounter=brawl(game, {"name": "Latecomer", "side": "villains", "arrives": 5}))
    at_first_turn(live).say("hide late")
    live.say("reveal late")
    assert status(live, "Latecomer") == AWAITED
    assert "Latecomer" not in repr([view_of(live, "heroes"), told(live, "heroes")])
    live.say("remove late")
    assert "Latecomer" not in repr([view_of(live, "heroes"), told(live, "heroes")])
    live.say("undo")
    live.say("return late")
    assert turns_left_in_round(live)[-1] == "Latecomer"


def test_reinforcements_cannot_be_left_to_arrive_with_no_health():
    live = start("faserip", encounter=brawl("faserip", {"name": "Late", "side": "villains", "arrives": 2}))
    with pytest.raises(fracas.Illegal, match="nothing left"):
        live.say("set late health 0")


@every_game
def test_ending_in_mid_attack_keeps_the_dice_and_says_what_was_left_undone(game):
    live = in_an_attack(start(game))
    rolled = [line for line in told(live) if line.startswith("Anvil, attack")]
    live.say("kill t3")
    live.say("end")
    assert (live.question, live.winner, status(live, "Thug 3")) == (None, None, STANDING)
    assert len(rolled) == 1
    assert told(live).count(rolled[0]) == 1
    assert "Not done: kill Thug 3, since the fight was ended first." in told(live)


def test_ending_before_a_survival_roll_leaves_its_fighter_down():
    live = start("nuclear-beasts")
    live.say("damage rook 80")
    assert asked(live) == ("Rook", "survival")
    live.say("end")
    assert status(live, "Rook") == DOWN


@every_game
def test_ordering_while_the_gms_own_roll_waits_leaves_the_same_fighter_active(game):
    live = in_order(start(game), *CAST)
    live.say(f"check t1, t2 {CHECKS[game]}")
    live.say("order t3")
    until(live, lambda: not live.now.position.actions)
    assert turns_left_in_round(live)[:2] == ["Anvil", "Thug 3"]


@every_game
def test_one_who_is_hidden_in_mid_attack_stays_hidden_after_it(game):
    live = in_an_attack(start(game))
    live.say("hide rook")
    until(live, lambda: not live.now.position.actions)
    assert "Rook" in live.now.position.seating.hidden


@every_game
def test_the_players_stay_the_players_when_one_changes_sides(game):
    renamed = brawl(game).as_data()
    renamed["fighters"] = [
        each | {"side": each["side"].replace("heroes", "crew")} for each in renamed["fighters"]
    ]
    live = start(game, encounter=type(brawl(game)).model_validate(renamed))
    at_first_turn(live).say("side anvil villains")
    assert (live.stage.heroes, live.players_side) == (["Anvil", "Wren"], "crew")


def test_more_of_an_aliased_fighter_share_its_alias():
    live = start("nod")
    live.say("alias rook as The Figure")
    live.say("add rook")
    assert "The Figure 2 joins the fight." in told(live, "heroes")
    assert "Rook" not in repr([told(live, "heroes"), view_of(live, "heroes")])


# Forcing.


@every_game
def test_the_dead_get_up_only_if_forced(game):
    live = at_first_turn(start(game))
    live.say("kill t3")
    with pytest.raises(fracas.Illegal, match="dead"):
        live.say("heal t3 5")
    with pytest.raises(AgainstTheRules, match="end the line with !"):
        live.say("return t3")
    live.say("return t3 !")
    assert status(live, "Thug 3") == STANDING


@every_game
def test_a_friend_is_attacked_only_if_forced(game):
    live = start(game) if game == "faserip" else in_order(start(game), "Rook", *CAST[:2], *CAST[3:])
    before = moment(live)
    with pytest.raises(AgainstTheRules):
        live.say("club t3")
    assert moment(live) == before
    live.say("club t3 !")
    assert at_roll(live, "attack", "Rook").now.attack.target == "Thug 3"


@pytest.mark.slow
@every_game
def test_a_second_turn_comes_only_if_forced(game):
    live = at_turn_of(in_order(start(game), *CAST), "Wren")
    with pytest.raises(fracas.FracasError, match="has had its turn"):
        live.say("order anvil")
    with pytest.raises(AgainstTheRules):
        live.say("anvil club t2")
    live.say("anvil club t2 !")
    turns = turns_left_in_round(live)
    assert (turns.count("Anvil"), turns.count("Wren")) == (1, 1)


@pytest.mark.parametrize("game", GAMES[1:])
def test_whoever_is_cut_in_on_still_has_its_turn_and_its_effects(game):
    live = at_turn_of(in_order(start(game), *CAST), "Wren")
    live.say("effect wren Winded until the end of her next turn")
    live.say("anvil club t2 !")
    assert turns_left_in_round(live) == ["Anvil", "Wren", "Rook", "Thug 1", "Thug 2", "Thug 3"]
    assert effects_on(live, "Wren") == ["Winded"]


def test_a_new_command_is_one_file(tmp_path, monkeypatch):
    (tmp_path / "cheer.py").write_text(
        """
from fracas.core.events import Happening
from fracas.play.commands.arguments import OnlyWhom
from fracas.play.commands.base import GmAction, Heading

class Cheer(GmAction):
    "Have fighters cheer."

    word, example, heading, title, button = "cheer", "t3", Heading.CAST, "Cheering", "Cheer"
    fighters: OnlyWhom

    def carry_out(self, step):
        step.tell(Happening("cheers", "{fighter} cheers.", "action"))
"""
    )
    monkeypatch.setattr(catalog, "__path__", [*catalog.__path__, str(tmp_path)])
    try:
        for known in (all_commands, typed_commands):
            known.cache_clear()
        live = start("nod")
        assert [line.text for line in live.say("cheer t3")] == ["Thug 3 cheers."]
        assert help_on(RollWords(), "cheer") == {Heading.CAST.value: [("cheer t3", "Have fighters cheer.")]}
        assert "cheer" in vocabulary(live, None, [])
        assert [form.buttons for form in forms_of(live.draft(), ["cheer"])] == [{"cheer": "Cheer"}]
    finally:
        for known in (all_commands, typed_commands):
            known.cache_clear()
