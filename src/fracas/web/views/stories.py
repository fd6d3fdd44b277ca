"""The log, as lines that open to show their working."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from fracas.core.choices import Band, Scale
from fracas.play.history.log import GM, Line, Logged

MOST_STORIES = 80
MOST_IN_AN_OUTCOME = 3


@dataclass
class Story:
    line: Line
    working: list[Line] = field(default_factory=list)

    @property
    def outcome(self) -> str:
        """What shows while it is closed: the last things that happened or, with only rolls, the last roll."""
        if self.line.level == "detail":
            return f"And {len(self.working)} more." if self.working else ""
        happened = [line.text for line in self.working if line.text.endswith(".")]
        return " ".join(happened[-MOST_IN_AN_OUTCOME:] or [line.text for line in self.working[-1:]])


Chapter = tuple[str, list[Story]]


def chapters(told: Iterable[Line]) -> list[Chapter]:
    """Each heading with its stories. The latest come first."""
    stories: list[Story] = []
    for line in told:
        if line.level == "detail" and stories and stories[-1].line.level != "heading":
            stories[-1].working.append(line)
        else:
            stories.append(Story(line))
    found: list[Chapter] = [("", [])]
    for place, story in enumerate(stories):
        if story.line.level == "heading":
            found.append((story.line.text, []))
        elif place >= len(stories) - MOST_STORIES:
            found[-1][1].insert(0, story)
    return [each for each in reversed(found) if each[1] or (each is found[-1] and each[0])]


@dataclass(frozen=True)
class Reading:
    """A roll, marked on its column."""

    scale: Scale
    face: int | None
    whose: str


def last_reading(events: Sequence[Logged], side: str) -> Reading | None:
    """A mark with no bands moves the one before it, as Karma does."""
    faces = []
    for event in reversed(events):
        if (marked := event.facts.get("marked")) and event.is_visible_to(side):
            if side != GM and event.public is not None:
                return None
            faces.append(marked["face"])
            if "bands" in marked:
                bands = tuple(Band(name, "", lowest) for name, lowest in marked["bands"].items())
                return Reading(Scale(marked["title"], bands), faces[0], f"{event.fighter}, {event.purpose}")
    return None
