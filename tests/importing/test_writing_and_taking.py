import io
import json
import sys
from pathlib import Path

import pytest

import fracas
from fracas.files.encounters.loading import examples
from fracas.files.rosters.importing import import_characters
from fracas.files.rosters.writing import sheets_as_toml
from samples import DUEL
from stat_block_samples import FAN_SITE, HANDBOOK, each

HEAD = "Name,F,A,S,E,R,I,P"
PARTY = f"{HEAD}\n" + "".join(
    f"{name},{each('{code}', ',')}\n" for name in ("Tin Wren", "Lead Owl", "Zoë O\u2019Dell")
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("party.csv").write_text(PARTY, encoding="utf-8")
    Path("page.txt").write_text(FAN_SITE, encoding="utf-8")


def taking(*lines, file="party.csv"):
    entry = "\n".join([f'\n[[rosters]]\nfile = "{file}"', *lines])
    return fracas.loads(DUEL + entry, source="duel.toml")


@pytest.mark.slow
@pytest.mark.parametrize("example", examples())
def test_every_bundled_fighter_is_unchanged_by_writing_and_reading(example):
    path = examples()[example]
    first = import_characters(path.read_bytes(), path.name)
    text = sheets_as_toml(first.sheets, first.system)
    assert import_characters(text).sheets == first.sheets
    data = fracas.load(path).as_data() | {"fighters": first.sheets}
    assert type(fracas.load(path)).model_validate(data).fighters == fracas.load(path).fighters


def test_the_command_shows_sources_and_what_it_ignored(command):
    out = command("import", "page.txt").out
    assert ["strength", "50", "<-", "line", "6:", '"Am50"'] in [line.split() for line in out.splitlines()]
    assert "The Foundry Order" in out
    assert "Nothing was written" in out


def test_its_json_can_be_imported_again(command, monkeypatch):
    first = command("import", "page.txt", "--json").json
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(first).encode())))
    assert command("import", "-", "--json").json["fighters"] == first["fighters"]


def test_two_imports_make_a_fight(command):
    Path("jill.txt").write_text(HANDBOOK)
    heroes = command("import", "jill.txt", "--side", "heroes", "--out", "fight.toml", "--json").json[
        "fighters"
    ]
    foes = command("import", "page.txt", "--side", "foes", "--out", "fight.toml", "--json").json["fighters"]
    assert command("import", "fight.toml", "--json").json["fighters"] == heroes + foes
    assert command("fight", "fight.toml", "--seed", 1, "--json").json["winner"] in ("heroes", "foes")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_adding_to_a_file_keeps_every_byte_of_it(command, encoding):
    mark = "\ufeff" * encoding.endswith("-be")
    old = f"{mark}# Mine\n{DUEL}\n[rulings]\nmax-rounds = 9 # short".replace("\n", "\r\n").encode(encoding)
    Path("duel.toml").write_bytes(old)
    assert command("import", "party.csv", "--side", "heroes", "--out", "duel.toml").code == 0
    assert Path("duel.toml").read_bytes().startswith(old)
    encounter = fracas.load("duel.toml")
    assert (encounter.fighters[-1].name, encounter.settings["max-rounds"]) == ("Zoë O\u2019Dell", 9)


@pytest.mark.parametrize(
    ("name", "old", "message"),
    [
        ("a.toml", DUEL.replace("Rook", "lead owl"), 'already has a fighter called "Lead Owl"'),
        ("a.toml", 'system = "nod"', 'need a file with system = "faserip"'),
        ("a.toml", "my notes", "not valid TOML"),
        ("a.toml", 'system = "faserip"\nfighters = [{ name = "A" }]', "give each the heading"),
        ("a.toml", f'title = "Full"\n{DUEL}count = 498', "the limit is 500"),
        ("a.csv", "my table", "end the name with .toml"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_take_them_is_left_alone(command, name, old, message):
    Path(name).write_text(old)
    ran = command("import", "party.csv", "--out", name)
    assert (ran.code, Path(name).read_text()) == (2, old)
    assert message in ran.err


def test_an_encounter_takes_a_roster_after_its_own_fighters():
    seats = taking('side = "Heroes"').seats()
    assert [(seat.name, seat.side_name) for seat in seats[1:4]] == [
        ("Rook", "villains"),
        ("Tin Wren", "heroes"),
        ("Lead Owl", "heroes"),
    ]


def test_an_encounter_chooses_from_a_roster_and_overrules_its_keys():
    encounter = taking('side = "foes"', 'only = ["zoe o\'dell"]', "count = 2", 'Body-Armor = "Good"')
    assert [seat.name for seat in encounter.seats()[2:]] == ["Zoë O\u2019Dell 1", "Zoë O\u2019Dell 2"]
    assert encounter.fighters[2].body_armor == 10


def test_a_roster_written_with_no_side_still_needs_one(command):
    command("import", "party.csv", "--out", "party.toml")
    assert taking('side = "foes"', file="party.toml").fighters == taking('side = "foes"').fighters
    with pytest.raises(fracas.BadInput, match="has no side"):
        taking(file="party.toml")


def test_a_saved_encounter_needs_no_roster_beside_it():
    encounter = taking('side = "foes"')
    Path("party.csv").unlink()
    assert type(encounter).model_validate(encounter.as_data()).fighters == encounter.fighters


def test_a_roster_may_hold_more_than_an_encounter():
    Path("party.csv").write_text(
        PARTY + "".join(f"Goon {n},{each('{n}', ',')}\n" for n in range(600)), "utf-8"
    )
    assert taking('side = "foes"', 'only = "Goon 599"').fighters[-1].name == "Goon 599"
    with pytest.raises(fracas.BadInput, match="holds 603 fighters, and an encounter at most 500"):
        taking('side = "foes"')


def test_what_a_roster_ignores_is_in_every_report():
    Path("party.csv").write_text(f"{HEAD},Luck\nTin Wren,{each('{n}', ',')},3")
    assert taking('side = "foes"').not_simulated() == {
        "party.csv": ['line 1: the column "Luck" is no key of this game']
    }


def test_a_fight_is_never_short_of_a_fighter_who_could_not_be_read():
    Path("party.csv").write_text(PARTY.replace("Owl,Gd", "Owl,Gdd"), "utf-8")
    assert len(taking('side = "foes"', 'only = "Tin Wren"').fighters) == 3
    with pytest.raises(fracas.BadInput, match=r"party\.csv, line 3: fighting"):
        taking('side = "foes"')


@pytest.mark.parametrize(
    ("lines", "file", "message"),
    [
        ([], "party.csv", '"Tin Wren" has no side in party.csv'),
        (['sied = "foes"'], "party.csv", 'unknown key "sied". Did you mean "side"'),
        (['only = ["Tin Wern"]'], "party.csv", 'Did you mean "Tin Wren"'),
        (['side = "foes"', "count = 0"], "party.csv", 'fighter "Tin Wren", count: it must be at least 1'),
        (['side = "foes"', 'only = "Lead Owl"', 'name = "Rook"'], "party.csv", '"Rook" is used twice'),
        ([], "gone.csv", 'no roster "gone.csv" beside'),
        ([], "rules.py", "the name of a roster ends in"),
    ],
    ids=range(7),
)
def test_a_mistake_is_traced_to_the_entry(lines, file, message):
    with pytest.raises(fracas.BadInput, match=rf"duel\.toml, line {DUEL.count(chr(10)) + 2}\b.*{message}"):
        taking(*lines, file=file)
