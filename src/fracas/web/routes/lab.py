"""The lab's page, its jobs, and what can be done with their answers."""

from __future__ import annotations

from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from fracas.analysis.balancing.levers import every_lever, usual_levers
from fracas.analysis.balancing.target import EXAMPLE, USUAL
from fracas.analysis.comparing.contrasts import Contrasts
from fracas.analysis.process_pool import WorkerLost
from fracas.analysis.story import narrate
from fracas.core.errors import BadInput
from fracas.core.sheets import Encounter
from fracas.core.words import look_up
from fracas.files.encounters.loading import PANEL, load
from fracas.play.campaign.campaigns import Campaign
from fracas.play.history.retelling import retell
from fracas.reports.lab.saved import style
from fracas.reports.lab.simulation import story_in_words
from fracas.reports.story import lines
from fracas.web.jobs.experiments import LabRequest, LabResult
from fracas.web.routes.home import download
from fracas.web.server.state import ServerState
from fracas.web.views.pages import GmsServer, home_of, own_saves, page, part
from fracas.web.views.parties import campaign_for, standings

router = APIRouter(prefix="/gm/{token}")
MOST_LEVERS_OFFERED = 2000


def _encounter(server: ServerState, name: str | None) -> Encounter:
    return load(PANEL, own_rules=server.own_rules) if name is None else server.library.load(name)


def _page(server: ServerState, name: str | None) -> HTMLResponse:
    encounter = _encounter(server, name)
    server.lab.warm_up(encounter.system)
    with own_saves(server) as saves:
        campaigns = standings(saves)
    return page(
        "lab",
        home=home_of(server),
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
def panel(server: GmsServer) -> HTMLResponse:
    return _page(server, None)


@router.get("/lab/{name}")
def lab(server: GmsServer, name: str) -> HTMLResponse:
    return _page(server, name)


@router.post("/experiment")
def run(server: GmsServer, request: LabRequest, name: str | None = None) -> dict[str, str]:
    encounter = unhurt = _encounter(server, name)
    if request.campaign:
        with own_saves(server) as saves:
            encounter = Campaign(saves, request.campaign).wounded(unhurt)
    return {"id": server.lab.start(name or "panel", encounter, unhurt, request).id}


def _result(server: ServerState, id: str) -> LabResult:
    if not (result := server.lab.find(id).result).done():
        raise BadInput("That is still being worked out.")
    try:
        return result.result()
    except WorkerLost:
        raise BadInput(
            "The lab's process was ended, perhaps for lack of memory. Try a smaller job."
        ) from None


@router.get("/experiment/{id}")
async def look(server: GmsServer, id: str) -> dict[str, object]:
    experiment = server.lab.find(id)
    if not experiment.result.done():
        return {"order": experiment.request, "share": server.lab.share_done()}
    html = part(
        "lab_result",
        home=home_of(server),
        here=f"{home_of(server)}/experiment/{id}",
        experiment=experiment,
        result=_result(server, id),
        in_words=story_in_words,
    )
    return {"order": experiment.request, "html": html}


@router.post("/experiment/{id}/stop")
async def stop(server: GmsServer, id: str) -> dict[str, str]:
    if not server.lab.find(id).result.done():
        server.lab.stop()
    return {}


@router.get("/experiment/{id}/{kind}")
def saved(server: GmsServer, id: str, kind: str) -> Response:
    experiment, result = server.lab.find(id), _result(server, id)
    content = look_up("kind of file", kind, {"html": result.page.encode(), "csv": result.sheet})
    return download(content, f"{experiment.name}-{experiment.request.tool}.{kind}")


@router.get("/experiment/{id}/story/{kind}")
def story(server: GmsServer, id: str, kind: str) -> HTMLResponse:
    result, encounter = _result(server, id), server.lab.find(id).encounter
    highlight = look_up("story", kind, result.stories)
    told = narrate(encounter, seed=result.seed, number=highlight.number)
    summary = story_in_words(highlight)
    return page(
        "story",
        home=home_of(server),
        encounter=encounter,
        kind=kind,
        summary=summary,
        story=told,
        lines=lines(told.events),
    )


@router.post("/experiment/{id}/story/{kind}/table")
def at_the_table(server: GmsServer, id: str, kind: str) -> dict[str, str]:
    experiment, result = server.lab.find(id), _result(server, id)
    number = look_up("story", kind, result.stories).number
    with own_saves(server) as saves:
        live = retell(saves, experiment.encounter, f"{experiment.name} {kind}", result.seed, number)
    return {"go": f"{home_of(server)}/fight/{quote(live.journal.name)}"}


@router.post("/experiment/{id}/keep/{answer}")
def keep(server: GmsServer, id: str, answer: str) -> dict[str, str]:
    texts = {str(number): text for number, text in enumerate(_result(server, id).tuned, 1)}
    kept = server.library.add(f"{server.lab.find(id).name} tuned", look_up("answer", answer, texts))
    return {"go": f"{home_of(server)}#encounter-{quote(kept)}"}
