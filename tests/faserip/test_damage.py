import pytest

from faserip_staging import armed, does, scene


def hit(anvil, brute=None, **dice):
    return scene(anvil=anvil, brute=brute).round(anvil="Weapon", attack="green", **dice)


def test_fists_deal_the_strength_number():
    assert scene(anvil={"strength": 33}).round(anvil="Fists", attack="green").lost() == 33


@pytest.mark.parametrize(
    ("type", "strength", "damage", "material", "dealt"),
    [
        ("blunt", 10, None, 50, 16),
        ("blunt", 30, None, 40, 36),
        ("blunt", 27, None, 30, 27),
        ("blunt", 34, None, 30, 30),
        ("blunt", 50, None, 10, 10),
        ("blunt", 50, 7, 100, 7),
        ("edged", 50, 10, None, 10),
        ("edged", 50, 10, 30, 30),
        ("edged", 20, 10, 30, 20),
        ("edged", 6, 10, 30, 10),
        ("throwing-edged", 20, 10, 30, 20),
        ("throwing-edged", 6, 10, 30, 10),
        ("throwing-blunt", 20, None, 50, 20),
        ("throwing-blunt", 50, None, 20, 20),
        ("shooting", 50, 6, 30, 6),
        ("energy", 50, 12, None, 12),
        ("force", 50, 12, None, 12),
    ],
)
def test_damage_goes_by_the_weapon(type, strength, damage, material, dealt):
    assert hit({"strength": strength} | armed(type, damage, material=material)).lost() == dealt


@pytest.mark.parametrize(
    ("type", "armor", "field", "dealt", "field_is_up"),
    [
        ("force", 30, 0, 10, False),
        ("force", 50, 0, 0, False),
        ("energy", 30, 0, 30, False),
        ("energy", 10, 0, 40, False),
        ("energy", 0, 40, 0, True),
        ("energy", 0, 39, 1, False),
        ("force", 0, 50, 0, True),
        ("force", 0, 40, 10, False),
        ("force", 0, 6, 40, True),
        ("force", 25, 30, 15, True),
        ("energy", 25, 30, 10, False),
    ],
)
def test_the_better_of_armor_and_field_comes_off_a_hit_of_40(type, armor, field, dealt, field_is_up):
    fight = hit(armed(type, 40), {"body_armor": armor, "force_field": field})
    assert (fight.lost(), fight.brute.mark("field_is_up")) == (dealt, field_is_up)


def test_a_fallen_field_stays_down_and_leaves_the_armor():
    fight = hit(armed("force", 40), {"force_field": 40, "body_armor": 5})
    assert fight.round(anvil="Weapon", attack="green").lost() == 10 + 35


@pytest.mark.parametrize(("resisted", "dealt"), [("fire", 15), ("energy", 15), ("cold", 30)])
def test_a_resistance_adds_to_armor_against_its_own_kind(resisted, dealt):
    target = {"body_armor": 30, "resistances": {resisted: 15}}
    assert hit(armed("energy", 40, kind="Fire"), target).lost() == dealt


def test_health_stops_at_zero():
    assert hit(armed("blunt", 40), {"health": 5}, kill_check="red").brute.health == 0


@pytest.mark.parametrize(
    ("strength", "armor", "roll", "breaks"),
    [
        ("Unearthly", 20, None, False),
        ("Amazing", 30, None, True),
        ("Remarkable", 30, "green", True),
        ("Remarkable", 30, "white", False),
        ("Excellent", 30, "yellow", True),
        ("Excellent", 30, "green", False),
        ("Good", 30, "red", True),
        ("Good", 30, "yellow", False),
        ("Typical", 30, None, False),
    ],
)
def test_an_excellent_club_may_break_on_harder_armor(strength, armor, roll, breaks):
    dice = {"roll_to_break_the_weapon": roll} if roll else {}
    fight = hit({"strength": strength} | armed("blunt", None, material=20), {"body_armor": armor}, **dice)
    assert ("Weapon" not in fight.round().offered("Anvil", "action")) == breaks


def test_a_weapon_stopped_by_a_field_never_meets_the_armor():
    club = {"strength": "Amazing"} | armed("blunt", None, material=20)
    fight = hit(club, {"body_armor": 30, "force_field": 100})
    assert "breaks" not in fight.happened("Anvil")


def test_thrown_weapons_do_not_run_out():
    assert hit(armed("throwing-edged")).round(anvil=does("Weapon"), attack="green").lost() == 40
