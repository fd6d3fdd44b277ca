"""A fight in Nod's system: the queue, and whose turn does what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.dice import Roll, summed
from fracas.core.engine.holds import release
from fracas.core.engine.participant import DEAD, STANDING, Participant
from fracas.core.engine.table import NOT_GIVEN, Table, modifiers_for, tell
from fracas.core.engine.tape import Tape
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.engine.turn_fight import ATTACK, FLEE, TurnFight
from fracas.core.tactics.scout import Scout
from fracas.systems.nod.engine import happenings as told
from fracas.systems.nod.engine.attacks import break_free, change_grapple, hurt, strike
from fracas.systems.nod.engine.fighter import Fighter, dice_of_score
from fracas.systems.nod.engine.mishaps import Mishaps
from fracas.systems.nod.engine.moves import BREAK_FREE, CHANGE_GRAPPLE, LET_GO, offers
from fracas.systems.nod.engine.tactics import Tactics
from fracas.systems.nod.engine.trial import NodTrial

if TYPE_CHECKING:
    from fracas.systems.nod.sheet import NodEncounter


@final
class NodFight(TurnFight):
    def __init__(self, encounter: NodEncounter) -> None:
        settings = encounter.settings
        criticals = str(settings["critical-damage"])
        fighters = [Fighter(seat, encounter.fighters[seat.sheet], settings) for seat in encounter.seats()]
        super().__init__(encounter, vec[Participant](fighters))
        self.fighters: Final = vec[Fighter](fighters)
        self.hours_to_heal: Final = int(settings["hours-to-heal"])
        self.rolls_initiative: Final = str(settings["initiative"]) != "none"
        self.criticals_roll_twice: Final = criticals == "rolled-twice"
        self.criticals_double: Final = criticals == "doubled"
        self.critical_words: Final = (
            "" if criticals == "normal" else f": damage is {criticals.replace('-', ' ')}"
        )
        self.attacker_mishaps: Final = Mishaps(encounter.mishaps.attacker)
        self.defender_mishaps: Final = Mishaps(encounter.mishaps.defender)
        self._shuffling_dice: Final = vec[Roll]([summed(1, n + 1) for n in range(len(fighters))])
        # Everyone, in the order in which actions are queued.
        self.queue = vec[i64]([each.index for each in fighters])
        # Good for one step, so no part of the state.
        self.given_damage: i64 = NOT_GIVEN
        # Two separate damage rolls have too many outcomes to scout, and one doubled has the same mean.
        is_huge = self.criticals_roll_twice and True in [each.has_split_criticals() for each in fighters]
        scout = Scout(self, encounter.with_doubled_criticals() if is_huge else encounter, ["dodge"], 1)
        for fighter in fighters:
            fighter.tactics = Tactics(self, fighter, scout)
        self.take_house_rules()

    def keep_own(self, tape: Tape) -> None:
        super().keep_own(tape)
        self.queue = tape.numbers("queue", self.queue)

    def set_order(self, table: Table) -> None:
        if self.rolls_initiative:
            self._roll_initiative(table)
            return
        if not (table.listening and self._gm_sets_queue(table)) and self.round_up_to(2) == 1:
            for place in range(1, len(self.queue)):
                other = (
                    table.roll(self._shuffling_dice[place], self.fighters[place], "place in the queue") - 1
                )
                self.queue[place], self.queue[other] = self.queue[other], self.queue[place]
        for fighter in self.queue:
            if self.fighters[fighter].status == STANDING:
                self.order.enter_scored(fighter, 0)

    def _roll_initiative(self, table: Table) -> None:
        for fighter in self.fighters:
            if fighter.status == STANDING:
                dice, modifiers = fighter.initiative, modifiers_for(table, fighter, "initiative")
                self.order.enter_scored(
                    fighter.index, dice.roll(table, dice.plain, fighter, "initiative", modifiers)[0]
                )
        self.order.arrange(table)

    def _gm_sets_queue(self, table: Table) -> bool:
        waiting = {
            int(each): self.fighters[each].name
            for each in self.queue
            if self.fighters[each].status == STANDING
        }
        if len(waiting) < 2:
            return False
        gm = Asker(table, self.fighters[self.first], for_gm=True, is_general=True)
        usual = "shuffle" if self.round == 1 else "as before"
        if not gm.pick(
            "queue", "In what order do they act?", {False: usual, True: "as queued"}, False, self.round > 1
        ):
            return False
        # Whoever has yet to arrive has queued nothing, and so comes last.
        absent = [int(each) for each in self.queue if int(each) not in waiting]
        queue: list[int] = []
        while waiting:
            queue.append(gm.pick("next in queue", "Who is next?", waiting, None))
            del waiting[queue[-1]]
        self.queue = vec[i64](queue + absent)
        return True

    def take_turn(self, table: Table, fighter: i64) -> None:
        me, move = self.fighters[fighter], self.move
        me.tactics.choose(move)
        if table.listening:
            Asker(table, me).move(move, offers(self, me), list(self.participants))
        if move.action == ATTACK:
            strike(self, table, me, self.fighters[move.target], me.attacks[move.attack])
        elif move.action == BREAK_FREE:
            break_free(self, table, me)
        elif move.action == CHANGE_GRAPPLE:
            change_grapple(self, table, me, self.fighters[move.target])
        elif move.action == LET_GO:
            tell(table, me, told.LETS_GO)
            release(self, table, me)
        elif move.action == FLEE:
            self.flee(table, me)
        else:
            tell(table, me, told.WAITS)

    def health_of(self, fighter: Participant) -> tuple[i64, i64]:
        """On the track that has the smaller share left."""
        me = self.fighters[fighter.index]
        if me.left(True) * me.physical_toughness < me.left(False) * me.mental_toughness:
            return max(me.left(True), 0), me.mental_toughness
        return max(me.left(False), 0), me.physical_toughness

    def check(self, table: Table, fighter: Participant, score: str) -> i64:
        """The total of a roll on one score."""
        dice = dice_of_score(self.fighters[fighter.index].sheet, score)
        return dice.roll(table, dice.plain, fighter, "check", modifiers_for(table, fighter, "check"))[0]

    def passes(self, table: Table, fighter: Participant, score: str, against: i64) -> bool:
        return self.check(table, fighter, score) > against

    def harm(self, table: Table, cause: Participant, fighter: Participant, damage: i64) -> None:
        """It is physical."""
        if fighter.status != DEAD:
            hurt(self, table, self.fighters[cause.index], self.fighters[fighter.index], damage, 0, False)

    def trial(self, query: AttackQuery) -> Trial:
        return self.naming_rules(NodTrial(self, query))

    def attack_names(self, fighter: Participant) -> list[list[str]]:
        return [[attack.name for attack in self.fighters[fighter.index].attacks]]
