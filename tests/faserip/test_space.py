import pytest

from faserip_staging import armed, does, scene

THROWS = {2: 1, 6: 1, 10: 2, 20: 3, 30: 4, 40: 5, 50: 6, 75: 7, 100: 8, 150: 10, 200: 15, 500: 20, 1000: 20}
POWERS = {2: 0, 4: 1, 6: 2, 10: 4, 20: 6, 30: 8, 40: 10, 50: 20, 75: 40, 100: 60, 150: 80, 200: 160, 500: 400}


@pytest.mark.parametrize(
    ("sheet", "areas"),
    [
        ({"endurance": "Feeble"}, 1),
        ({"endurance": "Poor"}, 2),
        ({"endurance": "Excellent"}, 2),
        ({"endurance": "Remarkable"}, 3),
        ({"speed": 5}, 5),
        ({"speed": "Amazing"}, 8),
    ],
)
def test_a_fighter_moves_by_endurance_or_its_own_speed(sheet, areas):
    assert scene(apart=10, anvil=sheet).round(anvil="move").gap() == 10 - areas


@pytest.mark.parametrize(("speed", "half"), [(1, 1), (2, 1), (3, 2), (8, 4)])
def test_a_fighter_who_also_attacks_moves_half_as_far(speed, half):
    assert scene(apart=half, anvil={"speed": speed}).round(anvil="Fists", attack="green").lost() == 10
    too_far = scene(apart=half + 1, anvil={"speed": speed}).round(anvil="Fists")
    assert (too_far.attackers(), too_far.gap()) == ([], max(half + 1 - speed, 0))


def test_areas_with_no_distances_lie_in_a_row():
    assert scene(areas=[{"name": name} for name in "ABCD"], brute={"area": "D"}).gap() == 3


def test_distance_is_by_the_shortest_way():
    areas = [
        {"name": "A", "distances": {"B": 2, "C": 9}},
        {"name": "B", "distances": {"C": 3}},
        {"name": "C"},
    ]
    assert scene(areas=areas, brute={"area": "C"}).gap() == 5


@pytest.mark.parametrize(("strength", "reach"), THROWS.items())
def test_throwing_range_goes_by_strength(strength, reach):
    thrower = {"strength": strength, "speed": 0} | armed("throwing-blunt")
    assert scene(apart=reach, anvil=thrower).round(anvil="Weapon", attack="green").lost() == 20
    assert scene(apart=reach + 1, anvil=thrower).round(anvil="Weapon").attackers() == []


@pytest.mark.parametrize(("power", "reach"), POWERS.items())
def test_a_power_loses_a_column_for_each_area_past_its_range(power, reach):
    fights = [scene(apart=reach + past, anvil=armed("energy", power)) for past in (0, 1, 2)]
    assert [fight.round(anvil="Weapon", attack=1).column() for fight in fights] == ["Good", "Typical", "Poor"]


@pytest.mark.parametrize("type", ["shooting", "throwing-blunt", "throwing-edged"])
@pytest.mark.parametrize(("areas", "column"), [(0, "Good"), (1, "Good"), (2, "Typical"), (4, "Feeble")])
def test_weapons_and_throws_lose_a_column_for_each_area_past_the_first(type, areas, column):
    fight = scene(apart=areas, anvil={"strength": "Remarkable"} | armed(type))
    assert fight.round(anvil="Weapon", attack=1).column() == column


def test_a_shooter_may_step_closer_first():
    fight = scene(apart=3, anvil=armed("shooting")).round(anvil=does("Weapon", advance=1), attack=1)
    assert (fight.gap(), fight.column()) == (2, "Typical")


def test_a_shooter_may_fall_back_first():
    fight = scene(apart=4, anvil=armed("shooting"), brute={"area": "Yard"})
    assert fight.round(anvil=does("Weapon", detour="Dock"), attack=1).gap() == 1
