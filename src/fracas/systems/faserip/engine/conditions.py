"""States that a rule can put a fighter in. A rule takes one on with `self.includes(...)`."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.holds import release
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.words import counted, slug
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.ranks import BEYOND_NUMBER, NAMES, rank_of
from fracas.systems.faserip.engine.tables.results import Row, pass_or_fail

MOST_ROUNDS: Final = 1000
BEGINS: Final = Happening("gains a condition", "{fighter} is {thing} for {amount:round}.")
ENDS: Final = Happening("loses a condition", "{fighter} is no longer {thing}.", "action")
IS_BOUND: Final = Happening("is bound", "{fighter} is {thing}.")
BREAKS_FREE: Final = Happening("breaks free", "{fighter} breaks free.")
BREAKING_FREE: Final[vec[Row]] = pass_or_fail("escape")


class _Condition(FaseripRule):
    """It shows beside the fighter's name and in the odds, the GM can set it, and any rest ends it."""

    def __init__(self, word: str, most: int) -> None:
        self.word: Final = word
        self.level: Final = self.track(slug(word).replace("-", "_"))
        self._most: Final = most

    def numbers(self, fighter: Fighter) -> dict[str, int]:
        return {self.level.name: self._most}

    def effects_for_odds(self, fighter: Fighter) -> dict[str, int]:
        return {self.level.name: int(self.level[fighter])}

    def rest(self, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
        self.level[fighter] = 0


@final
class TimedCondition(_Condition):
    """It lasts some rounds, the present one included. `level[fighter]` is how many are left.

    Meanwhile `shift` falls on the fighter's own FEATs, and `to_be_hit` on attacks against it.
    """

    def __init__(self, word: str, *, shift: int = 0, to_be_hit: int = 0) -> None:
        super().__init__(word, MOST_ROUNDS)
        self._shift: Final[i64] = shift
        self._to_be_hit: Final[i64] = to_be_hit

    def put_on(self, table: Table, fighter: Fighter, rounds: i64) -> None:
        """The longer of two spells counts, and they do not add up."""
        if rounds > self.level[fighter]:
            self.level[fighter] = rounds
            tell(table, fighter, BEGINS, thing=self.word, amount=rounds, rule=self.included_by)

    def shift_feat(self, fighter: Fighter, row: Row, shifts: Modifiers) -> None:
        if self.level[fighter]:
            shifts.add(self._shift, self.included_by or self.word)

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        if self.level[blow.target]:
            shifts.add(self._to_be_hit, self.included_by or self.word)

    def end_round(self, table: Table, fighter: Fighter) -> None:
        if self.level[fighter]:
            self.level[fighter] -= 1
            if not self.level[fighter] and fighter.status == STANDING:
                tell(table, fighter, ENDS, thing=self.word, rule=self.included_by)

    def conditions(self, fighter: Fighter) -> list[str]:
        rounds = self.level[fighter]
        return [f"{self.word} for {counted(rounds, 'round')}"] if rounds else []


@final
class Bonds(_Condition):
    """A full hold with no holder, until a Strength FEAT beats it. `level[fighter]` is its material."""

    def __init__(self, word: str) -> None:
        super().__init__(word, BEYOND_NUMBER)

    def put_on(self, table: Table, fighter: Fighter, material: i64) -> None:
        """The stronger of two bonds counts, and they do not add up."""
        if material > self.level[fighter]:
            self.level[fighter] = material
            fighter.dodge_shift, fighter.aiming_at, fighter.is_hidden = 0, NOBODY, False
            tell(table, fighter, IS_BOUND, thing=self.word, rule=self.included_by)
            release(self.fight, table, fighter)

    def keeps_bound(self, fighter: Fighter) -> bool:
        return self.level[fighter] > 0

    def try_to_break_free(self, table: Table, fighter: Fighter) -> None:
        if beats(table, fighter, BREAKING_FREE, fighter.character.strength, rank_of(self.level[fighter])):
            self.level[fighter] = 0
            tell(table, fighter, BREAKS_FREE)

    def conditions(self, fighter: Fighter) -> list[str]:
        material = self.level[fighter]
        return [f"{self.word} in {NAMES[rank_of(material)]} bonds"] if material else []
