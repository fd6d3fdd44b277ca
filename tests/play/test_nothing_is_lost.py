import gzip
import json
import os
import signal
import sqlite3
import time
import tracemalloc
import zlib
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import fracas
from fracas.core.errors import NotSaved, Stale
from fracas.play.storage import archives, json_pieces
from fracas.play.storage.archives import export, import_file
from fracas.play.storage.database import TABLES
from fracas.play.storage.formats import FORMAT
from fracas.play.storage.saves import FILE_NAME
from fracas.reports.recap import parts_of
from fracas.web.views.parties import standings
from play.tables import GAMES, at_roll, brawl, in_mid_attack, moment, start, usual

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


@pytest.mark.slow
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


@pytest.mark.slow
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


def test_a_commit_is_flushed_far_enough_to_survive_a_power_cut(saves):
    assert saves.rows("PRAGMA synchronous") + saves.rows("PRAGMA fullfsync") == [(3,), (1,)]


def test_a_lock_is_named_as_the_cause_and_loses_nothing(saves):
    live = start("nod", saves)
    before = moment(live)
    saves.wait_at_most(0)
    with closing(sqlite3.connect(saves.path)) as other:
        for lock in ("BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM fights"):
            other.executescript(lock)
            with pytest.raises(NotSaved, match="Another program has locked"):
                live.say("note Rain")
            other.rollback()
            assert moment(live) == moment(saves.open("nod")) == before


def _peak_of(act):
    tracemalloc.start()
    try:
        act()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _noise(size):
    return Random(1).randbytes(size).hex()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (lambda: '"chapters":[' + "{}," * 20_000_000 + "{}]}", "limit of 300 times its own size"),
        (
            lambda: f'"a":"{_noise(50_000)}","b":"' + "ab" * 5_000_000 + '"}',
            "limit of 4,000,000 characters",
        ),
        (lambda: f'"a":"{_noise(50_000)}","b":[' + "[]," * 5_000_000 + "[]]}", "limit of 200,000 values"),
        (lambda: f'"a":"{_noise(50_000)}","chapters":[' + "{}," * 5_000_000 + "{}]}", "not a whole file"),
        (lambda: '"b":[' + "0," * 300_000 + "0]}", "limit of 200,000 values"),
        (lambda: '"b":' + "[" * 100_000 + "]" * 100_000 + "}", "not a whole file"),
    ],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused_at_once(text, complaint, saves, tmp_path):
    file = tmp_path / "a.fracas"
    file.write_bytes(gzip.compress(('{"fracas":"fight","format":1,"name":"a",' + text()).encode(), 6))
    assert file.stat().st_size < 75_000
    began = time.process_time()
    with pytest.raises(fracas.BadInput, match=complaint):
        import_file(saves, file)
    assert time.process_time() - began < 2


@pytest.mark.slow
def test_an_import_holds_only_a_little_of_its_file_in_memory(saves, tmp_path, monkeypatch):
    for module in (archives, json_pieces):
        monkeypatch.setattr(module, "CHUNK", 10_000)
    saves.rows("PRAGMA synchronous = OFF")
    live = saves.start(brawl("faserip", {"name": "Knuckler", "side": "villains", "count": 30}), "crowd", 1)
    head, position = live.history(1)[0], live.now.position
    notes = [(replace(head, id=id, parent=id - 1, number=id - 1), position) for id in range(2, 150)]
    live.journal.append(notes, {position.roster: live.stage.roster})
    (file := tmp_path / "a.fracas").write_bytes(export(saves, "crowd"))
    peak = _peak_of(lambda: import_file(saves, file))
    assert peak < len(gzip.decompress(file.read_bytes())) / 2
    assert moment(saves.open("crowd-2")) == moment(saves.open("crowd"))


