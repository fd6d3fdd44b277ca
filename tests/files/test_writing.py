"""A user's file is written whole or not at all."""

import errno
import os
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from fracas.core.errors import BadInput
from fracas.core.game import find_game
from fracas.core.writing import write_file
from fracas.files.encounters.library import EncounterLibrary
from fracas.files.rosters.stored import StoredRoster


@pytest.fixture(autouse=True)
def in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@contextmanager
def full_disk(room=20):
    """No file can grow past this many bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_file_is_replaced_only_when_that_is_asked_for():
    write_file(path := Path("a"), "one\n")
    with pytest.raises(BadInput, match="exists already"):
        write_file(path, "two")
    assert files() == {"a": b"one\n"}
    write_file(path, "é", replace=True, backup=Path("b"))
    assert files() == {"a": "é".encode(), "b": b"one\n"}


def test_a_link_stays_a_link_and_a_private_file_stays_private():
    write_file(real := Path("real"), "one", private=True)
    (link := Path("link")).symlink_to(real)
    write_file(link, "two", replace=True, backup=(backup := Path("backup")))
    assert (link.is_symlink(), real.read_text()) == (True, "two")
    assert [each.stat().st_mode & 0o777 for each in (real, backup)] == [0o600, 0o600]


def test_a_read_only_file_is_left_alone(monkeypatch):
    write_file(path := Path("a"), "one")
    monkeypatch.setattr(os, "access", lambda *_: False)  # The superuser may write anything.
    with pytest.raises(BadInput, match="read-only"):
        write_file(path, "two", replace=True)
    assert files() == {"a": b"one"}


def test_a_file_stays_if_there_is_no_room_for_its_backup():
    write_file(path := Path("a"), old := b"long" * 20)
    with full_disk(), pytest.raises(BadInput, match="Nothing was written"):
        write_file(path, "short", replace=True, backup=Path("b"))
    assert files() == {"a": old}


def test_a_failed_rename_leaves_no_empty_file(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(BadInput, match="No space left"):
        write_file(Path("a"), "one")
    assert files() == {}


@pytest.mark.parametrize(
    "line",
    [
        "new a.toml",
        "rules gritty --save a.toml",
        "handout street-fight",
        "handout street-fight --out old.html",
        "import more.csv --system nod --out a.toml",
        "import more.csv --system nod --out old.toml",
    ],
)
def test_on_a_full_disk_a_command_changes_nothing_and_can_be_tried_again(command, line):
    Path("more.csv").write_text("Name,Dodge\nTam,13\n")
    Path("old.toml").write_text('system = "nod"\n')
    command("handout", "nod-duel", "--out", "old.html")
    before = files()
    with full_disk():
        ran = command(*line.split())
    assert (ran.code, "Nothing was written" in ran.err, files()) == (2, True, before)
    assert command(*line.split()).code == 0


def test_on_a_full_disk_the_data_folder_stays_as_it_was():
    library, roster = EncounterLibrary(Path()), StoredRoster(Path(), find_game("nod"))
    library.add("old", "# Mine")
    roster.keep([{"name": "Tam", "side": "us"}])
    before = files()
    for write in (
        lambda: library.add("new", "#" * 99),
        lambda: library.replace("old", "#" * 99),
        lambda: roster.keep([{"name": "Tam", "side": "them"}]),
    ):
        with full_disk(), pytest.raises(BadInput, match="Nothing was written"):
            write()
        assert files() == before
