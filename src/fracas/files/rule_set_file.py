"""Writing a group's set of house rules as a file that any encounter can include."""

from __future__ import annotations

from collections.abc import Sequence

import tomlkit

from fracas.core.game import Game
from fracas.core.rule_sets import RuleRecord, choose
from fracas.core.words import one_of, printable


def as_toml(game: Game, rules: Sequence[RuleRecord], preset: str | None, name: str) -> str:
    """Each rule's settings are there as comments, ready to be changed."""
    choose([rule.id for rule in rules], (), rules, ())
    document = tomlkit.document()
    document.add(
        tomlkit.comment(
            f"Use it from an encounter with: include = [{tomlkit.item(printable(name)).as_string()}]"
        )
    )
    document["system"] = game.id
    if preset is not None:
        document["preset"] = one_of("preset", preset, [each.id for each in game.encounter.presets])
    document["rules"] = tomlkit.item([rule.id for rule in rules]).multiline(True)
    rulings = tomlkit.table()
    for rule in rules:
        for setting in rule.settings:
            rulings.add(
                tomlkit.comment(
                    f"{setting.id} = {setting.describe_default()}  # {rule.name}: {setting.summary}"
                )
            )
    document["rulings"] = rulings
    return tomlkit.dumps(document)
