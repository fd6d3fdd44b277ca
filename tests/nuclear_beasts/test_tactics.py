import pytest

import fracas
from beasts_staging import armed, beasts, scene

PLAIN = {"tactics": "plain"}
SWORD = armed("Sword")
KNIFE_AND_RIFLE = {"attacks": [{"name": "Knife"}, {"name": "Rifle"}], "ranged": "d8"}
MIRRORS = [
    SWORD | {"melee": "d6", "shield": "d10", "acrobatics": "d8"},
    KNIFE_AND_RIFLE | {"melee": "d6"},
    armed("Pistol") | {"ranged": "d8", "acrobatics": "d10", "cover": True, "count": 3},
]


def opening(made, name="Ash"):
    events = fracas.narrate(made, seed=1).events
    return next(e.tell() for e in events if e.level == "action" and getattr(e, "fighter", "") == name)


def defense(bur, ash=SWORD, attack=None):
    query = fracas.AttackQuery("Ash", "Bur", attack)
    return fracas.attack_odds(beasts(ash, bur), query).query.defense


@pytest.mark.slow
@pytest.mark.parametrize("sheet", MIRRORS)
def test_sensible_clearly_beats_plain_in_a_mirror_match(sheet):
    assert fracas.simulate(beasts(sheet, sheet | PLAIN), 600, seed=1).wins["heroes"].low > 0.62


def test_plain_takes_its_first_attack_and_foe_and_only_parries():
    made = beasts(KNIFE_AND_RIFLE | PLAIN | {"hit_points": 9}, dun={"hit_points": 1})
    assert opening(made) == "Ash attacks Bur with Knife."
    guard = PLAIN | {"shield": "d12", "acrobatics": "d12"}
    assert (defense(guard), defense(guard, attack="wrestle")) == ("parry", "none")


def test_plain_escapes_when_held_and_throws_when_holding():
    fight = scene(armed("Coils", type="wrestling") | PLAIN, PLAIN).turn("Ash", attack=4)
    assert fight.turn("Bur", escape=2, hold=3).told[0] == "Bur tries to escape from Ash."
    assert fight.turn("Ash", attack=1).told[0] == "Ash tries to throw Bur."


def test_it_picks_its_best_attack():
    assert opening(beasts(KNIFE_AND_RIFLE)) == "Ash attacks Bur with Rifle."
    assert opening(beasts({"wrestling": "2d12"}, {"melee": "2d12"})) == "Ash tries to grab Bur."


@pytest.mark.parametrize(
    ("bur", "best"),
    [
        ({"melee": "d8"}, "parry"),
        ({"shield": "d6"}, "block"),
        ({"melee": "d8", "acrobatics": "d10"}, "dodge"),
        ({"melee": "d8", "acrobatics": "d10", "cornered": True}, "parry"),
        ({"speed": "d4"}, "parry"),
    ],
)
def test_it_picks_its_best_defense_and_never_just_stands_there(bur, best):
    assert defense(bur) == best


def test_in_a_hold_it_knows_that_it_cannot_retreat():
    fight = scene(bur={"melee": "d8", "acrobatics": "d10"}).grab()
    assert fight.turn("Ash", "fist", attack=2, parry=3).roll("parry").total == 3


def test_it_fends_only_when_that_pays():
    assert defense(armed("Spear") | {"melee": "d6"}, {"melee": "d4", "shield": "2d12"}) == "fend"
    assert defense(armed("Spear") | {"acrobatics": "2d12"}, SWORD | {"melee": "d12"}) == "dodge"


def test_an_outmatched_fighter_pins_for_a_friend_if_it_can_wrestle():
    tank = SWORD | PLAIN | {"melee": "d12", "armor": "2d12", "acrobatics": "d8", "muscles": "d12"}
    wrestler = scene({"wrestling": "d12"}, tank, cob=SWORD).turn("Ash", attack=4)
    assert wrestler.turn("Ash", attack=2).told[0] == "Ash tries to pin Bur."
    novice = scene(armed("Knife") | {"melee": "d8"}, tank, cob=SWORD).turn("Ash", attack=2, parry=3)
    assert novice.told[0] == "Ash attacks Bur with Knife."


def test_it_stays_with_the_foe_that_it_holds():
    fight = scene(SWORD, PLAIN, dun=SWORD | {"hit_points": 1}).grab(target="Bur")
    assert fight.turn("Ash", attack=2, parry=3).told[0] == "Ash attacks Bur with Sword."


@pytest.mark.parametrize("order", ["always parry", "always block", "always dodge", "always fend"])
def test_a_defense_can_be_ordered(order):
    bur = armed("Spear") | {"shield": "d4", "orders": [order]}
    assert defense(bur) == order.split()[1]


def test_never_defend_and_an_order_that_cannot_be_followed():
    assert defense({"melee": "d12", "orders": ["never defend"]}) == "none"
    assert defense({"shield": "d8", "orders": ["always parry"]}, attack="wrestle") == "block"


@pytest.mark.parametrize(
    ("orders", "target"), [([], "Dun"), (["focus"], "Bur"), (["focus on Bur"], "Bur"), (["spread"], "Bur")]
)
def test_orders_pick_the_target(orders, target):
    fight = scene(SWORD | {"orders": orders}, PLAIN | {"hit_points": 8}, dun=PLAIN | KNIFE_AND_RIFLE)
    assert fight.turn("Ash", attack=2, parry=3).told[0] == f"Ash attacks {target} with Sword."


def test_spreading_friends_take_different_foes():
    spread = SWORD | {"orders": ["spread"]}
    fight = scene(spread, PLAIN, cob=spread, dun=PLAIN)
    assert [fight.turn(name, attack=2, parry=3).told[0][12:15] for name in ("Ash", "Cob")] == ["Bur", "Dun"]


@pytest.mark.parametrize(("orders", "target"), [([], "Bur"), (["protect Cob"], "Dun")])
def test_protect_turns_on_the_friends_worst_threat(orders, target):
    # No blade gets past Cob's parry, so only the pistol threatens it.
    ash = SWORD | {"orders": orders}
    bur, dun = armed("Axe") | PLAIN | {"muscles": "d12", "hit_points": 3}, armed("Pistol") | PLAIN
    fight = scene(ash, bur, cob={"melee": "2d12+9"}, dun=dun)
    assert fight.turn("Ash", attack=2, parry=3).told[0] == f"Ash attacks {target} with Sword."


@pytest.mark.parametrize("order", ["flee below 9", "flee below 90%"])
def test_it_flees_when_hurt_and_escapes_first_if_held(order):
    fight = scene(bur={"orders": [order]}).turn("Ash", "fist", attack=4, defense="none", damage=2, soak=2)
    assert fight.grab().turn("Bur", escape=5, hold=2).told[0] == "Bur tries to escape from Ash."
    assert fight.turn("Bur").told[0] == "Bur flees the fight."
    assert fight.fight.winning_side() == "heroes"
