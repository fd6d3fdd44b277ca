"""Each feature as a program calls it, with every core and with the imports done."""

from __future__ import annotations

from contextlib import closing, suppress

from benchmarks.interfaces.jobs import ANSWERS, POINTS_WITHIN, Job

import fracas
from fracas.play.views.forecast import forecast


def run(job: Job) -> None:
    how = {"seed": 1, "workers": None}
    for name in fracas.__all__:
        getattr(fracas, name)
    with job.timing("import"):
        fracas.import_characters(job.rows, "rows.csv", job.encounter.system)
    with job.timing("open"):
        encounter = fracas.load(job.file)
    with job.timing("handout"):
        fracas.handout(encounter)
    with job.timing("one attack"):
        fracas.attack_odds(encounter, fracas.AttackQuery(job.attacker, job.target))
    with suppress(fracas.TooBig), job.timing("grid"):
        fracas.grid(encounter)
    with job.timing("story"):
        for event in fracas.narrate(encounter, seed=1).events:
            event.tell()
    with job.timing("sim"):
        fracas.simulate(encounter, job.fights, **how)
    with job.timing("odds"):
        fracas.fight_odds(encounter, **how)
    with job.timing("compare"):
        fracas.compare(encounter, [job.rule], within=POINTS_WITHIN / 100, **how)
    with job.timing("balance"):
        fracas.balance(encounter, fights=job.fights_at_a_setting, **how)
    with job.timing("sweep"):
        fracas.sweep(encounter, [job.lever], fights=job.fights_at_a_setting, **how)
    with closing(fracas.Saves(job.folder)) as saves:
        with job.timing("start"):
            live = saves.start(encounter, job.name, 1)
        with job.timing("answer", ANSWERS):
            for _ in range(ANSWERS):
                live.say("")
        with job.timing("forecast"):
            forecast(live.stages, live.now.position)
