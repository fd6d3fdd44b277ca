"""The encounter builder, with its roster and its paste box."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict
from threading import Lock
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from fracas.core.errors import BadInput, FracasError
from fracas.core.game import find_game, game_ids
from fracas.files.builder.drafts import Draft, Opened, Workbench, game_of
from fracas.files.builder.forms import form_of, keys_of_own_rules
from fracas.files.builder.next_fight import next_fight, starts
from fracas.files.rosters.guessing import game_of_characters
from fracas.files.rosters.importing import COUNTED_NAMES, DEFAULT_GAME, DEFAULT_SIDE, import_characters
from fracas.files.rosters.stored import Sheet, StoredRoster
from fracas.play.campaign.campaigns import Campaign
from fracas.reports.roster import in_words
from fracas.web.server.guard import MOST_BYTES
from fracas.web.server.state import ServerState
from fracas.web.views.pages import GmsServer, home_of, own_saves, page
from fracas.web.views.parties import campaign_for, standings

router = APIRouter(prefix="/gm/{token}/build")
Word = Annotated[str, Body(max_length=300)]
Reply = dict[str, Any]
# Routes run in threads, and two saves must not both find one name free.
_writing = Lock()


@router.get("")
def builder(
    server: GmsServer, encounter: str = "", game: str = DEFAULT_GAME, campaign: str = ""
) -> HTMLResponse:
    bench = Workbench(server.library)
    with own_saves(server) as saves:
        campaigns = standings(saves)
        if encounter:
            opened = bench.open(encounter)
            with suppress(FracasError):  # A file with a fault is opened to be mended.
                campaign = campaign or campaign_for(server.library.load(encounter), campaigns)
        elif campaign:
            opened = Opened(next_fight(Campaign(saves, campaign)))
        else:
            opened = Opened({"system": find_game(game).id})
    chosen = game_of(opened.data)
    given = {
        "opened": asdict(opened),
        "form": form_of(chosen.id),
        "reference": chosen.reference(server.own_rules).as_json(),
        "ownRules": keys_of_own_rules(chosen.id),
        "campaign": campaign,
        "noSide": DEFAULT_SIDE,
        "countedNames": [each.pattern.replace("(?P<", "(?<") for each in COUNTED_NAMES],
        "mostBytes": MOST_BYTES,
    }
    games = [find_game(id) for id in dict.fromkeys([DEFAULT_GAME, *game_ids()])]
    return page(
        "builder",
        home=home_of(server),
        game=chosen,
        games=games,
        opened=opened,
        given=json.dumps(given),
        campaign=campaign,
        campaigns=[each for each in campaigns if each.system == chosen.id],
    )


@router.post("/check")
def check(server: GmsServer, data: Draft, campaign: Word = "") -> Reply:
    bench, heroes = Workbench(server.library), {}
    if campaign.strip():
        # A new campaign has no party yet, and starting says what is wrong with any other.
        with suppress(FracasError), own_saves(server) as saves:
            heroes = starts(bench, data, Campaign(saves, campaign))
    return {
        "starts": heroes,
        "problems": bench.problems(data),
        "included": bench.included_rules(data),
        "written": bench.written_rules(data),
        "summaries": bench.summaries(data),
    }


@router.post("/save")
def save(server: GmsServer, data: Draft, name: Word = "", version: Word = "") -> Reply:
    bench = Workbench(server.library)
    if problems := bench.problems(data):
        return {"problems": problems}
    with _writing:
        return {"opened": bench.save(data, name, version)}


def _roster(kept: StoredRoster) -> Reply:
    return {"sheets": kept.sheets(), "file": str(kept.path)}


@router.post("/roster")
def roster(server: GmsServer, system: Annotated[str, Body(embed=True)]) -> Reply:
    return _roster(StoredRoster(server.folder, find_game(system)))


@router.post("/roster/keep")
def keep(
    server: GmsServer, system: Word, sheets: list[Sheet], replace: Annotated[bool, Body()] = False
) -> Reply:
    kept = StoredRoster(server.folder, find_game(system))
    with _writing:
        if not replace and (taken := kept.already_has(sheets)):
            return {"taken": taken}
        return {"backup": kept.keep(sheets)}


@router.post("/roster/remove")
def remove(server: GmsServer, system: Word, name: Word) -> Reply:
    kept = StoredRoster(server.folder, find_game(system))
    with _writing:
        backup = kept.remove([name])
    return _roster(kept) | {"backup": backup}


def _understood(name: str, content: bytes, system: str) -> Reply:
    imported = import_characters(content, name, system)
    characters = [
        {
            "sheet": each.sheet,
            "keys": [
                (key, in_words(value), each.read_from.get(key, "")) for key, value in each.sheet.items()
            ],
            "assumed": each.assumed,
            "ignored": each.ignored,
        }
        for each in imported.characters
    ]
    return {"name": name, "characters": characters, "faults": imported.faults, "rest": imported.passed_over}


@router.post("/read")
async def read(server: GmsServer, request: Request, system: str, name: str = "") -> Reply:
    return await run_in_threadpool(_understood, name, await request.body(), system)


@router.post("/read-opened")
def read_opened(server: GmsServer, system: Annotated[str, Body(embed=True)]) -> Reply:
    if server.opened is None:
        raise BadInput("That file is no longer at hand. Choose it again.")
    return _understood(*server.opened, system)


def as_characters(server: ServerState, name: str, content: bytes, refusal: BadInput) -> dict[str, str]:
    """Where to go with a file that was opened on the first screen, and is no encounter."""
    system = game_of_characters(content, name, refusal)
    server.opened = name, content
    return {"go": f"{home_of(server)}/build?game={quote(system)}#opened"}
