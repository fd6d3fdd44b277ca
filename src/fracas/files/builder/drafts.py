"""An encounter in the making: plain data that is opened from the library, checked, and saved as a file."""

from __future__ import annotations

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from fracas.core.errors import BadInput
from fracas.core.game import Game, find_game
from fracas.core.rule_sets import Catalog
from fracas.core.sheets import Encounter
from fracas.core.text_files import MOST_BYTES, read_text
from fracas.core.words import quoted, slug
from fracas.files.builder.forms import form_of, keys_of_own_rules, tidied
from fracas.files.builder.written_rules import WrittenRule, written_rules
from fracas.files.encounters.documents import Document, depths, merged, with_included
from fracas.files.encounters.library import EncounterLibrary
from fracas.files.encounters.problems import CAUSES, Invalid, causes_of
from fracas.files.toml.editing import edited
from fracas.files.toml.parsing import Place
from fracas.files.toml.writing import dumps

SOURCE = "the encounter"
# Advice on writing a file, which is of no use in a form.
OF_FILES = re.compile(r", or leave it out of a set: without = .*(?=\.)|, with no quotes(?=\.)")

Draft = dict[str, Any]


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str
    is_blank: bool
    """It is only that something has yet to be filled in."""
    rules: list[str]
    """The house rules that it speaks of."""


@dataclass(frozen=True)
class Opened:
    data: Draft
    name: str = ""
    version: str = ""
    """Of the file as it was opened. With none, saving makes a new file."""
    backup: str = ""
    """After saving over a file, where its earlier version is."""


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def game_of(draft: Draft) -> Game:
    return find_game(str(draft.get("system")))


def plain(data: Any) -> Any:
    """TOML has dates and infinities, and JSON has not."""
    return json.loads(to_json(data, inf_nan_mode="strings"))


def _tidy(draft: Draft) -> Draft:
    game = game_of(draft)
    tidy: Draft = tidied(draft | {"system": game.id}, form_of(game.id))
    return tidy


def as_toml(draft: Draft) -> str:
    return dumps(_tidy(draft))


def with_own_rules_unnamed(draft: Draft) -> Draft:
    """They are on without it, and a name that outlived its rule would be a fault that no box can mend."""
    tables = [draft.get(key) for key in keys_of_own_rules(game_of(draft).id)]
    written = [rule for each in tables if isinstance(each, list) for rule in each if isinstance(rule, dict)]
    ids = {slug(str(rule.get("name"))) for rule in written}
    if not isinstance(words := draft.get("rules"), list):
        return draft
    return draft | {"rules": [word for word in words if slug(str(word)) not in ids]}


