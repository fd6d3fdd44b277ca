"""One fight, told line by line."""

from __future__ import annotations

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from fracas.analysis.story import Story
from fracas.core.events import Event, Level
from fracas.reports.terminal import paragraph, show_left_out, table

INDENTS: dict[Level, int] = {"heading": 0, "action": 2, "detail": 4}


def lines(events: Iterable[Event]) -> list[tuple[Level, str]]:
    told: list[tuple[Level, list[str]]] = []
    before = None
    for event in events:
        if before and (ending := event.ending(before)):
            told[-1][1].append(ending)
        else:
            told.append((event.level, [event.tell()]))
        before = event
    return [(level, "".join(parts)) for level, parts in told]


def show_story(out: Console, story: Story) -> None:
    page = []
    for level, words in lines(story.events):
        if level == "heading":
            page += [Text(), paragraph(out, words, "bold cyan")]
        else:
            page.append(paragraph(out, words, "dim" if level == "detail" else "", INDENTS[level], hang=4))
    out.print(Text("\n").join(page), soft_wrap=True)
    show_left_out(out, story.left_out)
    out.print()
    ending = table("Fighter", "At the end")
    for name, condition in story.fighters.items():
        ending.add_row(name, condition)
    out.print(ending)
