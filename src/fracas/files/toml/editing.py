"""Changing a user's TOML text only where its data has changed, so that comments and spelling survive."""

from __future__ import annotations

import json
import tomllib
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit

from fracas.core.words import slug
from fracas.files.toml.statements import Place, Statement, comments_in, statements
from fracas.files.toml.writing import are_tables, inline

Table = Mapping[str, Any]


def edited(text: str, old: Table, new: Table) -> str:
    """The text, changed from saying `old` to saying `new`.

    `old` may spell keys and values differently from the text. A key that is in neither is left alone.
    """
    if old == new:
        return text
    lines = text.replace("\r\n", "\n")
    editor = _Editor(lines + "\n" * (lines[-1:] not in ("", "\n")))
    editor.change_table((), tomllib.loads(lines), old, new)
    lines = "".join(map(str, editor.statements))
    return lines.replace("\n", "\r\n") if "\r\n" in text else lines


class _Editor:
    """Edits a text statement by statement.

    In each method, `written` is the value as the file has it, and a `new` of None removes it.
    """

    def __init__(self, text: str) -> None:
        self.statements = statements(text)
        self._under: dict[Place, list[Statement]] = defaultdict(list)
        for each in self.statements[:-1]:
            for end in range(len(each.place) + 1):
                self._under[each.place[:end]].append(each)

    def change_table(self, place: Place, written: Table, old: Table, new: Table) -> None:
        added = {}
        for key, was, now in _differences(written, old, new):
            is_done = key in written and self._change((*place, key), written[key], was, now)
            if not is_done and now is not None:
                added[key] = now
        if added:
            self._add(place, added)

    def _change(self, place: Place, written: Any, old: Any, new: Any) -> bool:
        """Changes a value where it stands and returns True, or else removes it and returns False."""
        first = self._under[place][0]
        if first.place == place and not first.is_heading:
            if new is not None and not (written == [] and are_tables(new)):
                first.text = _changed_pair(first.text, place[len(first.table) :], old, new)
                return True
        elif _are_alike(written, old, new) and isinstance(new, dict) and new:
            self.change_table(place, written, old, new)
            return True
        elif _are_alike(written, old, new) and are_tables(new):
            self._change_list(place, written, old, new)
            return True
        elif isinstance(written, list):
            for number in range(len(written)):
                self._cut((*place, number))
        for each in self._under[place]:
            each.text = ""
        return False

    def _change_list(self, place: Place, written: list[Any], old: list[Any], new: list[Any]) -> None:
        origins = _origins(old, new)
        for number in set(range(len(old))).difference(origins):
            self._cut((*place, number))
        latest = None
        for origin, table in zip(origins, new, strict=True):
            if origin is None:
                text = _sections(place, [table])
            else:
                self.change_table((*place, origin), written[origin], old[origin], table)
                if latest is None or origin > latest:
                    latest = origin
                    continue
                text = self._cut((*place, origin))
            if latest is None:
                self._under[place][0].ahead += text
            else:
                self._under[(*place, latest)][-1].behind += text

    def _cut(self, place: Place) -> str:
        """Takes a table out of a list, with its own comments, and returns its text."""
        heading = self._under[place][0]
        others = heading.ahead, heading.apart
        heading.ahead = heading.apart = ""
        text = "".join(map(str, self._under[place]))
        for each in self._under[place]:
            each.ahead = each.apart = each.above = each.text = each.below = each.behind = ""
        heading.ahead, heading.apart = others
        return text

    def _add(self, place: Place, added: Table) -> None:
        own = [each for each in self._under[place] if len(each.table) <= len(place)]
        if not own:  # The table is only implied, as [a.b] implies [a].
            self._under[place][0].ahead += _sections(place, added)
        elif own[-1].table == place:
            own[-1].behind += _body(place, added)
        else:  # The table is written with dotted keys.
            dotted = place[len(own[-1].table) :]
            own[-1].behind += "".join(_pair((*dotted, key), value) for key, value in added.items())


def _changed_pair(text: str, keys: Place, old: Any, new: Any) -> str:
    pair: Any = tomlkit.parse(text)
    _change_inline(reduce(getitem, keys[:-1], pair), keys[-1], old, new)
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(changed := tomlkit.dumps(pair)) == pair.unwrap():
            return changed
    # In an oddly laid out list, tomlkit can write a new item inside a comment.
    return "".join(f"{comment}\n" for comment in comments_in(text)) + _pair(keys, new)


