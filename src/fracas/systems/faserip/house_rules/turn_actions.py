from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.choices import Phrase
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY, STANDING, is_in_sight
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.grabs import hand_over
from fracas.systems.faserip.engine.happenings import PICKS_UP
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import picks
from fracas.systems.faserip.engine.powers.force_field import FIELD_IS_UP, FORCE_FIELD
from fracas.systems.faserip.engine.round.movement import (
    approach,
    areas_left,
    distance,
    go_to,
    knock_away,
    other_areas,
)
from fracas.systems.faserip.engine.round.options import attack_numbered, is_dropped
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.plan import ATTACK, NOTHING

STANDS_UP: Final = Happening("stands up", "{fighter} stands up.", "action")
RAISES_THE_FIELD: Final = Happening("raises the field", "{fighter} raises its force field.", "action")
DOES_A_CHORE: Final = Happening(
    "does something simple", "{fighter} does something that needs no roll.", "action"
)
GIVES_UP: Final = Happening("gives up an action", "{fighter} gives up its {thing} action for that.")
MOVES_AFTER: Final = Happening("moves after", "{fighter} still has its move.", "action")
BACKS_OFF: Final = Happening("backs off", "{fighter} backs {amount:area} away from everyone.", "action")

# Automatic actions. Picking something up is the item's own number.
NO_MORE: Final = -1
RAISE_FIELD: Final = -2
SOMETHING_ELSE: Final = -3
# Moves after the dice action. Going to an area is the area's own number.
STAY: Final = -1
CLOSE_IN: Final = -2
BACK_OFF: Final = -3
MOST_AUTOMATIC: Final[i64] = 3


