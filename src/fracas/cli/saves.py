"""The commands for what has been played: saves and campaign."""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.common import Data, Json, argument, changes_for, option, print_json
from fracas.core.errors import BadInput
from fracas.core.words import printable
from fracas.core.writing import write_file

if TYPE_CHECKING:
    from fracas.play.campaign.campaigns import Kind
    from fracas.play.storage.saves import Saves

app = typer.Typer(rich_markup_mode=None)
Name = Annotated[str, argument("A campaign, or a saved fight.", "NAME")]
Scripts = Annotated[list[str] | None, option("A .py file with house rules that its fights use.", "FILE")]
IsAFight = Annotated[bool, typer.Option("--fight", help="The fight, if a campaign has its name too.")]
IsACampaign = Annotated[bool, typer.Option("--campaign", help="The campaign, if a fight has its name too.")]


def _kind(is_a_fight: bool, is_a_campaign: bool) -> Kind | None:
    if is_a_fight and is_a_campaign:
        raise BadInput("Give --fight or --campaign, not both.")
    return "fight" if is_a_fight else "campaign" if is_a_campaign else None


def _saves(data: Path | None, rules: list[str] | None = None) -> Saves:
    from fracas.play.storage.saves import Saves

    return Saves(data, changes_for(rules, None, None)["own_rules"])


@app.callback(invoke_without_command=True)
def saves(context: typer.Context, data: Data = None, as_json: Json = False) -> None:
    """List saved fights. It can also export, import, recap and delete them."""
    if context.invoked_subcommand:
        if data is not None:
            raise BadInput(f"Put --data after {context.invoked_subcommand}.")
        return
    store = _saves(data)
    if as_json:
        print_json({"file": str(store.path), "fights": store.fights()})
        return

    from fracas.reports.terminal import console, say, table

    rows = table("Fight", "Campaign", "Game", "State", "Last played")
    for each in store.fights():
        rows.add_row(*map(printable, (each.name, each.campaign or "", each.system, each.state, each.day)))
    out = console()
    out.print(rows) if rows.rows else say(out, "No fight is saved yet. Start one: fracas play boss-fight")
    say(out, printable(f"They are kept in {store.path}."), "dim")


@app.command()
def export(
    name: Name,
    file: Annotated[Path | None, argument("Otherwise NAME.fracas.", "[FILE]")] = None,
    is_a_fight: IsAFight = False,
    is_a_campaign: IsACampaign = False,
    data: Data = None,
) -> None:
    """Write a fight or a campaign as one file. It holds the GM's secrets."""
    from fracas.play.storage import archives
    from fracas.play.storage.save_names import file_stem, in_a_command

    packed = archives.export(_saves(data), name, _kind(is_a_fight, is_a_campaign))
    file = file or Path(file_stem(name) + archives.SUFFIX)
    write_file(file, packed)
    print(printable(f"Wrote {file}. Open it elsewhere with: fracas saves import {in_a_command(file.name)}"))


@app.command("import")
def import_file(
    file: Annotated[Path, argument("A file from export.", "FILE")], rules: Scripts = None, data: Data = None
) -> None:
    """Add an exported fight or campaign. It replaces nothing."""
    from fracas.play.storage import archives
    from fracas.play.storage.save_names import in_a_command

    kind, name = archives.import_file(_saves(data, rules), file)
    command = "campaign" if kind == "campaign" else "play --resume"
    print(printable(f'Imported the {kind} "{name}". To go on: fracas {command} {in_a_command(name)}'))


@app.command()
def recap(
    name: Name,
    players: Annotated[bool, typer.Option("--players", help="Only what the players have seen.")] = False,
    out: Annotated[Path | None, option("An .html or a text file. Otherwise it is printed.", "FILE")] = None,
    is_a_fight: IsAFight = False,
    is_a_campaign: IsACampaign = False,
    rules: Scripts = None,
    data: Data = None,
) -> None:
    """Tell what happened in a fight or a campaign."""
    from fracas.reports import recap as told

    parts = told.parts_of(_saves(data, rules), name, players, _kind(is_a_fight, is_a_campaign))
    if out is None:
        print(told.as_text(parts), end="")
        return
    write_file(
        out, told.as_html(parts, players) if out.suffix.lower() in (".html", ".htm") else told.as_text(parts)
    )
    print(printable(f"Wrote {out}."))


