from collections import Counter
from contextlib import closing
from math import inf

import pytest

import fracas
from fracas.analysis.balancing.levers import read_levers, usual_levers, with_levers_set
from fracas.analysis.balancing.target import Target, read_target
from fracas.analysis.intervals import chance, is_surely_below
from lab_scenes import GANG, SHORT, WAVES, short_duel
from play.tables import SHEETS
from staging import encounter as staged

FIGHTS = 4000 if fracas.COMPILED else 1000


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("heroes win 80-95%, under 2% deaths, 3 to 6 rounds", ((0.8, 0.95), (0, 0.02), (3, 6))),
        ("Heroes win between 80% and 95% and deaths below 2,5%", ((0.8, 0.95), (0, 0.025), (0, inf))),
        ("win 80\u201395; at most 4 rounds", ((0.8, 0.95), (0, 1), (0, 4))),
        ("we win at least 70%, 1% deaths", ((0.7, 1), (0, 0.01), (0, inf))),
        ("the heroes win about 60%", ((0.55, 0.65), (0, 1), (0, inf))),
        ("win no less than 80%, not more than 4 rounds", ((0.8, 1), (0, 1), (0, 4))),
        ("deaths never over 2%, no more than 4 rounds", ((0, 1), (0, 0.02), (0, 4))),
        ("win over 80% and nobody dies", ((0.8, 1), (0, 0), (0, inf))),
        ("Tense, but under 1% deaths", ((0.8, 0.95), (0, 0.01), (0, inf))),
        ("tense but not deadly", ((0.8, 0.95), (0, 0.02), (0, inf))),
        ("80-95% wins,5+ rounds", ((0.8, 0.95), (0, 1), (5, inf))),
    ],
)
def test_a_target_is_read_as_a_gm_says_it(text, spans):
    target = read_target(text, short_duel())
    assert target == Target("heroes", *spans)
    assert read_target(str(target), short_duel()) == target


@pytest.mark.parametrize("side", ["Villains", "The Crew", "Smith, Jones and Co", "The Dead", "Unit 7 (red)"])
def test_a_target_can_be_any_sides(side):
    encounter = fracas.loads(SHORT.replace("villains", side))
    assert read_target(f"{side} win 10-20%, under 2% deaths", encounter) == Target(
        side, (0.1, 0.2), (0, 0.02)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exciting", "is not understood"),
        ("", "is not understood"),
        ("win 80% in 3 rounds", "is not understood"),
        ("win 80%, win 90%", "is not understood"),
        ("win not 80%", "is not understood"),
        ("win 120%", "at most 100%"),
        ("win 0.8-0.95", "in percent"),
        ("vilains win 50%", 'Did you mean "villains"'),
    ],
)
def test_a_target_that_is_unclear_is_refused(text, message):
    with pytest.raises(fracas.BadInput, match=message):
        read_target(text, short_duel())


@pytest.mark.parametrize(
    ("text", "lever", "words"),
    [
        (GANG, "Dr. Rook.count=1..5", "1 2 3 4 5"),
        (GANG, "dr rook count = 5, 1", "1 3 5"),
        (GANG, "Dr. Rook.Cane.bonus", "0 1 2 3"),
        (GANG, "Anvil's physical toughness=10-30/10", "10 20 30"),
        (GANG, "max-rounds=2 to 3", "2 3 100"),
        (SHORT, "Rook.body_armor=fe..Gd", "Feeble Poor Typical Good"),
        (SHORT, "Rook.body_armor=3,5", "3 Poor 5"),
        (SHORT, "Rook.health=20..100", "20 25 30 35 36 40 45 50 55 60 65 70 75 80 85 90 95 100"),
    ],
)
def test_a_lever_has_its_values_in_order_with_its_own_among_them(text, lever, words):
    [read] = read_levers(fracas.loads(text), [lever])
    assert " ".join(read.word(step) for step in range(len(read.values))) == words


@pytest.mark.parametrize(
    ("lever", "message"),
    [
        ("Rook.helth", 'Did you mean "Rook.health"'),
        ("Rook.health=0..5", "Rook.health: "),
        ("Rook.health=36", "other than its own"),
        ("Rook.health=1..9999/1", "the limit is 50"),
        ("Rook.body_armor=Good..Lovely", "unknown rank"),
    ],
)
def test_a_lever_that_cannot_be_pulled_is_refused(lever, message):
    with pytest.raises(fracas.BadInput, match=message):
        read_levers(short_duel(), [lever])


