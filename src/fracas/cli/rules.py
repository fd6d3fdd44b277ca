from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

from fracas.cli.common import (
    Json,
    Preset,
    Without,
    argument,
    changes_for,
    each_named,
    option,
    print_json,
)
from fracas.core.errors import BadInput
from fracas.core.words import listed, nearest, printable
from fracas.core.writing import write_file


def rules(
    words: Annotated[
        list[str] | None,
        argument(
            "A game (otherwise faserip), then any rules, sets, settings or .py files to explain.",
            "WORD",
        ),
    ] = None,
    save: Annotated[Path | None, option("Write the rules named as a set of your own.", "FILE")] = None,
    without: Without = None,
    preset: Preset = None,
    as_json: Json = False,
) -> None:
    """List a game's house rules and rulings, or explain some of them."""
    from fracas.core.game import find_game, game_for, game_ids

    words = words or []
    names_a_game = bool(words) and nearest(words[0], game_ids(), likeness=0.7) is not None
    asked = changes_for(words[names_a_game:], without, preset)
    game = find_game(words[0]) if names_a_game else game_for(asked["own_rules"], "faserip")
    ids = [str(each) for each in asked["rules"]]
    if file := next((each for each in ids if each.lower().endswith(".toml")), None):
        raise BadInput(f"To see the rules in a file: fracas check ENCOUNTER --rules {shlex.quote(file)}")
    whole = game.reference(asked["own_rules"])
    if save is not None:
        from fracas.files.encounters.rule_set_file import as_toml

        if save.suffix.lower() != ".toml":
            raise BadInput(f"{save}: the name of a set must end in .toml.")
        text = as_toml(whole, ids, asked["without"], preset, save.name)
        write_file(save, text)
        if as_json:
            print_json({"file": str(save), "text": text})
        else:
            files = [*(each for each in each_named(words) if each.lower().endswith(".py")), str(save)]
            options = shlex.join(word for each in files for word in ("--rules", each))
            example = "street-fight" if game.id == "faserip" else "ENCOUNTER"
            print(printable(f"Wrote {save}. Try it: fracas sim {example} {options}"))
        return
    if preset or without:
        raise BadInput("--preset and --without go with --save. To read about one: fracas rules classic")
    try:
        reference = whole.selection(ids) if ids else whole
    except BadInput as error:
        may_be_a_game = len(words) == 1 and not names_a_game and not asked["own_rules"]
        raise BadInput(
            f"{error} The games are {listed(game_ids())}." if may_be_a_game else str(error)
        ) from None
    if as_json:
        print_json(reference.as_json())
    else:
        from fracas.reports.reference import show_reference
        from fracas.reports.terminal import console

        show_reference(console(), reference)
