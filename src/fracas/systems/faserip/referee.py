"""What a GM can do to a FASERIP fight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fracas.core.engine.holds import break_contact
from fracas.core.engine.participant import DEAD, NOBODY, REMOVED, Participant
from fracas.core.engine.table import Table
from fracas.core.engine.trial import AttackQuery
from fracas.core.errors import BadInput
from fracas.core.purposes import RollWords
from fracas.core.referee import Gauge, Number, Referee, kind_of_damage
from fracas.core.short_names import meant
from fracas.core.words import slug
from fracas.systems.faserip.attack_trial import AS_IT_PAYS
from fracas.systems.faserip.engine import feats
from fracas.systems.faserip.engine.attack import defenses
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.harm import checks, dying
from fracas.systems.faserip.engine.round.rounds import ACTING, BEGINNING, DECLARING, ENDING
from fracas.systems.faserip.engine.round.turns import finish_turn
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fight import FaseripFight
from fracas.systems.faserip.engine.state.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.state.plan import NOTHING
from fracas.systems.faserip.engine.tables.columns import COLORS, GREEN, color_needed
from fracas.systems.faserip.engine.tables.ranks import Ability, rank_of
from fracas.systems.faserip.engine.tables.results import STUN_CHECK, pass_or_fail
from fracas.systems.faserip.own_rules import ABILITIES
from fracas.systems.faserip.rank_names import rank_number
from fracas.systems.faserip.sheet import MOST_POINTS, AttackSheet

FEATS = {name: f"{name.title()} FEAT" for name in ABILITIES}
CHECKS = ("slam", "stun", "kill", "catch")


class FaseripReferee(Referee):
    ordinary = dict.fromkeys(ABILITIES, "Typical")
    roll_words = RollWords(
        points="Karma",
        others=("blindside", "white", "green", "yellow", "red"),
        declared_die=100,
        examples=(
            ("karma 67", 'Announce Karma, and roll 67. "67 karma 20" also pays 20.'),
            ("yellow", "Give a color or a result in place of the dice."),
        ),
    )
    rolls = {
        "attack": ("attack",),
        "defense": ("dodge", "evade", "block", "catch", "dive", "roll with the blow", "roll with the punch"),
        "checks": ("Slam check", "Stun check", "Kill check", "soak", *FEATS.values()),
        "damage": ("damage",),
        **{each: (each,) for each in ("dodge", "evade", "block", "catch", "escape")},
    }
    unit = "CS"
    has_declarations = True
    everyday = ("Karma ", "behind ")
    fight: FaseripFight

    def _own(self, fighter: Participant) -> Fighter:
        return self.fight.fighters[fighter.index]

    def gauges(self, fighter: Participant) -> list[Gauge]:
        me = self._own(fighter)
        return [Gauge("Health", me.health, me.character.full_health)]

    def place_of(self, fighter: Participant) -> str:
        me, ground = self._own(fighter), self.fight.ground
        spot = ground.names[me.spot] if ground.areas > 1 else ""
        return f"{me.away} from {spot or 'the fight'}" if me.away else spot

    def places(self) -> list[str]:
        return self.fight.ground.names[: self.fight.ground.areas]

    def numbers(self, fighter: Participant) -> dict[str, Number]:
        me = self._own(fighter)
        ranks = me.character.endurance.rank
        own = {
            "health": Number("health", MOST_POINTS),
            "karma": Number("karma", MOST_POINTS),
            "stunned": Number("stunned_turns", 1000),
            "ranks-lost": Number("ranks_lost", ranks),
            "reactions": Number("reactions", 9),
        }
        return own | {
            slug(rule.name_for_the_gm(name)): Number(name, most)
            for rule in me.rules.in_force
            for name, most in rule.numbers(me).items()
        }

    def write(self, fighter: Participant, **fields: int) -> None:
        me = self._own(fighter)
        before = me.health
        super().write(me, **fields)
        if me.health != before:
            for rule in me.rules.in_force:
                rule.after_health_is_set(me, before)

    def hurt(self, table: Table, fighter: Participant, amount: int, words: Sequence[str]) -> None:
        """With a type or a kind of damage, protection counts. With none, it comes straight off Health."""
        me = self._own(fighter)
        type_id, kind = self._type_and_kind(me, words)
        is_stopped = bool(words) and type_id in me.rules.attack_types
        sheet = AttackSheet.model_construct(
            name="damage", type=type_id if is_stopped else "blunt", kind=kind, damage=amount
        )
        blow = Blow(me, me, Attack(0, sheet, me.character, None, me.rules), table.listening)
        if is_stopped:
            blow.change_damage(amount, f"{kind}, as {type_id}" if kind else type_id)
        else:
            blow.given_damage = amount
        checks.hurt(self.fight, table, blow)

    def _type_and_kind(self, me: Fighter, words: Sequence[str]) -> tuple[str, str | None]:
        """A kind such as fire has the type of an attack that deals it, or else is energy."""
        types = [id for id, each in me.rules.attack_types.items() if each.deals_damage and id != "charging"]
        sheets = self.fight.encounter.fighters
        keys = [key for rule in me.rules.in_force for key in rule.sheet_keys if key.holds == "ranks by kind"]
        kinds = {
            **{
                slug(kind): "energy"
                for key in keys
                for each in self.fight.fighters
                for kind in key.by_kind(each)
            },
            **{slug(each.kind): each.type for sheet in sheets for each in sheet.attacks if each.kind},
        }
        named = [kind_of_damage(word, dict.fromkeys([*types, "mental", *kinds])) for word in words]
        own_type = next((word for word in named if word in (*types, "mental")), None)
        kind = "-".join(word for word in named if word not in (*types, "mental")) or None
        return own_type or kinds.get(kind or "", "energy"), kind

    def heal(self, table: Table, fighter: Participant, amount: int) -> None:
        me = self._own(fighter)
        me.health = max(min(me.health + amount, me.character.full_health), me.health)

    def check(self, table: Table, fighter: Participant, words: Sequence[str]) -> None:
        me, fight = self._own(fighter), self.fight
        what, *against = [word for word in words if slug(word) not in ("vs", "against", "needs")] or [""]
        what = meant("check", what, [*ABILITIES, *CHECKS])
        if what in ABILITIES:
            self._feat(table, me, what, " ".join(against))
            return
        if against:
            raise BadInput(f"A {what} check is rolled against nothing.")
        blow = Blow(me, me, me.attacks[FISTS], table.listening)
        if what == "kill":
            dying.kill_check(fight, table, blow, True)
        elif what == "catch":
            defenses.roll_to_catch(table, me, None)
        elif what == "slam":
            checks.slam_check(fight, table, blow)
        else:
            checks.stun(fight, table, blow, dying.endurance_check(table, me, STUN_CHECK, blow))

    def _feat(self, table: Table, me: Fighter, name: str, against: str) -> None:
        ability = (
            me.endurance()
            if name == "endurance"
            else Ability(name.title(), getattr(me.character.sheet, name))
        )
        if not against or slug(against) in COLORS[GREEN:]:
            needed = COLORS.index(slug(against or "green"))
        else:
            needed = color_needed(ability.rank, rank_of(rank_number(against)))
        feats.passes(table, me, pass_or_fail(FEATS[name]), ability, needed)

    def as_asked(self, attack: AttackQuery, defense: str | None, said: Mapping[str, object]) -> AttackQuery:
        ways = [attack.maneuver, "blindside" if said.get("blindside") == "yes" else None]
        # Soaking and rolling with a blow are chosen after the hit, so they are still to come.
        has_declined = any(
            rule.is_defense and rule.id in map(slug, said) for rule in self.fight.rules.in_force
        )
        met = [defense or "none", *[AS_IT_PAYS] * (not has_declined)]
        return replace(attack, defense=", ".join(met), maneuver=", ".join(filter(None, ways)) or None)

    def put(self, table: Table, fighter: Participant, place: str) -> None:
        me = self._own(fighter)
        break_contact(self.fight, table, me)
        me.spot, me.trail, me.away = self.places().index(place), 0, 0

    def conceal(self, fighter: Participant, is_hidden: bool) -> None:
        self._own(fighter).is_hidden = is_hidden

    def leave(self, table: Table, fighter: Participant, status: int) -> None:
        me = self._own(fighter)
        if status in (DEAD, REMOVED):
            self.stabilize(me)
        me.wakes_in = 0
        dying.drop_out(self.fight, table, me, status)

    def stand(self, fighter: Participant) -> None:
        me = self._own(fighter)
        me.health, me.wakes_in = max(me.health, 1), 0
        super().stand(me)

    def stabilize(self, fighter: Participant) -> None:
        if (me := self._own(fighter)).dying:
            dying.stop_dying(self.fight, me)
        for rule in me.rules.in_force:
            rule.stabilize(me)

    def is_declaring(self) -> bool:
        return self.fight.phase in (BEGINNING, DECLARING) and not self.fight.length

    def is_yet_to_declare(self, fighter: Participant) -> bool:
        me = self._own(fighter)
        return me.is_able() and list(self.fight.declaring_order).index(me) >= self.fight.declared

    def is_between_rounds(self) -> bool:
        return self.fight.phase == BEGINNING

    def has_order(self) -> bool:
        return self.fight.phase == ACTING

    def is_in_mid_turn(self) -> bool:
        return self.fight.active != NOBODY

    def give_a_turn(self, fighter: Participant) -> None:
        me = self._own(fighter)
        if not me.actions or me.plan.action == NOTHING:
            me.actions = 1
            me.plan.put_off()
        if me.is_waiting:
            me.is_waiting = False
            self.fight.waiting -= 1

    def admit(self, fighter: Participant, is_new: bool) -> None:
        fight, me = self.fight, self._own(fighter)
        is_late = fight.phase == DECLARING and list(fight.declaring_order).index(me) < fight.declared + is_new
        fight.declared += int(is_late and is_new)
        if is_late and me.plan.action == NOTHING:
            me.plan.put_off()
        super().admit(fighter, is_new)

    def settle(self, table: Table, may_reopen: bool) -> None:
        fight = self.fight
        if fight.active != NOBODY and not fight.fighters[fight.active].is_able():
            finish_turn(fight, table, fight.fighters[fight.active])
        super().settle(table, may_reopen)
        fight.finished = fight.finished and not fight.dying

    def stop_the_round(self) -> None:
        self.fight.phase, self.fight.declared = ENDING, 0

    def end(self, table: Table, winner: str | None) -> None:
        for me in self.fight.fighters:
            self.stabilize(me)
        super().end(table, winner)
        self.fight.dying = 0

    def rest(self, table: Table, hours: int, under_care: bool) -> None:
        self.fight.rest(table, hours, under_care)
