import pytest

import fracas
from cards_staging import able, armed, cast, odds

FILE = """system = "action-cards"
[[fighters]]
name = "Bram"
side = "villains"
[[fighters]]
name = "Ash"
side = "heroes"
"""
MANY = ", ".join(f'{{ name = "Extra {n}", result = 3 }}' for n in range(37))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('armor = "hevy"', 'Did you mean "heavy"'),
        ('attacks = [{ name = "Wand", power = "magik" }]', 'Did you mean "magic"'),
        ('abilities = [{ name = "Brawn", helps = "damage" }]', 'unknown use "damage"'),
        ('deck = "tarot"', 'unknown deck "tarot"'),
        ('edges = [{ card = 15, area = "combat" }]', 'unknown card "15"'),
        ('edges = [{ card = 1, area = "luck" }]', 'unknown area "luck"'),
        ('edges = [{ card = "Win Big", area = "combat" }]', "takes no edge"),
        ('cards = [{ name = "A", combat = 3 }]', 'it needs a "result"'),
        ('cards = [{ name = "A", result = "Goood" }]', 'Did you mean "Good"'),
        ('cards = [{ name = "A", result = 9 }]', "8"),
        ('cards = [{ name = "A", result = 3, combat = 7 }]', "hold in every area"),
        ('cards = [{ name = "A", result = 3, special = "fails" }]', "has no result"),
        ('cards = [{ name = "A", result = 3 }, { name = "a", result = 4 }]', "used twice"),
        pytest.param(f"cards = [{MANY}]", "at most 60 cards", id="too many cards"),
        ('orders = ["always evade"]', "unknown order"),
        ('[[decks]]\nname = "Bare"\ncards = []', "cards"),
        ('[rulings]\nreshuffle = "never"', "every-pull or when-empty"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(fracas.BadInput) as refused:
        fracas.loads(FILE + text, source="ours.toml")
    assert "ours.toml" in str(refused.value)
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("sheet", "notes"),
    [
        ({"mook": True, "shield": True}, ["defenses (a mook has none)"]),
        ({"extra_parries": 1, "orders": "always block"}, ["parries (no close weapon)", "blocks (no shield)"]),
        (armed(ranged=True) | able("parry"), ["parries (no close weapon)"]),
        (armed() | able("parry", "block") | {"shield": True}, None),
    ],
)
def test_defenses_that_can_never_be_used_are_listed(sheet, notes):
    assert cast(sheet).not_simulated().get("Ash") == notes


def test_an_attack_named_unarmed_replaces_the_free_one():
    fight = cast(armed("light", "unarmed")).fight()
    assert fight.attack_names(fight.participants[0]) == [["unarmed"]]


def test_odds_refuse_a_defense_that_the_target_lacks():
    with pytest.raises(fracas.Illegal, match="Use none or dodge"):
        odds(cast(), defense="block")
