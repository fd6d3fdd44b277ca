"""Rules that change grappling."""

from __future__ import annotations

from typing import ClassVar, Final, final

from fracas.core.engine.holds import release
from fracas.core.engine.participant import FULL_HOLD, NOBODY
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.grabs import carried_by
from fracas.systems.faserip.engine.attack.strikes import announce, resolve, spend_attack, squeeze, throw
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.harm.damage import squeeze_through
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import picks
from fracas.systems.faserip.engine.state.fighter import SNATCH, Fighter
from fracas.systems.faserip.engine.tables.attack_types import GRAPPLING
from fracas.systems.faserip.engine.tables.columns import RED, color_needed
from fracas.systems.faserip.engine.tables.ranks import Ability
from fracas.systems.faserip.engine.tables.results import HOLD, MISS, PARTIAL, RowChange, pass_or_fail

KEEPING_HOLD: Final = pass_or_fail("roll to keep hold")
GRABS_BY_SKILL: Final = Happening("grabs by skill", "{fighter} rolls Fighting to get hold.")
KEEPS_HOLD: Final = Happening(
    "strains to keep hold", "{fighter} pits Strength against {other} to keep hold.", "action"
)
USES_THE_HOLD: Final = Happening("uses the hold", "{fighter} uses the hold to {thing}.", "action")
FOLLOWS_THROUGH: Final = Happening("follows through", "{fighter} follows through at once.")

SQUEEZE: Final = 0
JUST_HOLD: Final = 1
TAKE_AWAY: Final = 2
THROW_DOWN: Final = 3
PURPOSES: Final = ("squeeze", "pin its foe", "take something", "throw")


@final
class EasierGrappling(FaseripRule):
    id: ClassVar[str] = "easier-grappling"
    name: ClassVar[str] = "Easier Grappling"
    summary: ClassVar[str] = (
        "A green grapple is a partial hold and a yellow one a full hold. On red you have a full hold, and "
        "may also squeeze or throw at once. Otherwise a hold does neither in the turn that you take it."
    )

    def row_changes(self) -> list[RowChange]:
        return [RowChange(GRAPPLING.row, [MISS, PARTIAL, HOLD, HOLD])]

    def after_hold(self, table: Table, blow: Blow) -> None:
        if blow.color == RED:
            self._follow_through(table, blow)
        blow.attacker.may_squeeze = blow.attacker.may_throw = False

    def _follow_through(self, table: Table, blow: Blow) -> None:
        options = {SQUEEZE: "squeeze", THROW_DOWN: "throw", JUST_HOLD: "hold"}
        choice = picks(table, blow.attacker, "follow through", "follow through how?", options, SQUEEZE)
        if choice != JUST_HOLD:
            tell(table, blow.attacker, FOLLOWS_THROUGH, rule=self)
            if choice == SQUEEZE:
                squeeze(self.fight, table, blow)
            else:
                throw(self.fight, table, blow)


@final
class GrappleByFighting(FaseripRule):
    id: ClassVar[str] = "grapple-by-fighting"
    name: ClassVar[str] = "Grapple by Fighting"
    summary: ClassVar[str] = (
        "Getting hold of someone is rolled on Fighting. Keeping hold takes a Strength FEAT against theirs at "
        "the start of each of your turns. With any hold you can then squeeze, throw, try for something that "
        "they carry, or roll Strength for a full hold."
    )
    reading: ClassVar[str] = "The foe gets no reaction to a squeeze, a throw or a grab at what it carries."

    def ability_to_hit(self, table: Table, blow: Blow, ability: Ability) -> Ability:
        is_first_grip = blow.type is GRAPPLING and blow.attacker.holding != blow.target.index
        if not is_first_grip or ability is not blow.attack.ability:
            return ability
        tell(table, blow.attacker, GRABS_BY_SKILL, rule=self)
        return blow.attacker.character.fighting

    def begin_turn(self, table: Table, fighter: Fighter) -> None:
        if fighter.holding == NOBODY:
            return
        held = self.fight.fighters[fighter.holding]
        tell(table, fighter, KEEPS_HOLD, held.name, rule=self)
        if not beats(table, fighter, KEEPING_HOLD, fighter.character.strength, held.character.strength.rank):
            release(self.fight, table, fighter)

    def chance_to_keep_hold(self, holder: Fighter, held: Fighter) -> float:
        strength = holder.character.strength.rank
        return holder.rules.columns[strength].chance(color_needed(strength, held.character.strength.rank))

    def replace_attack(self, table: Table, blow: Blow) -> bool:
        holder, held, fight = blow.attacker, blow.target, self.fight
        if blow.type is not GRAPPLING or holder.holding != held.index:
            return False
        options = {SQUEEZE: "squeeze", JUST_HOLD: "hold", THROW_DOWN: "throw"}
        if not holder.may_squeeze:
            del options[SQUEEZE]
        if not holder.may_throw:
            del options[THROW_DOWN]
        if carried_by(fight, held):
            options[TAKE_AWAY] = "take away"
        advised = SQUEEZE if holder.may_squeeze and squeeze_through(holder, held, blow.attack) else JUST_HOLD
        choice = picks(table, holder, "wrestle", "do what with the hold?", options, advised)
        tell(table, holder, USES_THE_HOLD, thing=PURPOSES[choice], rule=self)
        if choice == JUST_HOLD:
            return holder.grip == FULL_HOLD
        if choice == SQUEEZE:
            squeeze(fight, table, blow)
        elif choice == THROW_DOWN:
            throw(fight, table, blow)
        else:
            self._take_away(table, holder, held)
        spend_attack(holder)
        return True

    def _take_away(self, table: Table, holder: Fighter, held: Fighter) -> None:
        things = {int(item.index): item.name for item in carried_by(self.fight, held)}
        item = picks(table, holder, "item", "take what?", things, next(iter(things)))
        holder.plan.grab(holder.attacks[SNATCH], self.fight.items[item])
        grab = Blow(holder, held, holder.attacks[SNATCH], table.listening)
        announce(table, grab)
        resolve(self.fight, table, grab)
