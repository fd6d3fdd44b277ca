"""Lets the constants of a user's rule go to workers with it, though compiled objects do not pickle."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.systems.faserip.engine.state.sheet_keys import SheetKey
from fracas.systems.faserip.engine.tables import attack_types, results
from fracas.systems.faserip.engine.tables.attack_types import AttackType
from fracas.systems.faserip.engine.tables.results import Result

Recipe = tuple[Callable[..., Any], tuple[Any, ...]]


def _constants() -> dict[str, object]:
    return vars(results) | vars(attack_types)


def _constant(name: str) -> object:
    return _constants()[name]


def _by_name(thing: object) -> Recipe | None:
    """The engine compares its own constants by identity, so a worker must find them and not copy them."""
    return next(((_constant, (name,)) for name, each in _constants().items() if each is thing), None)


def _result(result: Result) -> Recipe:
    return _by_name(result) or (Result, (result.name, result.shift))


def _attack_type(type: AttackType) -> Recipe:
    make = partial(AttackType, needs=type.needs, titles=type.titles)
    return _by_name(type) or (make, (type.id, type.ability, list(type.row.results), type.traits))


def _sheet_key(key: SheetKey) -> Recipe:
    keywords = {name: getattr(key, name) for name in ("holds", "on", "label", "titles", "headings")}
    return partial(SheetKey, **keywords), (key.name, key.about)


def teach_pickle() -> None:
    copyreg.pickle(Result, _result)
    copyreg.pickle(AttackType, _attack_type)
    copyreg.pickle(SheetKey, _sheet_key)
