import pytest

from faserip_staging import armed, does, scene


def grab(color, strength=10, material=None, **dice):
    fight = scene(anvil={"strength": strength}, brute=armed("shooting", name="Pistol", material=material))
    return fight.round(anvil="Grab", attack=color, **dice)


def armed_with(fight, weapon):
    fight.round()
    return [name for name in ("Anvil", "Brute") if weapon in fight.offered(name, "action")]


@pytest.mark.parametrize(
    ("color", "strength", "holder"),
    [("white", 50, "Brute"), ("green", 10, "Brute"), ("green", 11, "Anvil"), ("yellow", 2, "Anvil")],
)
def test_a_take_needs_the_greater_strength_and_a_grab_does_not(color, strength, holder):
    assert armed_with(grab(color, strength), "Pistol") == [holder]


@pytest.mark.parametrize(("material", "column"), [(None, "Good"), (50, "Amazing")])
@pytest.mark.parametrize(("roll", "holders"), [("white", []), ("green", ["Anvil"])])
def test_a_break_takes_the_thing_and_a_white_on_its_material_ruins_it(material, column, roll, holders):
    fight = grab("red", 2, material, roll_to_stay_whole=roll)
    assert fight.column("roll to stay whole") == column
    assert armed_with(fight, "Pistol") == holders


def test_a_taken_weapon_can_be_used_and_taken_back():
    fight = grab("yellow").round(anvil="Pistol", brute="Grab", attack=["green", "yellow"])
    assert (fight.lost(), armed_with(fight, "Pistol")) == (20, ["Brute"])


def test_a_disarmed_plain_fighter_uses_its_fists():
    fight = grab("yellow").round(plain=True, attack=[1, "green"])
    assert fight.lost("Anvil") == 10


def test_a_power_cannot_be_grabbed():
    assert "Grab" not in scene(brute=armed("energy")).round().offered("Anvil", "action")


def by_a_post(strength):
    post = {"name": "Post", "material": "Remarkable"}
    return scene(anvil={"strength": strength}, areas=[{"name": "Yard", "fixtures": [post]}])


@pytest.mark.parametrize(
    ("color", "strength", "holders"),
    [
        ("white", 50, []),
        ("green", 30, []),
        ("green", 31, ["Anvil"]),
        ("yellow", 30, []),
        ("yellow", 31, ["Anvil"]),
        ("red", 2, []),
    ],
)
def test_a_fixture_resists_any_color_with_its_material(color, strength, holders):
    assert armed_with(by_a_post(strength).round(anvil="Grab", attack=color), "Post") == holders


def test_a_fixture_torn_loose_is_a_club():
    fight = by_a_post(40).round(anvil=does("Grab"), attack="yellow")
    assert fight.round(anvil="Post", attack="green").lost() == 30


def by_a_fallen_gunman(**keys):
    """Dirk fights on."""
    gunman = armed("shooting", name="Pistol") | {"health": 20}
    fight = scene(anvil=armed("force"), brute=gunman, dirk={}, **keys)
    fight.round(anvil=does("Weapon", target="Brute"), attack="green", kill_check="red")
    assert "pick up" not in fight.offered("Anvil", "action")
    return fight


def test_a_fallen_fighters_weapon_is_picked_up_with_no_roll():
    fight = by_a_fallen_gunman().round(anvil="pick up")
    assert fight.round(anvil="Pistol", attack="green").lost("Dirk") == 20


def test_of_two_who_go_for_one_thing_the_first_gets_it():
    fight = by_a_fallen_gunman().round(anvil="pick up", dirk=does("pick up", change="no"))
    assert (fight.happened("Anvil"), fight.happened("Dirk")) == (["picks up"], ["cannot act"])


@pytest.mark.parametrize(("apart", "gets_it"), [(1, True), (2, False)])
def test_picking_up_allows_half_a_move(apart, gets_it):
    fight = by_a_fallen_gunman(apart=apart).round(anvil="pick up")
    assert ("picks up" in fight.happened("Anvil"), fight.gap()) == (gets_it, 0)
