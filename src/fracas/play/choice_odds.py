"""The exact odds of every choice on the GM's form."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial

from fracas.analysis.odds import AttackOdds
from fracas.core.engine.trial import AttackQuery
from fracas.play import prompts
from fracas.play.forms import Seat
from fracas.play.live import LiveFight

MOST_SECONDS = 2.0
ChoiceOdds = dict[tuple[str, str], AttackOdds]
"""By option and target. An option alone has no target, and the waiting roll has neither."""


def _wanted(live: LiveFight) -> Iterator[tuple[tuple[str, str], Callable[[], AttackOdds | None]]]:
    form, prompt = Seat(live).form(), prompts.prompt_of(live)
    if form is None or prompt is None:
        return
    if form.decision is None:
        yield ("", ""), partial(prompts.odds_before_roll, live)
        return
    for option in form.decision.options:
        yield (option, ""), partial(prompts.odds_of_option, live, prompt, option)
    for attack in sorted(
        form.attacks, key=lambda each: each != form.decision.value if form.decision else False
    ):
        for target in form.targets:
            yield (attack, target), partial(prompts.odds_of, live, AttackQuery(form.fighter, target, attack))


def odds_of_choices(live: LiveFight) -> ChoiceOdds:
    """In a great crowd, as many as there is time for."""
    deadline, found = time.perf_counter() + MOST_SECONDS, {}
    for key, work_out in _wanted(live):
        if time.perf_counter() < deadline and (odds := work_out()) is not None:
            found[key] = odds
    return found
