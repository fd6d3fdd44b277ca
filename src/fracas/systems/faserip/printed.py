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
from fracas.systems.faserip.engine.attack.bout import Bout
from fracas.systems.faserip.engine.attack.defenses import BLOCK, CATCH_IT, EVADE, dodge, react, works
from fracas.systems.faserip.engine.attack.holds import escape
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.harm.damage import figure_damage
from fracas.systems.faserip.engine.harm.dying import endurance_check
from fracas.systems.faserip.engine.round.declarations import MULTIPLE_ACTIONS
from fracas.systems.faserip.engine.state.attacks import ANY_DISTANCE, Attack
from fracas.systems.faserip.engine.state.fighter import FISTS
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, among, open_to, rolled_as
from fracas.systems.faserip.engine.state.rules import Rules
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRAPPLING, ROWS
from fracas.systems.faserip.engine.tables.columns import COLORS, IMPOSSIBLE, Column, color_needed
from fracas.systems.faserip.engine.tables.ranks import (
    NAMES,
    SHIFT_0,
    SHIFT_Z,
    STANDARD,
    rank_of,
    shifted_number,
)
from fracas.systems.faserip.engine.tables.results import BLOCKING, Result, Row
from fracas.systems.faserip.events import FeatRolled
from fracas.systems.faserip.house_rules.piercing import Piercing
from fracas.systems.faserip.own_rules import ABILITIES

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter


BY_COLOR = [color.title() for color in COLORS]
HOW_TO_ROLL = (
    "A FEAT is a d100 on your rank, and these are the lowest rolls for each color. Less is white. +1CS, a "
    "column shift, is one rank better."
)
GLOSS = (
    "Slam, Stun and Kill call for the target's check, on Endurance. Grand Slam: knocked back by the "
    "attacker's Strength. 1-10 and 1: rounds stunned. E/S: a loss only if the damage was lethal. Opening: "
    "+1CS on that foe next round. A block's result is Strength, shifted, as armor."
)
MISSILES = [
    {"name": "thrown things", "type": "throwing-blunt"},
    {"name": "arrows", "type": "shooting", "damage": 1},
    {"name": "bullets", "type": "shooting", "damage": 1},
]


def charts(rules: Rules) -> list[Chart]:
    header = ["Rank", *BY_COLOR[1:]]
    table = [[_ranked(STANDARD[each.rank]), *map(str, each.thresholds)] for each in rules.columns]
    if any(notes := [_column_note(rules, each) for each in rules.columns]):
        header, table = [*header, "Attacks"], [[*row, note] for row, note in zip(table, notes, strict=True)]
    rows = {id: each.row for id, each in rules.attack_types.items()} | ROWS
    results = [
        [
            (name if row.purpose == "attack" else row.purpose).replace("-", " ").capitalize(),
            *_names(rules.results_of(row)),
        ]
        for name, row in rows.items()
    ]
    return [
        Chart("Universal Table", header, table, HOW_TO_ROLL),
        Chart("Results", ["", *BY_COLOR], results, GLOSS),
    ]


def _ranked(number: int) -> str:
    rank = rank_of(number)
    name_says_it = number == STANDARD[rank] and not SHIFT_0 < rank <= SHIFT_Z
    return NAMES[rank] if name_says_it else f"{NAMES[rank]} ({number})"


def _column_note(rules: Rules, column: Column) -> str:
    return "; ".join(filter(None, [rule.column_note(column) for rule in rules.in_force]))


def _names(results: Iterable[Result]) -> list[str]:
    return [each.name for each in results]


class _Rolled(Exception):
    def __init__(self, feat: FeatRolled) -> None:
        self.feat = feat


class _Peek(Table):
    """Stops the rules at one fighter's first FEAT of one purpose."""

    def __init__(self, fighter: str, purpose: str) -> None:
        super().__init__(True)
        self.wanted = fighter, purpose

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        return roll.readings[0]

    def report(self, event: Event) -> None:
        if isinstance(event, FeatRolled) and (event.fighter, event.purpose) == self.wanted:
            raise _Rolled(event)


