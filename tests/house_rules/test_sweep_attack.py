import pytest

from faserip_staging import armed, does, scene
from fracas.core.errors import Illegal
from house_rules.watching import fired, odds, on_both_presets, percent, told

SWEEPS = does("Weapon", target="Brute", maneuver="sweep-attack")


def sweeper(type="blunt", long=True, dirk=None, **keys):
    anvil = armed(type, 20, long=long) | {"fighting": "Incredible"}
    return scene(rules=["sweep-attack"], anvil=anvil, comet={}, dirk=dirk or {}, **keys)


@on_both_presets
@pytest.mark.parametrize("type", ["blunt", "edged"])
def test_one_roll_at_plus_1_strikes_every_foe_and_no_friend(preset, type):
    fight = sweeper(type, **preset).round(anvil=SWEEPS, attack=46)
    assert [fight.lost(name) for name in ("Brute", "Dirk", "Comet")] == [20, 20, 0]
    assert (fight.columns(), fired(fight, "sweep-attack")) == (["Amazing"] * 2, 1)
    assert "+1CS Sweep Attack" in told(fight)


def test_a_foe_in_another_area_is_out_of_reach():
    fight = sweeper(apart=1, dirk={"area": "Yard"}).round(anvil=SWEEPS, attack=46)
    assert (fight.lost(), fight.lost("Dirk")) == (20, 0)


def test_each_foe_defends_alone():
    fight = sweeper().round(anvil=SWEEPS, brute=does(reaction="evade"), evade="green", attack=46)
    assert (fight.lost(), fight.lost("Dirk")) == (0, 20)


def test_it_needs_a_long_weapon():
    fight = sweeper(long=False).round(anvil="Weapon", attack=1)
    assert "sweep-attack" not in fight.offered("Anvil", "maneuver")
    with pytest.raises(Illegal, match="cannot be used with Weapon"):
        odds(fight, maneuver="sweep-attack")


def test_it_cannot_be_added_to_striking_all():
    assert sweeper().round(anvil=SWEEPS, attack=1).offered("Anvil", "another maneuver") == (
        "none",
        "pull-punch",
    )


def test_the_shift_is_a_setting():
    assert sweeper(rulings={"sweep-shift": 3}).round(anvil=SWEEPS, attack=1).columns() == ["Unearthly"] * 2


def test_a_setting_adds_the_shift_for_striking_all():
    fight = sweeper(rulings={"sweep-takes-strike-all-shift": True})
    assert fight.round(anvil=SWEEPS, attack=1).columns() == ["Good"] * 2


def test_the_odds():
    assert [odds(sweeper(), maneuver=each).hit for each in ("sweep-attack", "strike-all")] == [
        percent(75),
        percent(50),
    ]
