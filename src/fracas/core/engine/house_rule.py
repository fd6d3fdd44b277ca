"""House rules, and checking a set of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from mypy_extensions import mypyc_attr

from fracas.core.errors import BadInput, Misplaced
from fracas.core.settings import Setting, Value
from fracas.core.words import look_up


@mypyc_attr(allow_interpreted_subclasses=True)
class HouseRule:
    """What every house rule says of itself. Each game subclasses this with its hooks."""

    id: ClassVar[str] = ""
    name: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    author: ClassVar[str] = ""
    settings: ClassVar[tuple[Setting, ...]] = ()
    needs: ClassVar[tuple[str, ...]] = ()
    conflicts: ClassVar[tuple[str, ...]] = ()

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        """A rule with settings reads them here."""

    def __str__(self) -> str:
        return self.name or self.id


Rule = TypeVar("Rule", bound=HouseRule)


def rule_set(ids: Sequence[str], catalog: Sequence[type[HouseRule]]) -> list[type[HouseRule]]:
    """The rules named, in the catalog's order, so that the order in a file changes nothing."""
    by_id = {rule.id: rule for rule in catalog}
    try:
        chosen = {look_up("house rule", word, by_id).id for word in ids}
    except BadInput as error:
        raise Misplaced(str(error), "rules") from None
    rules = [rule for rule in by_id.values() if rule.id in chosen]
    for rule in rules:
        for needed in rule.needs:
            if needed not in chosen:
                raise Misplaced(f'"{rule.id}" needs "{needed}". Add that, or remove "{rule.id}".', "rules")
        for rival in rule.conflicts:
            if rival in chosen:
                raise Misplaced(f'"{rule.id}" conflicts with "{rival}". Remove one of them.', "rules")
    return rules


def hooked(rules: Sequence[Rule], base: type[Rule], hook: str) -> list[Rule]:
    """The rules that override a hook, so that the others cost nothing at its stage."""
    return [rule for rule in rules if getattr(type(rule), hook) is not getattr(base, hook)]