@pytest.mark.parametrize("notes", ["la" * 40_000, "".join(map(str, range(3000)))], ids=["dull", "long"])
def test_whatever_is_exported_is_within_the_limits_of_importing(notes, saves, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "LONGEST_PIECE", 5000)
    monkeypatch.setattr(archives, "MOST_GROWTH", 10)
    live = start("nod", saves, encounter=brawl("nod", {"name": "Bard", "side": "heroes", "notes": notes}))
    (file := tmp_path / "a.fracas").write_bytes(export(saves, "nod"))
    import_file(saves, file)
    assert moment(saves.open("nod-2")) == moment(live)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A campaign, and a fight of its own."""
    with closing(fracas.Saves(tmp_path_factory.mktemp("played"))) as saves:
        campaign = fracas.Campaign(saves, "saga", may_be_new=True)
        for name in ("first", "second"):
            live = campaign.start(usual("nod"), name, 1)
            for line in ("damage anvil 3", "end heroes", "note Rain", "undo"):
                live.say(line)
            campaign.rest(1)
        saves.start(usual("nod"), "apart", 1)
        return saves.path.read_bytes()


def look_at_everything(saves):
    """Anything may be refused with a message. Nothing may crash."""
    acts = [lambda: standings(saves), lambda: fracas.Campaign(saves, "saga").wounded(usual("nod"))]
    for each in saves.fights():
        assert each.day
        acts += [
            lambda name=each.name, line=line: saves.open(name).say(line)
            for line in ("redo", "undo", "tell Hi")
        ]
    for name in {name for each in saves.fights() for name in (each.name, each.campaign) if name}:
        acts += [partial(parts_of, saves, name, False), partial(export, saves, name)]
    for act in acts:
        with suppress(fracas.FracasError):
            act()


def test_a_flipped_bit_in_any_cell_gives_no_crash_and_hides_no_other_fight(played, tmp_path):
    random, path = Random(1), tmp_path / FILE_NAME
    path.write_bytes(played)
    with closing(sqlite3.connect(path)) as db:
        columns = [(table, row[1]) for table in TABLES for row in db.execute(f"PRAGMA table_info({table})")]
    for table, column in columns:
        path.write_bytes(played)
        with closing(sqlite3.connect(path)) as db, db:
            is_not_apart = "id != 3" if table == "fights" else "fight != 3"
            row, cell = random.choice(
                db.execute(f"SELECT rowid, {column} FROM {table} WHERE {is_not_apart}").fetchall()
            )
            if isinstance(cell, str | bytes):
                spoiled = bytearray(cell.encode() if isinstance(cell, str) else cell or b"") or bytearray(1)
                spoiled[random.randrange(len(spoiled))] ^= random.choice([0x80, 0x40, 0x10])
            else:
                spoiled = (cell or 0) ^ 1 << random.randrange(3, 8)
            value = "CAST(? AS TEXT)" if isinstance(cell, str) else "?"
            db.execute(f"UPDATE {table} SET {column} = {value} WHERE rowid = ?", (spoiled, row))
        with closing(fracas.Saves(tmp_path)) as saves:
            saves.rows("PRAGMA synchronous = OFF")
            look_at_everything(saves)
            assert len(saves.fights()) == 3, column
            assert saves.open("apart").question


def test_a_damaged_date_is_listed_as_such(saves, command):
    start("nod", saves)
    start("faserip", saves)
    saves.rows("UPDATE fights SET played = '2027-81-04' WHERE name = 'nod'")
    out = command("saves", "--data", saves.path.parent).out
    assert ("date damaged" in out, "faserip" in out) == (True, True)


def test_a_changed_digit_in_a_saved_sheet_is_noticed(saves):
    start("nod", saves)
    ((blob,),) = saves.rows("SELECT roster FROM rosters")
    stored = zlib.compress(zlib.decompress(blob), level=0)
    saves.rows("UPDATE rosters SET roster = ?", stored.replace(b"80", b"90", 1))
    with pytest.raises(fracas.BadInput, match="damaged"):
        saves.open("nod")
