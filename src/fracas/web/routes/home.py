"""The first screen, and the files that go in and out through it."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from fracas.core.errors import BadInput, FracasError, NotSaved
from fracas.core.game import find_game, game_ids
from fracas.core.text_files import decoded, read_text, require_small
from fracas.files.encounters.library import Listed
from fracas.play.campaign.campaigns import Campaign, Kind
from fracas.play.parsing.durations import hours_of
from fracas.play.storage import archives
from fracas.play.storage.save_names import file_stem
from fracas.reports import recap as told
from fracas.reports.handout import handout as handout_of
from fracas.web.routes.builder import as_characters
from fracas.web.server.state import ServerState
from fracas.web.views.pages import GmsServer, home_of, own_saves, page
from fracas.web.views.parties import campaign_for, standings

router = APIRouter(prefix="/gm/{token}")
Word = Annotated[str, Body(max_length=200)]
Only = Annotated[str, Body(embed=True, max_length=200)]


def download(content: str | bytes, name: str) -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(content, headers=saved_as, media_type="application/octet-stream")


def _in_order(examples: list[Listed]) -> list[Listed]:
    """The game with the most examples first, and within a game the plainest."""
    games = Counter(each.encounter.system for each in examples if each.encounter)

    def place(each: Listed) -> tuple[int, str, int, int]:
        encounter = each.encounter
        assert encounter is not None
        return -games[encounter.system], encounter.system, len(encounter.house_rules), len(encounter.seats())

    return sorted(examples, key=place)


@router.get("")
def home(server: GmsServer) -> HTMLResponse:
    try:
        with own_saves(server) as saves:
            fights, campaigns, problem = saves.fights(), standings(saves), ""
    except FracasError as error:
        fights, campaigns, problem = [], [], f"The saved fights cannot be listed. {error}"
    library = server.library.listed()
    return page(
        "home",
        home=home_of(server),
        fights=fights,
        campaigns=campaigns,
        problem=problem,
        campaign_of={each.name: campaign_for(each.encounter, campaigns) for each in library},
        own=[each for each in library if not each.is_bundled],
        examples=_in_order([each for each in library if each.is_bundled]),
        games={id: find_game(id).name for id in game_ids()},
    )


@router.post("/start")
def start(server: GmsServer, encounter: Word, campaign: Word = "") -> dict[str, str]:
    with own_saves(server) as saves:
        starter = Campaign(saves, campaign, may_be_new=True) if campaign.strip() else saves
        live = starter.start(server.library.load(encounter), encounter)
    return {"go": f"{home_of(server)}/fight/{quote(live.journal.name)}"}


@router.post("/open")
async def open_file(server: GmsServer, request: Request, name: str) -> dict[str, str]:
    if archives.is_export(name):
        try:
            with TemporaryDirectory() as folder:
                with (path := Path(folder, "upload")).open("wb") as file:
                    async for chunk in request.stream():
                        file.write(chunk)
                await run_in_threadpool(_import, server, path, Path(name).name)
        except OSError as error:
            raise NotSaved(f"{Path(name).name}: {error.strerror}. Nothing was imported.") from None
        return {"go": ""}
    try:
        await run_in_threadpool(_shelve, server, Path(name), content := await request.body())
    except BadInput as refusal:
        return await run_in_threadpool(as_characters, server, Path(name).name, content, refusal)
    return {"go": ""}


def _import(server: ServerState, path: Path, name: str) -> None:
    try:
        with own_saves(server) as saves:
            archives.import_file(saves, path)
    except FracasError as error:
        raise BadInput(str(error).replace(str(path), name)) from None


def _shelve(server: ServerState, name: Path, content: bytes) -> None:
    require_small(content, name.name)
    server.library.check(text := decoded(content, name.name), name.name)
    server.library.add(name.stem, text)


@router.post("/rest")
def rest(
    server: GmsServer, campaign: Word, time: Word, care: Annotated[bool, Body()] = False
) -> dict[str, str]:
    with own_saves(server) as saves:
        Campaign(saves, campaign).rest(hours_of(time), care)
    return {"go": ""}


@router.post("/later-fights")
def later_fights(server: GmsServer, campaign: Word, update: Annotated[bool, Body()]) -> dict[str, str]:
    with own_saves(server) as saves:
        story = Campaign(saves, campaign)
        story.update_later_fights() if update else story.leave_later_fights()
    server.outdated.pop(story.name, None)
    return {"go": ""}


@router.post("/undo-rest")
def undo_rest(server: GmsServer, campaign: Only) -> dict[str, str]:
    with own_saves(server) as saves:
        Campaign(saves, campaign).take_back_rest()
    return {"go": ""}


@router.post("/adopt")
def adopt(server: GmsServer, fight: Word, campaign: Word) -> dict[str, str]:
    with own_saves(server) as saves:
        Campaign(saves, campaign, may_be_new=True).adopt(fight)
    return {"go": ""}


@router.post("/delete/{kind}")
async def delete(server: GmsServer, kind: str, name: Only) -> dict[str, str]:
    await run_in_threadpool(_delete, server, kind, name)
    server.notice_other_programs()
    return {"go": ""}


def _delete(server: ServerState, kind: str, name: str) -> None:
    if kind not in ("campaign", "fight"):
        server.library.delete(name)
        return
    with own_saves(server) as saves:
        Campaign(saves, name).delete() if kind == "campaign" else saves.delete(name)


@router.get("/export/{name}")
def export(server: GmsServer, name: str, kind: Kind = "fight") -> Response:
    with own_saves(server) as saves:
        return download(archives.export(saves, name, kind), file_stem(name) + archives.SUFFIX)


@router.get("/recap/{name}")
def recap(server: GmsServer, name: str, kind: Kind = "fight", players: bool = False) -> Response:
    """The players' is a download, so that it is the file that is passed on, and not the GM's link."""
    with own_saves(server) as saves:
        html = told.as_html(told.parts_of(saves, name, players, kind), players)
    return download(html, "recap.html") if players else HTMLResponse(html)


@router.get("/encounter/{name}/file")
def encounter_file(server: GmsServer, name: str) -> Response:
    return download(read_text(server.library.path(name)), f"{name}.toml")


@router.get("/encounter/{name}/handout")
def handout(server: GmsServer, name: str) -> Response:
    """A download too, since a browser prints a page's address on it."""
    return download(handout_of(server.library.load(name)), f"{name}-handout.html")