@final
class TurnActions(FaseripRule):
    id: ClassVar[str] = "turn-actions"
    name: ClassVar[str] = "Turn Actions"
    summary: ClassVar[str] = (
        "A turn is one automatic action, one move and one dice action, which covers all your attacks. Move "
        "wholly before the dice action or wholly after it. Give up either for one more automatic action. "
        "Standing up, raising a force field and picking something up are automatic."
    )
    reading: ClassVar[str] = (
        "A slam of an area or more, or a throw, knocks a fighter down, and it stands before anything else. "
        "A surprised fighter starts with its force field down. Under fire, the GM may call for the action "
        '"pick up" instead.'
    )
    replaces: ClassVar[tuple[str, ...]] = ("Moving",)
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "full-move",
            "The move is at full speed, even in a turn with an attack.",
            True,
            otherwise="In a turn with an attack, the move is at half speed, unless it is a charge.",
        ),
        Setting(
            "raise-broken-field",
            "A force field that a hit has brought down can be raised again.",
            False,
            otherwise="A force field that a hit has brought down stays down.",
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.full_move: Final = bool(rulings["full-move"])
        self.raises_broken_field: Final = bool(rulings["raise-broken-field"])
        self.is_down: Final = self.track("knocked_down", guides_tactics=False)
        self.field_is_up: Final = self.track(FIELD_IS_UP, guides_tactics=False)
        self._fields = vec[i64]()
        self.field_is_lowered: Final = self.track("field_lowered", guides_tactics=False)
        self.gave_up_move: Final = self.track("gave_up_move", for_the_round=True, guides_tactics=False)

    def prepare(self) -> None:
        self._fields = FORCE_FIELD.by_fighter(self.fight)
        for fighter in self.fight.fighters:
            if fighter.is_surprised and self.field_is_up[fighter]:
                self.field_is_up[fighter], self.field_is_lowered[fighter] = 0, 1

    def knocked_down(self, table: Table, fighter: Fighter) -> None:
        self.is_down[fighter] = 1

    def rest(self, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
        self.is_down[fighter] = self.field_is_lowered[fighter] = 0

    def conditions(self, fighter: Fighter) -> list[str]:
        return ["knocked down"] if self.is_down[fighter] and fighter.status == STANDING else []

    def begin_turn(self, table: Table, fighter: Fighter) -> None:
        if fighter.is_fully_held():
            return
        taken = self.is_down[fighter]
        if taken:
            self.is_down[fighter] = 0
            tell(table, fighter, STANDS_UP, rule=self)
        most = MOST_AUTOMATIC if fighter.actions else MOST_AUTOMATIC - 1
        while taken < most:
            chore = self._choose_chore(table, fighter, taken)
            if chore == NO_MORE:
                return
            self._do(table, fighter, chore)
            if taken:
                self._pay_for_chore(table, fighter, taken)
            taken += 1

    def _within_reach(self, fighter: Fighter) -> list[Item]:
        """What the fallen in its area have dropped."""
        fight = self.fight
        dropped = [item for item in fight.items if is_dropped(fight, item)]
        return [item for item in dropped if not distance(fight, fighter, fight.fighters[item.holder])]

    def _choose_chore(self, table: Table, fighter: Fighter, taken: i64) -> i64:
        is_down = self._fields[fighter.index] > 0 and not self.field_is_up[fighter]
        can_raise = is_down and (self.raises_broken_field or self.field_is_lowered[fighter] > 0)
        if not (can_raise or fighter.gear_has_changed or table.listening):
            return NO_MORE
        options: dict[int, Phrase] = {NO_MORE: "none"}
        advised = NO_MORE
        for item in self._within_reach(fighter):
            options[item.index] = ("pick up ", self.fight.fighters[item.holder], f"'s {item.name}")
            if item.owner == fighter.index:
                advised = item.index
        if can_raise:
            options[RAISE_FIELD], advised = "raise the force field", RAISE_FIELD
        options[SOMETHING_ELSE] = "something else"
        prompt = (
            "another automatic action, for your move or your dice action?"
            if taken
            else "an automatic action?"
        )
        advised = advised if taken < 2 else NO_MORE
        return picks(table, fighter, "automatic action", prompt, options, advised, is_extra=True)

    def _do(self, table: Table, fighter: Fighter, chore: i64) -> None:
        if chore == RAISE_FIELD:
            self.field_is_up[fighter], self.field_is_lowered[fighter] = 1, 0
            tell(table, fighter, RAISES_THE_FIELD, rule=self)
        elif chore == SOMETHING_ELSE:
            tell(table, fighter, DOES_A_CHORE, rule=self)
        else:
            item = self.fight.items[chore]
            hand_over(self.fight, item, fighter)
            tell(table, fighter, PICKS_UP, thing=item.name, rule=self)

    def _pay_for_chore(self, table: Table, fighter: Fighter, taken: i64) -> None:
        if taken == 1 and fighter.actions:
            gives_dice = (
                picks(table, fighter, "give up", "give up which?", {0: "move", 1: "dice action"}, 0) == 1
            )
        else:
            gives_dice = self.gave_up_move[fighter] > 0
        if gives_dice:
            fighter.actions = 0
        else:
            self.gave_up_move[fighter] = 1
        tell(table, fighter, GIVES_UP, thing="dice" if gives_dice else "movement")

    def areas_left(self, fighter: Fighter, also_acting: bool, areas: i64) -> i64:
        has_begun = self.fight.active == fighter.index and self.fight.actions_taken > 0
        if (has_begun and fighter.actions) or self.gave_up_move[fighter]:
            return 0
        if self.full_move and also_acting:
            return areas + fighter.speed() - fighter.speed_while_acting()
        return areas

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        if not blow.run and blow.attacker.areas_moved > blow.attacker.speed_while_acting():
            self.fire()

    def end_turn(self, table: Table, fighter: Fighter) -> None:
        fight = self.fight
        if fighter.areas_moved or not fighter.is_able() or fight.first_enemy_in_sight(fighter) == NOBODY:
            return
        areas = areas_left(fight, fighter, fight.actions_taken > 0)
        advised = CLOSE_IN if self._should_close_in(fighter) else STAY
        if not areas or (advised == STAY and not table.listening):
            return
        foe = self._nearest_foe(fighter)
        options: dict[int, Phrase] = {STAY: "stay", **other_areas(fight, fighter), BACK_OFF: "back off"}
        if distance(fight, fighter, foe):
            options[CLOSE_IN] = ("toward ", foe)
        advised = advised if CLOSE_IN in options else STAY
        move = picks(table, fighter, "move after", "move now?", options, advised, is_extra=True)
        if move == STAY:
            return
        tell(table, fighter, MOVES_AFTER, rule=self)
        if move == CLOSE_IN:
            approach(fight, table, fighter, foe, min(areas, distance(fight, fighter, foe)))
        elif move == BACK_OFF:
            tell(table, fighter, BACKS_OFF, amount=areas)
            knock_away(fight, table, fighter, areas)
        else:
            go_to(fight, table, fighter, move, areas)

    def _should_close_in(self, fighter: Fighter) -> bool:
        """A brawler whose foe has fallen or been slammed away goes looking for the next."""
        plan, fight = fighter.plan, self.fight
        if fighter.holding != NOBODY or not fighter.tactics.takes_options:
            return False
        if plan.action != ATTACK:
            # It had an attack left, and nobody within reach of it.
            return plan.action == NOTHING and fight.actions_taken > 1
        target = fight.fighters[plan.target]
        is_gone = target.status != STANDING or distance(fight, fighter, target) > 0
        return is_gone and attack_numbered(fight, fighter, plan.attack).type.close

    def _nearest_foe(self, fighter: Fighter) -> Fighter:
        nearest = self.fight.fighters[self.fight.first_enemy_in_sight(fighter)]
        for foe in self.fight.foes(fighter):
            if is_in_sight(foe) and distance(self.fight, fighter, foe) < distance(
                self.fight, fighter, nearest
            ):
                nearest = foe
        return nearest
