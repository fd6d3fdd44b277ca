"""Undo, and changing an earlier entry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from fracas.core.errors import BadInput
from fracas.play.commands.arguments import Count, Text
from fracas.play.commands.base import HistoryCommand, Reader
from fracas.play.commands.reply import Reply
from fracas.play.commands.stored import StoredCommand
from fracas.play.history.corrections import entry_numbered, roll_meant
from fracas.play.history.log import Line
from fracas.play.parsing.lines import split, word_for

if TYPE_CHECKING:
    from fracas.play.live import LiveFight

Entries = Annotated[int, Field(ge=1, le=999_999), Count("How many entries")]
EntryNumber = Annotated[int, Count("The entry's number")]


class RestOfTheLine(Text):
    """It is read again later, so its quotes and its last ! are kept."""

    def read(self, reader: Reader) -> str | None:
        words, reader.words = [word_for(each) if " " in each else each for each in reader.words], []
        mark, reader.is_forced = ("!" if reader.ends_in_an_explosion else " !") * reader.is_forced, False
        return " ".join(words).replace(" ,", ",") + mark if words else None


class Undo(HistoryCommand):
    """Take back the last entry. With a number, that many."""

    word = "undo"
    entries: Entries = 1

    def run(self, live: LiveFight) -> list[Line]:
        live.back(self.entries)
        return []


class Redo(HistoryCommand):
    """Put it back."""

    word = "redo"
    entries: Entries = 1

    def run(self, live: LiveFight) -> list[Line]:
        live.redo(self.entries)
        return []


class Override(HistoryCommand):
    """Change the latest such roll. All but the dice can be left out."""

    word, example = "override", "t3 attack 67"
    roll: Annotated[str, RestOfTheLine("Whose roll, what for, and the new dice")] = ""

    def run(self, live: LiveFight) -> list[Line]:
        return live.override(*roll_meant(live.journal, live.stage, split(self.roll)[0]))


class Late(HistoryCommand):
    """Take an option that went by unasked in the last entry. Alone, list them."""

    word, example = "late", "quill repull"
    option: Annotated[str, RestOfTheLine("Whose option, which, and any answer")] = ""
    fighter: str = ""
    purpose: str = ""
    answer: str = ""
    """A form gives these three in place of the words."""

    @property
    def only_lists(self) -> bool:
        return not (self.option or self.purpose)

    def run(self, live: LiveFight) -> list[Line]:
        return live.take_late(
            split(self.option)[0] or [*filter(None, [self.fighter, self.purpose, self.answer])]
        )


class Correct(HistoryCommand):
    """Change an earlier entry, and see what follows with the same dice."""

    word, example = "correct", "12 punch t4 67"
    entry: EntryNumber
    line: Annotated[str, RestOfTheLine("What it should have been")] = ""
    command: StoredCommand | None = None
    reply: Reply | None = None
    """The entry's own form gives one of these two in place of a line."""

    def run(self, live: LiveFight) -> list[Line]:
        entry = entry_numbered(live.journal, str(self.entry))
        if not (said := self.command or self.reply or self.line):
            raise BadInput(f'Say it like this: "{self.usage()}".')
        return live.correct(entry, said)


class Drop(HistoryCommand):
    """The same, for taking an earlier command out."""

    word, example = "drop", "12"
    entry: EntryNumber

    def run(self, live: LiveFight) -> list[Line]:
        return live.correct(entry_numbered(live.journal, str(self.entry)), None)


class Accept(HistoryCommand):
    """Keep a correction."""

    word = "accept"

    def run(self, live: LiveFight) -> list[Line]:
        return live.keep_correction()


class Reject(HistoryCommand):
    """Go back to how things were before it. Redo brings it back."""

    word = "reject"

    def run(self, live: LiveFight) -> list[Line]:
        live.reject_correction()
        return []
