"""The decisions that rules put to a person."""

from __future__ import annotations

from dataclasses import dataclass

# The purpose of the choice to skip a declaration, in a game that has them.
PUT_OFF = "declare later"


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
    is_general: bool = False
    """It is about the whole fight, and is only filed under a fighter."""
    is_last_resort: bool = False
    """A way round the rules. It is never asked, and is taken only if what the GM said needs it."""


@dataclass(frozen=True, kw_only=True)
class Choice(Decision):
    """One of some options. The answer is its place in the list."""

    options: tuple[str, ...]
    barred: tuple[str, ...] = ()
    """More options, numbered after the others, which the rules do not allow here."""
    pointless: tuple[str, ...] = ()
    """Options that would do no good just now, and so are not kept up out of habit."""


@dataclass(frozen=True, kw_only=True)
class Amount(Decision):
    least: int
    most: int


@dataclass(frozen=True, kw_only=True)
class Breach(Choice):
    """Something is about to be done against the rules, for the reason in the prompt. The table may refuse."""

    purpose: str = "force"
    options: tuple[str, ...] = ("yes",)
    suggested: int = 0


@dataclass(frozen=True)
class Band:
    name: str
    result: str
    lowest: int
    """The lowest face that reaches it. Over 100, none does."""


@dataclass(frozen=True)
class Scale:
    """How the coming d100 will be read."""

    title: str
    bands: tuple[Band, ...]
    purse: int = 0
    """Points that the roller could add to it."""
    purse_name: str = ""

    def chances(self, added: int = 0) -> list[int]:
        """In percent, of each band or a better one."""
        return [min(max(101 - band.lowest + added * (band.lowest <= 100), 0), 100) for band in self.bands]
