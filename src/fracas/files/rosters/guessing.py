"""Telling whether a file that is no encounter holds characters, and for which game."""

from __future__ import annotations

from pathlib import PurePath

from fracas.core.errors import BadInput
from fracas.core.game import game_ids
from fracas.core.sheets import MOST_FIGHTERS
from fracas.files.rosters.importing import DEFAULT_GAME, Imported, characters_in, opened


def game_of_characters(content: bytes, name: str, refusal: BadInput) -> str:
    """The id of the game that understands the most of the file. `refusal` says why it is no encounter."""
    is_ours = PurePath(name).suffix.lower() in (".toml", ".fracas")
    try:
        inside = opened(content, name)
    except BadInput as error:
        raise refusal if is_ours else error from None
    readings: list[Imported] = []
    errors: list[BadInput] = []
    for system in dict.fromkeys([DEFAULT_GAME, *game_ids()]):
        try:
            readings.append(characters_in(inside, name, system))
        except BadInput as error:
            errors.append(error)
    best = max(readings, key=lambda each: sum(map(len, each.read_from)), default=None)
    if is_ours and not (best and _is_only_a_roster(best)):
        raise refusal
    if best is None:
        raise errors[0]
    return best.system


def _is_only_a_roster(imported: Imported) -> bool:
    """Whether it cannot be meant as a fight. If it can, its writer should be told of its fault."""
    sides = {sheet["side"] for sheet in imported.sheets}
    is_no_fight = len(sides) == 1 or len(imported.characters) > MOST_FIGHTERS
    return is_no_fight and not imported.left_out and not imported.passed_over