def test_pulling_a_lever_finds_a_key_however_the_file_spells_it():
    encounter = fracas.loads(SHORT.replace('damage = "', 'Damage = "'))
    [lever] = read_levers(encounter, ["Anvil.Shockwave.damage=40"])
    assert with_levers_set(encounter, {lever.place: 40}).fighters[0].attacks[0].damage == 40
    assert encounter.as_data()["fighters"][0]["attacks"][0]["Damage"] == "Excellent"


@pytest.mark.slow
def test_the_answer_is_the_smallest_change_by_exact_odds():
    encounter, healths = short_duel(), range(4, 100, 16)
    exact = {
        n: fracas.exact_odds(with_levers_set(encounter, {("fighters", 1, "health"): n})).wins["heroes"].p
        for n in healths
    }
    fitting = [n for n, p in exact.items() if 0.8 <= p <= 0.99]
    result = fracas.balance(encounter, "win 80-99%", ["Rook.health=4..84/16"], fights=FIGHTS, seed=1)
    [answer] = result.answers
    assert [str(each) for each in answer.changes] == [f"Rook.health from 36 to {max(fitting)}"]
    assert answer.gauges.wins.p == pytest.approx(exact[max(fitting)], abs=0.04)
    assert (result.harder.changes[0].after, result.harder.gauges.wins.p < answer.gauges.wins.p) == (
        str(max(fitting) + 16),
        True,
    )
    assert list(result.tactics) == ["heroes play sensibly", "villains play sensibly"]


def test_answers_differ_and_none_is_another_with_more():
    levers = ["Dr. Rook.count=1..4", "Dr. Rook.hit=4..13/3", "Anvil.physical_toughness=10..50/10"]
    result = fracas.balance(fracas.loads(GANG), "win 85-97%", levers, fights=FIGHTS, seed=1)
    changes = [{(each.lever, each.after) for each in answer.changes} for answer in result.answers]
    assert len(changes) in (2, 3)
    assert not any(one < other for one in changes for other in changes)
    assert all(0.85 <= answer.gauges.wins.p <= 0.97 for answer in result.answers)
    assert not 0.85 <= result.as_written.wins.p <= 0.97


