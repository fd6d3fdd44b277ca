import gzip
import json
import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

import fracas
from fracas.core.errors import NotSaved, Stale
from fracas.play.archives import export, import_file
from fracas.play.formats import FORMAT
from fracas.play.saves import FILE_NAME
from play.tables import GAMES, at_roll, in_mid_attack, moment, start, told, usual

FROZEN = Path(__file__).parent / "format-1"
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture
def saves(tmp_path):
    with closing(fracas.Saves(tmp_path)) as opened:
        yield opened


def next_line(live):
    return "" if live.question else "undo 20"


def play_until_killed(folder, game, pipe):
    """Writes a byte when it is ready, and one for each answer that has been confirmed."""
    try:
        live = fracas.Saves(folder).open(game)
        while True:
            os.write(pipe, b".")
            live.say(next_line(live))
    finally:
        os._exit(1)


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("game", GAMES)
def test_being_killed_at_any_moment_loses_no_confirmed_answer(game, tmp_path):
    """25 times in each game. A twin that is kept in memory shows where the fight must be."""
    random, twin = Random(game), start(game)
    with closing(fracas.Saves(tmp_path)) as saves:
        start(game, saves)
    for _ in range(25):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            play_until_killed(tmp_path, game, writing)
        os.close(writing)
        with os.fdopen(reading, "rb", buffering=0) as pipe:
            pipe.read(1)
            time.sleep(random.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            confirmed = len(pipe.readall())
        for _ in range(confirmed):
            twin.say(next_line(twin))
        with closing(fracas.Saves(tmp_path)) as saves:
            live = saves.open(game)
            if live.head != twin.head:  # It was saved, but not yet confirmed.
                twin.say(next_line(twin))
            assert moment(live) == moment(twin)
            assert saves.rows("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("game", GAMES)
def test_a_full_disk_gives_a_clear_error_and_leaves_the_fight_whole(game, saves):
    live, twin = start(game, saves), start(game)
    saves.rows("PRAGMA max_page_count = 1")
    with pytest.raises(NotSaved, match=r"disk is full\. That was not done"):
        while True:
            live.say("")
            twin.say("")
    assert moment(live) == moment(saves.open(game)) == moment(twin)
    with pytest.raises(NotSaved):
        while True:
            fights = saves.fights()
            saves.start(usual(game), "another")
    assert saves.fights() == fights
    saves.rows("PRAGMA max_page_count = 100000")
    live.say("")
    twin.say("")
    assert moment(saves.open(game)) == moment(twin)


def test_starting_a_fight_never_replaces_another(saves):
    first = in_mid_attack(start("nod", saves))
    names = [saves.start(usual("faserip"), name).journal.name for name in ("nod", "NOD", "nod 2", " - ")]
    assert names == ["nod-2", "nod-3", "nod-2-2", "fight"]
    assert moment(saves.open("nod")) == moment(first)


@pytest.mark.parametrize(
    "act",
    [
        lambda live: live.say("1 1 1"),
        lambda live: live.enter(1, 1, 1),
        lambda live: live.accept(),
        lambda live: live.modify(-2, "smoke"),
        lambda live: live.back(),
        lambda live: live.correct(live.history(1)[0], "nothing"),
    ],
)
def test_of_two_programs_on_one_fight_the_late_one_is_refused_and_catches_up(act, saves, tmp_path):
    one = at_roll(start("nod", saves), "attack")
    other = fracas.Saves(tmp_path).open("nod")
    one.say("4 4 4")
    with pytest.raises(Stale, match="another window"):
        act(other)
    assert moment(other) == moment(one)
    other.say("")
    assert one.catch_up()
    assert moment(one) == moment(other)


def test_a_fight_that_another_program_has_deleted_says_so(saves):
    live = start("nod", saves)
    saves.delete("nod")
    start("nod", saves)
    with pytest.raises(fracas.BadInput, match="has been deleted"):
        live.say("")


def _newer(path):
    fracas.Saves(path.parent).db.execute(f"PRAGMA user_version = {FORMAT + 1}")


def _foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def _cut_short(path):
    start("nod", fracas.Saves(path.parent))
    path.write_bytes(path.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (_newer, "newer Fracas"),
        (_foreign, "some other program's database"),
        (lambda path: path.write_text("Dear diary, " * 100), "damaged, or is no database"),
        (_cut_short, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_as_it_is(spoil, complaint, tmp_path):
    spoil(path := tmp_path / FILE_NAME)
    before = path.read_bytes()
    with pytest.raises(fracas.BadInput, match=complaint):
        fracas.Saves(tmp_path).open("nod")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE entries SET position = x'00ff' WHERE fight = 1",
        "UPDATE entries SET entry = 'text' WHERE fight = 1",
        "DELETE FROM entries WHERE fight = 1",
        "UPDATE rosters SET roster = x'7b' WHERE fight = 1",
    ],
)
def test_a_damaged_fight_is_refused_by_name_and_the_others_still_open(harm, saves):
    start("nod", saves)
    other = start("faserip", saves)
    saves.rows(harm)
    with pytest.raises(fracas.BadInput, match='the fight "nod" in it is damaged'):
        saves.open("nod")
    assert moment(saves.open("faserip")) == moment(other)


@pytest.mark.parametrize("game", GAMES)
def test_an_exported_fight_opens_elsewhere_with_its_undo_and_redo(game, saves, tmp_path):
    live = start(game, saves)
    live.say("add thug")
    ahead = moment(in_mid_attack(live))
    live.say("undo")
    (file := tmp_path / "a.fracas").write_bytes(export(saves, game))
    elsewhere = fracas.Saves(tmp_path / "elsewhere")
    assert [import_file(elsewhere, file) for _ in range(2)] == [("fight", game), ("fight", f"{game}-2")]
    copy = elsewhere.open(game)
    assert moment(copy) == moment(live)
    copy.say("redo")
    assert moment(copy) == ahead


def _changed(change):
    def spoil(packed):
        archive = json.loads(gzip.decompress(packed))
        change(archive, archive["chapters"][0]["fight"])
        return gzip.compress(json.dumps(archive).encode())

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda packed: packed[:-30], "not a whole file"),
        (lambda packed: b"system = 'nod'", "not a whole file"),
        (_changed(lambda archive, fight: archive.update(format=FORMAT + 1)), "newer Fracas"),
        (_changed(lambda archive, fight: fight["entries"].pop(1)), "not a whole file"),
        (_changed(lambda archive, fight: fight["entries"][-1][1]["fields"].pop("")), "damaged"),
    ],
)
def test_a_spoiled_export_is_refused_and_nothing_of_it_is_kept(spoil, complaint, saves, tmp_path):
    start("nod", saves)
    (file := tmp_path / "a.fracas").write_bytes(spoil(export(saves, "nod")))
    with pytest.raises(fracas.BadInput, match=complaint):
        import_file(saves, file)
    assert [each.name for each in saves.fights()] == ["nod"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("source", ["database", "export"])
def test_format_1_opens_whole(game, source, tmp_path):
    if source == "database":
        shutil.copy(FROZEN / FILE_NAME, tmp_path)
    saves = fracas.Saves(tmp_path)
    if source == "export":
        assert import_file(saves, FROZEN / f"{game}.fracas") == ("campaign", game)
    expected = json.loads((FROZEN / "expected.json").read_text())[game]
    chapters = fracas.Campaign(saves, game).chapters()
    assert [(each.fight and each.fight.is_over, each.hours) for each in chapters] == [
        (True, 0),
        (None, 1),
        (False, 0),
    ]
    live = saves.open(chapters[-1].fight.name)
    assert live.now.has_results
    assert list(live.question.key) == expected["question"]
    assert live.conditions() == expected["conditions"]
    assert (told(live), told(live, "heroes")) == (expected["log"], expected["players' log"])
    live.say("redo")
    live.say(f"undo {len(live.history()) - 1}")
    live.say("auto all")
    assert live.question is None
