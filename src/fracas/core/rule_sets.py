"""The records of house rules, and choosing a set of them that works together."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, Misplaced
from fracas.core.settings import Setting, Value
from fracas.core.words import look_up, nearest, slug


@dataclass(frozen=True)
class RuleRecord:
    """All that is known of a house rule outside a fight. Lists, handouts and the manual come from these."""

    id: str
    name: str
    template: str
    make: Callable[[Mapping[str, Value]], HouseRule]
    reading: str = ""
    author: str = ""
    settings: tuple[Setting, ...] = ()
    needs: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    is_secret: bool = False
    """Kept off the players' handout."""

    @classmethod
    def of(cls, rule: type[HouseRule]) -> RuleRecord:
        facts = ("reading", "author", "settings", "needs", "conflicts", "replaces")
        return cls(rule.id, rule.name or rule.id, rule.summary, rule, *(getattr(rule, f) for f in facts))

    @property
    def summary(self) -> str:
        return self.summary_with({})

    def summary_with(self, rulings: Mapping[str, Value]) -> str:
        values = {each.id: rulings.get(each.id, each.default) for each in self.settings}
        return re.sub(
            r"\{([\w-]+)(:\+)?\}",
            lambda found: (
                format(values[found[1]], "+" if found[2] else "") if found[1] in values else found[0]
            ),
            self.template,
        )

    def settings_beyond_summary(self) -> list[Setting]:
        return [each for each in self.settings if not re.search(rf"\{{{each.id}[:}}]", self.template)]

    def as_json(self) -> dict[str, Any]:
        facts = ("id", "name", "summary", "reading", "author", "needs", "conflicts")
        return {fact: getattr(self, fact) for fact in facts} | {
            "settings": [setting.as_json() for setting in self.settings]
        }


@dataclass(frozen=True)
class RuleSet:
    """House rules that go well together. Its id can stand wherever a rule's can."""

    id: str
    summary: str
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Preset:
    """Another edition of a game: different defaults for some of its settings."""

    id: str
    summary: str
    rulings: Mapping[str, Value] = field(default_factory=dict)


def ids_named(words: Iterable[str], catalog: Sequence[RuleRecord], sets: Sequence[RuleSet]) -> set[str]:
    """A word is a rule's id or name, or a set's id."""
    by_id = {rule.id: (rule.id,) for rule in catalog} | {each.id: each.rules for each in sets}
    by_name = {slug(rule.name): (rule.id,) for rule in catalog if slug(rule.name) not in by_id}
    return {id for word in words for id in by_name.get(slug(word)) or look_up("house rule", word, by_id)}


def choose(
    wanted: Iterable[str], without: Iterable[str], catalog: Sequence[RuleRecord], sets: Sequence[RuleSet]
) -> list[RuleRecord]:
    """The rules in force, in the catalog's order, so that the order in a file changes nothing."""
    named: dict[str, set[str]] = {"rules": set(), "without": set()}
    for key, words in (("rules", wanted), ("without", without)):
        for place, word in enumerate(words):
            try:
                named[key] |= ids_named([word], catalog, sets)
            except BadInput as error:
                raise Misplaced(str(error), key, place) from None
    chosen = named["rules"] - named["without"]
    rules = [rule for rule in catalog if rule.id in chosen]
    for rule in rules:
        for other in (*rule.needs, *rule.conflicts):
            if (guess := nearest(other, [each.id for each in catalog], likeness=0.9)) and guess != other:
                raise Misplaced(f'"{rule.id}" speaks of a rule "{other}". Did you mean "{guess}"?', "rules")
        for needed in rule.needs:
            if needed in named["without"]:
                cure = f'Put "{rule.id}" in this list too, or take "{needed}" off it.'
                raise Misplaced(f'"{rule.id}" needs "{needed}". {cure}', "without")
            if needed not in chosen:
                raise Misplaced(f'"{rule.id}" needs "{needed}". Add that, or remove "{rule.id}".', "rules")
        for rival in rule.conflicts:
            if rival in chosen:
                cure = f'Remove one of them, or leave it out of a set: without = ["{rival}"].'
                raise Misplaced(f'"{rule.id}" conflicts with "{rival}". {cure}', "rules")
    return rules
