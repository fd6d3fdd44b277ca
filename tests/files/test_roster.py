"""The builder's roster."""

import tomllib

import pytest

from fracas.core.errors import BadInput
from fracas.core.game import find_game
from fracas.files.rosters.stored import StoredRoster
from samples import DUEL

FOUR = [{"name": name, "side": "heroes"} for name in ("Ann", "Bo", "Cy", "Di")]
HEAD = '# Our people.\nSystem = "Nod"\n'
ANN = "\n# Jo's.\n[[Fighters]]\nName = 'Ann'\nside = 'heroes'\nHit = 12 # Trained.\n"
BO = "\n# Sam's.\n[[Fighters]]\nName = 'Bo'\nside = 'heroes'\n"


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "rosters").mkdir()
    return StoredRoster(tmp_path, find_game("nod"))


@pytest.mark.parametrize("system", ["nod", "action-cards", "nuclear-beasts"])
def test_everyone_can_be_replaced_and_then_removed_and_then_kept_again(tmp_path, system):
    roster = StoredRoster(tmp_path, find_game(system))
    assert roster.keep(FOUR) is None
    backup = roster.keep(changed := [each | {"notes": "New."} for each in FOUR])
    assert (roster.sheets(), tomllib.loads(backup.read_text())["fighters"]) == (changed, FOUR)
    roster.remove([each["name"] for each in FOUR])
    assert roster.sheets() == []
    roster.keep(FOUR[:1])
    assert roster.sheets() == FOUR[:1]


def test_a_roster_with_an_empty_list_takes_fighters(roster, command, tmp_path):
    roster.path.write_text(empty := 'system = "nod"\nfighters = []\n')
    roster.keep(FOUR)
    assert roster.sheets() == FOUR
    roster.path.write_text(empty)
    (csv := tmp_path / "more.csv").write_text("Name,Side\nAnn,heroes\n")
    assert command("import", csv, "--system", "nod", "--out", roster.path).code == 0
    assert roster.sheets() == FOUR[:1]


def test_a_name_that_a_windows_file_cannot_spell_is_still_added(roster, command, tmp_path):
    roster.path.write_bytes(old := f"# Caf\u00e9\n{HEAD}".encode("cp1252"))
    (csv := tmp_path / "more.csv").write_text("Name,Side\nZo\u00eb \u0416,heroes\n", "utf-8")
    assert command("import", csv, "--system", "nod", "--out", roster.path).code == 0
    assert roster.path.read_bytes().startswith(old)
    assert roster.sheets()[0]["name"] == "Zo\u00eb \u0416"


def test_removing_a_fighter_leaves_the_next_ones_comment_and_a_backup(roster):
    roster.path.write_text(HEAD + ANN + BO)
    backup = roster.remove(["ann"])
    assert (roster.path.read_text(), backup.read_text()) == (HEAD + BO, HEAD + ANN + BO)


def test_a_replaced_fighter_keeps_its_place_and_comments(roster):
    roster.path.write_text(HEAD + ANN + BO)
    roster.keep([FOUR[0] | {"hit": "14"}])
    assert roster.path.read_text() == HEAD + ANN.replace("12", "14") + BO


@pytest.mark.parametrize(
    ("text", "sheets", "message"),
    [
        (HEAD + ANN, [FOUR[0] | {"hit": "lots"}], "not finished"),
        (HEAD + ANN, [FOUR[0], FOUR[0] | {"hit": 3}], 'Two of these are called "Ann"'),
        (HEAD.replace("Nod", "faserip") + ANN, FOUR, 'need a file with system = "nod"'),
    ],
    ids=range(3),
)
def test_a_refusal_changes_nothing(roster, text, sheets, message):
    roster.path.write_text(text)
    with pytest.raises(BadInput, match=message):
        roster.keep(sheets)
    assert roster.path.read_text() == text


def test_a_kept_fighter_leaves_its_scene_behind(tmp_path):
    roster, sheet = StoredRoster(tmp_path, find_game("faserip")), tomllib.loads(DUEL)["fighters"][0]
    roster.keep([sheet | {"hidden": True, "cover": {"material": 6}, "concealment": {}}])
    assert roster.sheets()[0].keys() == sheet.keys()
