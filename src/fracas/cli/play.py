from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.common import (
    Data,
    Number,
    Preset,
    Rules,
    Seed,
    Without,
    argument,
    changes_for,
    each_named,
    open_encounter,
    option,
)
from fracas.core.errors import BadInput
from fracas.core.words import printable, slug

if TYPE_CHECKING:
    from fracas.play.live import LiveFight
    from fracas.play.storage.saves import Saves


def play(
    file: Annotated[
        str | None,
        argument("An encounter to start, or a saved fight. Otherwise, the fight last played.", "[FILE]"),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="FILE is the name of a saved fight.")] = False,
    name: Annotated[
        str | None, option("What to save a new fight as. Otherwise the file's name.", "NAME")
    ] = None,
    campaign: Annotated[
        str | None, option("The heroes bring their wounds from it, and take them back.", "NAME")
    ] = None,
    auto: Annotated[
        list[str] | None, option("Fighters to leave to their tactics, such as thugs.", "WHO")
    ] = None,
    seed: Seed = None,
    number: Number = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    data: Data = None,
) -> None:
    """Run a fight at the table, with real dice. Every answer is saved, and can be undone."""
    from fracas.cli.at_the_table import AtTheTable
    from fracas.files.encounters.loading import examples
    from fracas.play.campaign.campaigns import Campaign
    from fracas.play.history.retelling import retell
    from fracas.play.storage.save_names import free_name, in_a_command
    from fracas.play.storage.saves import Saves
    from fracas.reports.terminal import console, facts_of, say

    saves = Saves(data)
    is_new = (
        file is not None
        and not resume
        and (saves.named(file) is None or slug(file) in examples() or Path(file).is_file())
    )
    if number is not None:
        if file is None or seed is None or resume or auto:
            raise BadInput(
                "--number needs the simulation's file and --seed, and takes no --resume or --auto."
            )
        encounter = open_encounter(file, rules, without, preset, campaign, data)
        saves.own_rules = encounter.own_rules
        live = retell(saves, encounter, name or f"{Path(file).stem} story", seed, number)
        print(printable(f'Saved as "{live.journal.name}". "redo" tells its next roll, and "redo 10" ten.'))
        print("Anything else takes the fight over from there.")
    elif file is not None and is_new:
        encounter = open_encounter(file, rules, without, preset)
        saves.own_rules = encounter.own_rules
        starter = saves if campaign is None else Campaign(saves, campaign, may_be_new=True)
        with saves.changing():
            live = starter.start(encounter, name or Path(file).stem, seed)
            for who in each_named(auto):
                live.say(f"auto {who}")
        print(printable(f'Saved as "{live.journal.name}". Type "help" for the commands.'))
        namesake = re.compile(rf"{re.escape(free_name(name or Path(file).stem, ()))}(-\d+)?")
        if earlier := [
            each.name
            for each in saves.fights()[1:]
            if not each.is_over
            and (each.title == encounter.title if encounter.title else namesake.fullmatch(each.name))
        ]:
            command = f"fracas play --resume {in_a_command(earlier[0])}"
            print(printable(f"An earlier one is unfinished. For that: {command}"))
    else:
        is_python = [each for each in each_named(rules) if each.lower().endswith(".py")]
        if (
            name
            or campaign
            or auto
            or seed is not None
            or without
            or preset
            or is_python != each_named(rules)
        ):
            raise BadInput(
                "A saved fight goes on as it was. Only --data, and --rules with its .py files, apply to it."
            )
        saves.own_rules = changes_for(is_python, None, None)["own_rules"]
        live = _reopen(saves, file)
    # A forgotten --rules or --campaign should show before the first roll.
    if facts := " ".join(filter(None, facts_of(live.encounter))):
        say(console(), printable(facts), "dim")
    story = saves.find(live.journal.name).campaign
    AtTheTable(live, Campaign(saves, story) if story else None).run()


def _reopen(saves: Saves, name: str | None) -> LiveFight:
    if name is None and not saves.fights():
        raise BadInput("No fight is saved yet. Start one: fracas play boss-fight")
    live = saves.open(name or saves.fights()[0].name)
    print(printable(f'Going on with "{live.journal.name}". Type "help" for the commands.'))
    return live
