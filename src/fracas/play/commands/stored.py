"""Commands as a save holds them: the word, and the values that are not defaults."""

from __future__ import annotations

import json
from functools import partial
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from fracas.play.commands.base import Command, FightCommand, GmAction, all_commands


def as_data(command: Command) -> dict[str, Any]:
    return {"word": command.word, **command.values()}


def _from_data(kind: type[Command], data: Any) -> Command:
    if isinstance(data, kind):
        return data
    named = all_commands().get(str(data.get("word"))) if isinstance(data, dict) else None
    if named is None or not issubclass(named, kind):
        raise ValueError("no such command")
    return named.model_validate({key: data[key] for key in data if key != "word"})


StoredAction = Annotated[GmAction, PlainValidator(partial(_from_data, GmAction)), PlainSerializer(as_data)]
StoredCommand = Annotated[
    FightCommand, PlainValidator(partial(_from_data, FightCommand)), PlainSerializer(as_data)
]


def from_format_1(data: Any) -> Any:
    """Format 1 held an action as a verb, a fighter, an amount and some words."""
    if not isinstance(data, dict) or "do" not in data:
        return data
    verb, amount, words = data["do"], data.get("amount", 0), data.get("words", [])
    first, second = [*words, "", ""][:2]
    word, values = {
        "damage": ("damage", {"amount": str(amount), "kind": " ".join(words)}),
        "heal": ("heal", {"amount": str(amount)}),
        "stabilize": ("heal", {}),
        "set": ("set", {"what": first, "value": f"{second}{amount}"}),
        "edit": ("side", {"side": second}) if first == "side" else ("set", {"what": first, "value": second}),
        "check": ("check", {"what": " ".join(words)}),
        "put": ("put", {"place": first}),
        "conceal": ("hide" if amount else "reveal", {}),
        "leave": (first, {}),
        "enter": ("return", {}),
        "order": ("order", {"fighters": words, "lets_the_next_act": bool(amount)}),
        "now": ("cut-in", {}),
        "end": ("end", {"winner": first}),
        "add": ("add", {"name": "", "count": amount, "sheet": json.loads(first) if verb == "add" else None}),
    }.get(verb, ("", {}))
    fighters = {"fighters": [data["fighter"]]} if data.get("fighter") else {}
    return {"action": {"word": word, **fighters, **values}, "entry": data.get("order", 0)}
