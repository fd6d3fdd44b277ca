"""Editing a user's TOML text in place."""

import copy
import random
import tomllib

import pytest

from fracas.files.encounters.loading import examples
from fracas.files.toml.editing import edited

ANN = """
# Ann is Jo's.
[[fighters]]
name = 'Ann'   # not Anne
side = "us"
hit  = 0x0C

# Her father's.
[[fighters.attacks]]
name = "Sabre"
bonus = +2
# bonus = 3
"""
BO = """
# Bo is Sam's.
[[fighters]]
name = "Bo"
side = "us"
dice.hit = "3d6"
"""
BANNER = "\n# ---- The foes ----\n"
GHOUL = '''
[[fighters]]
name = "Ghoul"
side = "them"
notes = """
[[fighters]]
# not a comment"""
'''
TOP = """# Tuesday's game.
system = "nod"
rules = [
    "one",  # We voted.
    # On trial:
    'two',
]
"""
RULINGS = "\n[rulings]\n# Short nights.\nmax-rounds = 9\n"
TEXT = TOP + ANN + BO + RULINGS + BANNER + GHOUL
ODD = """a.b.c = 1
"x = y" = { p = [1, [2, "]"]], q.r = 'it"s', 'é' = true }
rows = [{ name = "A", n = 1 }, { name = "B", n = 2 }]  # two
none = []
[deep.er."st ill"]
k = '''a''''
[[deep.list]]
[[deep.list]]
name = "\\"#"
[other]
[deep.list.inner]
z = [ # first
  1
  , 2 # last
]"""


def after(text, change):
    old, new = tomllib.loads(text), tomllib.loads(text)
    change(new)
    result = edited(text, old, new)
    assert tomllib.loads(result) == new
    return result


@pytest.mark.parametrize(("number", "gone"), [(0, ANN), (1, BO), (2, GHOUL)], ids=range(3))
def test_a_removed_fighter_takes_only_its_own_comments(number, gone):
    assert after(TEXT, lambda data: data["fighters"].pop(number)) == TEXT.replace(gone, "")


def test_a_renamed_fighter_keeps_its_comments_even_as_another_is_removed():
    def change(data):
        del data["fighters"][1]
        data["fighters"][0] |= {"name": "Annika", "side": "neither", "hit": 3}

    expected = TEXT.replace(BO, "").replace("'Ann'", '"Annika"').replace('"us"', '"neither"')
    assert after(TEXT, change) == expected.replace("0x0C", "3")


def test_a_newcomer_does_not_take_the_comments_of_one_who_left():
    def change(data):
        data["fighters"][1] = {"name": "Cy", "side": "us", "hit": 1}

    assert after(TOP + ANN + BO, change) == f'{TOP}{ANN}\n[[fighters]]\nname = "Cy"\nside = "us"\nhit = 1\n'


def test_a_moved_fighter_takes_its_comments_along():
    assert after(TOP + ANN + BO, lambda data: data["fighters"].reverse()) == TOP + BO + ANN


def test_additions_go_under_their_owner_and_not_under_the_next_comment():
    def change(data):
        data["title"] = "Crypt"
        data["rules"].append("three")
        data["fighters"][0]["grip"] = 4
        data["fighters"][1]["dice"]["dodge"] = "d20"
        data["fighters"][1]["attacks"] = [{"name": "Club"}]

    assert after(TEXT, change) == (
        TEXT.replace("'two',\n]\n", '\'two\',\n    "three",\n]\ntitle = "Crypt"\n')
        .replace("0x0C\n", "0x0C\ngrip = 4\n")
        .replace('"3d6"\n', '"3d6"\ndice.dodge = "d20"\n\n[[fighters.attacks]]\nname = "Club"\n')
    )


def test_a_word_that_leaves_a_list_leaves_the_others_comments():
    assert after(TEXT, lambda data: data["rules"].pop(0)) == TEXT.replace('    "one",  # We voted.\n', "")


def test_a_word_is_not_added_inside_a_comment():
    text = 'rules = [\n "a", "b" # Ours.\n]\n'
    assert "# Ours.\n" in after(text, lambda data: data["rules"].append("c"))


def test_line_ends_are_kept():
    text = TEXT.replace("\n", "\r\n")
    assert after(text, lambda data: data["rulings"].update(a=1)) == text.replace(
        "= 9\r\n", "= 9\r\na = 1\r\n"
    )


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)


def meddle(data, dice):
    values = [7, False, 'a "b"\n\x1b', [], {}, ["x", "y"], {"k": {"l": 1}}, [{"name": "N", "t": [{"u": 1}]}]]
    within, value = dice.choice(list(containers(data))), copy.deepcopy(dice.choice(values))
    keys = list(within) if isinstance(within, dict) else range(len(within))
    match dice.choice(["add", "remove", "change", "shuffle"] if keys else ["add"]):
        case "remove":
            del within[dice.choice(keys)]
        case "change":
            within[dice.choice(keys)] = value
        case "shuffle" if isinstance(within, list):
            dice.shuffle(within)
        case _ if isinstance(within, list):
            within.insert(dice.randint(0, len(within)), copy.deepcopy(dice.choice(within or [value])))
        case _:
            within[dice.choice(["name", "new", "a key"])] = value


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [TEXT, ODD, "", examples()["museum-siege"].read_text("utf-8")],
    ids=["plain", "odd", "empty", "full"],
)
def test_any_edits_read_back_as_they_were_meant(text):
    for seed in range(100):
        dice, now = random.Random(seed), text
        for _ in range(2):
            now = after(now, lambda data, dice=dice: [meddle(data, dice) for _ in range(dice.randint(1, 6))])
