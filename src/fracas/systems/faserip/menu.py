"""Declaring an action by hand: first what to do, then to whom and how."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.asking import Asker
from fracas.core.choices import Phrase, is_known_to
from fracas.core.engine.participant import FULL_HOLD, STANDING, is_in_sight
from fracas.systems.faserip.engine.attack.defenses import BLOCK, EVADE, REACTIONS
from fracas.systems.faserip.engine.round.movement import areas_left, distance, other_areas
from fracas.systems.faserip.engine.round.options import (
    arsenal,
    can_aid,
    can_attack,
    can_enlist,
    is_a_squeeze,
    is_dropped,
    is_in_fastball_range,
)
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.state.plan import ACTION_NAMES, ATTACK, GUARD, WRENCH
from fracas.systems.faserip.engine.tables.attack_types import GRABBING
from fracas.systems.faserip.extras import ask_maneuvers

if TYPE_CHECKING:
    from fracas.systems.faserip.prompts import Prompted


class Entry(NamedTuple):
    label: str
    finish: Callable[[], None]
    """Asks for the rest of the action."""
    is_secret: bool = False
    """There is nobody in sight to aim it at."""


Entries = dict[int | str, Entry]
"""By an attack's number or an action's name."""


class Menu:
    """The fighter's plan holds its tactics' suggestion until the person's answers replace it."""

    def __init__(self, asker: Prompted) -> None:
        self.pick, self.fight, self.me, self.plan = asker.pick, asker.fight, asker.me, asker.me.plan
        self.table, self.asker = asker.table, Asker(asker.table, asker.me)
        standing = [each for each in self.fight.fighters if each.status == STANDING and each is not self.me]
        self.targets = sorted(standing, key=lambda each: each.side == self.me.side)

    def ask(self, with_foes: bool) -> None:
        entries = self._attacks() if with_foes else {}
        # An extra action must be an attack, but a Reverse allows anything.
        if not self.fight.actions_taken or self.fight.reversed_on >= 0:
            entries |= self._other_actions() if with_foes else self._aid()
        entries["nothing"] = Entry("nothing", self.plan.do_nothing)
        labels = {key: entry.label for key, entry in entries.items()}
        secret = [key for key, entry in entries.items() if entry.is_secret]
        entries[self.pick("action", "what do you do?", labels, self._hint(), secret=secret)].finish()

    def _are_on_the_hidden(self, items: list[Item]) -> bool:
        return not any(is_known_to(self.me, self._phrase_for(item)) for item in items)

    def _hint(self) -> int | str:
        plan = self.plan
        if plan.action == GUARD:
            return REACTIONS[plan.object]
        return plan.attack if plan.action in (ATTACK, WRENCH) else ACTION_NAMES[plan.action]

    def _attacks(self) -> Entries:
        fight, me, plan = self.fight, self.me, self.plan
        entries: Entries = {}
        for attack in arsenal(fight, me):
            if attack.type is GRABBING:
                if items := self._within_grasp():
                    entries[attack.number] = Entry(
                        attack.name, partial(self._grab, attack, items), self._are_on_the_hidden(items)
                    )
            elif targets := [each for each in self.targets if can_attack(fight, me, attack, each)]:
                entries[attack.number] = Entry(
                    attack.name, partial(self._strike, attack, targets), self.asker.sees_no_foe(targets)
                )
        if me.is_held():
            entries["escape"] = Entry("escape", plan.escape)
        if me.grip == FULL_HOLD and me.may_throw:
            entries["throw"] = Entry("throw", partial(plan.throw, fight.fighters[me.holding]))
        friends = [each for each in fight.friends(me) if can_enlist(fight, me, each)]
        if friends and (far := [each for each in self.targets if is_in_fastball_range(fight, me, each)]):
            entries["fastball"] = Entry(
                "fastball", partial(self._fastball, friends, far), self.asker.sees_no_foe(far)
            )
        return entries

    def _other_actions(self) -> Entries:
        fight, me, plan = self.fight, self.me, self.plan
        entries = self._aid()
        for guard in (EVADE, BLOCK) if me.rules.declared_defenses else ():
            entries[REACTIONS[guard]] = Entry(REACTIONS[guard], partial(plan.guard, guard))
        if any(not attack.type.close for attack in arsenal(fight, me)):
            entries["aim"] = Entry(
                "aim", lambda: plan.aim(self._whom(self.targets)), self.asker.sees_no_foe(self.targets)
            )
        if dropped := [item for item in fight.items if is_dropped(fight, item)]:
            entries["pick-up"] = Entry(
                "pick up",
                lambda: plan.pick_up(self._which(dropped, "pick up what?")),
                self._are_on_the_hidden(dropped),
            )
        if areas_left(fight, me, False):
            if areas := other_areas(fight, me):
                entries["move"] = Entry(
                    "move",
                    lambda: plan.move(self.pick("area", "where to?", areas, plan.object)),
                )
            entries["flee"] = Entry("flee", plan.flee)
        return entries

    def _aid(self) -> Entries:
        dying = [each for each in self.fight.fighters if can_aid(self.me, each)]
        are_hidden = not any(map(self.me.knows_of, dying))
        entry = Entry("aid", lambda: self.plan.aid(self._whom(dying, is_for_friends=True)), are_hidden)
        return {"aid": entry} if dying else {}

    def _whom(self, fighters: Iterable[Fighter], is_for_friends: bool = False) -> Fighter:
        return self.fight.fighters[self.asker.target(fighters, self.plan.target, is_for_friends)]

    def _strike(self, attack: Attack, targets: list[Fighter]) -> None:
        target = self._whom(targets)

        def is_usable(maneuver: Maneuver) -> bool:
            # A squeeze has no roll, so there is no aim to trade.
            if is_a_squeeze(self.me, attack, target) and not maneuver.does:
                return False
            return can_attack(self.fight, self.me, attack, target, maneuver.bits())

        others = [each for each in self.fight.foes(self.me) if is_in_sight(each) and each is not target]
        is_alone = all(distance(self.fight, target, each) for each in others)
        chosen = ask_maneuvers(
            self.table, self.me, attack, is_usable, self.plan.maneuvers, "maneuver", is_alone
        )
        self.plan.strike(attack, target.index, chosen)

    def _within_grasp(self) -> list[Item]:
        holders = {each.index for each in self.targets}
        return [item for item in self.fight.items if item.is_fixed() or item.holder in holders]

    def _grab(self, attack: Attack, items: list[Item]) -> None:
        item = self._which(items, "grab what?")
        chosen = ask_maneuvers(self.table, self.me, attack, lambda _: True, self.plan.maneuvers, "maneuver")
        self.plan.grab(attack, item, chosen)

    def _phrase_for(self, item: Item) -> Phrase:
        return item.name if item.is_fixed() else (self.fight.fighters[item.holder], f"'s {item.name}")

    def _which(self, items: list[Item], prompt: str) -> Item:
        names = {item.index: self._phrase_for(item) for item in items}
        return self.fight.items[self.pick("item", prompt, names, self.plan.object)]

    def _fastball(self, friends: list[Fighter], targets: list[Fighter]) -> None:
        names = {each.index: each for each in friends}
        friend = self.fight.fighters[self.pick("friend", "throw whom?", names, self.plan.object)]
        self.plan.fastball(friend, self._whom(targets))
