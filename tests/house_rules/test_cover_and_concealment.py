import pytest

from faserip_staging import armed, does, scene
from house_rules.reloading import reloaded
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULE = "cover-and-concealment"
WALL = {"cover": {"name": "wall", "visible": 75, "material": 20}}
HEDGE = {"concealment": {"name": "hedge", "visible": 50}}


def sniper(damage=30, brute=WALL, anvil=None, rules=(), **keys):
    """Anvil hits from 46, or from 56 past the wall or the hedge."""
    return scene(anvil=armed("force", damage) | (anvil or {}), brute=brute, rules=[RULE, *rules], **keys)


def dock(anvil=None, **keys):
    """Brute and Dirk share the wall."""
    areas = [{"name": "Yard", "distances": {"Dock": 1}}, {"name": "Dock"} | WALL]
    return sniper(30, {"area": "Dock"}, anvil, dirk={"area": "Dock"}, areas=areas, **keys)


def shoots(fight, face, **script):
    return fight.round(anvil="Weapon", attack=face, **script)


@on_both_presets
@pytest.mark.parametrize(
    ("kind", "visible", "column"),
    [
        ("concealment", 75, "Incredible"),
        ("concealment", 50, "Remarkable"),
        ("concealment", 25, "Excellent"),
        ("cover", 75, "Remarkable"),
        ("cover", 50, "Good"),
        ("cover", 25, "Poor"),
    ],
)
def test_the_penalty_goes_by_how_much_shows(preset, kind, visible, column):
    fight = sniper(30, {kind: {"visible": visible, "material": 50}}, {"agility": "Amazing"}, **preset)
    assert shoots(fight, 1).column() == column


@pytest.mark.parametrize(
    ("rulings", "brute", "column"),
    [({"cover-shift": -3}, WALL, "Feeble"), ({"concealment-shift": 0}, HEDGE, "Good")],
)
def test_the_penalties_are_settings(rulings, brute, column):
    assert shoots(sniper(brute=brute, rulings=rulings), 1).column() == column


@pytest.mark.parametrize("type", ["blunt", "mental"])
def test_close_and_mental_attacks_ignore_it(type):
    fight = shoots(sniper(anvil=armed(type), rules=["mental-health"]), 45)
    assert (fight.column(), fight.happened("Brute"), fired(fight, RULE)) == ("Good", [], 0)


def test_a_hit_takes_nothing_off_for_the_cover():
    assert shoots(sniper(), 56).lost() == 30


@pytest.mark.parametrize(
    ("damage", "face", "happened", "lost"),
    [
        (30, 14, [], 0),
        (20, 15, ["strikes cover"], 0),
        (20, 55, ["strikes cover"], 0),
        (21, 15, ["destroys cover"], 0),
        (30, 50, ["destroys cover"], 0),
        (30, 51, ["destroys cover", "goes through cover"], 10),
    ],
)
def test_a_miss_from_15_up_hits_the_object(damage, face, happened, lost):
    fight = shoots(sniper(damage), face)
    assert (fight.happened("Brute"), fight.lost()) == (happened, lost)


def test_that_number_is_a_setting():
    struck = [shoots(sniper(rulings={"cover-struck-from": 33}), face).happened("Brute") for face in (32, 33)]
    assert struck == [[], ["destroys cover"]]


def test_karma_does_not_count_toward_the_15():
    fight = sniper(anvil={"karma": 10}).round(anvil=does("Weapon", karma_for_attack="yes"), attack=14)
    assert fight.happened("Brute") == []


def test_a_white_that_the_gm_gives_hits_nothing():
    fight = shoots(sniper(), "white")
    assert (fight.happened("Brute"), fight.lost()) == ([], 0)


def test_armor_counts_against_what_comes_through():
    assert shoots(sniper(brute=WALL | {"body_armor": 4}), 51).lost() == 6


def test_what_comes_through_is_a_graze_where_concealment_would_have_let_only_that_by():
    fight = sniper(60, rules=["variable-damage"])
    assert shoots(fight, 51).lost() == 60 // 2 - 20


def test_what_comes_through_can_be_rolled_with():
    fight = sniper(40, rules=["roll-with-the-blow"])
    assert shoots(fight, 51, brute=does(roll_with_the_blow="yes"), roll_with_the_blow="yellow").lost() == 0


@pytest.mark.parametrize(("damage", "face", "lost"), [(30, 20, 0), (50, 61, 30 - 20)])
def test_a_dodge_lessens_the_damage_to_the_dodger_but_not_to_its_cover(damage, face, lost):
    fight = sniper(damage, rules=["dodge-reduces-damage"])
    shoots(fight, face, brute=does(dodging="yes"), dodge="green")
    assert ("destroys cover" in fight.happened("Brute"), fight.lost()) == (True, lost)
    assert told(fight).count("(Weapon)") == bool(lost)


def test_nothing_comes_through_concealment():
    fight = shoots(sniper(brute=HEDGE), 55)
    assert (fight.happened("Brute"), fight.lost()) == (["destroys cover"], 0)


def test_what_is_destroyed_stays_destroyed_in_a_saved_fight_too():
    fight = reloaded(shoots(sniper(), 15), sniper())
    assert (shoots(fight, 1).column(), "behind" in fight.brute.condition()) == ("Good", False)
    assert "behind wall" in reloaded(sniper(), fight).brute.condition()


def test_a_thrown_weapon_may_break_on_harder_cover():
    fight = shoots(
        sniper(anvil=armed("throwing-edged", 5, material=10)), 15, roll_to_break_the_weapon="yellow"
    )
    assert fight.happened("Anvil") == ["breaks"]


def test_a_fighters_own_cover_stays_where_it_started():
    fight = sniper(apart=1, anvil={"speed": 0})
    assert fight.round("Brute", anvil="Weapon", brute="move", attack=1).column() == "Good"
    assert fight.round("Brute", anvil="Weapon", brute="move", attack=1).column() == "Poor"


def test_a_slam_knocks_a_fighter_out_of_cover():
    fight = sniper().round(anvil="Fists", attack="yellow", slam_check="green")
    assert shoots(fight, 1).column() == "Good"


def test_an_areas_cover_shields_all_in_it_but_only_from_outside():
    assert dock().round(anvil=does("Weapon", target="Dirk"), attack=1).column() == "Poor"
    assert shoots(dock({"area": "Dock"}), 1).column() == "Good"


def test_an_areas_cover_falls_for_all():
    assert shoots(dock(), 15).round(anvil=does("Weapon", target="Dirk"), attack=1).column() == "Good"


def test_cover_shields_everyone_alike_from_the_blast_that_destroys_it():
    fight = shoots(dock(armed("force", 30, radius=0)), 51)
    assert (fight.lost(), fight.lost("Dirk"), told(fight).count("destroys")) == (10, 10, 1)
    assert shoots(fight, 1).columns() == ["Good", "Good"]


def test_the_narration_names_the_rule_and_the_object():
    fight = shoots(sniper(), 51)
    assert "Good Agility, -2CS Cover and Concealment = Poor" in told(fight)
    assert "The attack destroys Brute's wall (Cover and Concealment)." in told(fight)
    assert "10 through the cover (Cover and Concealment)" in told(fight)
    assert fired(fight, RULE) == 1


@on_both_presets
def test_the_odds_against_cover(preset):
    assert odds(sniper(**preset)).damage == {0: percent(50), 10: percent(5), 30: percent(45)}
