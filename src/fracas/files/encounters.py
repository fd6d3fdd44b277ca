"""Opening an encounter: a file, a bundled example, or text."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput
from fracas.core.game import find_game, game_ids
from fracas.core.sheets import Encounter
from fracas.core.text_files import read_text
from fracas.core.words import listed, nearest, quoted, slug
from fracas.files.documents import Document, merged, with_included
from fracas.files.problems import describe

EXAMPLES = Path(__file__).parent.parent / "examples"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.toml"))}


def load(file: str | os.PathLike[str], *, own_rules: Sequence[type[HouseRule]] = ()) -> Encounter:
    """Reads and checks an encounter file, or the bundled example of that name.

    `own_rules` are house rules that the file may name beside the built-in ones.
    Raises `BadInput` with the file, the line and the cause.
    """
    path = _find(Path(file))
    return loads(read_text(path), source=str(file), folder=path.parent, own_rules=own_rules)


def loads(
    text: str,
    *,
    source: str = "the encounter",
    folder: Path = Path(),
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
    documents = with_included(main, folder)
    data = {key: game.id if slug(key) == "system" else value for key, value in merged(documents).items()}
    try:
        return game.encounter.model_validate(data, context={"folder": folder, "own_rules": own_rules})
    except ValidationError as error:
        raise BadInput(describe(error, game.encounter, documents)) from None


def _find(path: Path) -> Path:
    # Unlike Path's, these two tests raise nothing for a name that no file could have.
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
        return path
    if example := examples().get(slug(str(path).removesuffix(".toml"))):
        return example
    if os.path.isdir(path):  # noqa: PTH112
        raise BadInput(f"{path}: this is a folder. Name an encounter file.")
    beside = [str(each) for each in path.parent.glob("*.toml*")] if os.path.isdir(path.parent) else []  # noqa: PTH112
    guess = nearest(str(path), [*beside, *examples()])
    advice = f'Did you mean "{guess}"?' if guess else "`fracas examples` lists the examples."
    raise BadInput(f"{path}: there is no such file or bundled example. {advice}")
