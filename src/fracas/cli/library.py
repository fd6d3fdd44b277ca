"""The commands that play nothing: check, new, schema and examples."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.common import (
    File,
    Json,
    Preset,
    Rules,
    Without,
    argument,
    open_encounter,
    print_json,
)
from fracas.core.words import counted, printable
from fracas.core.writing import write_file


def check(
    file: File, rules: Rules = None, without: Without = None, preset: Preset = None, as_json: Json = False
) -> None:
    """Check an encounter file, and show what was understood."""
    encounter = open_encounter(file, rules, without, preset)
    fighters = list(encounter.fight().participants)
    if as_json:
        roster = [
            {"name": each.name, "side": each.side_name, "condition": each.condition()} for each in fighters
        ]
        ids = [rule.id for rule in encounter.house_rules]
        fields = {"valid": True, "system": encounter.system, "rules": ids, "rulings": encounter.settings}
        sheets = [sheet.model_dump(exclude_defaults=True) for sheet in encounter.fighters]
        print_json(fields | {"fighters": roster, "sheets": sheets}, encounter)
        return

    from fracas.reports.roster import show_roster
    from fracas.reports.terminal import console, show_heading, show_not_simulated

    out = console()
    size = f"{counted(len(fighters), 'fighter')} on {len(encounter.sides)} sides"
    show_heading(out, encounter, file, [f"A valid {encounter.system} encounter: {size}."])
    show_roster(out, encounter, fighters)
    show_not_simulated(out, encounter)


def new(
    file: Annotated[Path | None, argument("Where to write it. Otherwise it is printed.", "FILE")] = None,
    system: Annotated[str, typer.Option(help="The game.", metavar="GAME")] = "faserip",
    as_json: Json = False,
) -> None:
    """Write a commented encounter file to start from."""
    from fracas.core.game import find_game, game_ids

    # `fracas new faserip` surely names the game, and not a file.
    if file is not None and str(file).lower() in game_ids():
        file, system = None, str(file)
    text = find_game(system).starter.read_text(encoding="utf-8")
    if file is not None:
        write_file(file, text)
    if as_json:
        print_json({"file": file and str(file), "text": text})
    elif file is None:
        print(text, end="")
    else:
        print(printable(f"Wrote {file}. Edit it, then run: fracas sim {shlex.quote(str(file))}"))


def schema(
    game: Annotated[str | None, argument("One game's alone. Otherwise it covers them all.", "GAME")] = None,
    as_json: Json = False,
) -> None:
    """Print the JSON Schema of encounter files. An editor can complete and check them with it."""
    from fracas.core.game import find_game
    from fracas.core.schema import as_text, schema_of_all

    print(as_text(schema_of_all() if game is None else find_game(game).schema()), end="")


def examples(
    name: Annotated[str | None, argument("Print this example's file, to copy and edit.", "NAME")] = None,
    as_json: Json = False,
) -> None:
    """List the bundled encounters. Any command takes their names in place of a file."""
    from fracas.core.words import look_up
    from fracas.files.encounters import loading as encounters

    if name is not None:
        text = look_up("example", name, encounters.examples()).read_text(encoding="utf-8")
        if as_json:
            print_json({"name": name, "text": text})
        else:
            print(text, end="")
        return
    loaded = {name: encounters.load(path) for name, path in encounters.examples().items()}
    if as_json:
        found = [
            {"name": k, "system": v.system, "title": v.title, "about": v.about} for k, v in loaded.items()
        ]
        print_json({"examples": found})
        return

    from fracas.reports.terminal import console, say

    out = console()
    for example, encounter in loaded.items():
        say(out, f"{example} ({encounter.system})", "bold")
        say(out, encounter.about, indent=2)
