"""What happened in a fight or a campaign, for the GM or for the players."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.words import counted, printable
from fracas.play.campaign.campaigns import Kind, fight_or_campaign
from fracas.play.commands.catalog.effect import ONLY_REMINDS
from fracas.play.commands.catalog.seating import IS_SETTLED
from fracas.play.history.log import GM, Line, lines
from fracas.play.live import LiveFight
from fracas.play.parsing.durations import in_words
from fracas.play.parsing.line_fitting import IS_KEPT, IS_NOTED, IS_TOO_LATE
from fracas.play.stepping.draft import WAITS
from fracas.play.stepping.step_runner import NOT_NEEDED
from fracas.play.storage.saves import SavedFight, Saves
from fracas.play.views.table_view import view_of
from fracas.reports.pages import render
from fracas.reports.story import INDENTS

BOOKKEEPING = {
    each.what for each in (IS_KEPT, IS_NOTED, IS_TOO_LATE, IS_SETTLED, NOT_NEEDED, WAITS, ONLY_REMINDS)
}


@dataclass(frozen=True)
class Part:
    title: str
    summary: str
    fighters: dict[str, str]
    log: list[Line]


def part_of(live: LiveFight, title: str, for_players: bool) -> Part:
    live = live.settled() if for_players else live
    stage = live.stage
    side = live.players_side if for_players else GM
    rounds, view = counted(stage.fight.length or stage.fight.round, "round"), view_of(live, side)
    fighters = {each.name: each.condition or each.status for each in view.fighters}
    summary = (
        f"{view.result}, after {rounds}." if view.result else f"It is still going on, in round {view.round}."
    )
    story = [each for each in live.events if each.facts.get("what") not in BOOKKEEPING]
    return Part(title, summary, fighters, lines(story, side))


def parts_of(saves: Saves, name: str, for_players: bool, kind: Kind | None = None) -> list[Part]:
    """A fight's title is the GM's own."""
    saved = fight_or_campaign(saves, name, kind)
    if isinstance(saved, SavedFight):
        title = "The fight" if for_players else saved.title or saved.name
        return [part_of(saves.open(saved), title, for_players)]
    parts, fights = [], 0
    known_as: dict[str, str] = {}
    for chapter in saved.present_chapters():
        if chapter.fight is None:
            party = saved.conditions(chapter.party)
            if for_players:
                party = {known_as[hero]: each for hero, each in party.items() if hero in known_as}
            parts.append(Part(f"Rest: {in_words(chapter.hours)}", "", party, []))
            continue
        fights += 1
        title = f"Fight {fights}" + ("" if for_players else f": {chapter.fight.title or chapter.fight.name}")
        live = saves.open(chapter.fight)
        parts.append(part_of(live, title, for_players))
        known_as |= _heroes_seen(live.settled())
    return parts


def _heroes_seen(live: LiveFight) -> dict[str, str]:
    """Each whom the players know of, with what they call it."""
    secrets, side = live.now.secrets, live.players_side
    return {hero: secrets.name_of(hero) for hero in live.stage.heroes if secrets.are_known([hero], side)}


def as_text(parts: list[Part]) -> str:
    blocks = []
    for part in parts:
        fighters = [f"  {name}: {condition}" for name, condition in part.fighters.items()]
        log = ["\n" * (line.level == "heading") + " " * INDENTS[line.level] + line.text for line in part.log]
        blocks.append(
            "\n".join(filter(None, [part.title, "=" * len(part.title), part.summary, *fighters, *log]))
        )
    return printable("\n\n".join(blocks)) + "\n"


def as_html(parts: list[Part], for_players: bool) -> str:
    return render("recap.html.jinja", parts=parts, for_players=for_players)
