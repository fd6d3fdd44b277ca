"""Answering with a line of words: whose line it is, and which way of taking it uses every word."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from fracas.core.errors import AgainstTheRules, BadInput, Illegal
from fracas.core.events import Happening
from fracas.play.answering import DECLARATION
from fracas.play.course import NOT_NEEDED, Moment
from fracas.play.draft import Draft
from fracas.play.lines import take_fighters
from fracas.play.position import Deed
from fracas.play.questions import DecisionQuestion, Key
from fracas.play.speech import Reach, Speech, options_fitting

IS_KEPT = Happening("is kept", '"{thing}" is kept for when {fighter} needs it.', "action", "side")
OWN_ACTIONS = ("escape", "aid", "aim", "move", "flee", "nothing", "throw", "dodge")


def speak(draft: Draft, line: Sequence[str], only_for: Collection[str] | None = None) -> Moment:
    """The line may start with the fighters that it is for."""
    asked = draft.question.key.fighter
    subjects, rest = _subjects(draft, line) if only_for is None else ([], [])
    words = [word for word in line if word != ","]
    if subjects and _starts_with_an_attack(draft, subjects[0], rest):
        return _speak_for(draft, subjects, rest)
    try:
        return _speak(draft, words, _speaker(draft, words) if only_for is None else asked, only_for)
    except BadInput:
        is_for_another = len(subjects) > 1 or (bool(rest) and rest[0].lower() in OWN_ACTIONS)
        if not subjects or not (asked in subjects or is_for_another):
            raise
    return _speak_for(draft, subjects, rest)


def _subjects(draft: Draft, line: Sequence[str]) -> tuple[list[str], list[str]]:
    try:
        names, rest = take_fighters(draft.stage, line)
    except BadInput:
        return [], []
    return (names, [word for word in rest if word != ","]) if rest else ([], [])


def _starts_with_an_attack(draft: Draft, fighter: str, words: Sequence[str]) -> bool:
    draft.show()
    tiers = draft.stage.fight.attack_names(draft.stage.fighters[fighter])
    return len(words[0]) > 2 and bool(options_fitting(words[0], [name for tier in tiers for name in tier]))


def _speaker(draft: Draft, words: Sequence[str]) -> str:
    """While the GM's own fighter is asked how it defends, a die is still the attacker's."""
    question, attack = draft.question, draft.now.attack
    asked = question.key.fighter
    is_defending = attack is not None and attack.target == asked and isinstance(question, DecisionQuestion)
    if not is_defending or asked in draft.position.seating.real_dice or draft.now.has_results:
        return asked
    assert attack is not None
    assert isinstance(question, DecisionQuestion)
    return asked if options_fitting(words[0], [*question.options, *question.barred]) else attack.attacker


def _speak_for(draft: Draft, fighters: list[str], words: list[str]) -> Moment:
    key, attack = draft.question.key, draft.now.attack
    if len(fighters) == 1 and fighters[0] in (key.fighter, attack and attack.attacker):
        return _speak(draft, words, fighters[0])
    if key.fighter in fighters and key.purpose in DECLARATION:
        return _speak(draft, words, key.fighter, followers=[each for each in fighters if each != key.fighter])
    draft.show()
    if len(fighters) > 1:
        raise Illegal(f"It is {key.fighter} who is asked now. Say it for several when the first of them is.")
    if draft.stage.referee.is_declaring():
        if not draft.stage.referee.is_yet_to_declare(draft.stage.fighters[fighters[0]]):
            raise Illegal(
                f'{fighters[0]} has no declaration to come this round. "undo" or "correct" an earlier one.'
            )
        draft.change(unsaid=draft.position.unsaid | {fighters[0]: tuple(words)})
        draft.tell(fighters[0], IS_KEPT, " ".join(words))
        return draft.play()
    if draft.now.has_results or draft.position.deeds:
        raise Illegal(f"Finish the rolls in hand first: {draft.question.prompt}")
    if not draft.is_forced:
        whose = draft.now.clock.turn or key.fighter
        raise AgainstTheRules(f"It is {whose}'s turn. To have {fighters[0]} cut in, end the line with !")
    draft.do(Deed("now", fighters[0]))
    return _speak(draft, words, fighters[0], pending=Key(key.round, fighters[0], "action", 0, ""))


def _speak(
    draft: Draft,
    words: Sequence[str],
    speaker: str,
    only_for: Collection[str] | None = None,
    followers: Sequence[str] = (),
    pending: Key | None = None,
) -> Moment:
    steps = 1 + len(draft.position.deeds) * (pending is not None)
    pending = pending or draft.question.key
    draft.show()
    is_declaring = draft.stage.referee.is_declaring() and not draft.position.deeds

    def speech(said: Sequence[str], reach: Reach) -> Speech:
        return Speech(said, speaker, pending, reach, draft.is_forced, only_for)

    reaches = [Reach.ANYTHING] if draft.is_forced else list(Reach)[: 2 if only_for is not None else None]
    for reach in reaches:
        trial = speech(words, reach)
        ahead = draft.look_ahead(draft.position, [trial]).run(steps)
        if trial.is_spent(is_declaring):
            break
    else:
        raise trial.complaint()

    unsaid = dict.fromkeys(followers, _for_followers(ahead, trial)) if followers else {}
    if is_declaring and trial.left():
        unsaid[speaker] = tuple(trial.left())
        words = [word for word, left in zip(words, trial.words, strict=True) if left is None]
        draft.tell(speaker, IS_KEPT, " ".join(trial.left()))
    draft.change(unsaid=draft.position.unsaid | unsaid)
    real = speech(words, reach)
    moment = draft.play(real)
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


def _for_followers(ahead: Moment, speech: Speech) -> tuple[str, ...]:
    """What the first of a group has declared, in full words. Its dice are its own."""
    said = {
        fact.key.purpose: fact.answer
        for fact in ahead.facts
        if fact.key.fighter == speech.speaker and fact.by_person
    }
    chosen = {"action": str(said.get("action", ""))} | speech.chosen
    words = [answer for purpose, answer in chosen.items() if purpose in DECLARATION and answer]
    return (*words, *["dodge"] * (said.get("dodging") == "yes"))
