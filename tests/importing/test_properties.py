"""Whatever is written in a known layout is read back, and anything else is read or clearly refused."""

import csv
import io
import json
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from fracas import BadInput
from fracas.core.game import find_game, game_ids
from fracas.files.rosters.importing import import_characters
from fracas.files.rosters.writing import sheets_as_toml
from fracas.systems.faserip.engine.tables.ranks import NAMES, STANDARD
from stat_block_samples import ABILITIES, FAN_SITE, HANDBOOK, MODULE, WREN, each, layouts

pytestmark = pytest.mark.slow

CODES = ("Sh0", "Fe", "Pr", "Ty", "Gd", "Ex", "Rm", "In", "Am", "Mn", "Un", "ShX", "ShY", "ShZ", "Cl1000")
# Where every die roll may fit its rank, nothing tells it from a rank number.
UNROLLED = [name for name in layouts() if "roll" not in name]
RANKS = st.lists(st.integers(1, len(CODES) - 1), min_size=7, max_size=7)
NUMBERS = st.fixed_dictionaries(dict.fromkeys(ABILITIES, st.integers(1, 5000)))
WORDS = st.text("abcdeéñøßЖ龍'\",;|.&#", min_size=1, max_size=12).map(lambda text: f"Qz{text}")
ROSTERS = st.lists(
    st.tuples(WORDS, NUMBERS), min_size=1, max_size=5, unique_by=lambda each: each[0].casefold()
)
FOUNDRY_KEYS = """name type system rank value number max damage range protection isBodyArmor isAttackPower
effectsColumn health attributes defense bodyArmor powers talents resistances damageSource material"""
KEYS = st.sampled_from(FOUNDRY_KEYS.split())
LEAVES = st.sampled_from(
    [None, True, 0, -1, 7, 1e30, "", "Good", "Fo", "power", "talent", "weapon", "\ud800", "²"]
)
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=6)
)


def is_sound_or_refused(content, name, system="faserip"):
    try:
        imported = import_characters(content, name, system)
    except BadInput as error:
        return str(error).startswith(name)
    for sheet in imported.sheets:
        find_game(system).encounter.fighter_model().model_validate(sheet)
    return import_characters(sheets_as_toml(imported.sheets, system)).sheets == imported.sheets != []


def as_sheets(roster):
    return [{"name": name, "side": "imported", **numbers} for name, numbers in roster]


def as_rows(roster, order):
    return [list(order), *([({"name": name} | numbers)[key] for key in order] for name, numbers in roster)]


@given(
    st.lists(st.tuples(st.sampled_from(UNROLLED), RANKS), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_ranks_in_any_mix_of_layouts(characters, line_end):
    blocks = []
    for layout, ranks in characters:
        written = {"names": NAMES, "codes": CODES, "numbers": STANDARD}
        write = partial(each, **{key: [table[rank] for rank in ranks] for key, table in written.items()})
        blocks.append(layouts(write)[layout])
    sheets = import_characters("\n\n".join(blocks).replace("\n", line_end)).sheets
    assert [[sheet[key] for key in ABILITIES] for sheet in sheets] == [
        [STANDARD[rank] for rank in ranks] for _, ranks in characters
    ]


@given(
    st.sampled_from([FAN_SITE, HANDBOOK, MODULE]),
    st.integers(0, 600),
    st.integers(0, 40),
    st.text(max_size=9),
)
def test_a_damaged_page(page, start, length, noise):
    assert is_sound_or_refused(page[:start] + noise + page[start + length :], "page.txt")


@given(st.sampled_from([FAN_SITE, HANDBOOK]), st.integers(0, 50))
def test_no_line_is_dropped_unseen(page, place):
    lines = page.split("\n")
    lines.insert(place, "Zyzzyva plums")
    with suppress(BadInput):
        imported = import_characters("\n".join(lines))
        assert "Zyzzyva" in str([imported.sheets, imported.ignored, imported.read_from])


@given(ROSTERS, st.permutations(["name", *ABILITIES]), st.sampled_from(",;\t|"))
def test_any_roster_as_csv(roster, order, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(as_rows(roster, order))
    assert import_characters(text.getvalue(), "a.csv").sheets == as_sheets(roster)


@given(ROSTERS, st.permutations(["name", *ABILITIES]), st.integers(0, 4000))
def test_any_roster_as_a_workbook_whole_or_damaged(roster, order, place):
    book = Workbook()
    for row in as_rows(roster, order):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    data = saved.getvalue()
    assert import_characters(data, "a.xlsx").sheets == as_sheets(roster)
    assert is_sound_or_refused(data[:place] + b"?" + data[place + 1 :], "a.xlsx")


@given(st.data(), st.sampled_from(game_ids()))
def test_any_cells_under_a_games_keys(data, system):
    model = find_game(system).encounter.fighter_model()
    keys = data.draw(st.lists(st.sampled_from([*model.model_fields, "type", "damage", "dice"]), max_size=4))
    cell = (
        st.sampled_from(["3", "d8", "Good", "x", "light", "Axe (melee)", "a: 1", "[{}]", "{a=1}", "[]"])
        | st.text()
    )
    fixed = {"name": "Goon"} | (WREN if system == "faserip" else {})
    csv.writer(text := io.StringIO()).writerows(
        [[*fixed, *keys], [*fixed.values(), *(data.draw(cell) for _ in keys)]]
    )
    assert is_sound_or_refused(text.getvalue(), "a.csv", system)


@given(ROSTERS)
def test_any_actors(roster):
    actors = [
        {"name": name, "system": {"abilities": {k: {"value": n} for k, n in numbers.items()}}}
        for name, numbers in roster
    ]
    assert import_characters(json.dumps(actors)).sheets == as_sheets(roster)


@given(st.dictionaries(KEYS, VALUES), st.lists(st.tuples(LEAVES, st.dictionaries(KEYS, LEAVES)), max_size=4))
def test_an_actor_with_anything_in_it(system, items):
    held = [{"name": "Claws", "type": kind, "system": keys} for kind, keys in items]
    assert is_sound_or_refused(
        json.dumps({"name": "A", "system": system | {"abilities": WREN}, "items": held}), "a.json"
    )


@given(st.text())
def test_any_note_is_written_out_and_read_back(note):
    sheets = [{"name": "Wren", "side": "heroes", **WREN, "notes": f"\x1b{note}"}]
    assert import_characters(sheets_as_toml(sheets, "faserip")).sheets == sheets
