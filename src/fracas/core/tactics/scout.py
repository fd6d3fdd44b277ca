"""Attacks and defenses ranked by their exact odds, for any game whose attacks differ only by name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.fight import Fight
from fracas.core.engine.outcomes import outcomes_of
from fracas.core.engine.participant import NOBODY, STANDING, Participant
from fracas.core.engine.trial import AttackQuery
from fracas.core.errors import Illegal
from fracas.core.notebook import Notebook, Page
from fracas.core.tactics.lookout import Lookout
from fracas.core.tactics.worth import Worth

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter


def _harm(worth: Worth) -> tuple[float, float]:
    # A hit that does no damage, such as a grab, is still best avoided.
    return worth.damage, worth.hit


@final
class Matchup:
    """What each of one fighter's attacks is worth against one foe."""

    def __init__(self, by_attack: list[list[Worth]], usual: list[Worth]) -> None:
        # For each attack, the defenses that can be used against it, the best for the defender first.
        self.by_attack: Final = vec[vec[Worth]]([vec[Worth](each) for each in by_attack])
        # For each attack, against the defense that it would usually meet.
        self.usual: Final = vec[Worth](usual)
        damages = [each.damage for each in usual]
        self.best: Final[i64] = damages.index(max(damages))
        self.damage: Final = max(damages)


@final
class Scout:
    """Works in a spare fight with everyone fresh and plain, so what it learns depends on no one fight."""

    def __init__(self, fight: Fight, encounter: Encounter, defenses: list[str], usual: int) -> None:
        """Of the game's `defenses`, the first `usual` can be had against any number of attacks."""
        self._encounter: Final = encounter
        self._spare: Fight | None = None
        self._notebook: Final = Notebook(encounter)
        self.defenses: Final = defenses
        self._usual: Final = usual
        self._sheets: Final[i64] = len(fight.sheets)
        self._matchups: Final = vec[Matchup | None]([None] * (len(fight.sheets) ** 2))

    def matchup(self, attacker: Participant, target: Participant) -> Matchup:
        place = attacker.sheet_number * self._sheets + target.sheet_number
        known = self._matchups[place]
        if known is None or attacker.turn_rules is not None:
            page = self._page(attacker, target)
            if Matchup not in page:
                page[Matchup] = self._study(attacker, target)
            known = self._matchups[place] = page[Matchup]
        return known

    def _page(self, attacker: Participant, target: Participant) -> Page:
        """With house rules, a pair of sheets has a page for each situation that the rules tell apart."""
        page, rules = self._notebook.page(attacker.sheet_number, target.sheet_number), attacker.turn_rules
        if rules is not None:
            page = page.setdefault(rules.situation(attacker, target), {})
        return page

    def _study(self, attacker: Participant, target: Participant) -> Matchup:
        by_attack: list[list[Worth]] = []
        usual: list[Worth] = []
        for attack in self._spare_fight().attack_names(attacker)[0]:
            worths = [self.worth(attacker, target, attack, each, None) for each in range(len(self.defenses))]
            by_attack.append(sorted([each for each in worths if each is not None], key=_harm))
            usual.append([each for each in by_attack[-1] if each.defense < self._usual][0])  # noqa: RUF015
        return Matchup(by_attack, usual)

    def _spare_fight(self) -> Fight:
        if self._spare is None:
            self._spare = self._encounter.all_plain().fight()
            for fighter in self._spare.participants:
                self._spare.set_status(fighter, STANDING)
        return self._spare

    def worth(
        self, attacker: Participant, target: Participant, attack: str, defense: int, maneuver: str | None
    ) -> Worth | None:
        """None if the rules do not allow it."""
        page, key = self._page(attacker, target), (attack, defense, maneuver)
        if key not in page:
            rules, spare = attacker.turn_rules, self._spare_fight().participants[0].turn_rules
            if rules is not None and spare is not None:
                spare.suppose(attacker, target, rules.situation(attacker, target))
            query = AttackQuery(attacker.name, target.name, attack, maneuver, self.defenses[defense])
            page[key] = self._appraise(query, defense)
        known: Worth | None = page[key]
        return known

    def _appraise(self, query: AttackQuery, defense: int) -> Worth | None:
        try:
            trial = self._spare_fight().trial(query)
        except Illegal:
            return None
        worth = Worth(defense)
        for outcome, chance in outcomes_of(trial, False)[0].items():
            worth.add(float(chance), outcome.hit, outcome.damage, outcome.backlash)
        return worth


@final
class ScoutingLookout(Lookout):
    """Weighs foes by what a `Scout` has found."""

    def __init__(self, fight: Fight, me: Participant, scout: Scout) -> None:
        super().__init__(fight, me)
        self.scout: Final = scout

    def weigh(self, foe: i64, ward: i64) -> None:
        fighters = self._fight.participants
        victim = self._me if ward == NOBODY else fighters[ward]
        self.progress = min(
            self.scout.matchup(self._me, fighters[foe]).damage / float(fighters[foe].vigor()), 1.0
        )
        self.threat = self.scout.matchup(fighters[foe], victim).damage

    def can_hurt(self, foe: i64) -> bool:
        return self.scout.matchup(self._me, self._fight.participants[foe]).damage > 0
