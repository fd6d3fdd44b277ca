"""A game's house rules and rulings, for a terminal and for the manual."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.console import Console

from fracas.core.game import Reference
from fracas.core.rule_sets import RuleRecord
from fracas.core.settings import Setting
from fracas.core.words import listed
from fracas.reports.terminal import say

WHOSE = {"author": "the author's", "ours": "ours"}
SETTINGS, READINGS = "Rulings that you can change", "The rules, as we read them"


class Entry(NamedTuple):
    key: str
    """What a file calls it, if anything."""
    title: str
    text: list[str]
    settings: Iterable[Setting] = ()


def _rule(rule: RuleRecord, in_full: bool) -> Entry:
    text = [rule.summary] * bool(rule.summary)
    text += [f"Our reading: {rule.reading}"] * bool(in_full and rule.reading)
    text += [
        f"{verb} {listed(ids)}."
        for verb, ids in (("Needs", rule.needs), ("Conflicts with", rule.conflicts))
        if ids
    ]
    return Entry(
        rule.id, rule.name + (f", by {rule.author}" if rule.author else ""), text, rule.settings * in_full
    )


def _setting(setting: Setting) -> Entry:
    text = f"{setting.summary}{f' If false: {setting.otherwise}' if setting.otherwise else ''}"
    key = f"{setting.id} = {setting.describe_default()}"
    return Entry(key, setting.describe_values(), [f"{text} The default is {WHOSE[setting.source]}."])


def _sections(reference: Reference, in_full: bool) -> Iterator[tuple[str, list[Entry]]]:
    sections = {
        "House rules": [_rule(rule, in_full) for rule in reference.rules],
        "Sets of house rules": [
            Entry(each.id, "", [each.summary, ", ".join(each.rules) + "."]) for each in reference.sets
        ],
        "Presets": [
            Entry(
                each.id,
                "",
                [each.summary, ", ".join(f"{k} = {json.dumps(v)}" for k, v in each.rulings.items()) + "."],
            )
            for each in reference.presets
        ],
        SETTINGS: [_setting(setting) for setting in reference.settings],
        READINGS: [
            Entry("", f"{each.topic} ({WHOSE[each.source]})", [each.text]) for each in reference.rulings
        ],
    }
    return ((title, entries) for title, entries in sections.items() if entries)


HOW_TO_USE = {
    "House rules": 'rules = ["ID"]',
    "Sets of house rules": 'rules = ["ID"]',
    "Presets": 'preset = "ID"',
    SETTINGS: "under [rulings]",
}


def _show(out: Console, entry: Entry, indent: int) -> None:
    say(out, ": ".join(filter(None, [entry.key, entry.title])), "bold", indent, 4)
    for paragraph in entry.text:
        say(out, paragraph, indent=indent + 2)
    for setting in entry.settings:
        _show(out, _setting(setting), indent + 2)


def show_reference(out: Console, reference: Reference) -> None:
    game = reference.game
    say(out, game.name, "bold")
    if game.encounter.supplied:
        say(out, game.encounter.supplied)
    # With many house rules, the rest would push them off the screen.
    is_an_index = bool(reference.rules) and not reference.is_selection
    by_name = {
        SETTINGS: [each.id for each in reference.settings],
        READINGS: [each.word for each in reference.rulings],
    }
    for title, entries in _sections(reference, reference.is_selection):
        out.print()
        say(out, f"{title}: {HOW_TO_USE[title]}" if title in HOW_TO_USE else title, "bold cyan")
        if is_an_index and title in by_name:
            say(out, ", ".join(by_name[title]), indent=2)
            continue
        for entry in entries:
            _show(out, entry._replace(text=entry.text[:1]) if is_an_index and not entry.title else entry, 2)
    if is_an_index:
        out.print()
        say(out, f"For the fine points of any of these: fracas rules {game.id} {reference.rules[0].id}")


def _bullets(entry: Entry, depth: int) -> Iterator[str]:
    head = " ".join(
        filter(
            None,
            [
                entry.key and f"`{entry.key}`",
                entry.title and (f"({entry.title})" if depth or "=" in entry.key else f"**{entry.title}**"),
            ],
        )
    )
    words = " ".join([f"{head}:", *entry.text])
    indent = "  " * depth
    yield textwrap.fill(
        words, 110, initial_indent=f"{indent}- ", subsequent_indent=f"{indent}  ", break_on_hyphens=False
    )
    for setting in entry.settings:
        yield from _bullets(_setting(setting), depth + 1)


def as_markdown(references: Iterable[Reference]) -> str:
    blocks = [
        "# Rules reference",
        "This page is generated from the records that the engine, `fracas rules` and the handout use.\n"
        "`pytest --update-golden` rewrites it.",
    ]
    for reference in references:
        game = reference.game
        blocks += [f"## {game.name}", textwrap.fill(f"{game.credit} {game.encounter.supplied}", 110).strip()]
        for title, entries in _sections(reference, True):
            blocks += [f"### {title}", "\n".join(line for entry in entries for line in _bullets(entry, 0))]
    return "\n\n".join(filter(None, blocks)) + "\n"
