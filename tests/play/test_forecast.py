from math import sqrt

import pytest

import fracas
from fracas.analysis.intervals import chance
from fracas.play.views import forecast as forecasting
from fracas.reports.table import show_forecast
from fracas.reports.terminal import console
from play.tables import GAMES, SHEETS, at_roll, moment, start
from staging import encounter

FIGHTS = 400
every_game = pytest.mark.parametrize("game", GAMES)
FRAIL = {"faserip": {"health": 20}, "action-cards": {"mook": True}, "nuclear-beasts": {"hit_points": 2}}
FRAIL["nod"] = {"physical_toughness": 3}


def duel(game, **keys):
    sheet = SHEETS[game] | FRAIL[game] | {"tactics": "plain"}
    sides = {"Anvil": "heroes", "Rook": "villains"}
    return encounter(game, *(sheet | {"name": name, "side": side} for name, side in sides.items()), **keys)


@pytest.fixture(autouse=True)
def fixed_number_of_fights(monkeypatch):
    monkeypatch.setattr(forecasting, "MOST_FIGHTS", FIGHTS)


def forecast(live):
    before = moment(live)
    result = forecasting.forecast(live.stages, live.now.position, seconds=60)
    assert (moment(live), result.fights) == (before, FIGHTS)
    return result


def near(p, samples=FIGHTS):
    return pytest.approx(p, abs=4 * sqrt(p * (1 - p) / samples) + 0.005)


@pytest.mark.slow
@every_game
def test_from_the_start_it_agrees_with_a_simulation(game):
    sides = duel(game).as_data()
    sides["fighters"][1]["count"] = 2
    outnumbered = type(duel(game)).model_validate(sides)
    simulated = fracas.simulate(outnumbered, FIGHTS, seed=5)
    found = forecast(fracas.LiveFight(outnumbered, seed=1))
    assert found.wins["heroes"].p == near(simulated.wins["heroes"].p, FIGHTS / 2)
    assert found.wins["heroes"].high < 0.5
    assert found.falls["Anvil"].p == found.wins["villains"].p
    assert found.mean_rounds == pytest.approx(simulated.mean_rounds, rel=0.2)


@pytest.mark.slow
@every_game
def test_an_effect_counts_until_it_ends(game):
    live = start(game, encounter=duel(game))
    even = forecast(live).wins["heroes"]
    live.say("effect rook Hex -9")
    assert forecast(live).wins["heroes"].low > even.high
    live.say("effect rook Hex -9 attack until the start of its next turn")
    assert forecast(live).wins["heroes"].p == near(even.p, FIGHTS / 2)


def test_dice_that_have_been_rolled_stand():
    live = at_roll(start("faserip", encounter=duel("faserip")), "initiative")
    live.say("init anvil 99 rook 2")
    at_roll(live, "attack").say("60")
    assert live.question.key.purpose == "Kill check"
    found = forecast(live)
    assert (found.wins["heroes"].p, found.falls["Rook"].p, found.deaths["Anvil"].p) == (1, 1, 0)


def test_an_order_that_waits_is_counted():
    live = at_roll(start("nod", encounter=duel("nod")), "attack")
    live.say("3 3 3")
    live.say("kill rook")
    assert forecast(live).deaths["Rook"].p == 1


@every_game
def test_a_fight_that_is_over_is_certain(game):
    live = start(game)
    live.say("end villains")
    assert forecast(live).wins["villains"].p == 1


@pytest.mark.parametrize(
    ("won", "fights", "said"), [(3000, 3000, "1 point."), (1500, 3000, "2 points."), (50, 100, "10 points.")]
)
def test_the_margin_is_rounded_up(won, fights, said, capsys):
    wins = {"heroes": chance(won, fights), "villains": chance(fights - won, fights)}
    show_forecast(console(), forecasting.Forecast(fights, wins, chance(0, fights), {}, {}, 3.0))
    assert f"to within {said}" in capsys.readouterr().out