class Workbench:
    def __init__(self, library: EncounterLibrary) -> None:
        self.library = library

    def open(self, name: str) -> Opened:
        path = self.library.path(name)
        data = with_own_rules_unnamed(self._draft_of(Document(name, text := read_text(path))))
        return Opened(data, name, version_of(text) if path.parent == self.library.folder else "")

    def _draft_of(self, document: Document) -> Draft:
        game = find_game(str(document.get("system")))
        data: Draft = tidied(plain(document.data), form_of(game.id))
        ids = {slug(rule.name): rule.id for rule in game.reference(self.library.own_rules).rules}
        for key in data.keys() & {"rules", "without"}:
            if isinstance(data[key], list):
                data[key] = [ids.get(slug(str(word)), word) for word in data[key]]
        return data

    def problems(self, draft: Draft) -> list[Problem]:
        game, text = game_of(draft), as_toml(draft)
        causes: list[tuple[Place, str]] = []
        try:
            self._check(text)
        except Invalid as error:
            causes = [*error.causes]
            causes += [each for each in self._without_fighters(game, text) if each not in causes]
        except BadInput as error:
            causes = [_traced(str(error), Document(SOURCE, text))]
        ids = [rule.id for rule in game.reference(self.library.own_rules).rules]
        return [_problem(place, cause, ids) for place, cause in causes]

    def _without_fighters(self, game: Game, text: str) -> list[tuple[Place, str]]:
        """A game checks its rules last, and a clash must show while a fighter is still half made."""
        try:
            self._with_only([], game, text)
        except ValidationError as error:
            return causes_of(error)
        return []

    def finished_part(self, draft: Draft) -> Encounter:
        """The encounter without the fighters who are half made. One side is enough."""
        game, finished = game_of(draft), []
        sheets = _tidy(draft).get("fighters")
        for sheet in sheets if isinstance(sheets, list) else ():
            with suppress(ValidationError):
                game.encounter.fighter_model().model_validate(
                    sheet, context={"own_rules": self.library.own_rules}
                )
                finished.append(sheet)
        return self._with_only(finished, game, as_toml(draft | {"fighters": None}))

    def _with_only(self, fighters: list[Draft], game: Game, text: str) -> Encounter:
        documents = with_included(Document(SOURCE, text), self.library.folder)
        context = {
            "folder": self.library.folder,
            "own_rules": self.library.own_rules,
            "depths": depths(documents),
            "is_under_way": True,
        }
        return game.encounter.model_validate(merged(documents) | {"fighters": fighters}, context=context)

    def included_rules(self, draft: Draft) -> list[str]:
        """The ids of those that its included files turn on."""
        reference = game_of(draft).reference(self.library.own_rules)
        words = Catalog(reference.rules, reference.sets, ()).by_word
        with suppress(TypeError):
            data = self._included(draft)
            on, off = (
                {id for word in data.get(key, ()) for id in words.get(slug(str(word)), ())}
                for key in ("rules", "without")
            )
            return sorted(on - off)
        return []

    def _included(self, draft: Draft) -> Draft:
        """The keys of its included files, or none if they cannot be read."""
        with suppress(BadInput):
            head = Document(SOURCE, as_toml({key: draft.get(key) for key in ("system", "include")}))
            return merged(with_included(head, self.library.folder))
        return {}

    def written_rules(self, draft: Draft) -> list[WrittenRule]:
        model, keys = game_of(draft).encounter, _tidy(draft)
        included = tidied(plain(self._included(draft)), form_of(keys["system"]))
        absences: dict[str, list[str]] = {}
        if any(key in keys or key in included for key in model.own_rule_keys):
            with suppress(BadInput):
                absences = self.library.check(dumps(keys), SOURCE).absences
        return written_rules(model, keys, included, absences)

    def summaries(self, draft: Draft) -> dict[str, str]:
        """Each house rule in words, with the numbers that the draft gives it."""
        given = tidied(draft.get("rulings"), form_of(game_of(draft).id)["properties"]["rulings"])
        numbers = {k: v for k, v in given.items() if type(v) is int} if isinstance(given, dict) else {}
        rules = game_of(draft).reference(self.library.own_rules).rules
        return {rule.id: rule.summary_with(numbers) for rule in rules}

    def save(self, draft: Draft, name: str = "", version: str = "") -> Opened:
        """It replaces only the file that it was opened from, and only if nobody has changed that since."""
        old, text, is_unchanged_since = "", as_toml(draft), False
        # A file that has gone, or can no longer be read, has no comments to pass on.
        with suppress(BadInput):
            old = read_text(path := self.library.path(name))
            text = edited(old, _tidy(self._draft_of(Document(name, old))), _tidy(draft))
            is_unchanged_since = path.parent == self.library.folder and version_of(old) == version
        self._check(text)
        if not is_unchanged_since:
            return self.open(self.library.add(str(draft.get("title") or "").strip() or name, text))
        backup = None if text == old else self.library.replace(name, text)
        return replace(self.open(name), backup=str(backup or ""))

    def _check(self, text: str) -> None:
        if len(text.encode()) > MOST_BYTES:
            raise BadInput(f"its file would be over the limit of {MOST_BYTES:,} bytes.")
        self.library.check(text, SOURCE)


def _traced(message: str, document: Document) -> tuple[Place, str]:
    """A fault in an included file or a roster is told by its line, which a form does not have."""
    if not (told := re.fullmatch(rf"{SOURCE}, line (\d+): (.*)", message, re.DOTALL)):
        return [], message
    places = [place for place, line in document.lines.items() if line == int(told[1])]
    return max(places, key=len, default=()), told[2]


def _problem(place: Place, cause: str, rule_ids: list[str]) -> Problem:
    if cause == CAUSES["missing"]:
        return Problem(place, "Add some." if list(place) == ["fighters"] else "Fill this in.", True, [])
    message = OF_FILES.sub("", cause)
    named = [id for id in rule_ids if quoted(id) in message]
    return Problem(place, message[:1].upper() + message[1:], "at least two sides" in cause, named)