@app.command()
def delete(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    is_a_fight: IsAFight = False,
    is_a_campaign: IsACampaign = False,
    data: Data = None,
) -> None:
    """Delete a fight, or a campaign with all its fights, for good."""
    from fracas.play.campaign.campaigns import Campaign, fight_or_campaign

    store = _saves(data)
    saved = fight_or_campaign(store, name, _kind(is_a_fight, is_a_campaign))
    is_campaign = isinstance(saved, Campaign)
    what = f'the campaign "{saved.name}" and all its fights' if is_campaign else f'the fight "{saved.name}"'
    if yes or typer.confirm(printable(f"Delete {what}?")):
        saved.delete() if isinstance(saved, Campaign) else store.delete(saved.name)
        print(printable(f"Deleted {what}."))


def campaign(
    name: Annotated[str | None, argument("Without it, the campaigns are listed.", "[NAME]")] = None,
    rest: Annotated[str | None, option('Advance the clock, such as "8 hours" or 2d.', "TIME")] = None,
    care: Annotated[bool, typer.Option("--care", help="The rest is under a doctor's care.")] = False,
    undo_rest: Annotated[bool, typer.Option("--undo-rest", help="Take the last rest back.")] = False,
    begin_with: Annotated[
        str | None, option("Make a saved fight the first of a new campaign.", "FIGHT")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Bring a change to an earlier fight into the later ones.")
    ] = False,
    as_played: Annotated[
        bool, typer.Option("--as-played", help="Leave the later fights as they were played.")
    ] = False,
    rules: Scripts = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Show how a party is doing, or let time pass so that it heals."""
    from fracas.play.campaign.campaigns import Campaign
    from fracas.play.campaign.chapters import campaign_names
    from fracas.play.parsing.durations import hours_of, in_words

    if (care and rest is None) or (undo_rest and rest is not None):
        raise BadInput("--care goes with --rest, and --undo-rest goes alone.")
    if update and as_played:
        raise BadInput("Give --update or --as-played, not both.")
    if name is None:
        if rest is not None or undo_rest or begin_with is not None or update or as_played:
            raise BadInput('Name the campaign too. "fracas campaign" lists them.')
        names = campaign_names(_saves(data))
        if as_json:
            print_json({"campaigns": names})
        else:
            print(
                printable(
                    "\n".join(names) or "There is none yet. Begin one: fracas play FILE --campaign NAME"
                )
            )
        return
    story = Campaign(_saves(data, rules), name, may_be_new=begin_with is not None)
    is_only_a_look = begin_with is None and rest is None and not (undo_rest or update or as_played)
    with nullcontext() if is_only_a_look else story.saves.changing():
        if begin_with is not None:
            story.adopt(begin_with)
        if update:
            story.update_later_fights()
        if as_played:
            story.leave_later_fights()
        if undo_rest:
            story.take_back_rest()
        if rest is not None:
            story.rest(hours_of(rest), care)
    chapters, party, outdated = story.chapters(), story.conditions(), story.outdated()
    hours = sum(each.hours for each in chapters)
    if as_json:
        print_json(
            {
                "name": story.name,
                "hours": hours,
                "fights": [each.fight for each in chapters if each.fight],
                "party": party,
                "outdated": [each._asdict() for each in outdated],
            }
        )
        return

    from fracas.reports.outdated import show_outdated
    from fracas.reports.terminal import console, say

    out = console()
    say(out, printable(story.name), "bold")
    for each in chapters:
        say(
            out,
            printable(
                f"{each.fight.name}: {each.fight.state}" if each.fight else f"Rest: {in_words(each.hours)}"
            ),
            "dim",
            2,
        )
    for hero, condition in party.items():
        say(out, printable(f"{hero}: {condition}"), hang=2)
    show_outdated(out, story.name, outdated)
