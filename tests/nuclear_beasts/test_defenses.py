import pytest

from beasts_staging import armed, scene

GUARD = {"speed": "d4", "melee": "d8", "acrobatics": "d12", "shield": "d10"}
SWORD, SPEAR, PISTOL = armed("Sword"), armed("Spear"), armed("Pistol")
BOW = armed("Bow", dice="d8", fires="arrow")
STONE = armed("Stone", dice="d4", fires="thrown")


@pytest.mark.parametrize(
    ("action", "bur", "offered"),
    [
        ("fist", {}, "none parry dodge dodge-in-place"),
        ("fist", GUARD, "none parry block dodge dodge-in-place"),
        ("wrestle", GUARD, "none block dodge dodge-in-place"),
        ("wrestle", SWORD, "none dodge dodge-in-place fend"),
        ("sword", SWORD, "none parry dodge dodge-in-place"),
        ("sword", SPEAR, "none parry dodge dodge-in-place fend"),
    ],
)
def test_what_stops_a_close_attack(action, bur, offered):
    fight = scene(SWORD, bur).turn("Ash", action, attack=1, defense="none")
    assert fight.offered("defense") == tuple(offered.split())


@pytest.mark.parametrize(("rulings", "against"), [({}, 0), ({"no-defense": "flat-4"}, 4)])
def test_the_target_number_with_no_defense(rulings, against):
    fight = scene(rulings=rulings).turn("Ash", "fist", attack=6, defense="none", damage=1)
    assert f"Bur makes no defense, so the roll is against {against}." in fight.told
    assert any(line.startswith(f"Margin +{6 - against}:") for line in fight.told)


@pytest.mark.parametrize(
    ("rulings", "margin"), [({}, "+7: Success"), ({"no-defense": "flat-4"}, "+8: Critical Success")]
)
def test_no_defense_roll_counts_below_zero(rulings, margin):
    fight = scene({"melee": "d8"}, rulings=rulings)
    fight.turn("Ash", "fist", attack=7, defense="dodge-in-place", dodge=1, damage=1)
    assert f"Margin {margin}." in fight.told
    assert ("Bur's defense counts as 0." in fight.told) == (not rulings)


@pytest.mark.parametrize(
    ("weapon", "cover", "offered"),
    [
        (PISTOL, False, None),
        (PISTOL, True, ("none", "dodge")),
        (BOW, False, ("none", "block")),
        (STONE, True, ("none", "block", "dodge")),
    ],
)
def test_what_stops_a_ranged_attack(weapon, cover, offered):
    fight = scene(weapon | {"tactics": "plain"}, GUARD | SPEAR | {"cover": cover, "tactics": "plain"})
    assert fight.turn("Ash", attack=2, range=3).offered("defense") == offered


@pytest.mark.parametrize(
    ("defense", "cornered", "dice", "total"),
    [
        ("parry", False, "d8 & d4", 7),
        ("block", False, "d10 & d8 & d4", 7),
        ("dodge", False, "d12 & d4", 7),
        ("dodge-in-place", False, "d12 & d4", 5),
        ("dodge", True, "d12 & d4", 5),
    ],
)
def test_each_defense_has_its_pool(defense, cornered, dice, total):
    purpose = defense.split("-")[0]
    fight = scene(bur=GUARD | {"cornered": cornered})
    roll = fight.turn("Ash", "fist", attack=4, defense=defense, **{purpose: 7}).roll(purpose)
    assert (roll.dice, roll.total) == (dice, total)


def test_any_number_of_defenses_in_a_round():
    fight = scene(cob={})
    for name in ("Ash", "Cob"):
        assert fight.turn(name, "fist", target="Bur", attack=2, defense="parry", parry=3).roll("parry")
    assert fight.fight.round == 1


@pytest.mark.parametrize(
    ("band", "dice"),
    [("point-blank", "2d4"), ("short", "2d6"), ("medium", "2d8"), ("long", "2d10"), ("extreme", "2d12")],
)
def test_range_dice_from_the_sheet_or_the_gm(band, dice):
    fight = scene(armed("Pistol", range=band)).turn("Ash", "pistol", attack=2, range=3)
    assert fight.roll("range").dice == dice
    assert f"Bur is at {band} range." in fight.told
    assert scene(PISTOL).turn("Ash", "pistol", distance=band, attack=2, range=3).roll("range").dice == dice


def test_range_dice_join_a_block_or_a_dodge_which_needs_no_retreat():
    fight = scene(BOW, GUARD | {"cover": True, "cornered": True})
    block = fight.turn("Ash", "bow", attack=2, defense="block", block=3).roll("block")
    dodge = fight.turn("Ash", "bow", attack=2, defense="dodge", dodge=3).roll("dodge")
    assert (block.dice, dodge.dice, dodge.total) == ("d10 & d8 & 2d6 & d4", "d12 & 2d6 & d4", 3)


def test_a_fighter_uses_cover_that_the_gm_gives():
    fight = scene(PISTOL).turn("Ash", "pistol", cover="yes", attack=2, dodge=3)
    assert (fight.roll("dodge").dice, fight.table.asked["cover"].for_gm) == ("3d6", True)


@pytest.mark.parametrize(("cover", "call"), [(True, {}), (False, {"cover": "yes"})])
def test_a_fighter_does_not_duck_when_its_penalty_would_spoil_the_range_dice(cover, call):
    fight = scene(PISTOL, {"acrobatics": "d4-2", "cover": cover})
    assert fight.turn("Ash", "pistol", attack=2, range=3, **call).roll("range").total == 3


@pytest.mark.parametrize(("weapon", "dice"), [(PISTOL, "d10 & d8"), (BOW, "d8"), (STONE, "d12 & d4")])
def test_only_a_thrown_missile_adds_muscles(weapon, dice):
    fight = scene(weapon | {"muscles": "d12", "tactics": "plain"}).turn("Ash", attack=4, range=3, damage=1)
    assert fight.roll("damage").dice == dice


def fend(attack, fend, action="sword", **script):
    fight = scene(SWORD, SPEAR | {"melee": "d12"}, cob={})
    return fight.turn("Ash", action, target="Bur", defense="fend", attack=attack, fend=fend, **script)


def test_the_higher_roll_of_a_fend_hits_and_a_tie_hits_nobody():
    fights = [fend(3, 4, damage=6, soak=2), fend(4, 3, damage=6, soak=2), fend(4, 4)]
    assert [(each.lost("Ash"), each.lost("Bur")) for each in fights] == [(2, 0), (0, 2), (0, 0)]
    assert (fights[0].roll("fend").dice, fights[0].roll("damage").dice) == ("d12 & d6", "d10 & d6")


def test_a_fend_can_be_critical():
    assert fend(2, 10, damage=(4, 6), soak=2).lost("Ash") == 3


def test_a_fend_stops_a_wrestler():
    fight = fend(3, 4, "wrestle", damage=2, soak=2)
    assert (fight.lost("Ash"), fight["Bur"].condition()) == (1, "9 of 9 hit points")


def test_a_fend_spends_the_action_for_one_round():
    fight = fend(4, 4)
    assert fight.turn("Bur").told == ["Bur's action was spent on fending."]
    assert "fend" not in fight.turn("Cob", "fist", target="Bur", attack=1, defense="none").offered("defense")
    assert "Spear" in fight.turn("Bur", "nothing").offered("action")


def test_a_fighter_that_has_acted_cannot_fend():
    assert "fend" not in scene(SPEAR).turn("Bur", "fist", attack=1, defense="none").offered("defense")
