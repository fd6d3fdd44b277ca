import re

import pytest

import fracas
from beasts_staging import armed, beasts, scene
from fracas.systems.nuclear_beasts.sheet import read_pool, write_pool


def text(ash="", top=""):
    fighter = '[[fighters]]\nname = "{}"\nside = "{}"\n'.format
    return f'system = "nuclear-beasts"\n{top}\n{fighter("Ash", "a")}{ash}\n{fighter("Bur", "b")}'


def attack(keys, name="Tusk"):
    return f'[[fighters.attacks]]\nname = "{name}"\n{keys}'


def understood(sheet, **keys):
    first = beasts(sheet, **keys).fighters[0].all_attacks()[0]
    return " ".join(map(str, first.model_dump(exclude={"name", "weapon"}, exclude_unset=True).values()))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *[(each, "d8 & d6") for each in ("d8&d6", " D6 & 1D8 ", "d8, d6", "d8 and d6", "d8 + d6", "d8 d6")],
        ("d4 & d12 & d4", "d12 & 2d4"),
        ("d8, d6, and d4", "d8 & d6 & d4"),
        ("2d12+1", "2d12 +1"),
        ("d10 - 2", "d10 -2"),
        ("+1", "+1"),
        ("5d6", "5d6"),
        ("None", "none"),
        ("", "none"),
    ],
)
def test_pools_as_people_type_them(typed, read):
    assert write_pool(read_pool(typed)) == read
    assert read_pool(read) == read_pool(typed)


@pytest.mark.parametrize("typed", ["d7", "d20", "d8 &", "& d8", "0d6", "d8 && d6", "8", 8, True, "d8+1 & d6"])
def test_what_is_no_pool(typed):
    with pytest.raises(fracas.BadInput, match="is not a pool"):
        read_pool(typed)


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (armed("fist"), "melee none 0"),
        (armed("knife"), "melee d6 0"),
        (armed("SWORD"), "melee d8 & d6 1"),
        (armed("axe"), "melee 2d8 1"),
        (armed("club"), "melee 3d6 1"),
        (armed("Old Thorn", weapon="Spear"), "melee d10 2"),
        (armed("pistol"), "ranged d10 & d8 firearm"),
        (armed("rifle"), "ranged d12 & d10 firearm"),
        (armed("spear", dice="d12"), "melee d12 2"),
        (armed("spear", type="ranged"), "ranged d10 thrown"),
        (armed("knife", fires="thrown"), "ranged d6 thrown"),
        (armed("Tusk", dice="d8"), "melee d8 1"),
        (armed("Kick", type="melee"), "melee none 0"),
        (armed("Zip gun", type="ranged"), "ranged d10 & d8"),
        (armed("Coils", type="wrestling"), "wrestling"),
    ],
)
def test_an_attack_is_completed_from_its_weapon(sheet, expected):
    assert understood(sheet) == expected


def test_a_guess_at_dice_is_pointed_out():
    assert "Swrod" in beasts(armed("Swrod")).not_simulated()["Ash"][0]
    assert beasts(armed("Sword")).not_simulated() == {}


def test_a_replaced_weapon_keeps_what_is_not_replaced():
    weapons = [
        {"name": "Spear", "dice": "2d10"},
        {"name": "pistol", "dice": "d12"},
        {"name": "sword", "reach": 3},
        {"name": "fist", "dice": "d4"},
        {"name": "Long bow", "dice": "d10", "fires": "arrow"},
    ]
    assert [understood(armed(each["name"]), weapons=weapons) for each in weapons] == [
        *("melee 2d10 2", "ranged d12 firearm", "melee d8 & d6 3", "melee d4 0", "ranged d10 arrow")
    ]
    assert understood({}, weapons=weapons) == "melee d4 0"


def test_range_dice_are_replaced_one_by_one():
    fight = scene(armed("Pistol"), range_dice={"Point Blank": "d4", "short": "3d8"})
    bands = ("point-blank", "short", "medium")
    dice = [fight.turn("Ash", "pistol", distance=b, attack=2, range=3).roll("range").dice for b in bands]
    assert dice == ["d4", "3d8", "2d8"]


def test_no_two_attacks_share_a_name():
    sheet = {"attacks": [{"name": "fist", "dice": "d4"}, {"name": "Wrestle", "type": "melee", "dice": "d4"}]}
    names = [each.name for each in beasts(sheet).fighters[0].all_attacks()]
    assert names == ["fist", "Wrestle", "Wrestle (unarmed)"]


def test_the_largest_pools_can_be_joined():
    bur = {"speed": "d12", "melee": "5d12", "shield": "5d12"}
    fight = scene(armed("Bow", dice="d8", fires="arrow"), bur, range_dice={"short": "5d12"})
    assert fight.turn("Ash", "bow", attack=2, defense="block", block=3).roll("block").dice == "16d12"


@pytest.mark.parametrize(
    ("ash", "top", "message"),
    [
        ('muscles = "2d6"', "", "muscles.*one die"),
        ('melee = "d20"', "", "melee.*not a pool"),
        ('armor = "6d6"', "", "armor.*limit is 5"),
        ("hit_points = 0", "", "hit_points"),
        ('orders = ["always evade"]', "", "unknown order"),
        (attack('weapon = "swrod"'), "", 'Did you mean "sword"'),
        (attack('type = "magic"'), "", "unknown attack type"),
        (attack('type = "ranged"\ndice = "none"'), "", "at least one die"),
        (attack('range = "far"'), "", "unknown range"),
        (attack('type = "melee"\nrange = "long"'), "", "only for a ranged attack"),
        (attack("reach = 2", "Rifle"), "", "has no reach"),
        ("", '[range_dice]\nshort = "none"', "short.*at least one die"),
        ("", '[[weapons]]\nname = "Flail"', 'needs "dice"'),
        ("", "[rulings]\nrisk = 12", "0 to 11"),
    ],
)
def test_errors(command, tmp_path, ash, top, message):
    (file := tmp_path / "den.toml").write_text(text(ash, top))
    ran = command("check", file)
    assert (ran.code, "den.toml" in ran.err) == (2, True)
    assert re.search(message, " ".join(ran.err.split()))


def test_check_reads_pools_back(command, tmp_path):
    (file := tmp_path / "den.toml").write_text(
        text('melee = "d4, d12"\n' + attack("", "Sword"), '[range_dice]\nlong = "d8 d8 d8"')
    )
    out = command("check", file).out
    assert all(each in out for each in ("melee d12 & d4", "(type melee, dice d8 & d6, reach 1)", "long 3d8"))
    sheet = command("check", file, "--json").json["sheets"][0]
    assert (sheet["melee"], sheet["attacks"][0]["dice"]) == ("d12 & d4", "d8 & d6")


def test_the_starter_plays(command):
    starter = fracas.loads(command("new", "nuclear-beasts").out)
    assert fracas.narrate(starter, seed=1).rounds
    assert starter.not_simulated() == {}
