"""The exact odds of every choice on the GM's form, and of any attack that the GM names."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from fracas.analysis.odds import AttackOdds
from fracas.core.engine.participant import STANDING
from fracas.core.engine.trial import AttackQuery
from fracas.core.left_out import left_out
from fracas.core.purposes import Purpose
from fracas.play.live import LiveFight
from fracas.play.views import prompts
from fracas.play.views.forms import Respondent

SECONDS_AT_A_TIME = 0.15
ChoiceOdds = dict[tuple[str, str], AttackOdds | None]
"""By option and target. An option alone has no target, and the waiting roll has neither."""


def _wanted(live: LiveFight) -> Iterator[tuple[tuple[str, str], Callable[[], AttackOdds | None]]]:
    seat = Respondent(live)
    form, prompt = seat.form(), seat.prompt
    if form is None or prompt is None:
        return
    if (decision := form.decision) is None:
        yield ("", ""), partial(prompts.odds_before_roll, live)
        return
    fighters = live.stage.fighters
    foes = [
        name
        for name, each in fighters.items()
        if each.status == STANDING and each.side != fighters[form.fighter].side
    ]
    for option in () if form.attacks else decision.options:
        if decision.purpose == Purpose.ACTION and len(foes) == 1:  # Then no target need be asked for.
            yield (option, ""), partial(prompts.odds_of, live, AttackQuery(form.fighter, foes[0], option))
        else:
            yield (option, ""), partial(prompts.odds_of_option, live, prompt, option)
    for attack in sorted(form.attacks, key=lambda each: each != decision.value):
        for target in form.attacks[attack]:
            yield (attack, target), partial(prompts.odds_of, live, AttackQuery(form.fighter, target, attack))


def odds_of_choices(live: LiveFight, known: Collection[tuple[str, str]] = ()) -> ChoiceOdds:
    """Some that are not yet known, the likeliest to be wanted first. It is empty when there are no more."""
    deadline = time.perf_counter() + SECONDS_AT_A_TIME
    found: ChoiceOdds = {}
    for key, work_out in _wanted(live):
        if found and time.perf_counter() > deadline:
            break
        if key not in known:
            found[key] = work_out()
    return found


def odds_of_attacks(live: LiveFight, attacks: list[AttackQuery]) -> list[AttackOdds]:
    return [odds for each in attacks if (odds := prompts.odds_of(live, each))]


def left_out_of(live: LiveFight, odds: Iterable[AttackOdds | None]) -> str:
    """One sentence for all of these odds."""
    queries = [each.query for each in odds if each]
    concerned = {name or "" for each in queries for name in (each.attacker, each.target, each.helper)}
    return left_out(live.encounter, concerned) if concerned else ""
