"""What the GM's dialogs hold. Each is fetched as it opens, so play does not redraw it."""

from __future__ import annotations

from functools import partial

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from fracas.core.errors import BadInput
from fracas.core.words import look_up
from fracas.play.history.journal import Entry
from fracas.play.parsing.lines import split
from fracas.play.stepping.questions import Dice
from fracas.play.views.choice_odds import attacks_named, left_out_of, odds_of_attacks
from fracas.reports.roster import sheet_in_words
from fracas.web.views.pages import GmsServer, page
from fracas.web.views.screens import ENTRIES_IN_THE_LOG

router = APIRouter(prefix="/gm/{token}/fight/{name}")


@router.get("/tools")
async def tools(server: GmsServer, name: str, tool: str = "", fighter: str = "") -> HTMLResponse:
    stage = server.table(name).live.stage
    referee, sheets = stage.referee, stage.encounter.fighters
    whom = look_up("fighter", fighter, stage.fighters) if fighter else stage.fight.participants[0]
    return page(
        "tools",
        tool=tool,
        fighter=fighter,
        sheet=fighter and sheet_in_words(sheets[whom.sheet_number]),
        condition=whom.condition(),
        fighters=list(stage.fighters),
        kinds=[each.name for each in sheets],
        sides=stage.encounter.sides,
        places=referee.places(),
        numbers=referee.numbers(whom),
        rolls=referee.rolls,
        declares=referee.has_declarations,
    )


@router.get("/history")
async def history(server: GmsServer, name: str) -> HTMLResponse:
    entries = server.table(name).live.history(ENTRIES_IN_THE_LOG)
    return page("history", entries=[(each, _taken(each)) for each in reversed(entries) if each.number])


@router.get("/late")
async def late(server: GmsServer, name: str) -> HTMLResponse:
    return page("late", options=server.table(name).live.passed_over())


def _taken(entry: Entry) -> str:
    """What Enter alone came to."""
    words: list[str] = []
    for fact in entry.facts:
        if not (fact.by_person or fact.key == entry.asked):
            continue
        if isinstance(fact.answer, Dice):
            words += map(str, fact.answer.faces)
        elif fact.key == entry.asked or fact.answer not in ("no", "none"):
            words.append(fact.key.purpose if fact.answer == "yes" else str(fact.answer))
    return ", ".join(words)


@router.get("/odds")
async def odds(server: GmsServer, name: str, words: str) -> HTMLResponse:
    table = server.table(name)
    asked = partial(odds_of_attacks, attacks=attacks_named(table.live, split(words)[0]))
    if not (found := await server.odds_analyst.look(table.name, table.id, table.live.head, asked)):
        raise BadInput("There is no attack to give odds for. Name two standing fighters.")
    return page("asked_odds", odds=found, sentence=left_out_of(table.live, found))
