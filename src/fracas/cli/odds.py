from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.cli.common import (
    Data,
    File,
    Json,
    Party,
    Preset,
    Rules,
    Seed,
    Without,
    columns,
    open_encounter,
    option,
    print_json,
    whole,
)
from fracas.cli.lab import Cluster, Save, Workers, check_saving, deliver, working
from fracas.core.errors import BadInput, FracasError

if TYPE_CHECKING:
    from fracas.analysis.odds import AttackOdds


def odds(
    file: File,
    attacker: Annotated[str | None, option("Who attacks.", "NAME")] = None,
    target: Annotated[str | None, option("Who is attacked.", "NAME")] = None,
    attack: Annotated[str | None, option("Which attack. Otherwise the attacker's first.", "NAME")] = None,
    maneuver: Annotated[
        str | None, option("Such as aim or critical-blow. Join several with commas.", "ID")
    ] = None,
    defense: Annotated[
        str | None, option("Such as dodge, parry or none. Otherwise as its tactics choose.", "ID")
    ] = None,
    distance: Annotated[
        int | None, option("FASERIP areas, or a Nuclear Beasts range from 0 to 4.", "N", whole)
    ] = None,
    shift: Annotated[int, option("Your own modifier to the attack roll, such as -2.", "N", columns)] = 0,
    thrown_by: Annotated[str | None, option("Make it a FASERIP Fastball Special.", "NAME")] = None,
    karma: Annotated[
        bool, typer.Option("--karma", help="Let both spend FASERIP Karma as their tactics would.")
    ] = False,
    grid: Annotated[bool, typer.Option("--grid", help="Who can hurt whom, for everyone.")] = False,
    states: Annotated[
        int | None, option("The budget for a whole fight. Past it, the odds are sampled.", "N", whole)
    ] = None,
    megabytes: Annotated[int | None, option("The most memory for those states.", "N", whole)] = None,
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
    """The exact odds of a whole fight, of one attack, or of who can hurt whom."""
    from fracas.analysis import odds as exact
    from fracas.core.engine.trial import AttackQuery
    from fracas.core.left_out import left_out

    query = AttackQuery(
        attacker or "", target or "", attack, maneuver, defense, distance, shift, thrown_by, karma
    )
    is_one_attack = query != AttackQuery("", "")
    if is_one_attack and grid:
        raise BadInput("--grid covers everyone, and takes none of the options for one attack.")
    if is_one_attack and not (attacker and target):
        raise BadInput("The odds of one attack need both --attacker and --target.")
    if (is_one_attack or grid) and (save or states or megabytes or cluster):
        raise BadInput("--save, --states, --megabytes and --cluster are for the odds of a whole fight.")
    check_saving(save)
    encounter = open_encounter(file, rules, without, preset, campaign, data)
    if not (is_one_attack or grid):
        from fracas.analysis.whole_fight import MEGABYTES, STATES, fight_odds

        with working("Working out the odds", workers, cluster) as how:
            result = fight_odds(
                encounter,
                states=STATES if states is None else states,
                megabytes=MEGABYTES if megabytes is None else megabytes,
                seed=seed,
                **how,
            )
        deliver(result, encounter, file, save, as_json)
        return

    try:
        found = (
            exact.grid(encounter) if grid else [exact.attack_odds(encounter, exact.in_full(encounter, query))]
        )
    except FracasError as error:
        raise type(error)(f"{file}: {error}") from None
    if as_json:
        cells = [_fields(each) for each in found]
        print_json({"grid": cells, "left_out": left_out(encounter)} if grid else cells[0], encounter)
        return

    from fracas.reports.odds import show_grid, show_odds
    from fracas.reports.terminal import console, show_heading, show_not_simulated

    out = console()
    show_heading(out, encounter, file)
    if grid:
        show_grid(out, found, left_out(encounter))
    else:
        show_odds(out, found[0], encounter)
    show_not_simulated(out, encounter)


def _fields(odds: AttackOdds) -> dict[str, Any]:
    fields = asdict(odds.query) | vars(odds) | {"hurts": odds.hurts, "mean_damage": odds.mean_damage}
    return {name: value for name, value in fields.items() if name != "query"}
