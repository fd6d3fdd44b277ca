"""What earlier releases stored opens whole, under the rulings that it began with."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import fracas
from fracas.core.errors import NotSaved
from fracas.play.storage import formats
from fracas.play.storage.archives import export, import_file
from fracas.play.storage.database import TABLES
from fracas.play.storage.saves import FILE_NAME
from play.tables import GAMES, told

HERE = Path(__file__).parent
RULINGS = HERE / "format-1-rulings"
COPY = "fracas-format-1.sqlite"
every_game = pytest.mark.parametrize("game", GAMES)
either_source = pytest.mark.parametrize("source", ["database", "export"])


def expected_of(samples):
    return json.loads((samples / "expected.json").read_text())


def opened(samples, folder, source="database", game=""):
    if source == "database":
        shutil.copyfile(samples / FILE_NAME, folder / FILE_NAME)
    saves = fracas.Saves(folder)
    if source == "export":
        assert import_file(saves, samples / f"{game}.fracas") == ("campaign", game)
    return saves


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchall(), list(db.iterdump())


@every_game
@either_source
@pytest.mark.parametrize("format", range(1, formats.FORMAT + 1))
def test_each_format_opens_whole(format, game, source, tmp_path):
    samples = HERE / f"format-{format}"
    saves, expected = opened(samples, tmp_path, source, game), expected_of(samples)[game]
    campaign = fracas.Campaign(saves, game)
    chapters = campaign.chapters()
    assert [(each.fight and each.fight.is_over, each.hours) for each in chapters] == [
        (True, 0),
        (None, 1),
        (False, 0),
    ]
    assert campaign.present_chapters() == chapters
    live = saves.open(chapters[-1].fight.name)
    assert live.now.has_results
    assert list(live.question.key) == expected["question"]
    assert live.conditions() == expected["conditions"]
    assert (told(live), told(live, "heroes")) == (expected["log"], expected["players' log"])
    assert expected.get("settings", {}).items() <= live.encounter.settings.items()
    live.say("redo")
    while len(live.history()) > 1:
        live.say("undo")
    live.say("auto all")
    assert live.question is None


def course(live, lines):
    for line in lines:
        try:
            live.say(line)
        except fracas.BadInput:
            return
        yield [list(live.question.key), live.conditions()]


@pytest.mark.slow
@every_game
@either_source
def test_a_fight_of_format_1_goes_on_under_its_old_rulings(game, source, tmp_path, monkeypatch):
    expected = expected_of(RULINGS)
    lines, old_course = expected["lines"][game], expected["courses"][game]
    assert list(course(opened(RULINGS, tmp_path, source, game).open(game), lines)) == old_course
    # The samples do turn on a ruling.
    monkeypatch.setattr(formats, "with_former_rulings", lambda roster, format: roster)
    (other := tmp_path / "other").mkdir()
    assert list(course(opened(RULINGS, other).open(game), lines)) != old_course


def test_every_setting_of_format_1_keeps_its_value_even_if_upgraded_without_its_python_rules(tmp_path):
    opened(RULINGS, tmp_path).close()
    saves = fracas.Saves(tmp_path, fracas.rules_in_file(RULINGS / "files" / "grit.py"))
    for name, settings in expected_of(RULINGS)["settings"].items():
        live = (saves if name == "own-rule" else fracas.Saves(tmp_path)).open(name)
        assert settings.items() <= live.encounter.settings.items(), name
        live.say("undo")
        assert settings.items() <= live.encounter.settings.items(), name
    assert saves.open("own-rule").encounter.rulings == {
        "first-side-are-heroes": False,
        "graze-percent": 25,
        "advantage-shift": 2,
        "one-squeeze-a-round": False,
        "sweep-takes-strike-all-shift": True,
    }
    assert "advantage-shift" not in saves.open("classic").encounter.rulings


@either_source
def test_a_party_of_format_1_keeps_its_rulings(source, tmp_path):
    saves = opened(RULINGS, tmp_path, source, "nuclear-beasts")
    rest = fracas.Campaign(saves, "nuclear-beasts").chapters()[1]
    assert rest.party["Ann"]["rulings"] == {"no-defense": "flat-4"}


def test_a_new_fight_takes_todays_rulings_through_an_export_too(tmp_path):
    saves = opened(RULINGS, tmp_path)
    saves.start(fracas.load("street-fight"), "new")
    (file := tmp_path / "new.fracas").write_bytes(export(saves, "new"))
    import_file(saves, file)
    assert [saves.open(name).encounter.settings["advantage-shift"] for name in ("new", "new-2")] == [1, 1]


def test_the_upgrade_keeps_a_copy_once_and_gives_the_tables_of_a_new_database(tmp_path):
    saves, new = opened(RULINGS, tmp_path), fracas.Saves(tmp_path / "new")
    fracas.Saves(tmp_path)
    assert [each.name for each in tmp_path.glob("fracas-*")] == [COPY]
    assert (tmp_path / COPY).read_bytes() == (RULINGS / FILE_NAME).read_bytes()
    for table in TABLES:
        assert saves.rows(f"PRAGMA table_info({table})") == new.rows(f"PRAGMA table_info({table})")


def test_an_upgrade_that_is_cut_short_changes_nothing_and_can_be_done_again(tmp_path, monkeypatch):
    def disk_fills(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    (tmp_path / COPY).write_text("Some other copy")
    with monkeypatch.context() as patch:
        patch.setattr(formats, "with_former_rulings", disk_fills)
        with pytest.raises(NotSaved, match="disk is full"):
            opened(RULINGS, tmp_path)
    assert dump(tmp_path / FILE_NAME) == dump(RULINGS / FILE_NAME)
    assert fracas.Saves(tmp_path).open("all-rules").encounter.settings["advantage-shift"] == 2
    assert (tmp_path / COPY).read_text() == "Some other copy"
    assert len(list(tmp_path.glob("fracas-*"))) == 2


def test_damage_to_one_fight_of_format_1_does_not_stop_the_upgrade(tmp_path):
    shutil.copyfile(RULINGS / FILE_NAME, tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE rosters SET roster = CAST(x'7bff' AS TEXT) WHERE fight = 1")
        db.execute("UPDATE chapters SET party = '[' WHERE campaign = 'nod'")
    saves = fracas.Saves(tmp_path)
    with pytest.raises(fracas.BadInput, match='the fight "faserip-before" in it is damaged'):
        saves.open("faserip-before")
    with pytest.raises(fracas.BadInput, match='the campaign "nod" in it is damaged'):
        fracas.Campaign(saves, "nod").party()
    assert saves.open("nod").question


def test_a_campaign_of_format_1_answers_to_its_name_and_knows_which_rests_were_under_care(tmp_path):
    saves = opened(RULINGS, tmp_path)
    campaign = fracas.Campaign(saves, "Bob's game", may_be_new=True)
    assert (campaign.name, campaign.conditions()) == ("bobs-game", expected_of(RULINGS)["party"])
    saves.rows("UPDATE chapters SET campaign = 'fight' WHERE campaign = 'bobs-game'")
    campaign = fracas.Campaign(saves, "🐉", may_be_new=True)
    left = int(campaign.conditions()["Ann"].split()[0])
    saves.open("ambush").say("damage ann 4")
    assert campaign.conditions() == {"Ann": f"{left - 4} of 80 hit points"}
    campaign.update_later_fights()
    assert [each.record.under_care for each in campaign.chapters()[1:]] == [True, False, True]


@pytest.mark.parametrize("flag", ["--fight", "--campaign"])
def test_a_fight_and_a_campaign_of_format_1_that_share_a_name_are_told_apart(flag, tmp_path, command):
    opened(RULINGS, tmp_path)
    assert "--fight or --campaign" in command("saves", "recap", "nod", "--data", tmp_path).err
    recap = command("saves", "recap", "nod", flag, "--data", tmp_path).out
    assert ("Rest: 1 hour" in recap) == (flag == "--campaign")


def test_an_encounter_with_its_roster_and_rule_files_of_format_1_loads():
    files = RULINGS / "files"
    encounter = fracas.load(
        files / "tonight.toml", own_rules=fracas.rules_in_file(files / "grit.py"), rules=["grit"]
    )
    assert sorted(seat.name for seat in encounter.seats()) == ["Bargee 1", "Bargee 2", "Heron"]
    assert {rule.id for rule in encounter.house_rules} == {"variable-damage", "haymaker", "grit"}
    assert (encounter.settings["graze-percent"], encounter.heroes[0].karma) == (25, 25)
    assert fracas.simulate(encounter, 5, seed=1, workers=1).rules["grit"].fired


def test_the_secrets_of_a_format_1_fight_stay_secret_in_mid_roll(tmp_path):
    saves = fracas.Saves(tmp_path)
    import_file(saves, HERE / "format-1-secrets" / "hexed.fracas")
    live = saves.open("hexed")
    assert "-2CS hexed" in "".join(told(live)) and live.stage.fighters["Lurker"].is_unseen
    assert told(live, "heroes")[-2].startswith("Anvil, attack: rolls 99, red")


def test_a_format_1_party_on_another_side_goes_on_declaring_first(tmp_path):
    saves = fracas.Saves(tmp_path)
    import_file(saves, HERE / "format-1-secrets" / "vanguard.fracas")
    assert saves.open("vanguard").question.key[1:3] == ("Wren", "action")


def test_a_color_that_format_1_took_after_karma_stands_in_mid_attack(tmp_path):
    saves = fracas.Saves(tmp_path)
    import_file(saves, HERE / "format-1-karma" / "color.fracas")
    live = saves.open("color")
    assert live.question.key.purpose == "Stun check"
    assert live.conditions()["Knuckler"].startswith("Health 30 of 66")
