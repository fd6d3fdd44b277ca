from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.common import (
    Data,
    Json,
    Party,
    Preset,
    Rules,
    Seed,
    Without,
    argument,
    each_named,
    open_encounter,
    option,
    whole,
)
from fracas.cli.lab import Cluster, Save, Workers, check_saving, deliver, working
from fracas.core.errors import BadInput

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter


def compare(
    file: Annotated[
        str | None, argument("An encounter. Otherwise, the bundled panel of archetypes.", "[FILE]")
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(
            "--rule",
            help="What to try: a house rule, a set, a preset, ruling=value, or a .toml or .py file. "
            "Repeat it for more, or join rules with + to try them together. Otherwise, every rule.",
            metavar="RULE",
        ),
    ] = None,
    against: Annotated[
        str | None, option("A rule or a set to measure them against, in place of nothing.", "RULE")
    ] = None,
    within: Annotated[
        float, option("The precision, in points of win chance. Otherwise 0.5.", "POINTS")
    ] = 0.5,
    pairs: Annotated[
        int, option("Try this many of the strongest rules two by two. Otherwise 4.", "N", whole)
    ] = 4,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Each side fights each other by itself.")
    ] = False,
    seed: Seed = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    campaign: Party = None,
    data: Data = None,
    workers: Workers = None,
    cluster: Cluster = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """What a house rule or a ruling does to wins, deaths and length. With no --rule, every rule."""
    from fracas.analysis.comparing import compare as lab
    from fracas.analysis.comparing.contrasts import Contrast
    from fracas.files.encounters.loading import PANEL

    def opened(*more: str) -> Encounter:
        words = [word for each in more for word in ([each] if _is_a_file(each) else each.split("+"))]
        return open_encounter(source, [*(rules or ()), *words], without, preset, campaign, data)

    check_saving(save)
    source = file or str(PANEL)
    encounter = opened(*filter(None, [against]))
    if against and not rule:
        raise BadInput("--against needs a --rule to measure.")
    wanted = [
        Contrast(each, f"{each} in place of {against}" if against else each, encounter, opened(each))
        if against or _is_a_file(each)
        else each
        for each in each_named(rule)
    ]
    with working("Comparing", workers, cluster) as how:
        result = lab.compare(
            encounter,
            wanted,
            within=within / 100,
            pairs=pairs,
            round_robin=round_robin or not file,
            seed=seed,
            **how,
        )

    deliver(result, encounter, source, save, as_json)


def _is_a_file(word: str) -> bool:
    return word.lower().endswith((".toml", ".py"))
