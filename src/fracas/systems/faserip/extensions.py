"""Finds the powers and house rules, and what each of them adds to an encounter file."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from inspect import isclass
from pkgutil import iter_modules
from types import ModuleType
from typing import cast

from fracas.core.plugins import installed_rules
from fracas.core.rule_sets import RuleRecord
from fracas.core.settings import MAX_ROUNDS
from fracas.systems.faserip import house_rules
from fracas.systems.faserip.engine import powers
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.sheet_keys import SheetKey
from fracas.systems.faserip.engine.tables.attack_types import ATTACK_TYPES, AttackType
from fracas.systems.faserip.rulings import SETTINGS

RuleClass = type[FaseripRule]


def _rules_among(things: Iterable[object]) -> list[RuleClass]:
    return [each for each in things if isclass(each) and issubclass(each, FaseripRule) and each.id]


def rules_in(package: ModuleType) -> tuple[RuleClass, ...]:
    """Every rule in the package's files, in the order of their names."""
    modules = [import_module(each.name) for each in iter_modules(package.__path__, f"{package.__name__}.")]
    return tuple(dict.fromkeys(rule for module in modules for rule in _rules_among(vars(module).values())))


POWERS = rules_in(powers)
BUILT_IN = (*rules_in(house_rules), *POWERS)


def added_rules(own_rules: Iterable[object]) -> list[RuleClass]:
    """FASERIP's among the rules of installed packages and the user's own."""
    return _rules_among([*installed_rules(), *own_rules])


def attack_types_of(rule: RuleClass) -> tuple[AttackType, ...]:
    """A sheet is read before the rulings are, so the rule is asked with every setting at its default."""
    if rule.attack_types is FaseripRule.attack_types:
        return ()
    settings = [MAX_ROUNDS, *SETTINGS, *(each for known in (*BUILT_IN, rule) for each in known.settings)]
    record = RuleRecord.of(rule, is_added=rule not in BUILT_IN)
    made = cast(FaseripRule, record.for_a_fight({each.id: each.default for each in settings}))
    return tuple(made.attack_types())


def attack_types_in(rules: Iterable[RuleClass]) -> dict[str, AttackType]:
    return {each.id: each for rule in rules for each in attack_types_of(rule)}


def keys_in(rules: Iterable[RuleClass], on: str) -> list[SheetKey]:
    """Those for a "fighter" or for an "area"."""
    return [key for rule in rules for key in rule.sheet_keys if key.on == on]


BUILT_IN_TYPES = ATTACK_TYPES | attack_types_in(BUILT_IN)
FIGHTER_KEYS = keys_in(BUILT_IN, "fighter")
