"""Opening an encounter: a file, a bundled example, or text."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict, Unpack

from pydantic import ValidationError

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput
from fracas.core.game import find_game, game_ids
from fracas.core.sheets import Encounter
from fracas.core.text_files import read_text
from fracas.core.words import listed, nearest, quoted, slug
from fracas.files.encounters.documents import (
    Document,
    Given,
    depths,
    each_once,
    included,
    merged,
    with_included,
)
from fracas.files.encounters.problems import Invalid, causes_of, describe

EXAMPLES = Path(__file__).parents[2] / "examples"
PANEL = EXAMPLES / "lab" / "panel.toml"
EXAMPLE_SUFFIX = "-example"
"""After an example's name, it reaches the example even where a user's file has taken that name."""


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.toml"))}


class Changes(TypedDict, total=False):
    """What a caller can ask for beyond the file's own words."""

    rules: Sequence[str | os.PathLike[str]]
    """More to turn on: ids of rules and sets, or paths of TOML files that hold a set."""
    without: Sequence[str]
    preset: str | None
    own_rules: Sequence[type[HouseRule]]
    """House rules in Python. They are off until they are named, like the built-in ones."""


def load(file: str | os.PathLike[str], **changes: Unpack[Changes]) -> Encounter:
    """Reads and checks an encounter file, whose .toml may be left off, or else the example of that name.

    Raises `BadInput` with the file, the line and the cause.
    """
    path = _find(Path(file))
    source = file if path.parent == EXAMPLES or path == Path(file) else path
    return loads(read_text(path), source=str(source), folder=path.parent, **changes)


def loads(
    text: str,
    *,
    source: str = "the encounter",
    folder: Path = Path(),
    rules: Sequence[str | os.PathLike[str]] = (),
    without: Sequence[str] = (),
    preset: str | None = None,
    own_rules: Sequence[type[HouseRule]] = (),
) -> Encounter:
    """The same for TOML text. Files that it names are looked for in `folder`."""
    main = Document(source, text)
    if main.get("system") is None:
        games = listed(map(quoted, game_ids()), "or")
        raise BadInput(f"{source}: its first line must name the game: system = {games}.")
    try:
        game = find_game(str(main.get("system")))
    except BadInput as error:
        raise main.complaint("system", str(error)) from None
    # A fault in a Python rule is told without the encounter's name.
    game.encounter.catalog(own_rules)
    words = _words(rules)
    files = [each for each in words if each.lower().endswith(".toml")]
    given = {
        "rules": [each for each in words if each not in files],
        "without": _words(without),
        "preset": preset,
    }
    # What the caller asks for comes first, and so wins.
    documents = each_once([*(included(Path(each), main) for each in files), *with_included(main, folder)])
    unread: dict[str, list[str]] = {}
    for document in [each for each in documents if each.get("rosters") is not None]:
        from fracas.files.encounters.roster_entries import taken_by

        beside = folder if document.text == text else Path(document.source).parent
        documents += taken_by(document, beside, game, unread)
    if any(given.values()):
        documents.insert(0, Given(f"{source}, with its options", "", given))
    data = {key: game.id if slug(key) == "system" else value for key, value in merged(documents).items()}
    context = {"folder": folder, "own_rules": own_rules, "depths": depths(documents), "unread": unread}
    try:
        return game.encounter.model_validate(data, context=context)
    except ValidationError as error:
        raise Invalid(describe(error, game.encounter, documents), causes_of(error)) from None


def _words(given: Sequence[str | os.PathLike[str]]) -> list[str]:
    """One word alone is not taken letter by letter."""
    return [given] if isinstance(given, str) else [str(each) for each in given]


def _find(path: Path) -> Path:
    # Unlike Path's, these two tests raise nothing for a name that no file could have.
    for own in (path, Path(f"{path}.toml")):
        if os.path.lexists(own) and not os.path.isdir(own):  # noqa: PTH112
            return own
    if example := examples().get(slug(str(path).removesuffix(".toml")).removesuffix(EXAMPLE_SUFFIX)):
        return example
    if os.path.isdir(path):  # noqa: PTH112
        raise BadInput(f"{path}: this is a folder. Name an encounter file.")
    beside = [str(each) for each in path.parent.glob("*.toml*")] if os.path.isdir(path.parent) else []  # noqa: PTH112
    guess = nearest(str(path), [*beside, *examples()])
    advice = f'Did you mean "{guess}"?' if guess else "`fracas examples` lists the examples."
    raise BadInput(f"{path}: there is no such file or bundled example. {advice}")
