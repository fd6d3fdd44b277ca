from __future__ import annotations

import re
from typing import Annotated

import typer

from fracas.cli.common import Json, Seed, argument, print_json
from fracas.core.errors import BadInput
from fracas.core.words import unknown

# An expression may start with a minus, and the h of "-2d20kh1" is no call for help.
SETTINGS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def roll(
    context: typer.Context,
    words: Annotated[list[str], argument('Such as 3d6+2, d%, 4d6kh3, "d6!" or "d8 & d6".', "EXPRESSION")],
    odds: Annotated[bool, typer.Option("--odds", help="Show the exact chance of each total.")] = False,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Roll dice, or show their exact odds."""
    if "-h" in words:
        print(context.get_help())
        return
    for word in words:
        if re.match(r"--[a-z]{2}", word):
            raise BadInput(unknown("option", word, ["--odds", "--seed", "--json"]))

    from fracas.core.engine.seeded import fresh_seed, generator
    from fracas.core.notation import parse

    dice = parse(" ".join(words))
    about = {"expression": str(dice), "note": dice.note}
    if not odds:
        seed = fresh_seed() if seed is None else seed
        rolled = dice.roll(generator(seed))
        if as_json:
            print_json(about | vars(rolled) | {"seed": seed})
        else:
            print(rolled.working)
        return

    chances = dice.distribution()

    from fracas.reports.dice import mean_of, show_distribution
    from fracas.reports.terminal import console

    if as_json:
        print_json(about | {"distribution": chances, "mean": mean_of(chances)})
    else:
        show_distribution(console(), str(dice), chances, dice.note)
