"""What must hold of any fight in any game."""

import json
import random
from fractions import Fraction

import fracas
from fracas.core.choices import Amount
from fracas.core.engine.explorer import Explorer
from fracas.core.engine.seeded import NarratedTable, SilentTable, generator


def check_twins(encounter, seed):
    """One twin plays straight through. The other is overwritten from its snapshot before every step."""
    straight, table = encounter.fight(), NarratedTable(generator(seed))
    # The reloaded twin takes turns in two bodies, so that state left out of a snapshot goes missing.
    bodies, reloaded_table = [encounter.fight(), encounter.fight()], NarratedTable(generator(seed))
    steps = 0
    while not straight.finished:
        before, twin = bodies[steps % 2], bodies[(steps + 1) % 2]
        if steps % 3:
            twin.restore(before.snapshot())
        else:
            twin.restore_fields(json.loads(json.dumps(before.fields())))
        straight.step(table)
        twin.step(reloaded_table)
        assert twin.snapshot() == straight.snapshot()
        steps += 1
    assert reloaded_table.events == table.events
    assert all(event.tell() and json.dumps(event.as_json()) for event in table.events)

    silent, silent_table = encounter.fight(), SilentTable(generator(seed))
    while not silent.finished:
        silent.step(silent_table)
    assert silent.snapshot() == straight.snapshot()


def chance_of_all_paths(fight, most_paths=500):
    """Of the next step, or None if it has too many: a crowd's turn order, or one blow at a whole mob."""
    start, explorer, total = fight.snapshot(), Explorer(), Fraction(0)
    for _ in range(most_paths):
        if not explorer.next_path():
            return total
        try:
            fight.step(explorer)
        except fracas.TooBig:
            return None
        finally:
            fight.restore(start)
        total += Fraction(explorer.ways, explorer.out_of)
    return None


def check_paths(encounter, seed, steps, most_paths=500):
    """The paths through each of the first steps sum to one."""
    fight, table, totals = encounter.fight(), SilentTable(generator(seed)), []
    while not fight.finished and len(totals) < steps:
        totals.append(chance_of_all_paths(fight, most_paths))
        fight.step(table)
    assert set(totals) - {None} == {1}


def answer_at_random(live, dice):
    question = live.question
    if isinstance(question, fracas.RollQuestion):
        takes_a_result = not (question.scale and question.scale.is_spending)
        if takes_a_result and question.roll.names and dice.random() < 0.2:
            live.give(dice.choice(list(question.roll.names)))
        elif takes_a_result and question.roll.plain_hit is not None and dice.random() < 0.1:
            live.give(damage=dice.randint(0, 6))
        else:
            live.enter(*(dice.randint(1, sides) for sides in question.roll.sides))
    elif dice.random() < 0.6:
        live.accept()
    elif isinstance(question.decision, Amount):
        live.answer(dice.randint(question.decision.least, min(question.decision.most, 30)))
    else:
        live.answer(dice.choice(question.options))


def check_random_play(encounter, seed, questions=300):
    """Any answer on offer is safe to give, and going back returns to the very same moment."""
    live, dice = fracas.LiveFight(encounter, seed=seed), random.Random(seed)
    keys = set()
    while live.question and len(keys) < questions:
        assert live.question.key not in keys
        assert live.question.prompt
        keys.add(live.question.key)
        if dice.random() < 0.15:
            before = live.question.key, live.events, live.conditions()
            answer_at_random(live, dice)
            live.back()
            assert (live.question.key, live.events, live.conditions()) == before
        answer_at_random(live, dice)
    assert all(event.tell() for event in live.events)
