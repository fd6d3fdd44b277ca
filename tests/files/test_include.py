import pytest

import fracas
from samples import DUEL

OURS = 'rules = ["variable-damage"]\n[rulings]\nwaking = true\nMax-Rounds = 5\n'
PAWN = DUEL[DUEL.rindex("[[") :].replace("Rook", "Pawn")


def including(folder, ours, head=""):
    (folder / "ours.toml").write_text(ours)
    return fracas.loads(f'include = ["ours.toml"]\n{head}\n{DUEL}', source="duel.toml", folder=folder)


def test_an_included_file_adds_its_lists_and_yields_on_a_key(tmp_path):
    encounter = including(tmp_path, OURS + PAWN, "rulings = { max-rounds = 9 }")
    assert [rule.id for rule in encounter.house_rules] == ["variable-damage"]
    assert (encounter.settings["waking"], encounter.settings["max-rounds"]) == (True, 9)
    assert [seat.name for seat in encounter.seats()] == ["Anvil", "Rook", "Pawn"]


@pytest.mark.parametrize(
    ("ours", "message"),
    [
        (OURS.replace("waking", "wakeing"), "ours.toml, line 3, rulings, wakeing: unknown ruling"),
        (PAWN.replace('"Poor"', '"Pour"'), 'ours.toml, line 12, fighter "Pawn", body_armor: unknown rank'),
        ('system = "nod"', "ours.toml, line 1: it is for another game"),
        ('include = "ours.toml"', "cannot include another"),
    ],
    ids=range(4),
)
def test_a_mistake_is_traced_to_the_file_that_holds_it(tmp_path, ours, message):
    with pytest.raises(fracas.BadInput, match=message):
        including(tmp_path, ours, "rulings = { max-rounds = 9 }")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(fracas.BadInput, match=r'line 1: there is no TOML file "gone\.toml"'):
        fracas.loads(f'include = "gone.toml"\n{DUEL}', folder=tmp_path)