def test_it_says_when_nothing_meets_the_target_and_writes_nothing(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(SHORT)
    ran = command(
        "balance", "duel.toml", "--target", "30 to 40 rounds", "--vary", "Rook.health=30,200", "--fights", 200
    )
    assert (
        "No setting of these levers meets the target. The nearest is Rook.health from 36 to 200"
        in " ".join(ran.out.split())
    )
    assert [each.name for each in tmp_path.iterdir()] == ["duel.toml"]


def test_the_tuned_encounter_is_written_and_replaces_nothing(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gang.toml").write_text(GANG)
    words = [
        "balance",
        "gang.toml",
        "--target",
        "win over 90%",
        "--vary",
        "Dr. Rook.count=1,5",
        "--fights",
        300,
        "--json",
    ]
    assert [command(*words).json["written"] for _ in range(2)] == ["gang-tuned.toml", "gang-tuned-2.toml"]
    assert (
        fracas.load("gang-tuned.toml").fighters
        == fracas.loads(GANG.replace("count = 3", "count = 1")).fighters
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nod-duel", "cards-duel", "beasts-duel", "street-fight"])
def test_every_game_has_levers_of_its_own(name):
    result = fracas.balance(fracas.load(name).all_plain(), "win 30-70%", fights=100, seed=1)
    assert len(result.levers) >= 2
    assert fracas.report(result, result.best.encounter).sections


def test_a_sweep_is_a_simulation_at_each_point():
    result = fracas.sweep(fracas.loads(GANG), ["Dr. Rook.count=2,3", "Anvil.hit=10,13"], fights=200, seed=5)
    assert [(each.values, each.is_as_written) for each in result.points] == [
        (("2", "10"), False),
        (("2", "13"), False),
        (("3", "10"), False),
        (("3", "13"), True),
    ]
    by_hand = fracas.loads(GANG.replace("count = 3", "count = 2").replace("hit = 13", "hit = 10"))
    assert result.points[0].gauges.wins == fracas.simulate(by_hand, 200, seed=5).wins["heroes"]


@pytest.mark.parametrize(
    ("levers", "message"),
    [
        (["Anvil.hit", "Anvil.dodge", "Anvil.soak"], "one or two"),
        (["Anvil.hit", "anvil hit"], "named twice"),
        (["Anvil.hit=3..52/1", "Anvil.dodge=3..52/1"], "the limit is 625"),
        (["Dr. Rook.count=0..2"], "at least two sides"),
    ],
)
def test_a_sweep_that_cannot_be_made_is_refused(levers, message):
    with pytest.raises(fracas.FracasError, match=message):
        fracas.sweep(fracas.loads(GANG), levers)


def test_two_waves_of_one_name_each_have_their_levers():
    encounter = fracas.loads(WAVES)
    places = {lever.name: lever.place for lever in read_levers(encounter, usual_levers(encounter))}
    assert places["Dr. Rook 1.count"] == ("fighters", 1, "count")
    assert places["Dr. Rook 4.count"] == ("fighters", 2, "count")


@pytest.mark.slow
def test_the_verdict_agrees_with_the_figures_shown_however_few_the_fights():
    encounter, verdicts = fracas.loads(GANG), set()
    for seed in range(25):
        result = fracas.balance(encounter, "win 40-60%", ["Anvil.hit=10,16"], fights=3 + seed % 4, seed=seed)
        assert bool(result.answers) == result.target.is_met(result.best.gauges)
        assert result.target.is_met(result.as_written) == (bool(result.answers) and not result.best.changes)
        verdicts.add(bool(result.answers))
    assert verdicts == {True, False}


def test_one_chance_is_surely_below_another_only_past_the_luck_in_both():
    # Each has a margin near 9.7 points, so their difference has one near 13.7.
    assert not is_surely_below(chance(44, 100), chance(56, 100))
    assert is_surely_below(chance(42, 100), chance(58, 100))


def test_a_campaigns_party_is_tuned_for_but_written_unhurt(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gang.toml").write_text(GANG.replace("hit = 13", "hit = 13\ncount = 2"))
    with closing(fracas.Saves()) as saves:
        live = fracas.Campaign(saves, "ours", may_be_new=True).start(fracas.load("gang.toml"), "first", 1)
        live.say("damage anvil 1 5")
        live.say("end")
    options = ["--target", "win under 30%", "--vary", "Dr. Rook.count=20", "--fights", 30, "--seed", 1]
    tuned = fracas.load(
        command("balance", "gang.toml", "--campaign", "ours", *options, "--json").json["written"]
    )
    assert Counter(seat.side_name for seat in tuned.seats()) == {"heroes": 2, "villains": 20}
    assert not any(sheet.carries for sheet in tuned.fighters)


def test_a_sweep_of_few_fights_does_not_call_a_wide_range_steady():
    encounter = fracas.loads(GANG)
    result = fracas.sweep(encounter, ["Dr. Rook.count=1,20"], fights=1, seed=1)
    assert fracas.report(result, encounter).answer.endswith(", which is within the noise.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("length", "strengths", "levers"),
    [
        ("", "6,10,100", ["Rook.strength"]),
        ("", "6,7", ["Rook.body_armor"]),
        (", under 99 rounds", "6,10,100", ["Rook.body_armor", "Rook.strength"]),
    ],
)
def test_a_fight_that_drags_on_is_the_last_resort_unless_the_target_allows_it(length, strengths, levers):
    usual = SHEETS["faserip"] | {"tactics": "plain", "attacks": []}
    rook = {"name": "Rook", "side": "villains", "health": 20, "strength": 6, "body_armor": 0}
    duel = staged("faserip", usual | {"name": "Anvil", "side": "heroes"}, usual | rook)
    varied = ["Rook.body_armor=0,18", f"Rook.strength={strengths}"]
    result = fracas.balance(duel, f"win 20-90%{length}", varied, fights=200, seed=1)
    assert [each.changes[0].lever for each in result.answers] == levers
    assert (result.best.gauges.rounds.mean > 10) == (levers[0] == "Rook.body_armor")
