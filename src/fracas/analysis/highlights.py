"""Which of a simulation's fights are worth telling."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import median, mode

from fracas.analysis.engine.batch import Runner
from fracas.core.engine.participant import DEAD, STANDING
from fracas.core.engine.seeded import SeededFights

# Stories are picked from the first few fights: 500 of a duel, or 10 of a crowd of 100.
FIGHTERS_TO_PICK_FROM = 1000
FEWEST_TO_PICK_FROM = 10


@dataclass(frozen=True)
class Highlight:
    """How one fight of a simulation ended."""

    number: int
    """With the simulation's seed, this is what `narrate` needs."""
    winner: str | None
    rounds: int
    left: float
    """The share of its vigor that the winning side ends with."""
    dead: list[str]


def sample_size(fighters: int) -> int:
    return max(FIGHTERS_TO_PICK_FROM // fighters, FEWEST_TO_PICK_FROM)


def highlights_of(runner: Runner, seed: int, fights: range) -> list[Highlight]:
    runner.reset()
    fight, dice, found = runner.fight, SeededFights(seed), []
    living = [(each, max(int(each.vigor()), 1)) for each in fight.participants if each.status != DEAD]
    for number in fights:
        runner.play(dice.table_for(number))
        winners = [(each, full) for each, full in living if each.side == fight.winner]
        left = sum(min(int(each.vigor()), full) for each, full in winners if each.status == STANDING)
        share = left / (sum(full for _, full in winners) or 1)
        dead = [each.name for each, _ in living if each.status == DEAD]
        found.append(Highlight(number + 1, fight.winning_side(), fight.length, share, dead))
    return found


def typical_and_close(sample: list[Highlight], heroes: str) -> dict[str, Highlight]:
    winner = mode(each.winner for each in sample)
    usual = [each for each in sample if each.winner == winner]
    rounds, left = median(each.rounds for each in usual), median(each.left for each in usual)
    picked = {"typical": min(usual, key=lambda each: (abs(each.rounds - rounds), abs(each.left - left)))}
    if won := [each for each in sample if each.winner is not None]:
        picked["close"] = min(won, key=lambda each: (each.winner != heroes, each.left))
    return picked