def _change_inline(within: Any, key: str | int, old: Any, new: Any) -> None:
    """`within` is tomlkit's table or array."""
    written = within[key]
    if not _are_alike(written, old, new):
        within[key] = inline(new)
    elif isinstance(new, dict):
        for inner, was, now in _differences(written, old, new):
            if now is None:
                del written[inner]
            elif inner in written:
                _change_inline(written, inner, was, now)
            else:
                written[inner] = inline(now)
    else:
        _change_array(written, old, new)


def _change_array(array: Any, old: list[Any], new: list[Any]) -> None:
    # The new index and the old of each item that stays. One that is now out of order is written anew.
    staying: dict[int, int] = {}
    latest = -1
    for number, origin in enumerate(_origins(old, new)):
        if origin is not None and origin > latest:
            staying[number] = latest = origin
    for origin in sorted(set(range(len(old))).difference(staying.values()), reverse=True):
        del array[origin]
    for number, value in enumerate(new):
        if number not in staying:
            array.insert(number, inline(value))
        elif value != old[staying[number]]:
            _change_inline(array, number, old[staying[number]], value)


def _are_alike(written: Any, old: Any, new: Any) -> bool:
    """Whether they can be compared part by part. A file may have written a list as "Guns, Bows"."""
    if all(isinstance(each, list) for each in (written, old, new)):
        return len(written) == len(old)
    return all(isinstance(each, dict) for each in (written, old, new))


def _differences(written: Table, old: Table, new: Table) -> Iterator[tuple[str, Any, Any]]:
    """Each key that has changed, as the file spells it, with its old and new values."""
    respelled = {slug(key): key for key in written if key not in old}
    for key in {**old, **new}:
        if old.get(key) != new.get(key):
            yield key if key in written else respelled.get(slug(key), key), old.get(key), new.get(key)


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the index of the old item that it came from, or None if it was added."""
    origins: list[int | None] = [None] * len(new)
    left = dict(enumerate(old))
    identities: list[Callable[[Any], str]] = [_whole, _name]
    for identity in identities:
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for origin, value in left.items():
            waiting[identity(value)].append(origin)
        for number, value in enumerate(new):
            if origins[number] is None and (same := waiting[identity(value)]):
                origins[number] = origin = same.popleft()
                del left[origin]
    for number, value in enumerate(new):
        if origins[number] is None and left:
            # Additions go at the end. So an earlier item in an old one's place is likely that one, renamed.
            in_place = 0 if number == 0 else None if (prior := origins[number - 1]) is None else prior + 1
            is_before_the_end = any(each is not None for each in origins[number:])
            scores = {
                n: _likeness(was, value) + (n == in_place and is_before_the_end) for n, was in left.items()
            }
            if isinstance(value, dict) and scores[best := max(scores, key=scores.__getitem__)] > 1 / 2:
                origins[number] = best
                del left[best]
    return origins


def _whole(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _name(value: Any) -> str:
    return slug(str(value["name"])) if isinstance(value, dict) and "name" in value else _whole(value)


def _likeness(old: Any, new: Any) -> float:
    """The share of the old table's keys, besides its name, that the new one has unchanged."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return 0
    keys = old.keys() - {"name"}
    return sum(old[key] == new.get(key) for key in keys) / len(keys) if keys else 1


def _dotted(place: Place) -> str:
    return tomlkit.key([part for part in place if isinstance(part, str)]).as_string()


def _pair(keys: Place, value: Any) -> str:
    return f"{_dotted(keys)} = {inline(value).as_string()}\n"


def _sections(place: Place, value: Table | list[Table]) -> str:
    if isinstance(value, list):
        return "".join(f"\n[[{_dotted(place)}]]\n{_body(place, each)}" for each in value)
    return f"\n[{_dotted(place)}]\n{_body(place, value)}"


def _body(place: Place, table: Table) -> str:
    """A table's plain keys, and then what takes a heading: lists of tables, and top-level tables."""
    headed = [
        key for key, value in table.items() if are_tables(value) or (not place and isinstance(value, dict))
    ]
    pairs = "".join(_pair((key,), value) for key, value in table.items() if key not in headed)
    return pairs + "".join(_sections((*place, key), table[key]) for key in headed)
