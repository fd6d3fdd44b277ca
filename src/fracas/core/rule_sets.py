"""The records of house rules, and choosing a set of them that works together."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import Misplaced
from fracas.core.own_rules.failures import with_errors_traced
from fracas.core.settings import Setting, Value
from fracas.core.words import nearest, quoted, slug, unknown

DEFAULT_PRESET = "default"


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
    place: tuple[str | int, ...] = ()
    """Where the encounter spells it out, if it does."""
    is_added: bool = False
    """It is a class of the user's, or of an installed package."""

    @classmethod
    def of(cls, rule: type[HouseRule], is_added: bool = False) -> RuleRecord:
        facts = ("reading", "author", "settings", "needs", "conflicts", "replaces")
        known = {fact: getattr(rule, fact) for fact in facts}
        return cls(rule.id, rule.name or rule.id, rule.summary, rule, is_added=is_added, **known)

    def for_a_fight(self, rulings: Mapping[str, Value]) -> HouseRule:
        """A new instance. An error in an added rule will name its line and its hook."""
        if self.is_added and isinstance(self.make, type):
            return with_errors_traced(self.make)(rulings)
        return self.make(rulings)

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


class Mention(NamedTuple):
    """A rule's id or name, or a set's id, and where it was written."""

    word: str
    place: tuple[str | int, ...] = ()
    depth: int = 0
    """The command line overrules the encounter, which overrules what it includes. The least wins."""


class Catalog:
    """The rules, sets and presets that a word can name."""

    def __init__(
        self, rules: Sequence[RuleRecord], sets: Sequence[RuleSet], presets: Sequence[Preset]
    ) -> None:
        self.rules, self.presets = rules, presets
        self.by_id = {each.id: each.rules for each in sets}
        for rule in rules:
            if rule.id in self.by_id:
                complaint = f"there is already a house rule or set called {quoted(rule.id)}."
                raise Misplaced(
                    f"{complaint} Give yours another name.", *rule.place, *["name"] * bool(rule.place)
                )
            self.by_id[rule.id] = (rule.id,)
        self.by_word = {slug(rule.name): (rule.id,) for rule in rules} | self.by_id

    def named(self, mentions: Iterable[Mention]) -> dict[str, Mention]:
        """For each rule, the first mention that brings it."""
        found: dict[str, Mention] = {}
        for mention in mentions:
            if slug(mention.word) not in self.by_word:
                raise Misplaced(self._unknown(mention.word), *mention.place)
            for id in self.by_word[slug(mention.word)]:
                found.setdefault(id, mention)
        return found

    def _unknown(self, word: str) -> str:
        if slug(word).endswith(".py"):
            return f"a file cannot run Python. Name {quoted(word)} on the command line, with --rules."
        if slug(word).endswith(".toml"):
            return f"{quoted(word)} is a file. Write: include = [{quoted(word)}]."
        if slug(word) in (each.id for each in self.presets):
            return f'{quoted(word)} is a preset. Write preset = "{slug(word)}", or --preset {slug(word)}.'
        if self.rules and not nearest(word, self.by_id):
            return f"unknown house rule {quoted(word)}. `fracas rules` lists them."
        return unknown("house rule", word, self.by_id)

    def choose(self, wanted: Iterable[Mention], without: Iterable[Mention]) -> list[RuleRecord]:
        """The rules in force, in the catalog's order, so that the order in a file changes nothing."""
        on, off = self.named(wanted), self.named(without)
        chosen = {id for id, mention in on.items() if id not in off or mention.depth < off[id].depth}
        rules = [rule for rule in self.rules if rule.id in chosen]
        for rule in rules:
            at = (*rule.place, "needs") if rule.place else on[rule.id].place
            for needed in self._others(rule, rule.needs, at):
                if needed not in self.by_id:
                    raise Misplaced(f'"{rule.id}" needs "{needed}", and there is no such rule here.', *at)
                if needed not in chosen and needed in off:
                    cure = f'Leave out "{rule.id}" too, or keep "{needed}".'
                    raise Misplaced(f'"{rule.id}" needs "{needed}". {cure}', *off[needed].place)
                if needed not in chosen:
                    raise Misplaced(f'"{rule.id}" needs "{needed}". Add that, or remove "{rule.id}".', *at)
            at = (*rule.place, "conflicts") if rule.place else on[rule.id].place
            for rival in self._others(rule, rule.conflicts, at):
                if rival in chosen:
                    cure = f'Remove one of them, or leave it out of a set: without = ["{rival}"].'
                    raise Misplaced(f'"{rule.id}" conflicts with "{rival}". {cure}', *at)
        return rules

    def _others(self, rule: RuleRecord, words: Iterable[str], at: tuple[str | int, ...]) -> list[str]:
        """An unknown word may be a rule that is kept elsewhere, unless it looks like a slip."""
        ids: list[str] = []
        for word in words:
            if slug(word) not in self.by_word and (
                guess := nearest(word, self.by_id.keys() - {rule.id}, 0.85)
            ):
                raise Misplaced(f'"{rule.id}" speaks of a rule "{word}". Did you mean "{guess}"?', *at)
            ids += self.by_word.get(slug(word), [word])
        return [id for id in ids if id != rule.id]
