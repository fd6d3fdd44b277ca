"""From the present moment of a live fight: who is likely to win, and who may die."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, replace

from fracas.analysis.intervals import Chance, chance
from fracas.core.engine.dice import Roll
from fracas.core.engine.fight import Fight
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import AWAITED, DEAD, DOWN, STANDING, Participant
from fracas.core.engine.seeded import SilentTable, generator
from fracas.core.engine.table import Table
from fracas.core.engine.tape import Playback
from fracas.core.engine.trial import AttackQuery
from fracas.core.left_out import left_out
from fracas.play.stepping import effects
from fracas.play.stepping.answering import Policy, nothing
from fracas.play.stepping.position import Clock, Position
from fracas.play.stepping.stage import Stage, Stages
from fracas.play.stepping.step_runner import StepRunner

SECONDS = 0.6
MOST_FIGHTS = 20_000
MAY_YET_FIGHT = (STANDING, AWAITED, DOWN)


@dataclass(frozen=True)
class Forecast:
    """Everyone is taken to follow its tactics from here."""

    fights: int
    wins: dict[str, Chance]
    draws: Chance
    falls: dict[str, Chance]
    """For those now standing: of ending the fight down or dead."""
    deaths: dict[str, Chance]
    """For those now alive."""
    mean_rounds: float
    left_out: str = ""
    """A sentence on what is not played, for those who may yet take part."""

    def plus(self, other: Forecast) -> Forecast:
        """With more fights from the same moment."""
        fights = self.fights + other.fights

        def both(ours: dict[str, Chance], theirs: dict[str, Chance]) -> dict[str, Chance]:
            return {name: chance(ours[name].count + theirs[name].count, fights) for name in ours}

        return Forecast(
            fights,
            both(self.wins, other.wins),
            chance(self.draws.count + other.draws.count, fights),
            both(self.falls, other.falls),
            both(self.deaths, other.deaths),
            (self.mean_rounds * self.fights + other.mean_rounds * other.fights) / fights,
            self.left_out,
        )


class _UnderEffects(Table):
    """A silent table that applies the GM's effects until they end."""

    def __init__(self, silent: SilentTable, stage: Stage, fight: Fight, clock: Clock) -> None:
        super().__init__(False)
        self.keeps_time = True
        self.silent, self.referee, self.fight, self.clock = silent, stage.referee, fight, clock
        self.attack: AttackQuery | None = None
        self.round = fight.round

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        return self.silent.roll(roll, who, purpose)

    def _mind_the_round(self) -> None:
        if self.round != self.fight.round:
            self.round = self.fight.round
            active = {each.name for each in self.fight.participants if each.status in (STANDING, AWAITED)}
            self.clock = effects.begin_round(self.clock, self.round, active.__contains__)

    def begin_turn(self, who: Participant) -> None:
        self._mind_the_round()
        self.clock, self.attack = effects.begin_turn(self.clock, who.name), None

    def end_turn(self, who: Participant) -> None:
        self.clock = effects.end_turn(self.clock)

    def engage(self, attack: AttackQuery) -> None:
        self.attack = attack

    def add_own_modifiers(self, modifiers: Modifiers, who: Participant, purpose: str) -> None:
        self._mind_the_round()
        for effect in effects.on_roll(self.clock, self.referee, who.name, purpose, self.attack):
            modifiers.add(effect.amount, effect.name)


def forecast(stages: Stages, position: Position, seconds: float = SECONDS, seed: int = 0) -> Forecast:
    """Plays as many fights as there is time for, and at least one."""
    deadline = time.perf_counter() + seconds
    silent, counts = SilentTable(generator(seed, "forecast")), Counter[tuple[str, str | None]]()
    # What people have said in the unfinished step stands, and so do its dice.
    steps = len(position.actions) + any(fact.by_person or fact.is_a_roll for fact in position.answers)
    steps = max(steps, len(position.actions) + position.step_first, bool(position.modifiers))
    stage, clock = stages[position.roster], position.clock
    stage.quiet.restore_fields(position.fields)
    start = Playback(stage.quiet.snapshot())
    statuses = {each.name: each.status for each in stage.quiet.participants}
    unplayed = left_out(stage.encounter, {name for name in statuses if statuses[name] in MAY_YET_FIGHT})
    fights = rounds = 0
    while not fights or (fights < MOST_FIGHTS and time.perf_counter() < deadline):
        if steps:
            ahead = StepRunner(stages, replace(position, unsaid={}), Policy(seed + fights + 1, nothing)).run(
                steps
            )
            stage, clock, start = stages[ahead.position.roster], ahead.clock, Playback(ahead.state)
        fight = stage.quiet
        fight.restore_from(start.rewound())
        if any(each.amount for each in clock.effects):
            table = _UnderEffects(silent, stage, fight, clock)
            while not fight.finished and table.clock.effects:
                fight.step(table)
        while not fight.finished:
            fight.step(silent)
        fights, rounds = fights + 1, rounds + fight.length
        counts["wins", fight.winning_side()] += 1
        counts.update(("falls", each.name) for each in fight.participants if each.status in (DOWN, DEAD))
        counts.update(("dies", each.name) for each in fight.participants if each.status == DEAD)
    return Forecast(
        fights,
        {side: chance(counts["wins", side], fights) for side in stage.quiet.sides},
        chance(counts["wins", None], fights),
        {
            name: chance(counts["falls", name], fights)
            for name in statuses
            if statuses[name] in (STANDING, AWAITED)
        },
        {name: chance(counts["dies", name], fights) for name in statuses if statuses[name] != DEAD},
        rounds / fights,
        unplayed,
    )
