"""A game's house rules and rulings."""

from __future__ import annotations

from rich.console import Console

from fracas.core.game import Game
from fracas.core.settings import Setting
from fracas.reports.terminal import say

WHOSE = {"author": "the author's", "ours": "ours"}


def _show_setting(out: Console, setting: Setting, indent: int) -> None:
    say(out, f"{setting.id} = {setting.describe_default()}  ({setting.describe_values()})", "bold", indent, 4)
    say(out, f"{setting.summary} The default is {WHOSE[setting.source]}.", indent=indent + 2)


def show_rules(out: Console, game: Game) -> None:
    say(out, game.name, "bold")
    if game.encounter.supplied:
        say(out, game.encounter.supplied)
    if game.house_rules:
        out.print()
        say(out, 'House rules. Turn one on with: rules = ["ID"]', "bold cyan")
    for rule in game.house_rules:
        say(out, f"{rule.id}: {rule.name}" + (f", by {rule.author}" if rule.author else ""), "bold", 2)
        say(out, rule.summary, indent=4)
        for setting in rule.settings:
            _show_setting(out, setting, 4)
    out.print()
    say(out, "Rulings that you can change, under [rulings]", "bold cyan")
    for setting in game.settings:
        _show_setting(out, setting, 2)
    out.print()
    say(out, "The rules, where the text needs a reading", "bold cyan")
    for ruling in game.rulings:
        say(out, f"{ruling.topic} ({WHOSE[ruling.source]})", "bold", 2)
        say(out, ruling.text, indent=4)
