"""A fighter's choices, put to a person."""

from __future__ import annotations

from fracas.core.asking import Asker
from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.table import Table, latest_modifiers
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.defenses import (
    NO_REACTION,
    REACTIONS,
    can_react,
    has_in_hand,
    reactions_to,
)
from fracas.systems.faserip.engine.feats import LEAST_KARMA
from fracas.systems.faserip.engine.round.movement import areas_left, other_areas
from fracas.systems.faserip.engine.round.options import fastball_blows
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.tables.columns import COLORS, GREEN, Column
from fracas.systems.faserip.engine.tables.results import Row
from fracas.systems.faserip.menu import Menu
from fracas.systems.faserip.tactics.base import Tactics


class Prompted(Tactics):
    """Asks the table, and suggests what the fighter's own tactics would do."""

    def __init__(self, advisor: Tactics, table: Table) -> None:
        super().__init__(advisor.fight, advisor.me)
        self.advisor, self.table = advisor, table
        self.takes_options, self.takes_defenses = advisor.takes_options, advisor.takes_defenses
        asker = Asker(table, advisor.me)
        self.pick, self._confirm, self._amount = asker.pick, asker.confirm, asker.amount

    def size_up(self) -> None:
        self.advisor.size_up()

    def actions_to_try(self) -> int:
        hint, most = self.advisor.actions_to_try(), self.me.rules.most_actions()
        return self._amount("actions", "try for how many actions?", 1, most, hint, optional=True)

    def plan(self) -> None:
        self.advisor.plan()
        Menu(self).ask(with_foes=True)

    def restate_plan(self) -> None:
        Menu(self).ask(with_foes=True)

    def plan_aid(self) -> None:
        self.advisor.plan_aid()
        Menu(self).ask(with_foes=False)

    def dodges(self) -> bool:
        return self._confirm(
            "dodging", "dodge this round, at -2CS to everything else?", self.advisor.dodges()
        )

    def agrees_to_be_thrown(self, thrower: Fighter) -> bool:
        # The players settle this between them: the thrower's choice is the answer.
        return self.advisor.agrees_to_be_thrown(thrower)

    def holds_action(self) -> bool:
        if not any(map(self.me.knows_of, self.fight.order.still_to_act())):
            return False
        return self._confirm("hold", "hold the action for later?", self.advisor.holds_action())

    def interrupts(self, upcoming: Fighter) -> bool:
        hint = self.advisor.interrupts(upcoming)
        return self._confirm("interrupt", ("act now, ahead of ", upcoming, "?"), hint, optional=False)

    def releases(self) -> bool:
        held = self.fight.fighters[self.me.holding]
        return self._confirm("release", ("let go of ", held, "?"), self.advisor.releases())

    def new_target(self) -> int:
        others = {each.index: each for each in self.fight.foes(self.me) if each.status == STANDING}
        return self.pick("new target", "the target is down. Who instead?", others, self.advisor.new_target())

    def changes_action(self, plan_is_possible: bool) -> bool:
        hint = self.advisor.changes_action(plan_is_possible)
        why = "" if plan_is_possible else "the declared action is no longer possible. "
        return self._confirm("change", f"{why}Roll Agility to change it?", hint, optional=plan_is_possible)

    def detour(self) -> int:
        if not areas_left(self.fight, self.me, True):
            return NOBODY
        spots = {NOBODY: "nowhere", **other_areas(self.fight, self.me)}
        return self.pick("detour", "move somewhere before attacking?", spots, self.advisor.detour(), True)

    def areas_to_advance(self, blow: Blow, most: int) -> int:
        hint = self.advisor.areas_to_advance(blow, most)
        return self._amount("advance", ("move how many areas toward ", blow.target, "?"), 0, most, hint, True)

    def aims_fastball(self, thrown: Fighter) -> bool:
        whose = {True: (self.me, "'s Agility"), False: (thrown, "'s Fighting")}
        return self.pick("fastball roll", "roll on what?", whose, self.advisor.aims_fastball(thrown))

    def fastball_blow(self) -> Attack:
        blows = {attack: attack.name for attack in fastball_blows(self.fight, self.me)}
        return self.pick("fastball blow", "strike with what?", blows, self.advisor.fastball_blow())

    def reaction(self, blow: Blow) -> int:
        me, prompt = self.me, ("how do you meet ", blow.attacker, f"'s {blow.attack.name}?")
        working = reactions_to(me, blow.attack, blow.type) if can_react(blow) else [NO_REACTION]
        reactions = {each: REACTIONS[each] for each in working if has_in_hand(each, me)}
        hint = self.advisor.reaction(blow) if len(reactions) > 1 else NO_REACTION
        return self.pick("reaction", prompt, reactions, hint, barred=dict(enumerate(REACTIONS)))

    def announces_karma(self, row: Row, column: Column, blow: Blow | None) -> bool:
        prompt = f"spend Karma on the {row.purpose}? You have {self.me.karma}."
        return self._confirm(
            f"karma for {row.purpose}", prompt, self.advisor.announces_karma(row, column, blow)
        )

    def karma_to_pay(self, row: Row, column: Column, blow: Blow | None, face: int) -> int:
        hint = self.advisor.karma_to_pay(row, column, blow, face)
        thresholds = "" if latest_modifiers(self.table).has_secret() else f" {column.feat.about}."
        prompt = f"add how much Karma to {face}?{thresholds}"
        return self._amount(
            f"karma paid for {row.purpose}", prompt, LEAST_KARMA, min(self.me.karma, 100 - face), hint
        )

    def pulled_color(self, blow: Blow) -> int:
        colors = {color: COLORS[color] for color in range(GREEN, blow.color + 1)}
        return self.pick("pulled color", "count it as which color?", colors, self.advisor.pulled_color(blow))

    def pulled_damage(self, blow: Blow) -> int:
        return self._amount(
            "pulled damage", "deal how much damage?", 0, blow.damage, self.advisor.pulled_damage(blow)
        )

    def pays_to_lower_color(self, blow: Blow) -> bool:
        prompt = f"pay 50 Karma to lower this {COLORS[blow.color]} by one color?"
        hint = self.advisor.pays_to_lower_color(blow)
        # A hero who kills loses all its Karma, so it is asked before a blow that may.
        is_asked = self.me.character.is_hero and blow.reads_as_a_kill()
        return self._confirm("lower color", prompt, hint, optional=not is_asked)

    def pays_to_keep_rank(self) -> bool:
        hint = self.advisor.pays_to_keep_rank()
        return self._confirm("keep rank", "pay 50 Karma to keep the rank?", hint, optional=False)

    def worth_of_attack(self) -> float:
        return self.advisor.worth_of_attack()

    def guard_worth_an_attack(self) -> int:
        return self.advisor.guard_worth_an_attack()

    def gains_by(self, stance: Maneuver) -> bool:
        return self.advisor.gains_by(stance)
