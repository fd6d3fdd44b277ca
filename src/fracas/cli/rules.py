from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

from fracas.cli.common import Json, Preset, argument, changes_for, option, print_json, write_new
from fracas.core.errors import BadInput
from fracas.core.words import listed, nearest, printable, slug


def rules(
    words: Annotated[
        list[str] | None,
        argument(
            "A game (otherwise faserip), then any rules, sets, settings or .py files to explain.",
            "[GAME] [ID]...",
        ),
    ] = None,
    save: Annotated[Path | None, option("Write the rules named as a set of your own.", "FILE")] = None,
    preset: Preset = None,
    as_json: Json = False,
) -> None:
    """List a game's house rules and rulings, or explain some of them."""
    from fracas.core.game import find_game, game_ids

    words = words or []
    names_a_game = bool(words) and nearest(words[0], game_ids(), likeness=0.7) is not None
    game = find_game(words[0] if names_a_game else "faserip")
    asked = changes_for(words[names_a_game:], None, None)
    try:
        reference = game.reference(asked["rules"], asked["own_rules"])
    except BadInput as error:
        may_be_a_game = len(words) == 1 and not names_a_game and not asked["own_rules"]
        raise BadInput(
            f"{error} The games are {listed(game_ids())}." if may_be_a_game else str(error)
        ) from None
    if save is not None:
        from fracas.files.rule_set_file import as_toml

        if not reference.is_selection or not reference.rules or save.suffix.lower() != ".toml":
            raise BadInput("Name the rules and a .toml file: fracas rules gritty soak --save ours.toml")
        write_new(save, as_toml(game, reference.rules, preset, save.name))
    elif preset is not None:
        raise BadInput(f"--preset goes with --save. To read about one: fracas rules {game.id} {slug(preset)}")
    if as_json:
        print_json(reference.as_json())
    elif save is not None:
        print(printable(f"Wrote {save}. Try it: fracas sim street-fight --rules {shlex.quote(str(save))}"))
    else:
        from fracas.reports.reference import show_reference
        from fracas.reports.terminal import console

        show_reference(console(), reference)
