"""Writing a group's set of house rules as a file that any encounter can include."""

from __future__ import annotations

from collections.abc import Sequence

import tomlkit

from fracas.core.errors import BadInput
from fracas.core.game import Reference
from fracas.core.rule_sets import DEFAULT_PRESET, Catalog, Mention
from fracas.core.words import one_of, printable, slug


def as_toml(
    reference: Reference, words: Sequence[str], without: Sequence[str], preset: str | None, name: str
) -> str:
    """The words name rules, sets or a preset. Each rule's settings are comments, ready to be changed."""
    presets = [each.id for each in reference.presets]
    preset = preset or next((word for word in words if slug(word) in presets), None)
    rules = Catalog(reference.rules, reference.sets, reference.presets).choose(
        [Mention(word) for word in words if slug(word) not in presets], map(Mention, without)
    )
    if not (rules or preset):
        raise BadInput("There is nothing to save. Name some rules: fracas rules gritty soak --save ours.toml")
    document = tomlkit.document()
    in_quotes = tomlkit.item(printable(name)).as_string()
    document.add(tomlkit.comment(f"Use it from an encounter with: include = [{in_quotes}]"))
    document["system"] = reference.game.id
    if preset is not None:
        document["preset"] = one_of("preset", preset, [DEFAULT_PRESET, *presets])
    document["rules"] = tomlkit.item([rule.id for rule in rules]).multiline(True)
    rulings = tomlkit.table()
    for rule in rules:
        for setting in rule.settings:
            line = f"{setting.id} = {setting.describe_default()}  # {rule.name}: {setting.summary}"
            rulings.add(tomlkit.comment(line))
    document["rulings"] = rulings
    return tomlkit.dumps(document)
