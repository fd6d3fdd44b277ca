"""The lab's page, its jobs, and what can be done with their answers."""

from __future__ import annotations

from concurrent.futures.process import BrokenProcessPool
from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from fracas.analysis.balancing.levers import every_lever, usual_levers
from fracas.analysis.balancing.target import EXAMPLE, USUAL
from fracas.analysis.comparing.contrasts import Contrasts
from fracas.analysis.story import narrate
from fracas.core.errors import BadInput
from fracas.core.sheets import Encounter
from fracas.core.words import look_up
from fracas.files.encounters import PANEL, load
from fracas.play.campaigns import Campaign
from fracas.play.retelling import retell
from fracas.reports.lab.saved import style
from fracas.reports.lab.simulation import story_in_words
from fracas.reports.story import lines
from fracas.web.experiments import Findings, Order
from fracas.web.home_routes import download
from fracas.web.pages import GmsRoom, home_of, own_saves, page, part
from fracas.web.parties import campaign_for, standings
from fracas.web.room import Room

router = APIRouter(prefix="/gm/{token}")
MOST_LEVERS_OFFERED = 2000


def _encounter(room: Room, name: str | None) -> Encounter:
    return load(PANEL, own_rules=room.own_rules) if name is None else room.shelf.load(name)


def _page(room: Room, name: str | None) -> HTMLResponse:
    encounter = _encounter(room, name)
    room.lab.warm_up(encounter.system)
    with own_saves(room) as saves:
        campaigns = standings(saves)
    return page(
        "lab",
        home=home_of(room),
        name=name,
        encounter=encounter,
        campaigns=[each.name for each in campaigns if each.system == encounter.system],
        campaign=campaign_for(encounter, campaigns),
        contrasts=Contrasts(encounter),
        levers=[each.name for each in every_lever(encounter)][:MOST_LEVERS_OFFERED],
        usual_levers=usual_levers(encounter),
        target=f"{encounter.heroes_side} {USUAL}",
        example=EXAMPLE,
        style=style(),
    )


@router.get("/lab")
def panel(room: GmsRoom) -> HTMLResponse:
    return _page(room, None)


@router.get("/lab/{name}")
def lab(room: GmsRoom, name: str) -> HTMLResponse:
    return _page(room, name)


@router.post("/experiment")
def run(room: GmsRoom, order: Order, name: str | None = None) -> dict[str, str]:
    encounter = unhurt = _encounter(room, name)
    if order.campaign:
        with own_saves(room) as saves:
            encounter = Campaign(saves, order.campaign).wounded(unhurt)
    return {"id": room.lab.start(name or "panel", encounter, unhurt, order).id}


def _findings(room: Room, id: str) -> Findings:
    if not (findings := room.lab.find(id).findings).done():
        raise BadInput("That is still being worked out.")
    try:
        return findings.result()
    except BrokenProcessPool:
        raise BadInput(
            "The lab's process was ended, perhaps for lack of memory. Try a smaller job."
        ) from None


@router.get("/experiment/{id}")
async def look(room: GmsRoom, id: str) -> dict[str, object]:
    experiment = room.lab.find(id)
    if not experiment.findings.done():
        return {"order": experiment.order, "share": room.lab.share_done()}
    html = part(
        "findings",
        home=home_of(room),
        here=f"{home_of(room)}/experiment/{id}",
        experiment=experiment,
        findings=_findings(room, id),
        in_words=story_in_words,
    )
    return {"order": experiment.order, "html": html}


@router.post("/experiment/{id}/stop")
async def stop(room: GmsRoom, id: str) -> dict[str, str]:
    if not room.lab.find(id).findings.done():
        room.lab.stop()
    return {}


@router.get("/experiment/{id}/{kind}")
def saved(room: GmsRoom, id: str, kind: str) -> Response:
    experiment, findings = room.lab.find(id), _findings(room, id)
    content = look_up("kind of file", kind, {"html": findings.page.encode(), "csv": findings.sheet})
    return download(content, f"{experiment.name}-{experiment.order.tool}.{kind}")


@router.get("/experiment/{id}/story/{kind}")
def story(room: GmsRoom, id: str, kind: str) -> HTMLResponse:
    findings, encounter = _findings(room, id), room.lab.find(id).encounter
    highlight = look_up("story", kind, findings.stories)
    told = narrate(encounter, seed=findings.seed, number=highlight.number)
    summary = story_in_words(highlight)
    return page(
        "story",
        home=home_of(room),
        encounter=encounter,
        kind=kind,
        summary=summary,
        story=told,
        lines=lines(told.events),
    )


@router.post("/experiment/{id}/story/{kind}/table")
def at_the_table(room: GmsRoom, id: str, kind: str) -> dict[str, str]:
    experiment, findings = room.lab.find(id), _findings(room, id)
    number = look_up("story", kind, findings.stories).number
    with own_saves(room) as saves:
        live = retell(saves, experiment.encounter, f"{experiment.name} {kind}", findings.seed, number)
    return {"go": f"{home_of(room)}/fight/{quote(live.journal.name)}"}


@router.post("/experiment/{id}/keep/{answer}")
def keep(room: GmsRoom, id: str, answer: str) -> dict[str, str]:
    texts = {str(number): text for number, text in enumerate(_findings(room, id).tuned, 1)}
    kept = room.shelf.add(f"{room.lab.find(id).name} tuned", look_up("answer", answer, texts))
    return {"go": f"{home_of(room)}#encounter-{quote(kept)}"}
