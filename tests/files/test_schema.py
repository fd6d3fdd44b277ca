"""The JSON Schema takes what people write, and marks their slips."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import fracas
from fracas.core.game import find_game, game_ids
from fracas.core.schema import as_text, schema_of_all
from fracas.files.encounters.loading import examples
from samples import DUEL

ROOT = Path(__file__).parent.parent.parent
SCHEMA = schema_of_all()
TWO = '[[fighters]]\nname = "A"\nside = "us"\n[[fighters]]\nname = "B"\nside = "them"\n'


def places(text):
    return [list(error.absolute_path) for error in Draft7Validator(SCHEMA).iter_errors(tomllib.loads(text))]


def encounter(system, top="", last=""):
    """With keys added at the top of the file, and to its second fighter."""
    return f"{top}\n" + (DUEL if system == "faserip" else f'system = "{system}"\n{TWO}') + last


def keys_of(schema, path=()):
    for key, inner in schema.get("properties", {}).items():
        yield (*path, key), inner
        yield from keys_of(inner.get("items", inner), (*path, key))


def test_the_published_schema_is_up_to_date(request):
    Draft7Validator.check_schema(SCHEMA)
    page = ROOT / "docs" / "encounter.schema.json"
    if request.config.getoption("--update-golden"):
        page.write_text(as_text(SCHEMA), encoding="utf-8")
    is_fresh = page.read_text(encoding="utf-8") == as_text(SCHEMA)
    assert is_fresh, "run pytest --update-golden"


def test_the_command_prints_one_game_or_all(command):
    assert command("schema").json == SCHEMA
    assert command("schema", "Nuclear Beasts", "--json").json["properties"]["system"]["enum"] == [
        "nuclear-beasts"
    ]
    assert 'Did you mean "nod"' in command("schema", "nodd").err


@pytest.mark.parametrize(
    "file",
    [*examples().values(), *(find_game(id).starter for id in game_ids())],
    ids=lambda file: f"{file.parent.name}/{file.name}",
)
def test_every_example_and_starter_fits(file):
    assert places(file.read_text(encoding="utf-8")) == []


def test_the_house_rules_in_the_manual_fit():
    page = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
    assert places('system = "faserip"\n' + re.search(r"# tuesday.toml\n(.*?)```", page, re.DOTALL)[1]) == []


@pytest.mark.parametrize("system", game_ids())
def test_every_key_has_a_line_for_the_gm_and_a_default_that_fits(system):
    for path, key in keys_of(find_game(system).schema()):
        assert re.fullmatch(r".{10,}", key.get("description", "")), f"add {path} to keys.toml"
        assert key.keys() <= Draft7Validator.META_SCHEMA["properties"].keys(), path
        for value in [*key.get("examples", []), *([key["default"]] if "default" in key else [])]:
            assert Draft7Validator(key).is_valid(value), (path, value)


@pytest.mark.parametrize("system", game_ids())
def test_no_line_describes_a_key_that_is_gone(system):
    game = find_game(system)
    shown = {key["description"] for _, key in keys_of(game.schema())}
    assert {line for keys in tomllib.loads(game.keys.read_text()).values() for line in keys.values()} <= shown


@pytest.mark.parametrize(
    ("system", "top", "last"),
    [
        ("faserip", 'rules = "gritty, soak"\npreset = "classic"', 'talents = "Guns, Bows"\nspeed = "Good"'),
        ("faserip", "", 'force_field = 46\nregeneration = "Rm (30)"\nresistances = { fire = "Am" }'),
        ("faserip", "", 'cover = { visible = "25%", material = "Good" }'),
        ("faserip", 'maneuvers = [{ name = "Lunge", to_hit = "-2CS" }]', ""),
        ("faserip", 'rows = [{ name = "Duck", row = "dodge", results = [0, -1, "-2CS", -3] }]', ""),
        (
            "action-cards",
            "",
            'edges = [{ card = 13, area = "combat" }]\ncards = [{ name = 1, result = "OK" }]',
        ),
        ("nuclear-beasts", 'range_dice = { short = "2d8" }', 'melee = "d12 & d4"\nguts = "d8"'),
        ("nod", 'mishaps.attacker = [{ text = "Oops." }]', 'dice = { physical_power = "2d10+1" }'),
    ],
)
def test_each_way_of_writing_a_key_fits(system, top, last):
    text = encounter(system, top, last)
    fracas.loads(text)
    assert places(text) == []


def test_a_groups_own_rules_and_files_fit():
    assert places('system = "faserip"\ninclude = "party.toml"\nrules = ["rage"]\nrulings.most-rage = 3') == []


def test_rosters_fit_with_any_key_of_a_fighter():
    assert places('system = "nod"\nrosters = ["a.csv", { file = "b.csv", only = ["Bo"], hit = 9 }]') == []
    assert places('system = "nod"\nrosters = [{ file = "b.csv", ony = "Bo" }]') == [["rosters", 0]]


@pytest.mark.parametrize(
    ("system", "top", "last", "place"),
    [
        ("faserip", "", "helth = 10", ["fighters", 1]),
        ("faserip", "", "health = 0", ["fighters", 1, "health"]),
        ("faserip", "", "force_field = -5", ["fighters", 1, "force_field"]),
        ("faserip", "", "force_field = true", ["fighters", 1, "force_field"]),
        ("faserip", "", 'attacks = [{ name = "Zap" }]', ["fighters", 1, "attacks", 0]),
        ("faserip", "", 'attacks = [{ name = "Z", type = "laser" }]', ["fighters", 1, "attacks", 0, "type"]),
        ("faserip", "", "cover = { visible = 30, material = 6 }", ["fighters", 1, "cover", "visible"]),
        ("faserip", "", 'rules = ["soak"]', ["fighters", 1]),
        ("faserip", 'preset = "basic"', "", ["preset"]),
        ("faserip", "rulings.max-rounds = 0", "", ["rulings", "max-rounds"]),
        ("faserip", 'rulings.waking = "yes"', "", ["rulings", "waking"]),
        (
            "faserip",
            'rules = "variable-damage"\nrulings.graze-percent = 900',
            "",
            ["rulings", "graze-percent"],
        ),
        ("faserip", 'maneuvers = [{ name = "Lunge", to_hit = 21 }]', "", ["maneuvers", 0, "to_hit"]),
        ("faserip", "include = 3", "", ["include"]),
        ("action-cards", "", 'armor = "plate"', ["fighters", 1, "armor"]),
        ("action-cards", "", 'fighting = "Good"', ["fighters", 1]),
        ("nuclear-beasts", "", "muscles = 8", ["fighters", 1, "muscles"]),
        ("nod", "", "hit = 67", ["fighters", 1, "hit"]),
        ("nod", "", "physical_toughness = 0", ["fighters", 1, "physical_toughness"]),
        ("nod", "", 'dice = { crit = "3d6" }', ["fighters", 1, "dice"]),
        ("nod", 'rulings.initiative = "luck"', "", ["rulings", "initiative"]),
        ("chess", "", "", ["system"]),
    ],
)
def test_a_slip_is_marked_where_it_is(system, top, last, place):
    text = encounter(system, top, last)
    with pytest.raises(fracas.BadInput):
        fracas.loads(text)
    assert places(text) == [place]


def test_a_file_must_name_its_game():
    assert places(TWO) == [[]]


def test_opening_an_encounter_loads_no_schema():
    script = (
        "import sys, fracas.cli.main; fracas.load('nod-duel'); print('fracas.core.schema' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
