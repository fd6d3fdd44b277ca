from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

from fracas.cli.common import (
    File,
    Json,
    Preset,
    Rules,
    Without,
    open_encounter,
    option,
    print_json,
)
from fracas.core.text_files import read_bytes
from fracas.core.words import counted, first_free, listed, printable, quoted
from fracas.core.writing import write_file

MOST_BYTES = 100_000_000


def handout(
    file: File,
    out: Annotated[
        Path | None, option("Where to write it. Otherwise NAME-handout.html, here.", "FILE")
    ] = None,
    hero: Annotated[
        list[str] | None, option("A fighter or a side that gets a card. Repeat it for more.", "NAME")
    ] = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    as_json: Json = False,
) -> None:
    """Write a page to print for the players: the rules in force, and a card for each hero."""
    from fracas.reports import handout as page

    encounter = open_encounter(file, rules, without, preset)
    out = out or Path(f"{Path(file).stem}-handout.html")
    kept = _write(out, page.handout(encounter, hero or ()))
    carded = [encounter.fighters[place] for place in page.heroes_of(encounter, hero or ())]
    cards = [sheet.name for sheet in carded]
    sides, heroes = {sheet.side for sheet in carded}, encounter.heroes
    late = [
        sheet.name
        for sheet in encounter.fighters
        if sheet.arrives > 1 and sheet.name not in cards and (sheet in heroes or sheet.side in sides)
    ]
    secrets = [rule.name for rule in encounter.house_rules if rule.is_secret]
    if as_json:
        files = {"file": str(out), "backup": kept and str(kept)}
        print_json(files | {"cards": cards, "arriving_later": late, "secret_rules": secrets})
        return
    holding = f"{'cards' if cards[1:] else 'a card'} for {listed(cards)}" if cards else "no cards"
    public = len(encounter.house_rules) - len(secrets)
    in_force = counted(public, "house rule") if public else "no house rules"
    lines = [f"Wrote {out}, with {holding}.", f"It has {in_force}. Open it in a browser to print it."]
    if kept:
        lines.append(f"The handout that was there may have been edited, so it is kept as {kept}.")
    if not cards:
        choices = listed(map(quoted, encounter.sides), "or")
        lines.append(f"For cards, give --hero a fighter's name or the players' side: {choices}.")
    if late:
        lines.append(f"Left out as arriving later: {listed(late)}. For a card, give --hero the name.")
    if secrets:
        lines.append(f"Left out as secret: {listed(secrets)}.")
    print(printable("\n".join(lines)))


def _write(path: Path, page: str) -> Path | None:
    """It replaces only an earlier handout. If that was edited, it returns where that is kept."""
    from fracas.reports.handout import is_handout, is_unedited

    old = read_bytes(path, MOST_BYTES) if os.path.isfile(path) else b""  # noqa: PTH113
    backup = None
    if is_handout(old) and not is_unedited(old):
        stem = first_free(f"{path.stem}-edited", lambda each: os.path.lexists(path.with_stem(each)))
        backup = path.with_stem(stem)
    write_file(path, page, replace=is_handout(old), backup=backup)
    return backup
