"""Commands with which the GM changes the fight from outside its rules."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import replace

from fracas.core.engine.participant import AWAITED, DEAD, DOWN, STANDING, Participant
from fracas.core.errors import AgainstTheRules, BadInput, Illegal
from fracas.core.events import Happening
from fracas.core.fields import LONGEST_NAME
from fracas.core.short_names import best_fits, meant
from fracas.core.words import nearest, quoted, slug
from fracas.play.commands.deeds import ALIVE, WHY_NOT, require
from fracas.play.parsing import amounts
from fracas.play.parsing.effect_words import read_effect
from fracas.play.parsing.lines import one_fighter, only_fighters, take_fighters
from fracas.play.parsing.typed_dice import is_number
from fracas.play.stepping import encounter_edits as rosters
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.effects import EffectGained
from fracas.play.stepping.position import Deed
from fracas.play.stepping.step_runner import NOT_DONE, Moment
from fracas.play.views.sight import secrets_of

LOSES = Happening("loses an effect", "{thing} ends for {fighter}.", "action", "side")
ONLY_REMINDS = Happening(
    "only reminds", 'That is only a reminder. For the rules\' own: "set {fighter} {thing} 1".', "action", "gm"
)
HIDES = Happening("is hidden", "{fighter} is hidden from the players.", "action", "gm")
APPEARS = Happening("is revealed", "{fighter} is revealed.", "action")
IS_CALLED = Happening("has an alias", 'The players know {fighter} as "{thing}".', "action", "gm")
NOTE = Happening("note", "Note: {thing}", "action", "gm")
ANNOUNCEMENT = Happening("announcement", "{thing}", "action")
# These make a fighter who it is, or have a command of their own.
FIXED_KEYS = (
    "name",
    "count",
    "numbered_from",
    "side",
    "area",
    "arrives",
    "alias",
    "hidden",
    "hero",
    "carries",
    "retyped",
    "starts",
    "group",
)


def _stands(fighter: Participant) -> bool:
    return fighter.status == STANDING


def _amount(words: list[str], what: str) -> int:
    if not words or not is_number(words[0]):
        given = f", not {quoted(words[0])}" if words else ""
        cure = (
            ' To give some back, use "heal".'
            if what == "damage" and words and words[0].startswith("-")
            else ""
        )
        raise BadInput(
            f"After the fighters, give the {what} as dice or a whole number, 0 or more{given}.{cure}"
        )
    return int(words[0])


def _each(draft: Draft, do: str, names: list[str], amount: int = 0, *words: str) -> Moment:
    draft.do(*(Deed(do, name, amount, words) for name in names))
    return draft.play()


def _fighters_and_amount(
    draft: Draft, words: list[str], suits: Callable[[Participant], bool]
) -> tuple[list[str], list[str]]:
    place = amounts.place_of_dice(words)
    names, rest = take_fighters(draft.stage, words[:place], suits, is_a_list=True)
    return names, amounts.with_total(draft, rest + words[place:])


def damage(draft: Draft, words: list[str]) -> Moment:
    names, rest = _fighters_and_amount(draft, words, _stands)
    amount, kind = _amount(rest, "damage"), [word for word in rest[1:] if word != ","]
    if odd := [word for word in kind if not word[0].isalpha()]:
        raise BadInput(f"{quoted(odd[0])} is no kind of damage. Give the fighters, one amount, and any kind.")
    return _each(draft, "damage", names, amount, *kind)


def heal(draft: Draft, words: list[str]) -> Moment:
    names, rest = _fighters_and_amount(draft, words, lambda each: each.status != DEAD)
    if len(rest) > 1:
        raise BadInput("Give the fighters, and then one amount.")
    return _each(draft, "heal", names, _amount(rest, "healing")) if rest else _each(draft, "stabilize", names)


def set_number(draft: Draft, words: list[str]) -> Moment:
    stage = draft.stage
    names, rest = take_fighters(stage, words)
    fighter = stage.fighters[names[0]]
    numbers = stage.referee.numbers(fighter)
    keys = [key for key in type(stage.encounter.fighters[0]).model_fields if key not in FIXED_KEYS]
    known = [*numbers, *(key for key in keys if slug(key) not in numbers)]
    length = 2 if len(rest) > 2 and rest[1][0].isalpha() and best_fits(" ".join(rest[:2]), known) else 1
    value = " ".join(word for word in rest[length:] if word not in ("to", "=")).replace(" ,", ",")
    if not value:
        raise BadInput('Say what to set, and to what: "set annie karma 50".')
    what = meant("number", " ".join(rest[:length]), known)
    if what not in numbers:
        return _each(draft, "edit", names, 0, what, value)
    sign = value[0] if value[0] in "+-" else ""
    value = sign + " ".join(amounts.with_total(draft, value.removeprefix(sign).split()))
    if not (found := re.fullmatch(r"([-+]?)([0-9]{1,9})", value)):
        raise BadInput(f"{what} takes a whole number, or a change such as +10 or -2d6, not {quoted(value)}.")
    return _each(draft, "set", names, int(found[2]), what, found[1])


def check(draft: Draft, words: list[str]) -> Moment:
    names, rest = take_fighters(draft.stage, words, _stands)
    return _each(draft, "check", names, 0, *rest)


def effect(draft: Draft, words: list[str]) -> Moment:
    names, rest = take_fighters(draft.stage, words, _stands)
    for name in names:
        require(draft.stage.fighters[name], ALIVE)
        added = read_effect(draft, name, rest)
        if added.whose != draft.now.clock.turn:
            # The turn that is beginning may yet be taken away, and then the very next one counts.
            added = replace(added, born=draft.position.clock.turns)
        present = draft.position.clock.effects
        replaced = [each for each in present if (each.fighter, slug(each.name)) == (name, slug(added.name))]
        if added.is_secret and not all(each.is_secret for each in replaced):
            raise Illegal(
                f'The players see "{added.name}" on {name}. Clear it, or give the secret another name.'
            )
        others = [each for each in present if each not in replaced]
        draft.change(clock=replace(draft.position.clock, effects=(*others, added)))
        draft.report(
            EffectGained(name, draft.stage.fighters[name].side_name, added, draft.stage.referee.unit)
        )
    if not added.amount and slug(added.name) in draft.stage.referee.numbers(draft.stage.fighters[name]):
        draft.tell(name, ONLY_REMINDS, slug(added.name))
    return draft.play()


def clear(draft: Draft, words: list[str]) -> Moment:
    names, rest = take_fighters(draft.stage, words)
    ending = [each for each in draft.now.clock.effects if each.fighter in names]
    if not ending:
        raise BadInput(f"{names[0]} is under no effect.")
    if rest:
        named = meant("effect", " ".join(rest), dict.fromkeys(each.name for each in ending))
        ending = [each for each in ending if each.name == named]
    for each in ending:
        draft.tell(each.fighter, LOSES._replace(seen_by="gm") if each.is_secret else LOSES, each.name)
    ended = {(each.fighter, each.name) for each in ending}
    left = tuple(each for each in draft.position.clock.effects if (each.fighter, each.name) not in ended)
    draft.change(clock=replace(draft.position.clock, effects=left))
    return draft.play()


def add(draft: Draft, words: list[str]) -> Moment:
    count = 1
    if words and is_number(words[0]):
        count, words = int(words[0]), words[1:]
    for word in words:
        if times := re.fullmatch(r"[x\u00d7]([0-9]{1,6})", word, re.IGNORECASE):
            count, words = int(times[1]), [each for each in words if each != word]
    at = max(
        (place for place, word in enumerate(words) if word.lower() == "to" and place), default=len(words)
    )
    name, side = " ".join(words[:at]), " ".join(words[at + 1 :])
    if not name:
        raise BadInput('Name the fighter: "add Medic to heroes", or "add thug x3".')
    sheet = rosters.newcomer(draft.stage, draft.position, name, _side(draft, side) if side else None)
    return _each(draft, "add", [""], count, json.dumps(sheet))


def _side(draft: Draft, typed: str) -> str:
    """A known side by a short name, or a new one."""
    sides = draft.stage.encounter.sides
    return meant("side", typed, sides) if best_fits(typed, sides) or nearest(typed, sides, 0.8) else typed


def side(draft: Draft, words: list[str]) -> Moment:
    names, rest = take_fighters(draft.stage, words, _stands)
    if not (named := " ".join(rest[rest[:1] == ["to"] :])):
        raise BadInput('Name the side too: "side t3 heroes".')
    return _each(draft, "edit", names, 0, "side", _side(draft, named))


def enter(draft: Draft, words: list[str]) -> Moment:
    names = only_fighters(draft.stage, words, lambda each: each.status not in (STANDING, DOWN, DEAD))
    for name in names:
        if (fighter := draft.stage.fighters[name]).status in (DOWN, DEAD) and not draft.is_forced:
            state = "dead" if fighter.status == DEAD else "down"
            raise AgainstTheRules(f"{name} is {state}. To get it up all the same, end the line with !")
    return _each(draft, "enter", names)


def leaving(how: str) -> Callable[[Draft, list[str]], Moment]:
    def leave(draft: Draft, words: list[str]) -> Moment:
        return _each(draft, "leave", only_fighters(draft.stage, words, _stands), 0, how)

    return leave


def order(draft: Draft, words: list[str]) -> Moment:
    names = only_fighters(draft.stage, words, _stands)
    done, _ = draft.stage.referee.turns()
    acting = draft.now.clock.turn
    if again := [name for name in names if draft.stage.fighters[name].index in done and name != acting]:
        raise BadInput(
            f'{again[0]} has had its turn. To give it another, say "{again[0]}", its action, and !'
        )
    return _each(draft, "order", [""], int(not draft.waits_for_the_step), *names)


def put(draft: Draft, words: list[str]) -> Moment:
    names, rest = take_fighters(draft.stage, words, _stands)
    place = meant(
        "area", " ".join(rest[rest[:1] in (["in"], ["at"], ["on"]) :]), draft.stage.referee.places()
    )
    return _each(draft, "put", names, 0, place)


def hide(draft: Draft, words: list[str]) -> Moment:
    names = only_fighters(draft.stage, words, _stands)
    draft.seat(hidden=tuple(dict.fromkeys([*draft.position.seating.hidden, *names])))
    for name in names:
        draft.tell(name, HIDES)
    return _each(draft, "conceal", names, 1)


def reveal(draft: Draft, words: list[str]) -> Moment:
    seating = draft.position.seating
    secret = {*seating.hidden, *seating.aliases}
    names = only_fighters(draft.stage, words, lambda each: each.name in secret)
    if plain := [name for name in names if name not in secret]:
        require(draft.stage.fighters[plain[0]], WHY_NOT.keys() - {AWAITED})
        raise Illegal(f"{plain[0]} is not hidden, and has no alias.")
    secrets = draft.now.secrets
    aliases = {
        name: alias for name, alias in seating.aliases.items() if name not in names or name in secrets.hidden
    }
    hidden = tuple(each for each in seating.hidden if each not in names)
    draft.seat(hidden=hidden, aliases=aliases)
    draft.now = replace(draft.now, secrets=secrets_of(draft.stage, secrets.hidden.keys() - names, aliases))
    for name in names:
        draft.tell(name, APPEARS)
    return _each(draft, "conceal", names, 0)


def alias(draft: Draft, words: list[str]) -> Moment:
    name, rest = one_fighter(draft.stage, words)
    if not 0 < len(called := " ".join(rest[rest[:1] == ["as"] :])) <= LONGEST_NAME:
        raise BadInput('Give the name that the players hear: "alias slag as The Figure".')
    draft.seat(aliases=draft.position.seating.aliases | {name: called})
    draft.tell(name, IS_CALLED, called)
    return draft.play()


def _write(draft: Draft, words: list[str], happening: Happening) -> Moment:
    if not words:
        raise BadInput("Add the words to write down.")
    draft.tell("", happening, " ".join(words).replace(" ,", ",") + "!" * draft.is_forced)
    return draft.play()


def roll(draft: Draft, words: list[str]) -> Moment:
    if not amounts.length_of_dice(words):
        raise BadInput(
            'Give the dice to roll, as in "roll 3d6+2". Enter alone rolls what is being asked for.'
        )
    amounts.roll(draft, words)
    return draft.play()


def note(draft: Draft, words: list[str]) -> Moment:
    return _write(draft, words, NOTE)


def announce(draft: Draft, words: list[str]) -> Moment:
    return _write(draft, words, ANNOUNCEMENT)


def _as_said(deed: Deed) -> str:
    verb = {"leave": "".join(deed.words), "edit": "set", "enter": "return", "stabilize": "heal"}
    return f"{verb.get(deed.do, deed.do)} {deed.fighter}".strip()


def end(draft: Draft, words: list[str]) -> Moment:
    """What has been rolled stands, and what is still to be rolled never is."""
    winner = [meant("side", " ".join(words), draft.stage.encounter.sides)] if words else []
    if draft.now.question is None and not winner:
        raise BadInput("The fight is over already.")
    draft.events += draft.now.unfinished
    draft.seat(
        hidden=tuple(each for each in draft.position.seating.hidden if each in draft.now.secrets.hidden)
    )
    position = draft.position
    for deed in position.deeds[not position.step_first :]:
        if deed.do != "conceal":
            draft.tell("", NOT_DONE, f"{_as_said(deed)}, since the fight was ended first.")
    fields, ending = draft.stage.fight.fields(), Deed("end", words=tuple(winner))
    draft.change(
        fields=fields,
        clock=draft.now.clock,
        answers=(),
        modifiers=(),
        deeds=(ending,),
        step_first=False,
        unsaid={},
    )
    return draft.play()
