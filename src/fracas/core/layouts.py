"""What the `form.toml` files say of a game's keys."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from fracas.core.game import find_game


@cache
def layouts(system: str) -> list[dict[str, Any]]:
    sources = (files("fracas.core") / "form.toml", find_game(system).form)
    return [tomllib.loads(each.read_text("utf-8")) for each in sources if each]


def listed_keys(system: str, kind: str) -> list[str]:
    return [key for layout in layouts(system) for key in layout.get(kind, [])]


def keys_of_one_fight(system: str) -> list[str]:
    return listed_keys(system, "of_one_fight")
