"""What a fight's sensible fighters have worked out so far."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.systems.faserip.engine.attack.defenses import (
    EVADE,
    NO_REACTION,
    REACTIONS,
    needs_declaring,
    reactions_to,
)
from fracas.systems.faserip.engine.round.movement import distance
from fracas.systems.faserip.engine.round.options import arsenal
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import UNNUMBERED, Fighter
from fracas.systems.faserip.engine.state.maneuvers import PULL_PUNCH
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, AttackType
from fracas.systems.faserip.engine.tables.columns import GREEN, YELLOW, Color
from fracas.systems.faserip.engine.tables.ranks import STANDARD, rank_of
from fracas.systems.faserip.tactics.advice import ANY_HEALTH, Advice, Analysis, Pick
from fracas.systems.faserip.tactics.appraiser import Appraiser
from fracas.systems.faserip.tactics.base import hardest_blow
from fracas.systems.faserip.tactics.karma import KARMA_FOR_A_TURN, Stakes, Thrift
from fracas.systems.faserip.tactics.marks import has_marks, marks_of
from fracas.systems.faserip.tactics.matchups import (
    Matchup,
    as_a_further_attack,
    is_a_trade,
    with_a_whole_turn,
)

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight
    from fracas.systems.faserip.orders import FaseripOrders

# Keys pack several small numbers, each below this.
SLOT: Final[i64] = 1 << 20
# Gaps wider than this are all treated alike.
WIDEST_GAP: Final[i64] = 40
GAPS: Final[i64] = WIDEST_GAP + 2
RECENT: Final[i64] = 4096
# Hundreds of different sheets would fill any memory. Each takes 5 to 16 kB, with what was appraised for it.
MOST_MATCHUPS_KEPT: Final[i64] = 100_000


def _recent_place(first: i64, second: i64, third: i64) -> i64:
    return (first * 1237 + second * 41 + third) & (RECENT - 1)


def footing_mid_turn(me: Fighter, gap: i64, walk: i64, run: i64) -> i64:
    """For an attack after the turn's first, with so many areas left to walk or to charge."""
    if not gap and not me.rules.extra_attacks_only:
        return gap
    return gap + GAPS * (1 + min(walk, gap) + GAPS * min(run, gap))


def _in_round_numbers(health: i64) -> tuple[i64, i64]:
    """Few enough to remember, and still right about which of the usual damage numbers would fell it.

    With the number comes a small one that stands for it.
    """
    if health > 100:
        rank = rank_of(health)
        return max(STANDARD[rank], 105), 28 + rank
    fives = (health + 4) // 5
    return (health, health) if health <= 10 else (5 * fives, 8 + fives)


def _chances_of_failing(fight: FaseripFight, needed: Color) -> vec[float]:
    """By rank, of failing a check at that rank and at every one below it."""
    failures = [1 - column.chance(needed) for column in fight.rules.columns]
    return vec[float](list(accumulate(failures, mul)))


@final
class Reply:
    """A defender's best reaction to one attack, and what Karma on it would be worth."""

    def __init__(self, reaction: i64, stakes: Stakes | None) -> None:
        self.key: i64 = 0
        self.reaction: Final = reaction
        self.stakes: Final = stakes


