"""The encounters in the data folder: their names, their comments and their backups."""

import os
from pathlib import Path

import pytest

import fracas
from fracas.core.game import find_game, game_ids
from fracas.files.builder.drafts import Workbench
from fracas.files.encounters.library import EncounterLibrary
from fracas.files.encounters.loading import examples

MINE = """# For Tuesday.
System = "Nod"
Title = 'Mine'   # A working title.

# Jo's.
[[fighters]]
Name = "Ann"
side = "us"
HIT = "12"

# It bites.
[[fighters]]
name = "Ghoul"
side = "them"
"""


@pytest.fixture
def library(tmp_path):
    (tmp_path / "encounters").mkdir()
    return EncounterLibrary(tmp_path)


def saved(library, name, change=lambda data: None, as_copy=False):
    opened = (bench := Workbench(library)).open(name)
    change(opened.data)
    return bench.save(opened.data, name, "" if as_copy else opened.version)


@pytest.mark.parametrize(
    "text", [MINE, *(find_game(id).starter.read_text("utf-8") for id in game_ids())], ids=range(5)
)
def test_saving_with_no_change_changes_no_byte(library, text):
    assert saved(library, library.add("mine", text)).backup == ""
    assert library.path("mine").read_text("utf-8") == text


def test_saving_changes_only_what_was_edited_and_keeps_each_earlier_version(library):
    library.add("mine", MINE)
    first = saved(library, "mine", lambda data: data["fighters"][0].update(name="Annika"))
    second = saved(library, "mine", lambda data: data.update(title="Crypt"))
    renamed = MINE.replace('"Ann"', '"Annika"')
    assert library.path("mine").read_text() == renamed.replace("'Mine'", '"Crypt"')
    assert [Path(each.backup).read_text() for each in (first, second)] == [MINE, renamed]


def test_a_copy_has_the_comments_too(library):
    assert library.path(saved(library, library.add("mine", MINE), as_copy=True).name).read_text() == MINE


def test_work_is_saved_though_its_file_was_spoiled_meanwhile(library):
    opened = (bench := Workbench(library)).open(library.add("mine", MINE))
    library.path("mine").write_text("[half typed")
    assert bench.save(opened.data, "mine", opened.version).data == opened.data
    assert library.path("mine").read_text() == "[half typed"


def test_a_linked_encounter_stays_linked_and_deleting_it_spares_the_file(library, tmp_path):
    (real := tmp_path / "real.toml").write_text(MINE)
    (link := library.folder / "mine.toml").symlink_to(real)
    saved(library, "mine", lambda data: data.update(title="Crypt"))
    assert (link.is_symlink(), fracas.load(real).title) == (True, "Crypt")
    library.delete("mine")
    assert (link.is_symlink(), real.exists()) == (False, True)


def test_a_deleted_encounter_is_kept(library):
    backups = [library.delete(library.add("mine", text)) for text in ("# One", "# Two")]
    assert ([each.read_text() for each in backups], "mine" in library.paths()) == (["# One", "# Two"], False)


@pytest.mark.parametrize(
    ("there", "wanted", "name"),
    [
        ("Tonight.toml", "Tonight", "tonight-2"),
        ("tonight.TOML", "Tonight", "tonight-2"),
        ("Cafe\u0301.toml", "Caf\u00e9", "caf\u00e9-2"),
        ("KIZ.toml", "k\u0131z", "k\u0131z-2"),
        ("a.toml", "CON", "con-2"),
        ("a.toml", "Lpt\u00b9", "lpt1-2"),
        ("a.toml", '../What? "Now": <a|b>*. ', "what-now-ab"),
        ("encounter.toml", "\U0001f409 !", "encounter-2"),
        ("a.toml", "लड़ाई", "लड़ाई"),
        ("a.toml", "\U00020000" * 80, "\U00020000" * 50),
    ],
    ids=range(10),
)
def test_a_new_name_is_allowed_and_free_on_any_computer(library, there, wanted, name):
    (library.folder / there).write_text("# Mine")
    assert library.add(wanted, MINE) == name
    assert library.replace(name, "").read_text() == MINE


def test_what_cannot_be_read_is_listed_with_its_cause_and_its_name_stays_taken(library):
    (library.folder / "dangling.toml").symlink_to("gone")
    (library.folder / "loop.toml").symlink_to("loop.toml")
    (library.folder / "folder.toml").mkdir()
    os.mkfifo(library.folder / "pipe.toml")
    problems = {each.name: each.problem for each in library.listed() if not each.is_bundled}
    assert problems.keys() == {"dangling", "loop"}
    assert ("No such file" in problems["dangling"], "symbolic links" in problems["loop"]) == (True, True)
    assert [library.add(name, MINE) for name in ("dangling", "folder")] == ["dangling-2", "folder-2"]
    library.delete("loop")
    assert "loop" not in library.paths()


def test_a_file_that_is_mended_by_another_is_listed_as_sound(library):
    library.add("mine", f'include = "ours.toml"\n{MINE}')
    assert "ours.toml" in library.listed()[0].problem
    library.add("ours", "rules = []")
    assert library.listed()[0].encounter.title == "Mine"


def test_the_users_file_wins_an_examples_name_and_both_are_reached(library, command, monkeypatch):
    library.listed()
    (library.folder / "boss-fight.toml").write_text(MINE)
    bundled = {each.name: each.is_bundled for each in library.listed() if "boss" in each.name}
    assert bundled == {"boss-fight": False, "boss-fight-example": True}
    assert library.path("boss-fight-example") == examples()["boss-fight"]
    assert saved(library, "boss-fight", lambda data: data.update(title="Crypt")).name == "boss-fight"
    monkeypatch.chdir(library.folder)
    assert [command("check", name, "--json").json["system"] for name in bundled] == ["nod", "faserip"]


def test_a_broken_link_is_not_taken_for_the_example_of_its_name(command, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("nod-duel.toml").symlink_to("gone")
    assert "nod-duel.toml: No such file" in command("check", "nod-duel.toml").err
