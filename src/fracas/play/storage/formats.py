"""The format of saves and exports, and bringing an older one up to it.

To change a default, raise `FORMAT`, and give `Setting` a field for what held in the format before, as
`in_format_1` does. `with_former_rulings` then keeps every older fight as it was.
"""

from __future__ import annotations

import json
import zlib
from contextlib import suppress
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.game import find_game
from fracas.core.words import first_free, slug
from fracas.core.writing import write_file
from fracas.play.stepping.stage import EncounterData
from fracas.play.storage.database import APPLICATION_ID, TABLES, UNREADABLE, Database

FORMAT = 2


def newer(what: object, format: int) -> BadInput:
    return BadInput(
        f"{what} was written by a newer Fracas, in format {format}. This one reads up to {FORMAT}, and "
        "has left it as it is. Upgrade Fracas to open it."
    )


def packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data).encode())


def unpacked(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def with_former_rulings(roster: EncounterData, format: int) -> EncounterData:
    """Spells out each default that has changed since. It builds no encounter, so needs no Python rules."""
    game = find_game(roster["system"]).reference()
    of_rules = [setting for rule in game.rules if rule.id in roster["rules"] for setting in rule.settings]
    presets = [each for each in game.presets if each.id == slug(roster.get("preset") or "")]
    settled = {*map(slug, roster["rulings"]), *(id for preset in presets for id in preset.rulings)}
    former = {
        setting.id: value
        for older in reversed(range(format, FORMAT))
        for setting in (*game.settings, *of_rules)
        if (value := getattr(setting, f"in_format_{older}")) is not None and setting.id not in settled
    }
    return roster | {"rulings": roster["rulings"] | former}


def bring_up_to_date(database: Database) -> None:
    """Sets up an empty file, or upgrades an older one: all of it, or none."""
    if _format_of(database) == FORMAT:
        return
    with database.changing():
        format = _format_of(database)  # Another program may have got there first.
        if format is None:
            database.create(*TABLES)
            database.rows(f"PRAGMA application_id = {APPLICATION_ID}")
        elif format < FORMAT:
            _keep_a_copy(database, format)
            if format == 1:
                _pack_rosters(database)
                _pack_chapters(database)
            _keep_rulings(database, format)
        database.rows(f"PRAGMA user_version = {FORMAT}")


def _format_of(database: Database) -> int | None:
    """None for an empty file."""
    if not database.rows("SELECT 1 FROM sqlite_master"):
        return None
    if database.rows("PRAGMA application_id")[0][0] != APPLICATION_ID:
        raise BadInput(f"{database.path} is some other program's database.")
    format: int = database.rows("PRAGMA user_version")[0][0]
    if format > FORMAT:
        raise newer(database.path, format)
    if format < 1:
        raise database.damaged()
    return format


def _keep_a_copy(database: Database, format: int) -> None:
    """The copy from an upgrade that was cut short serves again."""
    path, content = database.path, database.db.serialize()

    def is_taken(stem: str) -> bool:
        return path.with_stem(stem).exists() and path.with_stem(stem).read_bytes() != content

    copy = path.with_stem(first_free(f"{path.stem}-format-{format}", is_taken))
    if not copy.exists():
        write_file(copy, content, private=True)


def _replace_table(database: Database, table: str, rows: list[tuple[object, ...]]) -> None:
    database.rows(f"DROP TABLE {table}")
    database.create(table)
    for row in rows:
        database.rows(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", *row)


def _pack_rosters(database: Database) -> None:
    query = "SELECT fight, id, roster FROM rosters WHERE fight IN (SELECT id FROM fights)"
    rows = [(fight, id, zlib.compress(str(text).encode())) for fight, id, text in database.rows(query)]
    _replace_table(database, "rosters", list(rows))


def _pack_chapters(database: Database) -> None:
    """Each is taken to stand on the earlier fights as they are now."""
    query = (
        "SELECT campaign, number, fights.id, fight IS NOT NULL, head, hours, party FROM chapters"
        " LEFT JOIN fights ON fights.id = fight ORDER BY campaign, number"
    )
    heads: dict[str, list[int]] = {}
    rows: list[tuple[object, ...]] = []
    for campaign, number, fight, is_a_fight, head, hours, party in database.rows(query):
        earlier, chapter = heads.setdefault(campaign, []), b""
        with suppress(*UNREADABLE):  # What is damaged stays so, and stops nothing else.
            if is_a_fight == (fight is not None):
                chapter = packed({"hours": hours, "party": json.loads(party), "stands_on": earlier})
        rows.append((campaign, number, fight, chapter))
        earlier += [head] * is_a_fight
    _replace_table(database, "chapters", rows)


def _keep_rulings(database: Database, format: int) -> None:
    """A roster keeps its id, which is how its fight's entries name it."""
    for row, blob in database.rows("SELECT rowid, roster FROM rosters"):
        with suppress(*UNREADABLE):
            roster = with_former_rulings(unpacked(blob), format)
            database.rows("UPDATE rosters SET roster = ? WHERE rowid = ?", packed(roster), row)
    for row, blob in database.rows("SELECT rowid, chapter FROM chapters"):
        with suppress(*UNREADABLE):
            chapter = unpacked(blob)
            chapter["party"] = {
                name: with_former_rulings(member, format) for name, member in chapter["party"].items()
            }
            database.rows("UPDATE chapters SET chapter = ? WHERE rowid = ?", packed(chapter), row)
