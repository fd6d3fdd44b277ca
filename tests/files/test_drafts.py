"""What the encounter builder opens, checks and saves."""

import tomllib

import pytest

import fracas
from fracas.core.game import find_game, game_ids
from fracas.core.layouts import keys_of_one_fight
from fracas.files.builder.drafts import Workbench
from fracas.files.builder.forms import form_of
from fracas.files.encounters.library import EncounterLibrary
from samples import DUEL

TWO = '[[fighters]]\nname = "A"\nside = "us"\n[[fighters]]\nname = "B"\nside = "them"\n'
NOD = {"system": "nod", "title": "Cellar", **tomllib.loads(TWO)}


@pytest.fixture
def bench(tmp_path):
    return Workbench(EncounterLibrary(tmp_path))


def tables_of(schema):
    if "properties" in (schema := schema.get("items", schema)):
        yield schema
        for each in schema["properties"].values():
            yield from tables_of(each)


@pytest.mark.parametrize("system", game_ids())
def test_a_form_names_only_real_keys_and_folds_away_none_that_is_needed(system):
    keys = form_of(system)["properties"]
    assert set(keys_of_one_fight(system)) <= keys["fighters"]["items"]["properties"].keys()
    for table in (table for each in keys.values() for table in tables_of(each)):
        common = {key for row in table["common"] for key in row}
        assert set(table.get("required", ())) <= common <= table["properties"].keys()


@pytest.mark.parametrize(
    "text",
    [
        *(find_game(id).starter.read_text("utf-8") for id in game_ids()),
        'Rules = "Agile Characters, gritty"\nrulings.Graze_Percent = 40\n'
        'rows = [{ name = "Duck", row = "dodge", results = [0, -1, "-2CS", -3] }]\n'
        f'modifiers = [{{ name = "Dazed", when = "fighter is stunned", rolls = {{ stun = -2 }} }}]\n{DUEL}'
        'HIDDEN = "yes"\ncover = { visible = "25%", material = 6 }\nnotes = "one\\ntwo \\u001b"',
        f"{DUEL}concealment = {{}}",
        'system = "action-cards"\ndecks = [{ name = "Mine", cards = [{ name = 1, result = "OK" }] }]\n'
        f'{TWO}deck = "Mine"',
        f'system = "nod"\nmishaps.attacker = [{{ text = "Oops.", damage = 2 }}]\n{TWO}dice.hit = "3d6"',
        'system = "nuclear-beasts"\nrange_dice.short = "2d8"\n'
        f'weapons = [{{ name = "Awl", dice = "d4" }}]\n{TWO}',
    ],
    ids=range(len(game_ids()) + 5),
)
def test_a_file_that_is_opened_and_saved_is_the_same_encounter(bench, text):
    opened = bench.open(bench.library.add("mine", text))
    assert bench.save(opened.data, opened.name, opened.version).name == "mine"
    before, after = fracas.loads(text), bench.library.load("mine")
    assert after.model_dump(exclude={"rules", "rulings"}) == before.model_dump(exclude={"rules", "rulings"})
    assert after.settings == before.settings
    assert [rule.id for rule in after.house_rules] == [rule.id for rule in before.house_rules]


def test_included_files_and_rosters_stay_files(bench):
    bench.library.add("ours", 'rules = ["psychic"]')
    bench.library.add("party", DUEL)
    opened = bench.open(
        bench.library.add("mine", 'system = "faserip"\ninclude = "ours.toml"\nrosters = "party.toml"')
    )
    assert bench.included_rules(opened.data) == ["mental-attacks", "mental-health"]
    assert bench.save(opened.data).data == {
        "system": "faserip",
        "include": ["ours.toml"],
        "rosters": [{"file": "party.toml"}],
    }
    [problem] = bench.problems(opened.data | {"rosters": [{"file": "gone.csv"}]})
    assert (problem.place, problem.message) == (
        ("rosters", 0),
        'There is no roster "gone.csv" beside the encounter.',
    )


def test_saving_replaces_only_the_file_as_it_was_opened(bench):
    first = bench.save(NOD)
    assert (first.name, bench.save(NOD).name) == ("cellar", "cellar-2")
    assert bench.save(NOD | {"about": "Damp."}, first.name, first.version).name == "cellar"
    assert bench.save(NOD, first.name, first.version).name == "cellar-3"
    assert bench.library.load("cellar").about == "Damp."


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"fighters": [{"name": "A", "side": "us", "hit": "9" * 5000}]}, ["fighters", 0, "hit"]),
        ({"fighters": [{}, {"name": "\ud800"}]}, ["fighters", 0, "name"]),
        ({"fighters": [3, None, {"name": {"a": [{}]}}]}, ["fighters", 0]),
        ({"rulings": {"max-rounds": "soon"}}, ["rulings", "max-rounds"]),
        ({"about": "a" * 1_000_001}, []),
    ],
    ids=range(5),
)
def test_a_problem_has_its_place(bench, keys, place):
    assert list(bench.problems(NOD | keys)[0].place) == place
