"""Telling the GM that later fights began before an earlier one was changed."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console

from fracas.core.words import printable
from fracas.play.campaign.campaigns import Outdated
from fracas.play.storage.save_names import in_a_command
from fracas.reports.terminal import say


def show_outdated(out: Console, campaign: str, outdated: Sequence[Outdated]) -> None:
    if not outdated:
        return
    say(out, "A fight of this campaign has changed since a later one began.", "yellow")
    for each in outdated:
        change = f'{each.hero} would now begin "{each.fight}" as: {each.would_begin} (was {each.began})'
        say(out, printable(change), indent=2, hang=2)
    command = printable(f"fracas campaign {in_a_command(campaign)}")
    say(out, f"To take the new state: {command} --update", "yellow")
    say(out, f"To leave the later fights as they are: {command} --as-played", "yellow")
