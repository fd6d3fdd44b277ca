"""Dice notation: its odds against brute force, its rolls against its odds, and its refusals."""

import operator
import re
import subprocess
import sys
import time
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import BadInput, TooBig
from fracas.core.notation import parse

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Loaded:
    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


def every_way(read, *parts):
    chances = Counter()
    for way in product(*(part.items() for part in parts)):
        chances[read([total for total, _ in way])] += prod(chance for _, chance in way)
    return dict(chances)


def die(sides, explodes=False):
    """An exploding die shows its top face some times, then another. The tenth throw always stands."""
    return {
        tops * sides + face: Fraction(1, sides ** (tops + 1))
        for tops in range(10 if explodes else 1)
        for face in range(1, sides + (not explodes or tops == 9))
    }


# Each strategy gives an expression's words, with its odds worked out by going through every way.
@st.composite
def dice(draw):
    explodes = draw(st.integers(0, 4)) == 0
    count, sides = draw(st.integers(1, 2 if explodes else 4)), draw(st.integers(2, 3 if explodes else 5))
    n = draw(st.integers(1, count))
    keeps = {"": slice(None), "kh": slice(-n, None), "kl": slice(n)}
    keeps |= {"dl": slice(n, None), "dh": slice(-n)} if n < count else {}
    how = draw(st.sampled_from(list(keeps)))
    words = [count, "d", sides, *["!"] * explodes, *([how, n] if how else [])]
    return words, every_way(lambda faces: sum(sorted(faces)[keeps[how]]), *[die(sides, explodes)] * count)


@st.composite
def pools(draw):
    groups = draw(st.lists(st.tuples(st.integers(1, 2), st.integers(1, 4)), min_size=2, max_size=3))
    words = [word for count, sides in groups for word in ("&", count, "d", sides)][1:]
    return words, every_way(max, *(die(sides) for count, sides in groups for _ in range(count)))


@st.composite
def joined(draw, parts):
    (left, a), (right, b), sign = draw(parts), draw(parts), draw(st.sampled_from("+-*/&~"))
    if sign == "~":
        return ["-", "(", *left, ")"], {-total: chance for total, chance in a.items()}
    if sign == "/":
        return ["(", *left, ")", "/", 3], every_way(lambda way: way[0] // 3, a)
    return ["(", *left, ")", sign, "(", *right, ")"], every_way(lambda way: SIGNS.get(sign, max)(*way), a, b)


numbers = st.integers(0, 9).map(lambda n: ([n], {n: Fraction(1)}))
expressions = st.recursive(dice() | pools() | numbers, joined, max_leaves=3)


@pytest.mark.slow
@settings(max_examples=150)
@given(expressions, st.randoms(use_true_random=True))
def test_the_odds_are_those_of_brute_force_in_any_case_and_spacing(expression, random):
    words, chances = expression
    text = "".join(
        random.choice([str.upper, str.lower])(str(w)) + random.choice(["", " ", "\t "]) for w in words
    )
    assert list(parse(text).distribution().items()) == sorted(chances.items())


@given(expressions, st.integers(0, 999))
def test_a_roll_is_among_the_odds_and_its_working_adds_up(expression, seed):
    words, chances = expression
    rolled = parse("".join(map(str, words))).roll(Random(seed))
    assert rolled.total in chances
    if "&" not in words:
        kept = re.sub(r"\([\d+]+\)(?=[,\]])", "0", rolled.working)
        assert eval(re.sub(r"\d+d[\w!]+ (\[.*?\])", r"sum(\1)", kept).replace("/", "//").replace("=", "=="))


@pytest.mark.parametrize(
    "text", ["3d4kh2 - d3", "2d3!kl1", "2d4 & d6 + 1", "4dF", "(d4 + d3) x 3 / 2", "3d3dh1"]
)
def test_rolls_come_up_as_often_as_the_odds_say(text):
    expression, random, rolls = parse(text), Random(1), 4000
    seen, chances = Counter(expression.roll(random).total for _ in range(rolls)), expression.distribution()
    assert seen.keys() <= chances.keys()
    for total, p in chances.items():
        assert abs(seen[total] - rolls * p) <= 4 * (rolls * p * (1 - p)) ** 0.5 + 1


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("3D6+2", [4, 2, 6], "3d6 [4, 2, 6] + 2 = 14"),
        ("d %", [100], "d% [100] = 100"),
        ("d00", [100], "d100 [100] = 100"),
        ("4d6k3", [5, 1, 6, 1], "4d6k3 [5, 1, 6, (1)] = 12"),
        ("2d20kl", [17, 4], "2d20kl1 [(17), 4] = 4"),
        ("2d6!", [6, 6, 2, 3], "2d6! [6+6+2, 3] = 17"),
        ("2d6kh1!!", [5, 6, 1], "2d6!kh1 [(5), 6+1] = 7"),
        ("2d8 & d6 + 1", [3, 4, 5], "2d8 [(3), (4)] & d6 [5] + 1 = 6"),
        ("(2d8) & d6", [3, 4, 5], "(2d8 [3, 4]) & d6 [(5)] = 7"),
        ("10 - d4 - 2 \u00d7 3", [3], "10 - d4 [3] - 2 * 3 = 1"),
        ("[d4 \u2212 8] / 2", [1], "(d4 [1] - 8) / 2 = -4"),
        ("+\uff12\uff24f", [-1, 0], "2dF [-1, 0] = -1"),
    ],
)
def test_a_roll_shows_each_die(text, faces, working):
    loaded = Loaded(*faces)
    assert (parse(text).roll(loaded).working, loaded.faces) == (working, [])


