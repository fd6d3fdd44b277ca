"""Which of the things that are not simulated cannot change a fight. Whatever is in doubt can."""

from __future__ import annotations

import re

TALENT = " (talent)"
# Medicine saves the dying, and Law Enforcement includes Guns, so neither is here.
PEACEFUL_WORDS = """
    accounting acting actor administration anthropology archaeology archeology architecture art artist arts
    astronomy astrophysics biochemistry biology botany business chemistry computer computers cook cooking
    criminology detective economics education electronics engineer engineering espionage finance forensics
    genetics geography geology heir history journalism journalist language languages law lawyer linguistics
    literature math mathematics mechanic mechanics music musician performer philosophy photography physics
    politics programming psychiatry psychology repair reporter research scholar science sciences sociology
    streetwise student teacher teaching theology tinkering trivia writer writing zoology
"""
_PEACEFUL = frozenset([*PEACEFUL_WORDS.split(), "and"])
_NAMES_AN_ABSENT_ATTACK = "(no attack here is that)"
_HARMLESS_REMARK = re.compile(
    r"""
    \ is\ kept\ as\ a\ (?:note|talent),   # The sheet has it, and speaks for it.
    | \ is\ not\ used\ in\ a\ fight$
    | \ (?:is|are)\ taken\ (?:for|as|from|in)\b   # It was read, by a guess.
    | ,\ so\ (?:it\ is\ called|this\ one\ is\ numbered|every\ other\ key\ has)\b
    | \ It\ is\ kept\ as\ printed$
    """,
    re.VERBOSE,
)


def title_of(note: str) -> str:
    """A note without its rank, description or advice: "Flight" for "Flight: Remarkable"."""
    return re.split(r"[:;(\[]| [-\u2013\u2014] |\.(?: |$)", note)[0].strip() or note


def is_harmless_note(note: str) -> bool:
    """A talent goes by its title. A power goes by all its words, which may make a weapon of Chemistry."""
    words = re.findall(r"\w+", title_of(note) if note.endswith(TALENT) else note)
    is_peaceful = bool(words) and _PEACEFUL.issuperset(map(str.casefold, words))
    return is_peaceful or note.endswith(_NAMES_AN_ABSENT_ATTACK)


def is_harmless_remark(remark: str) -> bool:
    """For what was said on reading a roster."""
    return bool(_HARMLESS_REMARK.search(remark))
