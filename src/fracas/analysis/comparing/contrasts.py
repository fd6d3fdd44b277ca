"""What is to be compared: an encounter without something, and with it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fracas.core.errors import BadInput
from fracas.core.rule_sets import DEFAULT_PRESET, Catalog, Mention, RuleRecord
from fracas.core.settings import MAX_ROUNDS, Setting, Value
from fracas.core.sheets import Encounter
from fracas.core.words import listed, nearest, slug


@dataclass(frozen=True, eq=False)
class Contrast:
    """Two versions of an encounter, to be compared."""

    id: str
    name: str
    before: Encounter
    after: Encounter
    note: str = ""

    @property
    def rules(self) -> list[str]:
        """The ids of the rules that `after` adds."""
        return [id for id in _ids(self.after) if id not in _ids(self.before)]


def _ids(encounter: Encounter) -> list[str]:
    return [rule.id for rule in encounter.house_rules]


class Contrasts:
    """Makes an encounter's contrasts from the names of its rules, sets, presets and rulings."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.rules = {
            rule.id: rule for rule in (*encounter.catalog(encounter.own_rules), *encounter.written_rules())
        }
        self.catalog = Catalog(list(self.rules.values()), encounter.rule_sets, encounter.presets)
        self.owners = {setting.id: rule for rule in self.rules.values() for setting in rule.settings}
        of_rules = (setting for rule in self.rules.values() for setting in rule.settings)
        self.settings = {each.id: each for each in (MAX_ROUNDS, *encounter.game_settings, *of_rules)}
        self.choices = [each for each in encounter.game_settings if not isinstance(each.allowed, range)]

    def everything(self) -> list[Contrast]:
        """Each house rule or, in a game that has none, each ruling that is a choice and not a number."""
        return [
            each for word in self.rules or [each.id for each in self.choices] for each in self.named(word)
        ]

    def named(self, word: str) -> list[Contrast]:
        """For a rule, a set of rules joined with "+", a named set, a preset, a ruling or "ruling=value"."""
        name, has_value, value = word.partition("=")
        id = slug(name)
        presets = [DEFAULT_PRESET, *(each.id for each in self.encounter.presets)]
        if id in self.settings and (has_value or id not in self.catalog.by_word):
            return self._of_ruling(self.settings[id], value.strip() if has_value else None)
        if id in presets:
            return [Contrast(id, f"The {id} preset", self.encounter, self.encounter.varied(preset=id))]
        if "+" not in id and id not in self.catalog.by_word:
            guess = nearest(id, [*self.catalog.by_id, *self.settings, *presets])
            advice = (
                f'Did you mean "{guess}"?' if guess else f"`fracas rules {self.encounter.system}` lists them."
            )
            raise BadInput(f'unknown rule or ruling "{id}". {advice}')
        if has_value:
            raise BadInput(f'"{id}" is a rule, which is on or off and takes no value.')
        return [self.of_rules(id, list(self.catalog.named(Mention(each) for each in id.split("+"))))]

    def of_rules(self, id: str, rules: Sequence[str]) -> Contrast:
        """Without these rules and with them. What they need is on in both, and what needs them is off."""
        on = set(_ids(self.encounter))
        if on.issuperset(rules):
            on = self._without(on, rules)
        on |= self._needs(rules) - set(rules)
        rivals = [each for each in on if any(self._conflict(each, rule) for rule in rules)]
        before, after = self._with(on), self._with(self._without(on, rivals) | set(rules))
        notes = {
            "With {} on in both.": on - set(_ids(self.encounter)),
            "With {} off in both.": set(_ids(self.encounter)) - on - set(rules),
            "In place of {}.": rivals,
        }
        note = " ".join(text.format(listed(sorted(ids))) for text, ids in notes.items() if ids)
        name = (
            listed(self.rules[each].name for each in rules)
            if len(rules) == 1 or "+" in id
            else f"The {id} set"
        )
        return Contrast(id, name, before, after, note)

    def _of_ruling(self, setting: Setting, text: str | None) -> list[Contrast]:
        owner = self.owners.get(setting.id)
        before, note = self.encounter, ""
        if owner is not None and owner.id not in _ids(self.encounter):
            before, note = self.of_rules(owner.id, [owner.id]).after, f"With {owner.id} on in both."
        now = before.settings[setting.id]
        if text is None and isinstance(setting.allowed, range):
            raise BadInput(f'"{setting.id}" is a number. Say which to try: {setting.id}={int(now) + 1}')
        choices: Iterable[Value] = setting.allowed or (True, False)
        values = [each for each in choices if each != now] if text is None else [setting.read(text)]
        return [
            Contrast(
                f"{setting.id}={str(value).lower()}",
                f"{setting.id} = {str(value).lower()}",
                before,
                before.with_rulings({setting.id: value}),
                note,
            )
            for value in values
        ]

    def _named_by(self, words: Iterable[str]) -> set[str]:
        return {id for word in words for id in self.catalog.by_word.get(slug(word), ())}

    def _needs(self, rules: Iterable[str]) -> set[str]:
        found = set(rules)
        while more := self._named_by(word for id in found for word in self.rules[id].needs) - found:
            found |= more
        return found

    def _without(self, on: set[str], rules: Iterable[str]) -> set[str]:
        return {each for each in on if self._needs([each]).isdisjoint(rules)}

    def _conflict(self, one: str, other: str) -> bool:
        pairs: list[tuple[RuleRecord, str]] = [(self.rules[one], other), (self.rules[other], one)]
        return any(rival in self._named_by(rule.conflicts) for rule, rival in pairs)

    def _with(self, on: set[str]) -> Encounter:
        if on == set(_ids(self.encounter)):
            return self.encounter
        return self.encounter.varied(rules=sorted(on), without=sorted(self.rules.keys() - on))
