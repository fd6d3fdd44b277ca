"""Which of the things that are not simulated cannot change a fight. Whatever is in doubt can."""

from __future__ import annotations

import re

TALENT = " (talent)"
# A reader that knows a remark to be harmless says so in one of these ways.
NOT_USED = "is not used in a fight"
KEPT = "is kept as"  # The sheet has it, and speaks for it.
ASSUMED = "(assumed)"
# Medicine saves the dying, and Law Enforcement includes Guns, so neither is here.
PEACEFUL_WORDS = """
    accounting acting actor administration anthropology archaeology archeology architecture art artist arts
    astronomy astrophysics bi bilingual biochemistry biology botany business chemistry computer computers
    cook cooking crime criminology detective economics education electronics engineer engineering espionage
    finance forensics genetics geography geology heir history invention journalism journalist language
    languages law lawyer lingual linguistics literature lore math mathematics mechanic mechanics multi
    multilingual music musician navigation performer philosophy photography physics politics programming
    psychiatry psychology repair reporter research robotics scholar science sciences sociology streetwise
    student teacher teaching technology theology tinkering trivia writer writing zoology
"""
_PEACEFUL = frozenset([*PEACEFUL_WORDS.split(), "and"])
_SUBJECT_OF_STUDY = re.compile(r"\w+ (?=(?:geography|history|languages?|lore|trivia)\b)")
# How a note ends when a group's rule names something that is not in this fight.
_NAMES_THE_ABSENT = (" here is that)", " here has that)")
_QUOTED = re.compile(r'"([^"]*)"')
_LIFE_STORY = re.compile(
    r"(?i)(contacts?|background|history|bio(graphy)?|origin|appearance|personality|quotes?|occupation"
    r"|real name|identity|player) ?(:|$)"
)


def title_of(note: str) -> str:
    """A note without its rank, description or advice: "Flight" for "Flight: Remarkable"."""
    return re.split(r"[:;(\[]| [-\u2013\u2014] |(?<=\w{4})\. |\.$", note)[0].strip() or note


def is_harmless_note(note: str) -> bool:
    """A talent goes by its title. A power goes by all its words, which may make a weapon of Chemistry."""
    said = (title_of(note) if note.endswith(TALENT) else note).casefold()
    words = re.findall(r"\w+", _SUBJECT_OF_STUDY.sub("", said))
    return (bool(words) and _PEACEFUL.issuperset(words)) or note.endswith(_NAMES_THE_ABSENT)


def is_harmless_remark(remark: str) -> bool:
    """For what was said on reading a roster. Of the roster's own words, in quotes, only a label counts."""
    if _LIFE_STORY.match(words_passed_over(remark)):
        return True
    return remark.endswith((NOT_USED, ASSUMED)) or KEPT in _QUOTED.sub("", remark)


def words_passed_over(remark: str) -> str:
    quote = _QUOTED.search(remark)
    return quote[1] if quote else remark
