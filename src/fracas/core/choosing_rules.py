"""Working out an encounter's house rules and rulings from what its keys ask for."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import refer
from fracas.core.rule_sets import DEFAULT_PRESET, Catalog, Mention, RuleRecord
from fracas.core.settings import MAX_ROUNDS, Setting, Value, settle
from fracas.core.words import slug

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter


class ChosenRules(NamedTuple):
    house_rules: list[RuleRecord]
    preset: str | None
    settings: dict[str, Value]


def choose_rules(
    encounter: Encounter, own_rules: Sequence[type[HouseRule]], depths: Mapping[tuple[str, int], int]
) -> ChosenRules:
    """`depths` gives the `Mention.depth` of each word in "rules" and "without"."""
    written = encounter.written_rules()
    catalog = Catalog([*encounter.catalog(own_rules), *written], encounter.rule_sets, encounter.presets)
    _refuse_rules_of_other_games(encounter, own_rules, catalog)
    wanted, without = (
        [Mention(word, (key, n), depths.get((key, n), 0)) for n, word in enumerate(getattr(encounter, key))]
        for key in ("rules", "without")
    )
    wanted += [Mention(rule.id, rule.place, sys.maxsize) for rule in written]
    rules = catalog.choose(wanted, without)
    given = _rulings_that_count(encounter.rulings, catalog, rules, without)
    settings = _settings_of(encounter, rules)
    presets = {DEFAULT_PRESET: {}, **{each.id: each.rulings for each in encounter.presets}}
    preset = refer("preset", encounter.preset or DEFAULT_PRESET, presets, "preset")
    named = None if preset == DEFAULT_PRESET else preset
    return ChosenRules(rules, named, settle(settings, presets[preset], given))


def _refuse_rules_of_other_games(
    encounter: Encounter, own_rules: Sequence[type[HouseRule]], catalog: Catalog
) -> None:
    for rule in own_rules:
        if getattr(rule, "id", "") in encounter.rules and rule.id not in catalog.by_id:
            if encounter.rule_base is None:
                raise BadInput("This game has no hooks for house rules in Python.")
            cure = f"A rule for this one is a subclass of {encounter.rule_base.__name__}."
            raise BadInput(f'"{rule.id}" is written for another game. {cure}')


def _rulings_that_count(
    rulings: Mapping[str, Any], catalog: Catalog, rules: Sequence[RuleRecord], without: Sequence[Mention]
) -> dict[str, Any]:
    """Those of a rule that is left out are dropped. Those of a rule that was never named are an error."""
    owners = {setting.id: rule for rule in (*catalog.rules, *rules) for setting in rule.settings}
    left_out = catalog.named(without).keys() - {rule.id for rule in rules}
    given = dict(rulings)
    for word in rulings:
        if (rule := owners.get(slug(word))) and rule.id in left_out:
            del given[word]
        elif rule and rule not in rules:
            complaint = f'it belongs to "{rule.id}", which is not among the rules. Add that, or remove this.'
            raise Misplaced(complaint, "rulings", word)
    return given


def _settings_of(encounter: Encounter, rules: Sequence[RuleRecord]) -> list[Setting]:
    settings = [MAX_ROUNDS, *encounter.game_settings]
    for rule in rules:
        for setting in rule.settings:
            if setting.id in (each.id for each in settings):
                raise BadInput(
                    f'there is already a setting called "{setting.id}". Rename that of "{rule.id}".'
                )
            settings.append(setting)
    return settings


def absences_in_rules(encounter: Encounter, is_strict: bool) -> dict[str, list[str]]:
    """By the name of a written rule that is on, what it names that is not in this fight."""
    found = {}
    for rule, sheet in encounter.written_and_on():
        try:
            found[rule.name] = sheet.absences(encounter, is_strict)
        except Misplaced as error:
            raise Misplaced(str(error), *rule.place, *error.place) from None
    return {name: notes for name, notes in found.items() if notes}
