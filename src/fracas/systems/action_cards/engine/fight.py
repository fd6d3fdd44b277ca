"""An Action Cards fight: the order, and whose turn does what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.participant import STANDING, Participant, bring_into_view
from fracas.core.engine.table import Table, modifiers_for, tell
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.engine.turn_fight import ATTACK, FLEE, NOTHING, TurnFight
from fracas.core.tactics.scout import Scout
from fracas.systems.action_cards.engine import happenings as told
from fracas.systems.action_cards.engine.attacks import PARRY, Blow, strike
from fracas.systems.action_cards.engine.cards import PHYSICAL
from fracas.systems.action_cards.engine.fighter import (
    ALL_OUT_ATTACK,
    ALL_OUT_DEFENSE,
    DEATHS_DOOR,
    DEFENSES,
    NO_STANCE,
    Fighter,
)
from fracas.systems.action_cards.engine.moves import (
    AID,
    AIM,
    ALL_OUT,
    BENEFITS,
    DEFEND,
    SHAKE_OFF,
    aid,
    aim,
    offers,
    pool_set_ups,
)
from fracas.systems.action_cards.engine.pulls import pull, remark
from fracas.systems.action_cards.engine.tactics import Tactics
from fracas.systems.action_cards.engine.trial import CardsTrial
from fracas.systems.action_cards.engine.wounds import death_check, rest, shake_off_a_wound, stays_up, wound
from fracas.systems.action_cards.events import AREAS

if TYPE_CHECKING:
    from fracas.systems.action_cards.sheet import CardsEncounter


@final
class CardsFight(TurnFight):
    def __init__(self, encounter: CardsEncounter) -> None:
        settings, sheets = encounter.settings, encounter.fighters
        decks = [encounter.deck_for(sheet) for sheet in sheets]
        reshuffles = settings["reshuffle"] == "every-pull"
        fighters = [
            Fighter(seat, sheets[seat.sheet], decks[seat.sheet], reshuffles) for seat in encounter.seats()
        ]
        super().__init__(encounter, vec[Participant](fighters))
        self.fighters: Final = vec[Fighter](fighters)
        self.detailed_defenses: Final = bool(settings["detailed-defenses"])
        self.all_out_attack: Final = bool(settings["all-out-attack"])
        self.penalties_as_bonuses: Final = bool(settings["penalties-as-bonuses"])
        self.aid_helps_defense: Final = bool(settings["aid-helps-defense"])
        self.checks_a_bloody_heap: Final = bool(settings["bloody-heap-checks"])
        self.wide_margin: Final[i64] = int(settings["wide-margin"])
        self.most_from_a_mob: Final[i64] = int(settings["most-from-a-mob"])
        self.death_checks: Final[i64] = int(settings["death-checks"])
        self.aim_benefit: Final[i64] = BENEFITS.index(str(settings["aim-benefit"]))
        scout = Scout(self, encounter, DEFENSES, PARRY)
        for fighter in fighters:
            fighter.tactics = Tactics(self, fighter, scout)
        self.take_house_rules()

    def set_order(self, table: Table) -> None:
        for fighter in self.fighters:
            if fighter.status == STANDING:
                bumps = modifiers_for(table, fighter, "initiative")
                card = pull(table, fighter, PHYSICAL, "initiative", bumps, False)
                self.order.enter_scored(fighter.index, card.value(PHYSICAL, bumps.total))
        self.order.arrange(table)

    def take_turn(self, table: Table, fighter: i64) -> None:
        me, move = self.fighters[fighter], self.move
        if me.has_acted:  # It has joined another mook's attack.
            return
        me.tactics.choose(move)
        if table.listening:
            Asker(table, me).move(move, offers(self, me), list(self.participants))
            if move.action == ATTACK and self._gives_way(table, me, self.fighters[move.target]):
                return
        me.has_acted = True
        me.stance = NO_STANCE
        if move.action != NOTHING and stays_up(self, table, me):
            self._act(table, me)

    def _act(self, table: Table, me: Fighter) -> None:
        move = self.move
        if move.action == ATTACK:
            blow = Blow(me, self.fighters[move.target], me.attacks[move.attack])
            bring_into_view(me, blow.target)
            if move.maneuver == ALL_OUT:
                me.stance = ALL_OUT_ATTACK
            tell(
                table,
                me,
                told.GOES_ALL_OUT if move.maneuver else told.ATTACKS,
                blow.target.name,
                blow.attack.name,
            )
            if me.is_mook:
                self._gather_mooks(table, blow)
            strike(self, table, blow)
        elif move.action == DEFEND:
            me.stance = ALL_OUT_DEFENSE
            tell(table, me, told.DEFENDS_ALL_OUT)
        elif move.action == AIM:
            aim(self, table, me)
        elif move.action == AID:
            aid(self, table, me, self.fighters[move.target], move.maneuver)
        elif move.action == SHAKE_OFF:
            shake_off_a_wound(table, me)
        elif move.action == FLEE:
            self.flee(table, me)

    def _gives_way(self, table: Table, attacker: Fighter, target: Fighter) -> bool:
        """Once a round, a target of named foes may say which of them it faces first."""
        if attacker.is_mook or target.is_mook or target.named_attackers or target.chose_whom_to_face:
            return False
        if not target.knows_of(attacker):
            return False
        waiting = [self.fighters[each.index] for each in self.order.still_to_act()]
        rivals = [
            each
            for each in waiting
            if each.side != target.side and each.status == STANDING and not each.is_mook
        ]
        names = {each.index: each for each in [attacker, *rivals]}
        first = Asker(table, target).pick(
            "face first", "whom do you face first?", names, attacker.index, True
        )
        if first == attacker.index:
            return False
        target.chose_whom_to_face = True
        tell(table, target, told.FACES, names[first].name)
        self.order.give_way_to(first)
        return True

    def _gather_mooks(self, table: Table, blow: Blow) -> None:
        target = blow.target
        for place in range(self.order.turn, self.order.length):
            mook = self.fighters[self.order.places[place]]
            if (
                not mook.is_mook
                or mook.has_acted
                or mook.status != STANDING
                or mook.side != blow.attacker.side
                or self.is_stunned(mook)
            ):
                continue
            joins = mook is not target and mook.tactics.joins(target, blow.extra_mooks)
            if table.listening and mook is not target:
                joins = Asker(table, mook).confirm("join", ("join the attack on ", target, "?"), joins, False)
            if joins:
                mook.has_acted = True
                bring_into_view(mook, target)
                blow.extra_mooks += 1
                pool_set_ups(mook, blow.attacker)
                tell(table, mook, told.JOINS)

    def end_round(self, table: Table) -> bool:
        anyone_dying = False
        for fighter in self.fighters:
            fighter.end_round()
            if fighter.is_dying:
                death_check(self, table, fighter)
                anyone_dying = anyone_dying or fighter.is_dying
        return anyone_dying

    def health_of(self, fighter: Participant) -> tuple[i64, i64]:
        me = self.fighters[fighter.index]
        return me.vigor(), me.vigor() + me.wounds

    def passes(self, table: Table, fighter: Participant, score: str, against: i64) -> bool:
        """The score is an area, and the pull must reach that place on the ladder."""
        me, area = self.fighters[fighter.index], AREAS.index(score)
        bumps = modifiers_for(table, me, "check")
        bumps.add(-me.wound_penalty(), "wounds")
        card = pull(table, me, area, "check", bumps, False)
        remark(table, me, card)
        return card.value(area, bumps.total) >= against

    def harm(self, table: Table, cause: Participant, fighter: Participant, damage: i64) -> None:
        """The damage is a wound level."""
        if fighter.status == STANDING:
            wound(
                self,
                table,
                self.fighters[cause.index],
                self.fighters[fighter.index],
                min(damage, DEATHS_DOOR),
            )

    def trial(self, query: AttackQuery) -> Trial:
        return self.naming_rules(CardsTrial(self, query))

    def attack_names(self, fighter: Participant) -> list[list[str]]:
        return [[attack.name for attack in self.fighters[fighter.index].attacks]]

    def rest(self, table: Table, hours: int, under_care: bool = False) -> None:
        """Everyone rests after the fight."""
        self.check_rest(hours)
        for fighter in self.fighters:
            rest(self, table, fighter, hours, under_care)
