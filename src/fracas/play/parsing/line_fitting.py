"""Answering with a line of words: whose line it is, and which way of taking it uses every word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fracas.core.engine.participant import STANDING, STATUS_NAMES
from fracas.core.errors import AgainstTheRules, BadInput, Illegal
from fracas.core.events import Happening
from fracas.core.purposes import DECLARATION, Purpose
from fracas.core.short_names import best_fits, in_runs
from fracas.core.words import listed
from fracas.play.commands.catalog.turn_order import CutIn
from fracas.play.parsing.lines import take_fighters
from fracas.play.parsing.typed_dice import GIVES_DAMAGE, is_number, leading_numbers, percentile
from fracas.play.parsing.typed_line import Player, Reach, TypedLine, is_about_a_roll, options_fitting
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.questions import DecisionQuestion, Key
from fracas.play.stepping.step_runner import NOT_NEEDED, Moment

IS_KEPT = Happening("is kept", '"{thing}" is kept for when {fighter} needs it.', "action", "side")
IS_NOTED = Happening("is noted", "Kept for {thing}.", "action", "gm")
IS_TOO_LATE = Happening("is too late", "That leaves out {thing}, whose choice is made.", "action", "gm")
OWN_ACTIONS = ("escape", "aid", "aim", "move", "flee", "nothing", "throw", "dodge")


def speak(draft: Draft, line: Sequence[str], only_for: Player | None = None) -> Moment:
    """The line may start with the fighters that it is for."""
    asked = draft.question.key.fighter
    subjects, rest = _subjects(draft, line) if only_for is None else ([], [])
    if not (words := [word for word in line if word != ","]):
        raise BadInput('That says nothing. Type "?" for what can be said here.')
    if subjects and _starts_with_an_attack(draft, subjects[0], rest):
        return _speak_for(draft, subjects, rest)
    try:
        return _speak(draft, words, _speaker(draft, words) if only_for is None else asked, only_for)
    except BadInput:
        is_for_another = len(subjects) > 1 or (bool(rest) and rest[0].lower() in OWN_ACTIONS)
        is_for_another = is_for_another or draft.question.key.purpose == Purpose.INITIATIVE
        if not subjects or not (asked in subjects or is_for_another):
            raise
    return _speak_for(draft, subjects, rest)


def _subjects(draft: Draft, line: Sequence[str]) -> tuple[list[str], list[str]]:
    try:
        names, rest = take_fighters(draft.stage, line, lambda each: each.status == STANDING)
    except BadInput:
        return [], []
    return (names, [word for word in rest if word != ","]) if rest else ([], [])


def _starts_with_an_attack(draft: Draft, fighter: str, words: Sequence[str]) -> bool:
    draft.show()
    tiers = draft.stage.fight.attack_names(draft.stage.fighters[fighter])
    return len(words[0]) > 2 and bool(options_fitting(words[0], [name for tier in tiers for name in tier]))


def whose_dice(now: Moment) -> str:
    """While the GM's own fighter is asked how it defends, a die is still the attacker's."""
    question, attack = now.question, now.attack
    assert question is not None
    asked = question.key.fighter
    if attack is None or attack.target != asked or not isinstance(question, DecisionQuestion):
        return asked
    return asked if asked in now.position.seating.real_dice or now.has_results else attack.attacker


def _speaker(draft: Draft, words: Sequence[str]) -> str:
    question = draft.question
    options = [*question.options, *question.barred] if isinstance(question, DecisionQuestion) else []
    return question.key.fighter if options_fitting(words[0], options) else whose_dice(draft.now)


def _speak_for(draft: Draft, fighters: list[str], words: list[str]) -> Moment:
    key, attack = draft.question.key, draft.now.attack
    if len(fighters) == 1 and fighters[0] in (key.fighter, attack and attack.attacker):
        return _speak(draft, words, fighters[0])
    if key.purpose == Purpose.INITIATIVE:
        raise Illegal(f'Initiative comes first, and {key.fighter} is asked. For several, start with "init".')
    draft.show()
    if key.fighter in fighters and key.purpose in DECLARATION:
        others = _yet_to_choose(draft, [each for each in fighters if each != key.fighter])
        return _speak(draft, words, key.fighter, followers=others)
    if draft.stage.referee.is_declaring():
        return _declare_ahead(draft, fighters, words)
    if len(fighters) > 1:
        raise Illegal(f"It is {key.fighter} who is asked now. Say it for several when the first of them is.")
    if draft.now.has_results or draft.position.actions:
        raise Illegal(f"Finish the rolls in hand first: {draft.question.prompt}")
    if not draft.is_forced:
        whose = draft.now.clock.turn or key.fighter
        raise AgainstTheRules(f"It is {whose}'s turn. To have {fighters[0]} cut in, end the line with !")
    draft.do(CutIn(fighters=(fighters[0],)))
    return _speak(draft, words, fighters[0], pending=Key(key.round, fighters[0], "action", 0, ""))


def _yet_to_choose(draft: Draft, fighters: list[str]) -> list[str]:
    """The GM is told of the others."""
    referee, everyone = draft.stage.referee, draft.stage.fighters
    if referee.is_declaring():
        waiting = [name for name in fighters if referee.is_yet_to_declare(everyone[name])]
    else:
        waiting = [name for name in fighters if everyone[name].index in referee.turns()[1]]
    if late := [name for name in fighters if name not in waiting and everyone[name].status == STANDING]:
        draft.tell("", IS_TOO_LATE, listed(in_runs(late)))
    return waiting


def _declare_ahead(draft: Draft, fighters: list[str], words: list[str]) -> Moment:
    """It is tried at once, so that a slip is refused now and not lost later."""
    if not (waiting := _yet_to_choose(draft, fighters)):
        raise Illegal(
            f'{fighters[0]} has no declaration to come this round. "undo" or "correct" an earlier one.'
        )
    draft.change(unsaid=draft.position.unsaid | dict.fromkeys(waiting, tuple(words)))
    course = draft.look_ahead(draft.position, ())
    trials = [course.ahead[name] for name in waiting]
    while course.stage.referee.is_declaring() and not all(each.chosen for each in trials):
        course.run(1)
    for trial in trials:
        if not trial.is_spent(True):
            raise _complaint(draft, trial)
        _check_kept_dice(trial)
        if len(waiting) > 1 and any(map(is_number, trial.unused())):
            raise BadInput("Each of a group rolls its own dice, on its turn. Leave the roll out.")
    draft.tell("", IS_NOTED, f"{listed(in_runs(waiting))}: {' '.join(words)}")
    return draft.play()


def _check_kept_dice(line: TypedLine) -> None:
    """A die that comes with a declaration is refused now, if it could never be used."""
    words = line.unused()
    start = next((n for n, word in enumerate(words) if is_number(word) or word.lower() in GIVES_DAMAGE), 0)
    if (run := leading_numbers(words[start:])) and line.roll_words.declared_die == 100:
        percentile(run)


def _complaint(draft: Draft, typed_line: TypedLine) -> BadInput:
    draft.show()
    word, attack, speaker = typed_line.misfit(), draft.now.attack, typed_line.speaker
    named = (
        []
        if typed_line.only_for is not None or is_about_a_roll(word, typed_line.roll_words)
        else best_fits(word, draft.stage.fighters)
    )
    if len(named) != 1:
        return typed_line.complaint()
    if (status := draft.stage.fighters[named[0]].status) != STANDING:
        return BadInput(f"{named[0]} is out of the fight: {STATUS_NAMES[status]}.")
    if attack is not None and draft.now.has_results:
        return BadInput(
            f'{attack.attacker} is attacking {attack.target}, and dice have fallen. "undo" goes back.'
        )
    if named[0] == speaker:
        return BadInput(f"It is {speaker} who is asked, and it cannot be its own target.")
    return BadInput(f"It is {speaker} who is asked, and {named[0]} is no target for that from here.")


def _speak(
    draft: Draft,
    words: Sequence[str],
    speaker: str,
    only_for: Player | None = None,
    followers: Sequence[str] | None = None,
    pending: Key | None = None,
) -> Moment:
    steps = 1 + len(draft.position.actions) * (pending is not None)
    pending = pending or draft.question.key
    draft.show()
    is_declaring = draft.stage.referee.is_declaring() and not draft.position.actions

    def typed_line(said: Sequence[str], reach: Reach) -> TypedLine:
        made = TypedLine(
            draft.stage.referee.roll_words, said, speaker, pending, reach, draft.is_forced, only_for
        )
        made.is_whole = followers is not None
        return made

    reaches = [Reach.ANYTHING] if draft.is_forced else list(Reach)[: 2 if only_for is not None else None]
    for reach in reaches:
        trial = typed_line(words, reach)
        ahead = draft.look_ahead(draft.position, [trial]).run(steps)
        if trial.is_spent(is_declaring):
            break
    else:
        raise _complaint(draft, trial)
    if trial.friend:
        raise AgainstTheRules(
            f"It is {speaker} who is asked, and {trial.friend} is on the same side. "
            "To go ahead, end the line with !"
        )

    unsaid = dict.fromkeys(followers, _for_followers(ahead, trial)) if followers else {}
    if is_declaring and trial.left():
        _check_kept_dice(trial)
        targets = [fact.answer for fact in ahead.facts if fact.key[1:3] == (speaker, "target")]
        trial.against = str(targets[0]) if targets else ""
        unsaid[speaker] = tuple(trial.left())
        words = [word for word, left in zip(words, trial.words, strict=True) if left is None]
        draft.tell(speaker, IS_KEPT, " ".join(trial.left()))
    draft.change(unsaid=draft.position.unsaid | unsaid)
    real = typed_line(words, reach)
    # With its die put by, the line is still whole.
    real.is_whole = real.is_whole or speaker in unsaid
    moment = draft.play(real)
    if only_for is not None and not real.is_spent(is_declaring):
        raise real.complaint()  # Only the trial's suggestions made it fit.
    if moment.position == draft.now.position and not real.left():
        raise BadInput(f"That changes nothing. {draft.question.prompt}")
    if real.left() and not real.is_over:
        waiting = moment.position.unsaid | {speaker: tuple(real.left())}
        return replace(moment, position=replace(moment.position, unsaid=waiting))
    if real.left():
        draft.events = []
        draft.tell(speaker, NOT_NEEDED, " ".join(real.left()))
        return replace(moment, events=moment.events + draft.events)
    return moment


def _for_followers(ahead: Moment, typed_line: TypedLine) -> tuple[str, ...]:
    """What the first of a group has declared, in full words. Its dice are its own."""
    words: list[str] = []
    for fact in ahead.facts:
        purpose, answer = fact.key.purpose, str(fact.answer)
        if fact.key.fighter != typed_line.speaker or not fact.by_person or answer in ("none", "no"):
            continue
        if purpose == Purpose.ACTIONS:
            words += [purpose, answer]
        elif purpose in DECLARATION and (purpose != Purpose.TARGET or purpose in typed_line.chosen):
            words.append("dodge" if purpose == Purpose.DODGING else answer)
    return tuple(words)