def test_an_exploding_die_stops_at_its_tenth_throw_in_the_roll_and_the_odds():
    expression = parse("d6!")
    assert expression.roll(Loaded(*[6] * 11)).total == 60
    assert max(expression.distribution().items()) == (60, Fraction(1, 6**10))
    assert "at most 9 times" in expression.note


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("3d", "give the sides"),
        ("d6 +", "follow the last +"),
        ("(d6", "never closed"),
        ("d6)", "brackets"),
        ("1 2", "Join terms"),
        ("5d6 d4", "Join dice"),
        ("d8 + 1 & d6", "Only dice join a pool"),
        ("4d6kh3 & d8", "use brackets"),
        ("1.5 * d6", "whole numbers"),
        ("d6\u00b2", "does not fit"),
        ("d1!", "never stop"),
        ("dF!", "cannot explode"),
        ("0d6", "at least one die"),
        ("d0", "at least one side"),
        ("4d6kh5", "cannot keep 5 of 4d6"),
        ("2d6dl2", "cannot drop 2 of 2d6"),
        ("d6 / (d2 - 1)", "divides by"),
        ("999999999d6", "1,000 dice"),
        ("600d6 + 600d6", "1,200 dice"),
        ("d1000001", "1,000,000 sides"),
        ("d1000 * 1000 * 1000", "999,999,999"),
        ("(" * 5000, "200 characters"),
    ],
    ids=lambda each: each[:20],
)
def test_a_refusal_names_its_cause(text, cause, command):
    ran = command("roll", text, "--json")
    assert (ran.code, ran.out, cause in ran.err) == (2, "", True), ran.err


@pytest.mark.parametrize("text", ["1000d1000", "d1000000", "100d100kh50", "d9999 * d9999", "1000d6!kh1"])
def test_huge_odds_are_refused_before_any_work_but_the_dice_roll(text):
    expression, start = parse(text), time.process_time()
    with pytest.raises(TooBig, match="too long"):
        expression.distribution()
    assert time.process_time() - start < 0.5
    assert expression.roll(Random(1)).total > 0


@pytest.mark.parametrize("text", ["-" * 198 + "d2", "(" * 99 + "d2" + ")" * 99, "d2" + "*1" * 99], ids="-(*")
def test_the_deepest_expressions_work(text):
    assert parse(text).roll(Loaded(2)).total == max(parse(text).distribution()) == 2


@pytest.mark.slow
@settings(max_examples=400)
@given(st.text("0123dD%fkhl!&+-*/() ", max_size=12) | st.text(max_size=5))
def test_any_text_is_refused_or_reads_back_as_it_is_printed(text):
    try:
        expression = parse(text)
    except (BadInput, TooBig) as refusal:
        assert str(refusal).endswith(".")
    else:
        assert parse(str(expression)).roll(Random(1)) == expression.roll(Random(1))


def test_the_command_gives_exact_fractions(command):
    odds = command("roll", "d4", "&", "d2", "--odds", "--json").json
    assert (odds["distribution"], odds["mean"]) == ({"1": "1/8", "2": "3/8", "3": "1/4", "4": "1/4"}, "21/8")
    assert command("roll", "7", "--odds", "--json").json["distribution"] == {"7": "1"}


def test_the_command_repeats_a_roll_from_its_seed(command):
    first = command("roll", "-9d20kh1", "--json").json
    assert [-die["faces"][0] for die in first["dice"] if die["kept"]] == [first["total"]]
    assert command("roll", "-9d20kh1", "--seed", first["seed"]).out == first["working"] + "\n"


def test_the_command_tells_options_from_dice(command):
    assert "Usage" in command("roll", "-h").out
    assert 'Did you mean "--odds"' in command("roll", "d6", "--odd").err


def test_the_chart_gives_each_chance_and_that_of_at_least_it(command):
    assert re.search(r"\n +7 +16\.67% +58\.33% +█{24}", command("roll", "2d6", "--odds").out)
    assert re.search(r"\n *96 to 100 +5\.00% +5\.00%", command("roll", "d%", "--odds").out)


@pytest.mark.parametrize("text", ["30d6", "3d6!", "d100 * d100 - 500", "500d50kl1"])
def test_a_wide_chart_is_short_and_leaves_nothing_out(text, command):
    shown = command("roll", text, "--odds").out
    chances = re.findall(r"^[-\d, to]+ [<>]?([\d.]+)%", shown, re.MULTILINE)
    assert len(chances) <= 43
    assert sum(map(float, chances)) == pytest.approx(100, abs=0.25)
    assert ("explodes at most" in shown) == ("!" in text)


def test_the_libraries_load_only_when_they_are_used():
    loaded = "print(*sorted({'lark', 'icepool'} & sys.modules.keys()), end='.')"
    script = f"import sys, fracas.cli.main, fracas.play.live; {loaded}; import fracas.core.notation; {loaded}"
    assert subprocess.check_output([sys.executable, "-c", script]) == b".lark."