@final
class Coach:
    """Keeps the match-ups and advice that all sensible fighters share.

    Each depends only on its key, so a seed gives one result in any process.
    """

    def __init__(self, fight: FaseripFight, make_spare: Callable[[], FaseripFight]) -> None:
        self.fight: Final = fight
        self._make_spare: Final = make_spare
        self._appraiser: Appraiser | None = None
        self._orders: Final = [sheet.standing_orders() for sheet in fight.encounter.fighters]
        self.has_blasts: Final = any(each.is_area for fighter in fight.fighters for each in fighter.attacks)
        self.pull: Final[i64] = sum(
            [each.bits() for each in fight.rules.maneuvers if each.does == PULL_PUNCH]
        )
        self.trades: Final[i64] = sum([each.bit for each in fight.rules.maneuvers if is_a_trade(each)])
        self._has_shelters: Final = len(fight.rules.is_sheltered) > 0
        self._sees_tracks: Final = len(fight.rules.guiding_tracks) > 0
        self._thrifts: Final = {order: Thrift(order) for order in KARMA_FOR_A_TURN}
        self._risks: Final = _chances_of_failing(fight, GREEN)
        self._lethal_risks: Final = _chances_of_failing(fight, YELLOW)
        self._kits: Final[dict[tuple[int, ...], int]] = {}
        self.most_kept: i64 = MOST_MATCHUPS_KEPT
        self._matchups: Final[dict[int, Matchup]] = {}
        self._replies: Final[dict[int, Reply]] = {}
        # Nearly every look-up is met from these, which spares boxing its key for a dict.
        self._recent_matchups: Final = vec[Matchup | None]([None] * RECENT)
        self._recent_replies: Final = vec[Reply | None]([None] * RECENT)

    def appraiser(self) -> Appraiser:
        if self._appraiser is None:
            self._appraiser = Appraiser(self._make_spare())
        return self._appraiser

    def orders(self, fighter: Fighter) -> FaseripOrders:
        return self._orders[fighter.character.number]

    def thrift(self, fighter: Fighter) -> Thrift:
        return self._thrifts[self.orders(fighter).karma]

    def risk_of_death(self, patient: Fighter) -> float:
        """With no aid and no Karma."""
        if not patient.dying or not patient.rules.dying_rolls:
            return 1.0
        rank = max(patient.character.endurance.rank - patient.ranks_lost, 0)
        return self._lethal_risks[rank] if patient.dying_lethally else self._risks[rank]

    def profile(self, fighter: Fighter) -> i64:
        """A number shared by fighters with the same character, weapons, tracks and shelter."""
        is_as_written = not (fighter.gear_has_changed or self._sees_tracks)
        number = fighter.character.number if is_as_written else self._number_for_kit(fighter)
        return number * 2 + i64(self._has_shelters and fighter.is_sheltered())

    def _number_for_kit(self, fighter: Fighter) -> i64:
        if fighter.kit == UNNUMBERED:
            fighter.kit = self._new_number_for_kit(fighter)
        return fighter.kit

    def _new_number_for_kit(self, fighter: Fighter) -> i64:
        number = fighter.character.number
        if not fighter.gear_has_changed and not has_marks(fighter):
            return number
        gear = arsenal(self.fight, fighter) if fighter.gear_has_changed else []
        kit: tuple[int, ...] = (number, *marks_of(fighter), *[attack.number for attack in gear])
        return self._kits.setdefault(kit, len(self._orders) + len(self._kits))

    def gap(self, me: Fighter, foe: Fighter) -> i64:
        return min(distance(self.fight, me, foe), WIDEST_GAP)

    def matchup(self, me: Fighter, foe: Fighter) -> Matchup:
        return self.matchup_at(me, self.profile(me), foe, self.gap(me, foe))

    def matchup_at(self, me: Fighter, mine: i64, foe: Fighter, footing: i64) -> Matchup:
        """`mine` is the fighter's profile. The footing is a gap, or comes from `footing_mid_turn`."""
        theirs = self.profile(foe)
        key, place = (mine * SLOT + theirs) * SLOT + footing, _recent_place(mine, theirs, footing)
        recent = self._recent_matchups[place]
        if recent is None or recent.key != key:
            if key not in self._matchups:
                if len(self._matchups) >= self.most_kept:
                    self._forget()
                self._matchups[key] = self._new_matchup(key, me, foe, footing)
            recent = self._recent_matchups[place] = self._matchups[key]
        return recent

    def _forget(self) -> None:
        self._matchups.clear()
        self._replies.clear()
        self._appraiser = None

    def _new_matchup(self, key: i64, me: Fighter, foe: Fighter, footing: i64) -> Matchup:
        fight, appraiser = self.fight, self.appraiser()
        gap, legs = footing % GAPS, footing // GAPS - 1
        if legs < 0:
            ways = with_a_whole_turn(fight, appraiser, me, gap)
        else:
            ways = as_a_further_attack(fight, me, gap, legs % GAPS, legs // GAPS)
        return Matchup(fight, appraiser, key, me, foe, gap, ways)

    def advice(self, matchup: Matchup, me: Fighter, foe: Fighter) -> Advice:
        advice = matchup.advice
        if advice is None:
            advice = matchup.advice = Analysis(self, matchup, me, foe, ANY_HEALTH).advise()
        return advice

    def advice_by_health(self, matchup: Matchup, me: Fighter, foe: Fighter) -> Advice:
        """It pays nothing for more harm than the foe has Health left to take, or for stunning it twice."""
        known, is_stunned = matchup.advice_by_health, foe.stunned_turns > 1 or foe.is_bound
        health, place = _in_round_numbers(foe.health)
        place = place * 2 + i64(is_stunned)
        while len(known) <= place:
            known.append(None)
        advice = known[place]
        if advice is None:
            advice = known[place] = Analysis(self, matchup, me, foe, health, is_stunned).advise()
        return advice

    def adjusted(self, advice: Advice, pick: Pick, me: Fighter, foe: Fighter, shift: int) -> Pick:
        """The same attack, with the maneuver that suits this shift to the roll."""
        if shift not in pick.by_shift:
            analysis = Analysis(self, advice.matchup, me, foe, advice.health, advice.is_stunned)
            pick.by_shift[shift] = analysis.adjust(pick.way, shift)
        return pick.by_shift[shift]

    def regrets(self, me: Fighter, foe: Fighter, shift: int) -> bool:
        """Whether the maneuver that the fighter declared has become a long shot."""
        matchup, plan = self.matchup(me, foe), me.plan
        key: tuple[int, ...] = (int(plan.attack), int(plan.maneuvers), shift)
        regrets = matchup.regrets.get(key)
        if regrets is None:
            analysis = Analysis(self, matchup, me, foe, ANY_HEALTH)
            regrets = matchup.regrets[key] = analysis.regrets(plan.attack, plan.maneuvers, shift)
        return regrets

    def fastball_pays(self, advice: Advice, me: Fighter, friend: Fighter, foe: Fighter) -> bool:
        """Whether it beats the two fighters' own attacks."""
        verdicts, profile = advice.fastball_verdicts, self.profile(friend)
        while len(verdicts) <= profile:
            verdicts.append(None)
        pays = verdicts[profile]
        if pays is None:
            matchup, blow = advice.matchup, hardest_blow(self.fight, friend)
            together = self.appraiser().worth(friend, blow, foe, matchup.gap, thrower=me).points(matchup.pace)
            apart = matchup.points + self.matchup_at(friend, profile, foe, matchup.gap).points
            pays = verdicts[profile] = together > apart
        return pays

    def reply(self, attacker: Fighter, attack: Attack, rolled_as: AttackType, target: Fighter) -> Reply:
        theirs, mine = self.profile(attacker), self.profile(target)
        how = attack.number * 2 + i64(rolled_as is attack.type)
        key, place = (theirs * SLOT + mine) * SLOT + how, _recent_place(theirs, mine, how)
        recent = self._recent_replies[place]
        if recent is None or recent.key != key:
            if key not in self._replies:
                self._replies[key] = self._best_reply(attacker, attack, rolled_as, target)
            recent = self._recent_replies[place] = self._replies[key]
            recent.key = key
        return recent

    def _best_reply(self, attacker: Fighter, attack: Attack, rolled_as: AttackType, target: Fighter) -> Reply:
        order = self.orders(target).defense
        choices = [
            each for each in reactions_to(target, attack, rolled_as) if not needs_declaring(each, target)
        ]
        if order == "none" or target.is_bound or target.character.sheet.tactics == "plain":
            return Reply(NO_REACTION, None)
        for choice in choices:
            if REACTIONS[choice] == order:
                return Reply(choice, None)
        if not attack.type.deals_damage or rolled_as is not attack.type:
            # A grapple, a grab, a thrown fighter or a charge with a weapon is best not met at all.
            return Reply(EVADE if EVADE in choices else NO_REACTION, None)
        run = int(rolled_as is CHARGING)
        worths = [self.appraiser().worth(attacker, attack, target, run, reaction=each) for each in choices]
        pace = max(worths[NO_REACTION].damage, 1.0)
        points = [worth.points(pace) for worth in worths]
        best = choices[points.index(min(points))]
        if points[NO_REACTION] <= 0 or min(points) > 0.99 * points[NO_REACTION]:
            return Reply(NO_REACTION, None)
        saved = points[NO_REACTION] / pace
        stakes = Stakes([0.0, saved, saved, saved], self.thrift(target).karma_for_a_turn)
        return Reply(best, stakes if best == EVADE else None)
