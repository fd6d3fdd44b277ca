"""The decisions that rules put to a person."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Decision:
    purpose: str
    """A short, stable name, such as "target"."""
    prompt: str
    suggested: int
    """What the fighter's tactics would answer, or the default for a GM's call."""
    optional: bool = False
    """An extra that a player would speak up for, so a brisk table can take the suggestion unasked."""
    for_gm: bool = False


@dataclass(frozen=True, kw_only=True)
class Choice(Decision):
    """One of some options. The answer is its place in the list."""

    options: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Amount(Decision):
    least: int
    most: int
