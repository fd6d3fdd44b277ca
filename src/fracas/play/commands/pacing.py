"""Commands that say who answers, and that hurry a round along."""

from __future__ import annotations

from fracas.core.errors import BadInput, Illegal
from fracas.core.events import Happening, Modifier
from fracas.core.short_names import in_runs, meant
from fracas.core.words import listed, printable
from fracas.play.parsing.lines import only_fighters, take_fighters
from fracas.play.parsing.typed_dice import leading_numbers
from fracas.play.parsing.typed_line import MODIFIER
from fracas.play.stepping.answer_sources import Accepting, AsBefore, Going, Initiatives, Skipping
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.questions import RollQuestion
from fracas.play.stepping.step_runner import Moment

LARGEST_MODIFIER = 99
IS_SETTLED = Happening("is settled", "{thing}", "action", "gm")


def _takes_nothing(words: list[str]) -> None:
    if words:
        raise BadInput("That takes no more words.")


def go(draft: Draft, words: list[str]) -> Moment:
    _takes_nothing(words)
    if draft.question.key.purpose.startswith("initiative"):
        return initiative(draft, [])
    return draft.play(Going(draft.question.key, draft.policy))


def same(draft: Draft, words: list[str]) -> Moment:
    _takes_nothing(words)
    if draft.stage.referee.is_declaring() and draft.question.key.purpose != "initiative":
        return draft.play(AsBefore())
    if draft.question.key.purpose != "action":
        raise Illegal('"same" is for declarations. Enter alone takes the suggestion here.')
    return draft.play(Accepting(draft.question.key, draft.policy))


def skip(draft: Draft, words: list[str]) -> Moment:
    _takes_nothing(words)
    if not draft.stage.referee.is_declaring() or draft.question.key.purpose == "initiative":
        raise Illegal('There are no declarations to skip now. To pass a turn, say "nothing".')
    return draft.play(Skipping())


def declare(draft: Draft, words: list[str]) -> Moment:
    if not draft.stage.referee.has_declarations:
        raise Illegal("This game has no declarations.")
    declares = meant("choice", " ".join(words), ("on", "off")) == "on"
    draft.seat(declares=declares)
    draft.tell("", IS_SETTLED, f"Declarations are {'on' if declares else 'off'}.")
    return draft.play() if declares or not draft.stage.referee.is_declaring() else draft.play(Skipping())


def initiative(draft: Draft, words: list[str]) -> Moment:
    if not draft.question.key.purpose.startswith("initiative"):
        raise Illegal("Initiative is not being rolled now.")
    typed: list[tuple[list[str], list[str]]] = []
    while words:
        names, words = take_fighters(draft.stage, words)
        # A card's name runs to the next comma.
        length = len(leading_numbers(words)) or [*words, ","].index(",")
        if not length:
            raise BadInput(f"Give the roll after {listed(names)}.")
        typed.append((names, words[:length]))
        words = [word for place, word in enumerate(words[length:]) if place or word != ","]
    source = Initiatives(typed, draft.policy)
    moment = draft.play(source)
    if source.unused:
        raise BadInput(f"{listed(source.unused[0][0])} has no initiative roll of its own to make.")
    return moment


def _seat(draft: Draft, names: list[str], is_auto: bool | None, has_real_dice: list[str], now: str) -> Moment:
    draft.tell("", IS_SETTLED, f"{now}: {listed(in_runs(names))}.")
    seating = draft.position.seating
    if is_auto is not None:
        draft.seat(auto=(*(each for each in seating.auto if each not in names), *names * is_auto))
    draft.seat(real_dice=(*(each for each in seating.real_dice if each not in names), *has_real_dice))
    return draft.play()


def auto(draft: Draft, words: list[str]) -> Moment:
    return _seat(draft, only_fighters(draft.stage, words), True, [], "Left to tactics")


def manual(draft: Draft, words: list[str]) -> Moment:
    names = only_fighters(draft.stage, words)
    rolling = (*draft.stage.heroes, *draft.position.seating.real_dice)
    return _seat(draft, names, False, [each for each in names if each in rolling], "Played by hand")


def dice(draft: Draft, words: list[str]) -> Moment:
    kind = meant("kind of dice", words[-1] if words else "", ("real", "program"))
    names = only_fighters(draft.stage, words[:-1])
    return _seat(draft, names, None, names if kind == "real" else [], f"{kind.title()} dice")


def modify(draft: Draft, words: list[str]) -> Moment:
    found = MODIFIER.fullmatch(words[0]) if words else None
    if found is None:
        raise BadInput('Give the modifier with its sign, and then any reason: "mod -2 smoke".')
    return with_modifier(draft, int(found[1]), " ".join(words[1:]))


def with_modifier(draft: Draft, amount: int, reason: str) -> Moment:
    question = draft.question
    if not isinstance(question, RollQuestion) or question.modifiers is None:
        raise Illegal("This question takes no modifier.")
    if type(amount) is not int or abs(amount) > LARGEST_MODIFIER:
        raise BadInput(f"A modifier is a whole number from -{LARGEST_MODIFIER} to {LARGEST_MODIFIER}.")
    modifier = Modifier(amount, printable(" ".join(reason.split())) or "from the GM")
    draft.change(modifiers=(*draft.position.modifiers, (question.key._replace(dice=""), modifier)))
    return draft.play()