def _against_a_dummy(encounter: FaseripEncounter, place: int) -> FaseripEncounter:
    """The hero alone with a foe who is its match in Fighting, and has nothing for a rule to notice."""
    unhindered = {"tactics": "plain", "orders": [], "count": 1, "arrives": 1, "area": None, "ambush": False}
    hero = encounter.fighters[place].model_copy(
        update=unhindered | {"surprised": False, "carries": {}, "starts": "standing"}
    )
    ordinary = dict.fromkeys(ABILITIES, 6) | {"fighting": hero.fighting}
    dummy = type(hero).model_validate(
        {"name": "a foe", "side": "no side", "tactics": "plain", "attacks": MISSILES, **ordinary}
    )
    practice = encounter.model_copy(update={"fighters": [hero, dummy], "areas": []})
    passing = {each.record(encounter).id for each in encounter.modifiers if not each.is_constant()}
    practice._house_rules = [rule for rule in encounter.house_rules if rule.id not in passing]
    return practice


class _Card:
    def __init__(self, encounter: FaseripEncounter, place: int) -> None:
        self.fight = _against_a_dummy(encounter, place).fight()
        self.rules = self.fight.rules
        self.hero, self.dummy = self.fight.fighters[0], self.fight.fighters[1]
        self.sheet = self.hero.character.sheet
        self.opening = self.fight.snapshot()
        self.catches = [
            each.name for each in self.dummy.attacks if works(CATCH_IT, self.hero, each, each.type)
        ]

    def _feat(self, row: Row, play: Callable[[Table], object]) -> FeatRolled | None:
        try:
            play(_Peek(self.hero.name, row.purpose))
        except _Rolled as rolled:
            return rolled.feat
        finally:
            self.fight.restore(self.opening)
        return None

    def attack_row(self, attack: Attack, maneuvers: int = NO_MANEUVER) -> list[str]:
        """Its cells after the name, or none if the hero cannot make it."""
        bout = Bout(self.fight, self.hero, self.dummy, attack, None)
        bout.maneuvers, bout.defenses = maneuvers, []
        bout.distance = int(rolled_as(attack, maneuvers) is CHARGING)
        blow = bout.blow(True)
        feat = self._feat(blow.type.row, bout.play)
        if feat is None or blow.run > self.hero.speed():
            return []
        notes = [f"from {counted(blow.run, 'area')}"] * bool(blow.run)
        if not maneuvers:
            shifts = tuple(each for each in feat.shifts if each.reason != "charge")
            notes += [self._about(attack), tell_modifiers(shifts, "CS")[2:]]
        # A column that a rule has made up says so after its name.
        column, _, remark = feat.column.partition(", ")
        notes.append(remark)
        damage = ""
        if blow.type is GRAPPLING:
            shift = sum(each.to_damage for each in among(self.rules.maneuvers, maneuvers))
            damage = f"squeeze {shifted_number(attack.damage, shift)}"
        if blow.type.deals_damage:
            figure_damage(_Peek("", ""), blow)
            damage = str(blow.damage)
            notes += [
                _column_note(self.rules, each) for each in self.rules.columns if each.name == feat.column
            ]
        reached = _reached(feat, _names(self.rules.results_of(blow.type.row)))
        return [damage, column, *reached, "; ".join(filter(None, notes))]

    def attacks(self) -> Chart:
        """Each maneuver is shown once, under the first attack whose numbers it changes."""
        rows, unshown = [], list(self.rules.maneuvers)
        for attack in self.hero.attacks:
            if not (plain := self.attack_row(attack)):
                continue
            rows.append([attack.name, *plain])
            for maneuver in open_to(unshown, attack, NO_MANEUVER):
                cells = self.attack_row(attack, maneuver.bits())
                if cells and cells[:-1] != plain[:-1]:
                    rows.append([f"\u2026 {maneuver.name}", *cells])
                    unshown.remove(maneuver)
        return Chart("", ["Attack", "Damage", "Column", *BY_COLOR[1:], ""], rows)

    def _about(self, attack: Attack) -> str:
        sheet, on = attack.sheet, [rule.id for rule in self.rules.house_rules]
        pierced = {"armor": attack.pierces_armor, "fields": attack.pierces_field}
        traits = {
            attack.type.id.replace("-", " "): sheet in self.sheet.attacks,
            f"{sheet.kind}": sheet.kind is not None,
            f"material {sheet.material}": sheet.material is not None,
            **{f"pierces {what}": does and Piercing.id in on for what, does in pierced.items()},
            f"range {attack.reach}": not attack.type.close and attack.reach != ANY_DISTANCE,
            f"no penalty to {counted(attack.easy_range, 'area')}": attack.easy_range < attack.reach,
            f"radius {attack.radius}": attack.is_area,
            f"initiative {self.hero.character.quick_initiative.about}": attack.quickens,
        }
        return ", ".join(trait for trait, holds in traits.items() if holds)

    def defenses(self) -> Chart:
        hero = self.hero
        blow = Bout(self.fight, self.dummy, hero, self.dummy.attacks[FISTS], None).blow(True)
        plays: dict[str, Callable[[Table], object]] = {
            "dodge": lambda table: dodge(table, hero),
            "evade": lambda table: react(table, blow, EVADE),
            "block": lambda table: react(table, blow, BLOCK),
            "catch": lambda table: react(table, blow, CATCH_IT) if self.catches else None,
            "escape": lambda table: escape(self.fight, table, hero),
        }
        for check in ("slam", "stun", "kill"):
            plays[check] = partial(endurance_check, fighter=hero, row=ROWS[check], blow=None)
        rows = []
        for name, play in plays.items():
            if feat := self._feat(ROWS[name], play):
                results, column = self._results(ROWS[name]), feat.column.partition(", ")[0]
                rows.append([ROWS[name].purpose.capitalize(), column, results[0], *_reached(feat, results)])
        return Chart("", ["Defense", "Column", *BY_COLOR], rows)

    def _results(self, row: Row) -> list[str]:
        results = self.rules.results_of(row)
        if row is not BLOCKING:
            return _names(results)
        return [f"armor {shifted_number(self.sheet.strength, each.shift)}" for each in results]

    def abilities(self) -> Chart:
        numbers = [getattr(self.sheet, name) for name in ABILITIES]
        ranks = map(_ranked, numbers)
        needed = ["/".join(map(str, self.rules.columns[rank_of(number)].thresholds)) for number in numbers]
        return Chart(
            "", ["", *(name.title() for name in ABILITIES)], [["Rank", *ranks], ["Green/yellow/red", *needed]]
        )

    def _multiple_actions(self) -> str:
        fighting, tries = self.hero.character.fighting, []
        for actions, intensity in enumerate(self.rules.intensities, 2):
            if (needed := color_needed(fighting.rank, intensity)) != IMPOSSIBLE:
                play = partial(
                    beats, fighter=self.hero, rows=MULTIPLE_ACTIONS, ability=fighting, intensity=intensity
                )
                feat = self._feat(MULTIPLE_ACTIONS[needed], play)
                tries.append(
                    f"{actions} on {feat.thresholds[needed - 1]}+" if feat else f"{actions} with no roll"
                )
        return f"{listed(tries)}." if tries else "your Fighting is too low."

    def notes(self) -> list[str]:
        usable = [attack.sheet for attack in self.hero.attacks]
        notes = {
            "Multiple actions": self._multiple_actions(),
            "You can catch": ", ".join(self.catches),
            **{str(rule): " ".join(rule.card_notes(self.hero)) for rule in self.rules.in_force},
            "Talents": ", ".join(self.sheet.talents),
            "Powers": ", ".join(self.sheet.powers),
            "Left to the GM": ", ".join(each.name for each in self.sheet.attacks if each not in usable),
        }
        return [f"{topic}: {words}" for topic, words in notes.items() if words]

    def facts(self) -> dict[str, str]:
        hero, sheet = self.hero, self.sheet
        numbers = {"Body Armor": sheet.body_armor}
        for key in [key for rule in self.rules.in_force for key in rule.sheet_keys if key.on == "fighter"]:
            if key.holds == "ranks by kind":
                numbers |= {f"{key.label} {kind}": number for kind, number in key.by_kind(hero).items()}
            else:
                numbers[key.label] = key.of(hero)
        shares_a_roll = self.rules.side_initiative or sheet.group is not None
        return {
            "Health": str(hero.health),
            "Karma": str(hero.karma),
            "Speed": counted(hero.speed(), "area"),
            "Initiative, if you roll it," if shares_a_roll else "Initiative": hero.character.initiative.about,
            **{label: str(number) for label, number in numbers.items() if number},
        }


def _reached(feat: FeatRolled, results: list[str]) -> list[str]:
    by_face = zip(feat.thresholds, results[1:], strict=True)
    return [f"{face}+: {name}" if face <= 100 else "-" for face, name in by_face]


def hero_card(encounter: FaseripEncounter, place: int) -> HeroCard:
    card = _Card(encounter, place)
    charts = [card.abilities(), card.attacks(), card.defenses()]
    return HeroCard(encounter.fighters[place].name, card.facts(), charts, card.notes())
