"""FASERIP's part of the handout. A hero's thresholds are read off the engine as it rolls."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from fracas.core.engine.dice import Roll
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table
from fracas.core.events import Event, tell_modifiers
from fracas.core.printed import Chart, HeroCard
from fracas.core.words import counted, listed
from fracas.systems.faserip.conditions import RANKED
from fracas.systems.faserip.engine.attack_types import CHARGING, ROWS
from fracas.systems.faserip.engine.attacks import ANY_DISTANCE, Attack
from fracas.systems.faserip.engine.bout import Bout
from fracas.systems.faserip.engine.columns import COLORS, IMPOSSIBLE, WHITE, color_needed, column_of
from fracas.systems.faserip.engine.damage import standing_damage
from fracas.systems.faserip.engine.defenses import BLOCK, CATCH_IT, EVADE, dodge, react
from fracas.systems.faserip.engine.dying import endurance_check
from fracas.systems.faserip.engine.fighter import FISTS
from fracas.systems.faserip.engine.holds import escape
from fracas.systems.faserip.engine.maneuvers import NO_MANEUVER, Maneuver, open_to
from fracas.systems.faserip.engine.ranks import NAMES, SHIFT_Z, STANDARD, rank_of, shifted_number
from fracas.systems.faserip.engine.results import BLOCKING, Result, Row
from fracas.systems.faserip.engine.rules import Rules
from fracas.systems.faserip.events import FeatRolled

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter

SEVEN = RANKED[:7]
BY_COLOR = [color.title() for color in COLORS]
GLOSS = (
    "Grand Slam: knocked back by the attacker's Strength. 1-10 and 1: rounds stunned. E/S: a loss only if "
    "the damage was lethal. Opening: +1CS on that foe next round. A block's result is Strength, shifted, as "
    "armor."
)


def charts(rules: Rules) -> list[Chart]:
    table = [
        [f"{NAMES[each.rank]} ({STANDARD[each.rank]})", *map(str, each.thresholds)]
        for each in rules.columns
        if each.rank <= SHIFT_Z + 1
    ]
    rows = {id: each.row for id, each in rules.attack_types.items()} | ROWS
    results = [
        [name.replace("-", " ").capitalize(), *_names(rules.results_of(row))] for name, row in rows.items()
    ]
    return [
        Chart("Universal Table", ["Rank", *BY_COLOR[1:]], table, "The lowest d100 roll for each color."),
        Chart("Results", ["", *BY_COLOR], results, GLOSS),
    ]


def _names(results: Iterable[Result]) -> list[str]:
    return [each.name for each in results]


class _Rolled(Exception):
    def __init__(self, feat: FeatRolled) -> None:
        self.feat = feat


class _Peek(Table):
    """Stops the rules at their first FEAT."""

    def __init__(self) -> None:
        super().__init__(True)

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        return 1

    def report(self, event: Event) -> None:
        if isinstance(event, FeatRolled):
            raise _Rolled(event)


def _against_a_dummy(encounter: FaseripEncounter, place: int) -> FaseripEncounter:
    """The hero alone with a foe who is its match in Fighting, and has nothing for a rule to notice."""
    unhindered = {"tactics": "plain", "orders": [], "count": 1, "arrives": 1, "area": None, "ambush": False}
    hero = encounter.fighters[place].model_copy(update=unhindered | {"surprised": False})
    ordinary = dict.fromkeys(SEVEN, 6) | {"fighting": hero.fighting}
    dummy = type(hero).model_validate({"name": "a foe", "side": "no side", "tactics": "plain", **ordinary})
    practice = encounter.model_copy(update={"fighters": [hero, dummy], "areas": []})
    passing = {each.record(encounter).id for each in encounter.modifiers if not each.is_constant()}
    practice._house_rules = [rule for rule in encounter.house_rules if rule.id not in passing]
    return practice


class _Card:
    def __init__(self, encounter: FaseripEncounter, place: int) -> None:
        self.fight = _against_a_dummy(encounter, place).fight()
        self.rules = self.fight.rules
        self.hero, self.dummy = self.fight.fighters[0], self.fight.fighters[1]
        self.opening = self.fight.snapshot()

    def _first_feat(self, play: Callable[[Table], object]) -> FeatRolled:
        try:
            play(_Peek())
        except _Rolled as rolled:
            return rolled.feat
        finally:
            self.fight.restore(self.opening)
        raise AssertionError("the rules made no roll")

    def _cells(self, feat: FeatRolled, results: list[str]) -> list[str]:
        reached = [
            f"{face}+: {name}" if face <= 100 else "-"
            for face, name in zip(feat.thresholds, results[1:], strict=True)
        ]
        return [feat.column.partition(",")[0], *reached]

    def attack_row(self, attack: Attack, maneuver: Maneuver | None = None) -> list[str]:
        bout = Bout(self.fight, self.hero, self.dummy, attack, None)
        bout.maneuvers, bout.defenses = maneuver.bits() if maneuver else NO_MANEUVER, []
        kind = bout.blow(False).type
        feat = self._first_feat(bout.play)
        damage = shifted_number(standing_damage(self.hero, attack), maneuver.to_damage if maneuver else 0)
        dealt = (
            f"{damage}{' +2/area' * (kind is CHARGING and not attack.damage_is_final)}"
            if kind.deals_damage
            else ""
        )
        column = column_of(0, feat.thresholds)
        notes = [_about(attack), tell_modifiers(feat.shifts, "CS")[2:]] if maneuver is None else []
        notes += [
            rule.column_note(column)
            for rule in self.rules.house_rules
            if kind.deals_damage and column.green < 95
        ]
        label = attack.name if maneuver is None else f"\u2026 {maneuver.name}"
        return [
            label,
            dealt,
            *self._cells(feat, _names(self.rules.results_of(kind.row))),
            "; ".join(filter(None, notes)),
        ]

    def attacks(self) -> Chart:
        rows = []
        main = next(attack for attack in self.hero.attacks if attack.type.deals_damage)
        for attack in self.hero.attacks:
            rows.append(self.attack_row(attack))
            if attack is main:
                fitting = open_to(self.rules.maneuvers, attack, NO_MANEUVER)
                rows += [self.attack_row(attack, each) for each in fitting if each.to_hit or each.to_damage]
        return Chart("", ["Attack", "Damage", "Column", *BY_COLOR[1:], ""], rows)

    def defenses(self) -> Chart:
        hero = self.hero
        blow = Bout(self.fight, self.dummy, hero, self.dummy.attacks[FISTS], None).blow(True)
        plays: dict[str, Callable[[Table], object]] = {
            "dodge": lambda table: dodge(table, hero),
            "evade": lambda table: react(table, blow, EVADE),
            "block": lambda table: react(table, blow, BLOCK),
            "catch": lambda table: react(table, blow, CATCH_IT),
            "escape": lambda table: escape(self.fight, table, hero),
        }
        for check in ("slam", "stun", "kill"):
            plays[check] = partial(endurance_check, fighter=hero, row=ROWS[check], blow=None)
        rows = []
        for name, play in plays.items():
            results = self._results(ROWS[name])
            column, *cells = self._cells(self._first_feat(play), results)
            rows.append([ROWS[name].purpose.capitalize(), column, results[0], *cells])
        return Chart("", ["Defense", "Column", *BY_COLOR], rows)

    def _results(self, row: Row) -> list[str]:
        results = self.rules.results_of(row)
        if row is not BLOCKING:
            return _names(results)
        return [
            f"armor {shifted_number(self.hero.character.strength.number, each.shift)}" for each in results
        ]

    def abilities(self) -> Chart:
        numbers = [getattr(self.hero.character.sheet, name) for name in SEVEN]
        ranks = [f"{NAMES[rank_of(number)]} {number}" for number in numbers]
        needed = ["/".join(map(str, self.rules.columns[rank_of(number)].thresholds)) for number in numbers]
        return Chart("", ["", *(name.title() for name in SEVEN)], [["Rank", *ranks], ["G/Y/R", *needed]])

    def notes(self) -> list[str]:
        hero, rank = self.hero, self.hero.character.fighting.rank
        tries = []
        for actions, intensity in enumerate(self.rules.intensities, 2):
            if (needed := color_needed(rank, intensity)) != IMPOSSIBLE:
                roll = "no roll" if needed == WHITE else str(self.rules.columns[rank].lowest(needed))
                tries.append(f"{actions} need {roll}")
        sheet = hero.character.sheet
        notes = {"Multiple actions": [f"{listed(tries)}."] if tries else []}
        notes |= {str(rule): rule.card_notes(hero) for rule in self.rules.house_rules}
        notes |= {"Talents": [", ".join(sheet.talents)], "Powers": [", ".join(sheet.powers)]}
        return [f"{topic}: {' '.join(words)}" for topic, words in notes.items() if any(words)]

    def facts(self) -> dict[str, str]:
        hero, sheet = self.hero, self.hero.character.sheet
        numbers = {
            "Body Armor": sheet.body_armor,
            "Force field": sheet.force_field,
            "Regeneration": sheet.regeneration,
        }
        numbers |= {f"Resists {kind}": number for kind, number in sheet.resistances.items()}
        facts = {"Health": str(hero.health), "Karma": str(hero.karma), "Speed": counted(hero.speed(), "area")}
        return (
            facts
            | {"Initiative": hero.character.initiative.about}
            | {k: str(v) for k, v in numbers.items() if v}
        )


def _about(attack: Attack) -> str:
    sheet = attack.sheet
    reach = (
        f"range {attack.reach}"
        if attack.reach != ANY_DISTANCE
        else f"no penalty to {counted(attack.easy_range, 'area')}"
    )
    traits = {
        attack.type.id: sheet.name.lower() not in ("fists", "grapple", "charge", "grab"),
        reach: not attack.type.close and attack.easy_range != ANY_DISTANCE,
        f"radius {attack.radius}": attack.is_area,
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)


def hero_card(encounter: FaseripEncounter, place: int) -> HeroCard:
    card = _Card(encounter, place)
    charts = [card.abilities(), card.attacks(), card.defenses()]
    return HeroCard(encounter.fighters[place].name, card.facts(), charts, card.notes())
