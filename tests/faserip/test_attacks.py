import pytest

from faserip_staging import armed, does, scene

COLORS = ("white", "green", "yellow", "red")
ROWS = {
    "blunt": ("Fighting", "Miss Hit Slam Stun"),
    "edged": ("Fighting", "Miss Hit Stun Kill"),
    "shooting": ("Agility", "Miss Hit Bullseye Kill"),
    "throwing-blunt": ("Agility", "Miss Hit Bullseye Stun"),
    "throwing-edged": ("Agility", "Miss Hit Bullseye Kill"),
    "energy": ("Agility", "Miss Hit Bullseye Kill"),
    "force": ("Agility", "Miss Hit Bullseye Stun"),
    "grappling": ("Strength", "Miss Miss Partial Hold"),
    "grabbing": ("Strength", "Miss Take Grab Break"),
    "charging": ("Endurance", "Miss Hit Slam Stun"),
}
FOLLOW_UPS = {"Slam": "slam_check", "Stun": "stun_check", "Kill": "kill_check", "Break": "roll_to_stay_whole"}


@pytest.mark.parametrize("color", COLORS)
@pytest.mark.parametrize("type", ROWS)
def test_each_attack_has_its_ability_and_its_row_of_results(type, color):
    ability, row = ROWS[type]
    result = row.split()[COLORS.index(color)]
    follow_up = {FOLLOW_UPS[result]: "red"} if result in FOLLOW_UPS else {}
    fight = scene(apart=1, anvil=armed(type), brute={"items": [{"name": "Key"}]})
    fight.round(first="Brute", anvil="Weapon", attack=color, **follow_up)
    assert (fight.lately("feat")[0].ability, fight.result()) == (ability, result)
    assert fight.lost() == (0 if result == "Miss" or type in ("grappling", "grabbing") else 20)


@pytest.mark.parametrize("type", ["blunt", "throwing-blunt", "charging"])
def test_blunt_blows_can_be_pulled_in_color_and_damage(type):
    fight = scene(apart=1, anvil=armed(type))
    fight.round(anvil=does("Weapon", maneuver="pull-punch", pulled_color="green", pulled_damage=3), attack=99)
    assert (fight.result(), fight.lost()) == ("Hit", 3)


def test_a_grapple_can_be_pulled_to_a_partial_hold():
    fight = scene().round(anvil=does("Grapple", maneuver="pull-punch", pulled_color="yellow"), attack="red")
    assert fight.result() == "Partial"


@pytest.mark.parametrize("type", ["throwing-edged", "energy", "force"])
def test_blades_in_flight_and_blasts_can_be_pulled_only_in_damage(type):
    fight = scene(anvil=armed(type))
    fight.round(anvil=does("Weapon", maneuver="pull-punch", pulled_damage=3), attack="yellow")
    assert (fight.lost(), fight.offered("Anvil", "pulled color")) == (3, None)


@pytest.mark.parametrize("type", ["edged", "shooting"])
def test_cuts_and_shots_cannot_be_pulled(type):
    assert scene(anvil=armed(type)).round(anvil="Weapon", attack=1).offered("Anvil", "maneuver") is None


@pytest.mark.parametrize("type", ["blunt", "energy", "force"])
def test_one_roll_at_four_columns_less_strikes_every_adjacent_foe(type):
    fight = scene(anvil={"fighting": "Amazing", "agility": "Amazing"} | armed(type), comet={}, dirk={})
    fight.round(anvil=does("Weapon", maneuver="strike-all"), attack=46)
    assert fight.columns() == ["Good", "Good"]
    assert [fight.lost(name) for name in ("Brute", "Comet", "Dirk")] == [20, 0, 20]


def test_striking_all_spares_a_foe_in_another_area_and_one_who_evades():
    fight = scene(apart=1, brute={"area": "Yard"}, dirk={}, comet={"side": "villains"})
    fight.round(anvil=does("Fists", maneuver="strike-all"), brute=does(reaction="evade"), evade=50, attack=70)
    assert [fight.lost(name) for name in ("Brute", "Comet", "Dirk")] == [0, 10, 0]


def test_a_thrown_thing_cannot_strike_all():
    fight = scene(anvil=armed("throwing-blunt")).round(anvil="Weapon", attack=1)
    assert fight.offered("Anvil", "maneuver") == ("none", "pull-punch")


def test_an_ambush_is_two_columns_better_and_allows_no_reaction_but_only_once():
    fight = scene(anvil={"ambush": True}).round(anvil="Fists", attack=1)
    assert (fight.column(), fight.offered("Brute", "reaction")) == ("Remarkable", None)
    fight.round(anvil="Fists", attack=1)
    assert (fight.column(), fight.offered("Brute", "reaction")) == ("Good", ("none", "evade", "block"))


def test_a_dodge_is_no_use_against_a_shot_that_the_gm_calls_a_blindside():
    fight = scene(anvil=armed("shooting"))
    fight.round(anvil=does("Weapon", blindside="yes"), brute=does(dodging="yes"), dodge="red", attack=1)
    assert fight.column() == "Remarkable"


def test_an_ambusher_who_has_been_seized_surprises_nobody():
    fight = scene(brute={"ambush": True, "fighting": "Remarkable"})
    fight.round(anvil="Grapple", brute="Fists", attack=["yellow", 1])
    assert fight.columns() == ["Good", "Good"]


def test_a_round_spent_aiming_helps_one_shot():
    fight = scene(anvil=armed("shooting")).round(anvil="aim")
    assert [fight.round(anvil="Weapon", attack=1).column() for _ in range(2)] == ["Excellent", "Good"]


@pytest.mark.parametrize("attack", [does("Weapon", target="Dirk"), "Fists"])
def test_aim_helps_neither_a_punch_nor_a_shot_at_someone_else(attack):
    fight = scene(anvil=armed("shooting"), dirk={}).round(anvil=does("aim", target="Brute"))
    assert fight.round(anvil=attack, attack=1).column() == "Good"


@pytest.mark.parametrize(
    ("spot", "color", "finds_it"),
    [("leg", "yellow", True), ("leg", "green", False), ("anywhere", "yellow", False)],
)
def test_a_bullseye_hits_the_spot_that_was_named_for_ordinary_damage(spot, color, finds_it):
    fight = scene(anvil=armed("shooting")).round(anvil=does("Weapon", spot=spot), attack=color)
    assert ("hits the spot" in fight.happened("Anvil"), fight.lost()) == (finds_it, 20)


def test_an_attack_that_has_no_bullseye_names_no_spot():
    assert scene().round(anvil="Fists", attack=1).offered("Anvil", "spot") is None
