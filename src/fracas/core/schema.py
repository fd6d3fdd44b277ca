"""The JSON Schema of encounter files, for editors and forms."""

from __future__ import annotations

import json
import tomllib
from importlib.resources import files
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from fracas.core.fields import MOST_INCLUDED
from fracas.core.game import Game, find_game, game_ids
from fracas.core.rule_sets import DEFAULT_PRESET
from fracas.core.settings import Setting

Schema = dict[str, Any]

# The latest draft that every TOML editor reads.
DRAFT = "http://json-schema.org/draft-07/schema#"
# pydantic leaves its own names on the bounds of a number that has a validator.
BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


def schema_of_all() -> Schema:
    """One schema, which picks the game by `system`."""
    games = {id: find_game(id).schema() for id in game_ids()}
    links = {id: {"$ref": f"#/definitions/{id}"} for id in games}
    system = {key: value for each in games.values() for key, value in each["properties"]["system"].items()}
    return {
        "$schema": DRAFT,
        "title": "A Fracas encounter",
        "type": "object",
        "required": ["system"],
        "properties": {"system": system | {"enum": list(games)}},
        # Some editors take it to be false when it is left out.
        "additionalProperties": True,
        "allOf": [
            {"if": {"required": ["system"], "properties": {"system": {"const": id}}}, "then": link}
            for id, link in links.items()
        ],
        # This always holds. It is for editors that look for keys to offer in "anyOf", but not in "then".
        "anyOf": [{}, *links.values()],
        "definitions": {id: {k: v for k, v in each.items() if k != "$schema"} for id, each in games.items()},
    }


def schema_of(game: Game) -> Schema:
    texts = [each.read_text("utf-8") for each in (files("fracas.core") / "keys.toml", game.keys) if each]
    lines = {sheet: keys for text in texts for sheet, keys in tomllib.loads(text).items()}
    schema = _AsWritten(lines).generate(game.encounter.__pydantic_core_schema__)
    schema = _opened(schema, schema.pop("$defs"))
    keys, reference = schema["properties"], game.reference()
    keys["system"]["enum"] = [game.id]
    keys["preset"]["enum"] = [DEFAULT_PRESET, *(each.id for each in reference.presets)]
    if ids := [*(each.id for each in reference.sets), *(each.id for each in reference.rules)]:
        for key in ("rules", "without"):
            keys[key]["items"]["examples"] = ids
    settings = {each.id: _setting(each) for each in game.settings}
    for rule in reference.rules:
        settings |= {each.id: _setting(each, f" For the house rule {rule.id}.") for each in rule.settings}
    # A user's own rule may bring settings of its own.
    keys["rulings"] |= {
        "properties": settings,
        "additionalProperties": {"type": ["boolean", "integer", "string"]},
    }
    keys["include"] = {
        "title": "Include",
        "description": lines["Encounter"]["include"],
        "type": ["array", "string"],
        "items": {"type": "string"},
        "maxItems": MOST_INCLUDED,
    }
    fighter = get_args(game.encounter.model_fields["fighters"].annotation)[0]
    orders = fighter.model_construct().standing_orders().wordings
    keys["fighters"]["items"]["properties"]["orders"]["items"]["examples"] = [each.example for each in orders]
    keys["rosters"] = _rosters(lines, keys["fighters"]["items"]["properties"])
    # The fighters may all be in an included file.
    schema["required"].remove("fighters")
    return {"$schema": DRAFT, "title": f"A Fracas encounter for {game.name}", **schema}


def as_text(schema: Schema) -> str:
    return json.dumps(schema, indent=1) + "\n"


def _rosters(lines: dict[str, dict[str, str]], fighters_keys: Schema) -> Schema:
    """An entry is a file's name, or a table that may also replace any key of the fighters taken."""
    takes: Schema = {
        "file": {"type": "string"},
        "only": {"type": ["array", "string"], "items": {"type": "string"}},
    }
    own = {key: {"title": _title(key), "description": lines["Roster"][key], **takes[key]} for key in takes}
    replaced = {key: {k: v for k, v in each.items() if k != "default"} for key, each in fighters_keys.items()}
    entry = {"properties": own | replaced, "required": ["file"], "additionalProperties": False}
    return {
        "title": "Rosters",
        "description": lines["Encounter"]["rosters"],
        "type": ["array", "object", "string"],
        "items": {"type": ["object", "string"], **entry},
    }


def _setting(setting: Setting, more: str = "") -> Schema:
    takes: Schema = {"type": "boolean"}
    if isinstance(setting.allowed, range):
        takes = {"type": "integer", "minimum": setting.allowed[0], "maximum": setting.allowed[-1]}
    elif setting.allowed:
        takes = {"type": "string", "enum": list(setting.allowed)}
    about = {"title": _title(setting.id), "description": setting.summary + more}
    return about | takes | {"default": setting.default}


def _title(key: str) -> str:
    return key.replace("_", " ").replace("-", " ").capitalize()


def _opened(part: Any, definitions: Schema) -> Any:
    """With each reference replaced by what it refers to."""
    if isinstance(part, list):
        return [_opened(each, definitions) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        part = definitions[part["$ref"].rpartition("/")[2]] | part
    return {BOUNDS.get(key, key): _opened(value, definitions) for key, value in part.items() if key != "$ref"}


class _AsWritten(GenerateJsonSchema):
    """TOML has no null, and a class's name and docstring are not for a GM."""

    def __init__(self, lines: dict[str, dict[str, str]]) -> None:
        super().__init__()
        self.lines = lines

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value

    def nullable_schema(self, schema: core_schema.NullableSchema) -> Schema:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Schema:
        return self.generate_inner(schema["schema"])

    def dict_schema(self, schema: core_schema.DictSchema) -> Schema:
        table = super().dict_schema(schema)
        if words := table.get("propertyNames", {}).get("enum"):
            each = table["additionalProperties"]
            keys = {word: {"title": _title(word), **each} for word in words}
            return {"type": "object", "properties": keys, "additionalProperties": False}
        return table

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        sheet: type[BaseModel] = schema["cls"]
        table = {k: v for k, v in super().model_schema(schema).items() if k not in ("title", "description")}
        lines = {k: v for each in sheet.__mro__[::-1] for k, v in self.lines.get(each.__name__, {}).items()}
        defaults = sheet.model_construct().model_dump(mode="json")
        for key, field in table["properties"].items():
            field["title"] = _title(key)
            if key in lines:
                field["description"] = lines[key]
                for inner in field.get("properties", {}).values():
                    inner["description"] = f"{inner['title']}. {lines[key]}"
            if isinstance(default := defaults.get(key), int | str) and default != "":
                field["default"] = default
        return table
