from __future__ import annotations

from typing import Annotated

import typer

from fracas.cli.common import Json, Seed, argument, columns, option, print_json, whole


def _face(text: str) -> int:
    if not 1 <= (face := 100 if text == "00" else whole(text)) <= 100:
        raise typer.BadParameter("it must be from 1 to 100.")
    return face


def feat(
    rank: Annotated[str, argument("The ability: a name, an abbreviation or a number.", "RANK")],
    shift: Annotated[
        list[int] | None, option("Columns to shift, such as -2. Repeat it to add more.", "N", columns)
    ] = None,
    intensity: Annotated[str | None, option("The rank to beat.", "RANK")] = None,
    row: Annotated[str | None, option("Read the color as blunt, catch, stun and so on.", "ID")] = None,
    roll: Annotated[int | None, option("Your own d100, from 1 to 100 or 00.", "N", _face)] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Roll one FASERIP FEAT on the Universal Table."""
    from fracas.core.engine.seeded import fresh_seed, generator
    from fracas.systems.faserip import lone_feat

    roll = roll or generator(fresh_seed() if seed is None else seed).randint(1, 100)
    result = lone_feat.feat(rank, roll, sum(shift or []), intensity, row)
    if as_json:
        print_json(vars(result))
        return

    from fracas.reports.terminal import console, percent, say

    out = console()
    column = f"{result.rank} {result.shift:+}CS = {result.column}" if result.shift else result.column
    say(out, f"{column}: {', '.join(f'{color} from {face}' for color, face in result.thresholds.items())}.")
    say(out, f"Chances: {', '.join(f'{color} {percent(p, 0)}' for color, p in result.chances.items())}.")
    if result.chance_of_success is not None:
        needs = "cannot be done" if result.needs == "impossible" else f"needs {result.needs}"
        say(out, f"Against {result.intensity} intensity it {needs}: {percent(result.chance_of_success, 0)}.")
    verdict = {True: " Success.", False: " Failure.", None: ""}[result.success]
    say(
        out,
        f"Rolled {result.roll}: {result.color}{f', {result.result}' if result.result else ''}.{verdict}",
        "bold",
    )
