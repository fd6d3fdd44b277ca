"""What a GM can type, and what each line does to a draft."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from fracas.core.errors import Ambiguous, FracasError
from fracas.core.short_names import best_fits
from fracas.core.words import quoted
from fracas.play.commands import overruling, pacing
from fracas.play.parsing import amounts
from fracas.play.parsing.line_fitting import speak
from fracas.play.parsing.lines import split
from fracas.play.parsing.typed_dice import GIVES_DAMAGE, is_number, names_of
from fracas.play.parsing.typed_line import MODIFIER, is_about_a_roll, is_named_by_keyword
from fracas.play.stepping.answer_sources import Accepting
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.questions import DecisionQuestion, RollQuestion
from fracas.play.stepping.step_runner import Moment


class Command(NamedTuple):
    usage: str
    summary: str
    run: Callable[[Draft, list[str]], Moment]
    is_an_order: bool = True
    """Otherwise it only answers questions."""


PACING = {
    "go": Command(
        "go", "Take the suggestions and the program's dice for the rest of this turn.", pacing.go, False
    ),
    "same": Command(
        "same", "Everyone who has yet to declare does as last round, or as suggested.", pacing.same, False
    ),
    "skip": Command(
        "skip",
        "Skip the rest of this round's declarations. Each says what it does on its turn.",
        pacing.skip,
        False,
    ),
    "declare": Command(
        "declare off", "Skip declarations in every round, or with on, ask for them again.", pacing.declare
    ),
    "init": Command(
        "init annie 45 slag 80",
        "Give some initiative rolls. The program rolls the rest.",
        pacing.initiative,
        False,
    ),
    "auto": Command("auto thugs", "Leave fighters to their tactics and the program's dice.", pacing.auto),
    "manual": Command("manual t3", "Answer for them again.", pacing.manual),
    "dice": Command("dice slag real", "Say whose dice are real, or rolled by the program.", pacing.dice),
    "mod": Command("mod -2 smoke", "Put a modifier on the roll being asked for.", pacing.modify, False),
}
OVERRULING = {
    "damage": Command(
        "damage t1-3 20 energy", "Deal damage. With no kind, nothing protects against it.", overruling.damage
    ),
    "heal": Command(
        "heal annie 10", "Give back Health or wounds. With no amount, stop the dying.", overruling.heal
    ),
    "set": Command(
        "set annie karma +20",
        "Change any number, such as the turns that it is stunned, or any key of the sheet.",
        overruling.set_number,
    ),
    "check": Command("check annie agility vs rm", "Call for a roll.", overruling.check),
    "effect": Command(
        "effect t3 blinded -2 attack until end of annie's next turn",
        "Name an effect. It may have a modifier, a kind of roll, an end, and the word secret.",
        overruling.effect,
    ),
    "clear": Command("clear t3 blinded", "End one effect, or all of a fighter's.", overruling.clear),
    "add": Command(
        "add Medic to heroes",
        "Add a fighter by name. A name in the fight adds more: add thug x3.",
        overruling.add,
    ),
    "return": Command("return t2", "Bring in reinforcements now, or someone who has left.", overruling.enter),
    "order": Command("order slag annie", "Put these next, after whoever is acting.", overruling.order),
    "put": Command("put t3 in furnace", "Put fighters in an area.", overruling.put),
    "hide": Command(
        "hide t3", "Keep fighters from the players, until they attack or are attacked.", overruling.hide
    ),
    "reveal": Command("reveal t3", "Show them again, under their real names.", overruling.reveal),
    "alias": Command(
        "alias slag as The Figure", "Give the players another name for a fighter.", overruling.alias
    ),
    "side": Command("side t3 heroes", "Move fighters to another side.", overruling.side),
    "flee": Command("flee t2", "Take fighters out of the fight: they flee.", overruling.leaving("flee")),
    "surrender": Command("surrender thugs", "They surrender.", overruling.leaving("surrender")),
    "remove": Command("remove t2", "They are simply gone.", overruling.leaving("remove")),
    "knockout": Command("knockout t2", "They fall, with no check.", overruling.leaving("knockout")),
    "kill": Command("kill t2", "They die.", overruling.leaving("kill")),
    "roll": Command("roll 3d6+2", "Roll any dice, in the GM's log.", overruling.roll, False),
    "note": Command("note The roof is on fire", "Write in the GM's log.", overruling.note),
    "tell": Command("tell The roof is on fire", "Write in everyone's log.", overruling.announce),
    "end": Command("end heroes", "End the fight now, with a winner or without.", overruling.end),
}
COMMANDS = PACING | OVERRULING
OTHER_NAMES = {"dmg": "damage", "initiative": "init", "arrive": "return", "ko": "knockout", "modify": "mod"}


def play_line(draft: Draft, line: str) -> tuple[Moment, bool]:
    """Returns where the line leads, and whether it was an order."""
    words, draft.is_forced = split(line)
    draft.ends_in_an_explosion = bool(amounts.EXPLODES.search(line))
    if not words:
        return draft.play(Accepting(draft.question.key, draft.policy)), False
    if _is_a_modifier_and_its_reason(draft, words):
        return pacing.modify(draft, words), False
    first = words[0].lower().removeprefix("/")
    command = COMMANDS.get(OTHER_NAMES.get(first, first))
    if command is None or (first in GIVES_DAMAGE and 0 < amounts.length_of_dice(words[1:]) == len(words) - 1):
        return speak(draft, amounts.with_totals(draft, words)), False
    if _is_also_an_answer(draft, words):
        if not _works(draft, command.run, words[1:]):
            return speak(draft, words), False
        if _works(draft, speak, words):
            raise Ambiguous(
                f"{quoted(first)} could be an answer or the command. Start with /{first} for the command, "
                "or give the answer in other words."
            )
    return command.run(draft, words[1:]), command.is_an_order


def _works(draft: Draft, run: Callable[[Draft, list[str]], Moment], words: list[str]) -> bool:
    trial = Draft(draft.stages, draft.policy, draft.now)
    trial.is_forced = draft.is_forced
    try:
        run(trial, words)
    except FracasError:
        return False
    finally:
        draft.show()
    return True


def _is_a_modifier_and_its_reason(draft: Draft, words: list[str]) -> bool:
    """Such as "-2 smoke", but not "-2 yellow", which also answers the roll."""
    question = draft.now.question
    if not isinstance(question, RollQuestion) or not MODIFIER.fullmatch(words[0]):
        return False
    gives_a_result = words[1:] and best_fits(" ".join(words[1:]), names_of(question))
    return not gives_a_result and not any(map(is_about_a_roll, words[1:]))


def _is_also_an_answer(draft: Draft, words: list[str]) -> bool:
    """Such as "flee" as an action, "kill" as a result, or "damage 12" for an attack roll."""
    question, first = draft.now.question, words[0].lower()
    if question is None:
        return False
    if first == "roll":
        return not amounts.length_of_dice(words[1:]) and _works(draft, speak, words)
    if first in GIVES_DAMAGE:
        return len(words) == 2 and is_number(words[1])
    if isinstance(question, DecisionQuestion):
        options = () if is_named_by_keyword(question) else question.options
        return first in [word for option in options for word in option.lower().split()[:1]]
    return first in [name.lower() for name in names_of(question)]
