"""The numbers of an encounter that can be turned up or down."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.fields import Sheet
from fracas.core.sheets import Encounter
from fracas.core.words import listed, look_up, quoted, slug

MOST_VALUES = 50
MOST_STEPS_BY_DEFAULT = 20
MOST_USUAL_LEVERS = 5
RANGE = re.compile(
    r"(.+?)\s*(?:\.{2,3}|\u2026|\sto\s|(?<=\d)\s*[-\u2013](?=\s*\d))\s*(.+?)(?:\s*(?:/|\sby\s)\s*(\d{1,9}))?"
)
NO_LEVERS = ("numbered_from",)
Place = tuple[str | int, ...]
Written = int | str | bool | None
"""A value as a file gives it. None leaves the key as it is."""


@dataclass(frozen=True)
class Lever:
    """One number of an encounter that can be changed, such as "Thug.count", and the values to try."""

    owner: str
    """A fighter, or a fighter and its attack. Empty for a ruling."""
    key: str
    place: Place
    values: tuple[Written, ...] = ()
    """In order. One of them is None, which stands for the value as written."""
    now: str = ""

    @property
    def name(self) -> str:
        return f"{self.owner}.{self.key}" if self.owner else self.key

    @property
    def start(self) -> int:
        return self.values.index(None)

    @property
    def words(self) -> list[str]:
        return [self.word(step) for step in range(len(self.values))]

    def word(self, step: int) -> str:
        return self.now if self.values[step] is None else _in_words(self.values[step])


def _in_words(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def with_levers_set(encounter: Encounter, values: Mapping[Place, Written]) -> Encounter:
    """A copy of the encounter with these values. A count of 0 leaves a fighter out."""
    data = encounter.as_data()
    for (*path, key), value in values.items():
        if value is not None:
            table = data
            for part in path:
                table = table[part if isinstance(part, int) else _as_spelled(table, part)]  # type: ignore[index]
            table[_as_spelled(table, str(key))] = value
    fighters = [each for each in data["fighters"] if each.get("count") != 0]
    return encounter.varied(fighters=fighters, rulings=data["rulings"])


def _as_spelled(table: dict[str, Any], key: str) -> str:
    return next((each for each in table if slug(each) == slug(key)), key)


def every_lever(encounter: Encounter) -> Iterator[Lever]:
    for number, (label, sheet) in enumerate(zip(encounter.labels(), encounter.fighters, strict=True)):
        owners: list[tuple[str, Sheet, Place]] = [(label, sheet, ("fighters", number))]
        for place, attack in enumerate(getattr(sheet, "attacks", ())):
            owners.append((f"{label}.{attack.name}", attack, ("fighters", number, "attacks", place)))
        for owner, table, at in owners:
            for key in type(table).model_fields:
                if key not in NO_LEVERS and (key in encounter.scales or type(table.value_of(key)) is int):
                    yield Lever(owner, key, (*at, key))
    for id in encounter.settings:
        yield Lever("", id, ("rulings", id))


def usual_levers(encounter: Encounter) -> list[str]:
    """How many foes there are, when they come, how tough the strongest is, and how hard they hit."""
    labels, sheets = encounter.labels(), encounter.fighters
    foes = {
        label: sheet
        for label, sheet in zip(labels, sheets, strict=True)
        if sheet.side != encounter.heroes_side
    }
    vigor = {labels[each.sheet_number]: each.vigor() for each in encounter.fight().participants}
    boss = max(foes, key=vigor.__getitem__)
    crowds = [label for label, sheet in foes.items() if sheet.count > 1]
    names = [f"{label}.count" for label in crowds[:2]]
    names += [f"{boss}.{key}" for key in encounter.toughness_keys]
    names += [f"{label}.arrives" for label, sheet in foes.items() if sheet.arrives > 1]
    for label, sheet in sorted(foes.items(), key=lambda each: -each[1].count):
        armed = [
            each
            for each in getattr(sheet, "attacks", ())
            if getattr(each, encounter.harm_key, None) is not None
        ]
        names += [f"{label}.{attack.name}.{encounter.harm_key}" for attack in armed[:1]]
    if not crowds:
        names.append(f"{list(foes)[-1]}.count")
    return names[:MOST_USUAL_LEVERS]


def read_levers(encounter: Encounter, texts: Sequence[str]) -> list[Lever]:
    """Each text is a name such as "Thug.count", alone or with its values.

    Values are written "=2..10", "=Good..Amazing", "=60..180/20" or "=1,3,5".
    """
    known = {_plainly(each.name): each for each in every_lever(encounter)}
    levers: list[Lever] = []
    for text in [texts] if isinstance(texts, str) else texts:
        name, values = text, ""
        if "=" in text and _plainly(text) not in known:
            name, _, values = text.rpartition("=")
        lever = known.get(_plainly(name)) or look_up(
            "lever", name, {each.name: each for each in known.values()}
        )
        if lever.place in (each.place for each in levers):
            raise BadInput(f"{lever.name} is named twice.")
        try:
            levers.append(_LeverValues(encounter, lever).with_values(values.strip()))
        except BadInput as error:
            raise BadInput(f"{lever.name}: {str(error).removeprefix(lever.key + ': ')}") from None
    return levers


def _plainly(name: str) -> str:
    return slug(re.sub(r"['\u2019]s\b|[.:]", " ", name))


class _LeverValues:
    """Works out the values that one lever takes: those that were asked for, or some near its own."""

    def __init__(self, encounter: Encounter, lever: Lever) -> None:
        self.encounter, self.lever = encounter, lever
        self.scale = dict(encounter.scales.get(lever.key, {})) if lever.owner else {}
        self.now = self._read_from(encounter)

    def _read_from(self, encounter: Encounter) -> Any:
        if not self.lever.owner:
            return encounter.settings[self.lever.key]
        table: Any = encounter
        for part in self.lever.place[:-1]:
            table = table[part] if isinstance(part, int) else getattr(table, part)
        return table.value_of(self.lever.key)

    def _read(self, written: Written) -> Any:
        """The value as the game reads it. Raises `BadInput` if the encounter cannot have it."""
        changed = with_levers_set(self.encounter, {self.lever.place: written})
        return 0 if self.lever.key == "count" and written == 0 else self._read_from(changed)

    def with_values(self, text: str) -> Lever:
        read: list[tuple[Written, Any]] = []
        if text:
            read = [(each, self._read(each)) for each in self._asked(text)]
        else:
            for each in self._nearby():
                with suppress(BadInput):
                    read.append((each, self._read(each)))
        others = [(written, value) for written, value in read if value != self.now]
        if not others:
            raise BadInput("give some values other than its own, such as =2..6 or =1,3,5.")
        start = next((n for n, (_, value) in enumerate(read) if self._is_at_or_past_now(value)), len(others))
        values = [written for written, _ in others]
        names = [name for name, value in self.scale.items() if value == self.now]
        now = names[0] if names else _in_words(self.now) if isinstance(self.now, int | str) else "as written"
        return replace(self.lever, values=(*values[:start], None, *values[start:]), now=now)

    def _is_at_or_past_now(self, value: Any) -> bool:
        steps = list(self.scale.values())
        if type(value) is int and type(self.now) is int:
            return value >= self.now
        if value in steps and self.now in steps:
            return steps.index(value) >= steps.index(self.now)
        return bool(value == self.now)

    def _asked(self, text: str) -> list[Written]:
        ends = None if "," in text else RANGE.fullmatch(text)
        words = [ends[1], ends[2]] if ends else [each.strip() for each in text.split(",") if each.strip()]
        values: Sequence[Written] = list(dict.fromkeys(_as_written(word) for word in words))
        if ends and all(type(each) is int for each in values):
            low, high = sorted((int(ends[1]), int(ends[2])))
            values = range(
                low, high + 1, int(ends[3] or 0) or _round_step((high - low) / MOST_STEPS_BY_DEFAULT)
            )
        elif ends:
            steps, read = list(self.scale.values()), [self._read(each) for each in values]
            if not all(each in steps for each in read):
                cure = f"from {listed(self.scale, 'or')}" if self.scale else "that are whole numbers"
                raise BadInput(f"{quoted(text)} is not a range. Give two ends {cure}, or a list with commas.")
            places = [steps.index(each) for each in read]
            values = list(self.scale)[min(places) : max(places) + 1 : int(ends[3] or 0) or 1]
        if len(values) > MOST_VALUES:
            raise BadInput(f"that is {len(values):,} values, and the limit is {MOST_VALUES}.")
        return sorted(values) if all(type(each) is int for each in values) else list(values)  # type: ignore[type-var]

    def _nearby(self) -> Sequence[Written]:
        if self.scale:
            steps = list(self.scale.values())
            middle = next(
                (n for n, value in enumerate(steps) if self._is_at_or_past_now(value)), len(steps) // 2
            )
            return list(self.scale)[max(middle - 4, 0) : middle + 5]
        if type(self.now) is not int:
            return [not self.now] if isinstance(self.now, bool) else []
        step = _round_step(abs(self.now) / 12)
        return range(self.now - 6 * step, self.now + 6 * step + 1, step)


def _as_written(word: str) -> Written:
    if re.fullmatch(r"[-+]?\d{1,9}", word):
        return int(word)
    return {"true": True, "false": False}.get(slug(word), word)


def _round_step(least: float) -> int:
    return next(
        int(step)
        for power in range(12)
        for step in (10**power, 2 * 10**power, 5 * 10**power)
        if step >= least
    )
