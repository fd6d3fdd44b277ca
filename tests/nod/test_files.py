import pytest

import fracas
from nod_staging import scene

DUEL = """system = "nod"
[[fighters]]
name = "Anvil"
side = "heroes"
[[fighters]]
name = "Brute"
side = "villains"
"""


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("hit = 2", "hit", "3"),
        ("grip = 67", "grip", "66"),
        ("armor = -1", "armor", "0"),
        ("mental_toughness = 0", "mental_toughness", "1"),
        ('dice = { hit = "lots" }', "hit", "is not dice"),
        ('dice = { hit = "3d2" }', "hit", "out of range"),
        ('dice = { hit = "0d6" }', "hit", "out of range"),
        ('dice = { hit = "9d100" }', "hit", "out of range"),
        ('dice = { armor = "2d6" }', "dice", 'unknown score "armor"'),
        ('attacks = [{ name = "Axe", bonus = 4 }]', "bonus", "3"),
        ('attacks = [{ name = "Axe", type = "mentl" }]', "type", 'Did you mean "mental"?'),
        ('attacks = [{ name = "grapple" }]', "name", "another name"),
        ('orders = ["always dodge"]', "orders", "unknown order"),
        ('orders = ["always grapple", "never grapple"]', "orders", "contradicts"),
        ("[mishaps]\nattacker = []", "attacker", "1"),
        ('[mishaps]\ndefender = [{ text = "Ow.", damage = -1 }]', "damage", "0"),
        ('[rulings]\ninitiative = "hit"', "initiative", "coolness"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, place, cause):
    with pytest.raises(fracas.BadInput) as refused:
        fracas.loads(DUEL + text, source="duel.toml")
    message = str(refused.value)
    assert message.startswith("duel.toml")
    assert cause in message.partition(place)[2]


def test_an_attack_named_unarmed_replaces_the_usual_one():
    played = scene(anvil={"attacks": [{"name": "Unarmed", "bonus": 2}]})
    assert played.options("Anvil") == ("Unarmed", "Grapple", "flee", "nothing")


def test_check_shows_own_dice_as_they_are_written(command, tmp_path):
    file = tmp_path / "duel.toml"
    file.write_text(DUEL + 'dice = { hit = "2d10+1" }')
    assert command("check", file, "--json").json["sheets"][1]["dice"] == {"hit": "2d10+1"}
    assert "2d10+1" in command("check", file).out


def test_the_starter_is_valid_with_every_suggestion_turned_on(command):
    text = command("new", "--system", "nod").out
    for start in ("initiative", "critical-damage", "dice", "[mishaps]", "attacker"):
        assert f"\n# {start}" in text
        text = text.replace(f"\n# {start}", f"\n{start}")
    assert fracas.narrate(fracas.loads(text), seed=1).rounds
