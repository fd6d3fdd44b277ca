import pytest

from faserip_staging import armed, does, scene
from fracas.core.errors import BadInput
from fracas.systems.faserip.engine.tables.ranks import NAMES, rank_of
from fracas.systems.faserip.rank_names import rank_number

# Standard, lowest and highest number, then the lowest green, yellow and red.
RANKS = {
    "Shift 0": (0, 0, 0, 66, 95, 100),
    "Feeble": (2, 1, 2, 61, 91, 100),
    "Poor": (4, 3, 4, 56, 86, 100),
    "Typical": (6, 5, 7, 51, 81, 98),
    "Good": (10, 8, 15, 46, 76, 98),
    "Excellent": (20, 16, 25, 41, 71, 95),
    "Remarkable": (30, 26, 35, 36, 66, 95),
    "Incredible": (40, 36, 45, 31, 61, 91),
    "Amazing": (50, 46, 62, 26, 56, 91),
    "Monstrous": (75, 63, 87, 21, 51, 86),
    "Unearthly": (100, 88, 125, 16, 46, 86),
    "Shift X": (150, 126, 175, 11, 41, 81),
    "Shift Y": (200, 176, 350, 7, 41, 81),
    "Shift Z": (500, 351, 999, 4, 36, 76),
    "Class 1000": (1000, 1000, 2999, 2, 36, 76),
    "Class 3000": (3000, 3000, 4999, 2, 31, 71),
    "Class 5000": (5000, 5000, 9999, 2, 26, 66),
    "Beyond": (None, None, None, 2, 21, 61),
}
SPELLINGS = {
    0: "Sh0 S0 Shift-0", 2: "Fe Fb Feeb", 4: "Pr", 6: "Ty Typ", 10: "Gd Go", 20: "Ex Exc", 30: "Rm Re",
    40: "In Inc", 50: "Am Amz", 75: "Mn", 100: "Un Unea", 150: "ShX SX X Shift-X", 200: "ShY SY Y Shift-Y",
    500: "ShZ SZ Z Shift-Z", 1000: "CL1000 C1000", 3000: "CL3000 C3000", 5000: "CL5000 C5000",
}  # fmt: skip


@pytest.mark.parametrize("rank", RANKS)
def test_each_color_starts_on_its_printed_roll(rank):
    green, yellow, red = RANKS[rank][3:]
    fight = scene(anvil={"agility": rank})
    faces = [1, green - 1, green, yellow - 1, yellow, red - 1, red, 100]
    colors = [fight.round(anvil=does(dodging="yes"), dodge=face).lately("feat")[0].color for face in faces]
    assert colors == ["white", "white", "green", "green", "yellow", "yellow", "red", "red"]


@pytest.mark.parametrize("rank", list(RANKS)[:-1])
def test_a_rank_has_a_standard_number_and_a_range(rank):
    standard, low, high = RANKS[rank][:3]
    assert rank_number(rank) == standard
    assert NAMES[rank_of(low)] == NAMES[rank_of(high)] == rank


@pytest.mark.parametrize("number", SPELLINGS)
def test_ranks_are_known_by_their_short_names_in_any_case(number):
    words = SPELLINGS[number].split()
    assert {rank_number(case(word)) for word in words for case in (str, str.upper, str.lower)} == {number}


@pytest.mark.parametrize("word", ["B", "By", "bey"])
def test_beyond_has_short_names_too(word):
    assert NAMES[rank_of(rank_number(word))] == "Beyond"


@pytest.mark.parametrize("name", ["Fantastic", "Spectacular", "Wondrous"])
def test_fan_ranks_are_refused_by_name(name):
    with pytest.raises(BadInput, match=name):
        rank_number(name)


@pytest.mark.parametrize(("rank", "column"), [("Shift Y", "Shift Z"), ("Class 1000", "Class 1000")])
def test_bonuses_stop_at_shift_z(rank, column):
    fight = scene(anvil={"fighting": rank, "ambush": True})
    assert fight.round(anvil="Fists", attack=1).column() == column


@pytest.mark.parametrize(("rank", "column"), [("Feeble", "Shift 0"), ("Class 1000", "Class 1000")])
def test_penalties_stop_at_shift_0_and_spare_the_class_ranks(rank, column):
    fight = scene(anvil={"fighting": rank})
    assert fight.round(anvil=does("Fists", dodging="yes"), dodge=1, attack=1).column() == column


def test_shifts_are_summed_before_they_meet_the_end_of_the_table():
    fight = scene(apart=3, anvil={"agility": "Feeble", "ambush": True} | armed("shooting"))
    assert fight.round(anvil="Weapon", attack=1).column() == "Feeble"


def test_health_and_karma_are_sums_of_abilities_unless_given():
    numbers = {"fighting": 1, "agility": 2, "strength": 4, "endurance": 8, "reason": 16, "intuition": 32}
    fight = scene(anvil=numbers | {"psyche": 64, "health": None, "karma": None}, brute={"karma": 7})
    assert (fight.anvil.health, fight.anvil.karma) == (15, 112)
    assert (fight.brute.health, fight.brute.karma) == (200, 7)
