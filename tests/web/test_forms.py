"""Whatever a form offers can be sent, in every example. These need no browser."""

import random
from contextlib import closing

import pytest

import fracas
from fracas.files.encounters.loading import examples
from fracas.play.stepping.questions import is_put_to
from fracas.play.views.forecast import forecast
from fracas.play.views.forms import Respondent
from fracas.web.server.listeners import Listeners
from fracas.web.server.state import ServerState
from fracas.web.views import screens
from web_staging import BRAWL, WREN_ACTS

ANSWERS = 20
SEED = 1


def test_a_question_about_the_whole_fight_is_not_headed_by_a_fighter():
    live = fracas.LiveFight(fracas.load("nod-haunting"), seed=1, ask=None)
    form = Respondent(live).form()
    assert (form.is_general, form.prompt) == (True, "In what order do they act?")
    live.say("")
    assert not Respondent(live).form().is_general


def offered(form):
    """What each button sends."""
    if form.roll:
        return [({}, dice) for dice in ("", *form.roll.readings)]
    decision = form.decision
    options = decision.options or [str(decision.least), str(decision.most)]
    attacks = [{"action": attack, "target": foe} for attack, foes in form.attacks.items() for foe in foes]
    return [(choices, None) for choices in (*attacks, *({decision.purpose: each} for each in options))]


@pytest.mark.slow
@pytest.mark.parametrize("example", examples())
def test_every_button_is_taken_and_every_screen_is_drawn(example, tmp_path):
    chooser = random.Random(SEED)
    with closing(ServerState(tmp_path, Listeners(0))) as server:
        server.saves.start(fracas.load(example), "fight", SEED)
        table = server.table("fight")
        table.look_ahead = lambda: None
        live = table.live
        for _ in range(ANSWERS):
            if live.question is None:
                break
            asked = live.question.key.fighter
            seat = Respondent(live, asked if is_put_to(live.question, live.stage.heroes) else None)
            form = seat.form()
            drawn = screens.for_a_player(table, seat.hero) if seat.hero else screens.for_the_gm(table)
            assert form.ticket in drawn["question"]
            seat.send(form.ticket, *chooser.choice(offered(form)))


def test_the_suggestion_that_is_sent_with_an_extra_keeps_its_maneuver():
    live = fracas.LiveFight(fracas.loads(BRAWL), seed=1, ask=None)
    live.say("fists moss pull-punch")
    while live.stage.fight.round < 2:
        live.say("nothing" if live.question.key.purpose == "action" else "")
    assert Respondent(live).form().suggested == {
        "action": "Fists",
        "target": "Moss",
        "maneuver": "pull-punch",
    }


def test_two_forecasts_add_up():
    live = fracas.LiveFight(fracas.load("nod-duel"), seed=1)
    one, other = (
        forecast(live.stages, live.now.position, seconds, seed) for seed, seconds in enumerate((0, 0.05))
    )
    both = one.plus(other)
    assert both.fights == 1 + other.fights
    assert sum(each.p for each in (*both.wins.values(), both.draws)) == pytest.approx(1)
    assert both.mean_rounds * both.fights == pytest.approx(one.mean_rounds + other.mean_rounds * other.fights)


def test_each_click_on_who_is_next_adds_to_the_queue():
    live = fracas.LiveFight(fracas.load("nod-haunting"), seed=1, ask=None)
    live.answer("as queued")
    picked = []
    for _ in range(len(live.stage.fighters) - 1):
        form = Respondent(live).form()
        picked.append(form.decision.options[-1])
        Respondent(live).send(form.ticket, {form.decision.purpose: picked[-1]})
    assert len(set(picked)) == len(picked)
    assert live.question.key[1:3] == (picked[0], "action")


def test_a_trial_that_waits_for_a_die_lists_nobody_whom_it_has_not_reached():
    live = fracas.LiveFight(fracas.loads(BRAWL), seed=1, ask=None)
    for line in (*WREN_ACTS, "sling t1 67", "nothing", "nothing", "damage moss 5"):
        live.say(line)
    live.say("correct 3 sling t2")
    assert live.entries_to_replay()
    assert live.changes() == {}
