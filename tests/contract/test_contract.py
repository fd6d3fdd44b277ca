"""One suite for every game, run on each bundled encounter."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import fracas
from contract_checks import check_paths, check_random_play, check_twins
from fracas.core.engine.explorer import Explorer
from fracas.core.engine.seeded import SilentTable, generator
from fracas.core.engine.table import Table
from fracas.core.game import find_game, game_ids
from fracas.files.encounters.loading import examples
from fracas.reports.story import lines
from staging import encounter

GOLDEN = Path(__file__).parent.parent / "golden"
MOST_COMBINATIONS = 1_000_000 if fracas.COMPILED else 10_000
# Small enough to count in any installation, as not every game's examples are.
SMALL = {
    "faserip": dict.fromkeys(
        ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"], 6
    ),
    "action-cards": {"armor": "light"},
    "nuclear-beasts": dict.fromkeys(["muscles", "guts", "speed"], "d4") | {"melee": "d6"},
    "nod": {"hit": 4, "dodge": 3, "crit": 6, "physical_power": 5, "soak": 3},
}
load = cache(fracas.load)


@pytest.fixture(params=examples())
def example(request):
    return load(request.param)


def opening_attacks(example):
    """The first fighter against its first enemy, undefended, and that enemy's reply, defended."""
    first, *others = example.seats()
    enemy = next(seat for seat in others if seat.side != first.side)
    return [
        fracas.AttackQuery(first.name, enemy.name, defense="none"),
        fracas.AttackQuery(enemy.name, first.name),
    ]


class EveryFace(Table):
    """Brute force: an odometer over the faces of every die, which knows nothing of a roll's weights."""

    def __init__(self):
        super().__init__(False)
        self.wheels, self.used = [], 0

    def roll(self, roll, who, purpose):
        faces = []
        for sides in roll.sides:
            if self.used == len(self.wheels):
                self.wheels.append([1, sides])
            faces.append(self.wheels[self.used][0])
            self.used += 1
        return roll.read(faces)

    def turn(self):
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        self.used = 0
        return bool(self.wheels)


class Collector(Table):
    def __init__(self):
        super().__init__(False)
        self.random, self.rolls = generator(1), {}

    def roll(self, roll, who, purpose):
        self.rolls[roll] = None
        return roll.reading_of(self.random.randrange(roll.size))


def combinations(trial):
    explorer, total = Explorer(), 0
    while total < MOST_COMBINATIONS and explorer.next_path():
        trial.play(explorer)
        total += explorer.ways
    return total


@pytest.mark.parametrize("game", game_ids())
def test_every_game_has_examples_and_a_valid_starter(game):
    assert sum(load(name).system == game for name in examples()) >= 2
    assert fracas.loads(find_game(game).starter.read_text(encoding="utf-8")).system == game


@pytest.mark.slow
def test_exact_odds_sum_to_one(example):
    for odds in fracas.grid(example):
        assert sum(odds.damage.values()) == 1
        assert odds.hurts <= odds.hit <= 1


@pytest.mark.slow
def test_the_paths_through_every_step_sum_to_one(example):
    check_paths(example, seed=3, steps=40)


@pytest.mark.slow
def test_each_rolls_readings_equal_a_count_of_its_faces(example):
    table = Collector()
    for _ in range(5):
        fight = example.fight()
        while not fight.finished:
            fight.step(table)
    countable = [roll for roll in table.rolls if roll.size <= 50_000]
    assert countable
    for roll in countable:
        faces = itertools.product(*(range(1, sides + 1) for sides in roll.sides))
        assert Counter(map(roll.read, faces)) == dict(zip(roll.readings, roll.weights, strict=True))
        for ticket in range(0, roll.size, roll.size // 50 + 1):
            assert roll.read(roll.faces_of(ticket)) == roll.reading_of(ticket)


@pytest.mark.slow
@pytest.mark.parametrize("game", game_ids())
def test_whole_attacks_equal_a_count_of_their_faces(game):
    counted = 0
    small = encounter(game, *({"name": n, "side": n, "tactics": "plain", **SMALL[game]} for n in "AB"))
    for each in [small, *(load(name) for name in examples() if load(name).system == game)]:
        for query in opening_attacks(each):
            trial = each.fight().trial(query)
            if combinations(trial) >= MOST_COMBINATIONS:
                continue
            table, paths, more = EveryFace(), Counter(), True
            while more:
                paths[trial.play(table), math.prod(sides for _, sides in table.wheels)] += 1
                more = table.turn()
            found = Counter()
            for (outcome, out_of), ways in paths.items():
                for fact in (outcome.damage, *outcome.effects, *["hit"] * outcome.hit):
                    found[fact] += Fraction(ways, out_of)
            odds = fracas.attack_odds(each, query)
            assert found == +Counter({"hit": odds.hit, **odds.damage, **odds.effects})
            counted += 1
    assert counted


@pytest.mark.slow
def test_sampling_agrees_with_exact_odds(example):
    samples = 3000
    for query in opening_attacks(example):
        odds = fracas.attack_odds(example, query)
        trial, table = example.fight().trial(query), SilentTable(generator(7))
        outcomes = [trial.play(table) for _ in range(samples)]
        seen = Counter(
            fact for each in outcomes for fact in (each.damage, *each.effects, *["hit"] * each.hit)
        )
        expected = {"hit": odds.hit, **odds.damage, **odds.effects}
        assert set(seen) <= set(expected)
        for fact, chance in expected.items():
            assert abs(seen[fact] - samples * chance) <= 4.5 * math.sqrt(samples * chance * (1 - chance)) + 2


@pytest.mark.slow
def test_working_out_odds_leaves_the_fight_as_it_was(example):
    fight = example.fight()
    before = fight.snapshot()
    for query in opening_attacks(example):
        fracas.attack_odds(fight, query)
    assert fight.snapshot() == before


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3 if fracas.COMPILED else 1))
def test_a_fight_restored_after_every_step_stays_identical_to_its_twin(example, seed):
    check_twins(example, seed)


@pytest.mark.slow
def test_live_play_survives_any_answers(example):
    check_random_play(example, seed=1)


def test_live_play_left_to_the_program_reaches_the_end(example):
    live = fracas.LiveFight(example, seed=1, ask=lambda question: False)
    assert live.question is None
    assert [event.winner for event in live.events if event.kind == "ended"] == [live.winner]


@pytest.mark.slow
def test_a_story_is_the_first_fight_of_the_simulation_with_its_seed(example):
    story, result = fracas.narrate(example, seed=5), fracas.simulate(example, 1, seed=5)
    assert result.mean_rounds == story.rounds
    assert [side for side, wins in result.wins.items() if wins.count] == [story.winner] * bool(story.winner)


@pytest.mark.parametrize("name", examples())
def test_golden_transcript(name, request):
    """Also shows that the compiled and uncompiled engines play a seed alike."""
    indents = {"heading": "\n", "action": "  ", "detail": "    "}
    story = fracas.narrate(load(name), seed=2)
    told = "".join(f"{indents[level]}{words}\n" for level, words in lines(story.events)).lstrip()
    if request.config.getoption("--update-golden"):
        (GOLDEN / f"{name}.txt").write_text(told, encoding="utf-8")
    assert told == (GOLDEN / f"{name}.txt").read_text(encoding="utf-8")
