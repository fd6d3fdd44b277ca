from collections import Counter
from threading import Event

import pytest

import fracas
from fracas.analysis.engine.packing import Packer, unpacked
from fracas.core.engine.explorer import Explorer
from fracas.systems.faserip.engine.hooks import FaseripRule
from lab_scenes import SHORT, short_duel

NOD = """system = "nod"
[[fighters]]
name = "Anvil"
side = "heroes"
hit = 4
dodge = 3
physical_power = 4
physical_toughness = 2
soak = 3
crit = 5
[[fighters]]
name = "Rook"
side = "villains"
hit = 3
dodge = 3
physical_power = 5
physical_toughness = 3
soak = 2
"""
BEASTS = """system = "nuclear-beasts"
[[fighters]]
name = "Anvil"
side = "heroes"
speed = "d4"
muscles = "d4"
guts = "d4"
perception = "d4"
hit_points = 1
attacks = [{ name = "spear" }]
[[fighters]]
name = "Rook"
side = "villains"
speed = "d4"
muscles = "d4"
guts = "d4"
perception = "d4"
hit_points = 2
"""
CARDS = """system = "action-cards"
[[fighters]]
name = "Anvil"
side = "heroes"
tactics = "plain"
attacks = [{ name = "Maul", weight = "heavy" }]
[[fighters]]
name = "Rook"
side = "villains"
tactics = "plain"
mook = true
"""
LATE_AND_LETHAL = SHORT.replace('"force"', '"shooting"') + 'arrives = 3\ntalents = ["Martial Arts D"]\n'
BRAWLERS = SHORT.replace('tactics = "plain"', "karma = 0").replace("\n", '\nrules = ["gritty"]\n', 1)
SECOND_WIND = SHORT + '[[modifiers]]\nname = "Second wind"\nwhen = "round is at least 3"\nto_hit = 3\n'


def by_brute_force(encounter):
    """Every path, with no state left out of the key and no paths summed up."""
    fight, wins, lengths, dead = encounter.fight(), Counter(), Counter(), Counter()
    now = {fight.snapshot(): 1.0}
    while now:
        after = Counter()
        for state, chance in now.items():
            explorer = Explorer()
            while explorer.next_path():
                fight.restore(state)
                fight.step(explorer)
                p = chance * explorer.ways / explorer.out_of
                if not fight.finished:
                    after[fight.snapshot()] += p
                    continue
                wins[fight.winning_side()] += p
                lengths[fight.length] += p
                dead.update({each.name: p for each in fight.participants if each.condition() == "dead"})
        now = after
    return wins, lengths, dead


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        (SHORT, 1),
        (SHORT, 7),
        (LATE_AND_LETHAL, 8),
        (BRAWLERS, 1),
        (SECOND_WIND, 8),
        (NOD, 6),
        (BEASTS, 2),
        (CARDS, 1),
    ],
    ids=["one round", "faserip", "arrival", "every check", "rule of the round", "nod", "beasts", "cards"],
)
def test_every_shortcut_agrees_with_brute_force(text, rounds):
    if not fracas.COMPILED and rounds > 1 and text is not NOD:
        pytest.skip("brute force is too slow uncompiled")
    encounter = fracas.loads(text).with_rulings({"max-rounds": rounds})
    odds, (wins, lengths, dead) = fracas.exact_odds(encounter), by_brute_force(encounter)
    close = {"abs": 1e-11}
    assert {side: each.p for side, each in odds.wins.items()} == pytest.approx(
        {s: wins[s] for s in odds.wins}, **close
    )
    assert odds.draws.p == pytest.approx(wins[None], **close)
    assert odds.draws.p > 0
    assert {n: each.p for n, each in odds.lengths.items()} == pytest.approx(dict(lengths), **close)
    assert [each.dead.p for each in odds.fighters.values()] == pytest.approx(
        [dead[n] for n in odds.fighters], **close
    )


@pytest.mark.slow
def test_a_python_rule_that_reads_the_round_is_noticed():
    class Dusk(FaseripRule):
        id = "dusk"
        summary = "It gets dark."

        def shift_to_hit(self, blow, shifts):
            shifts.add(-4 if self.fight.round == 3 else 0, self)

    encounter = short_duel("rulings = { max-rounds = 6 }", own_rules=[Dusk], rules=["dusk"])
    assert fracas.exact_odds(encounter).lengths[3].p == pytest.approx(by_brute_force(encounter)[1][3])


def test_a_stalemate_is_a_draw_in_the_last_round():
    armored = SHORT.replace('body_armor = "Poor"', "").replace("health", 'body_armor = "Shift Z"\nhealth')
    odds = fracas.exact_odds(fracas.loads(armored))
    assert (odds.draws.p, odds.mean_rounds, list(odds.lengths)) == (1, 100, [100])


@pytest.mark.slow
def test_a_simulations_intervals_cover_the_exact_answer_at_their_stated_rate():
    encounter, runs = short_duel(), 400 if fracas.COMPILED else 100
    exact = fracas.exact_odds(encounter)
    results = [fracas.simulate(encounter, 100, seed=seed) for seed in range(runs)]
    wins = sum(
        each.wins["heroes"].low <= exact.wins["heroes"].p <= each.wins["heroes"].high for each in results
    )
    rounds = sum(each.rounds.low <= exact.mean_rounds <= each.rounds.high for each in results)
    three_sigma = 3 * (0.95 * 0.05 / runs) ** 0.5
    assert (wins / runs, rounds / runs) == pytest.approx((0.95, 0.95), abs=three_sigma)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "budget", "why"),
    [
        (SHORT, {"states": 20}, "over 20 states"),
        (CARDS, {"states": 9}, "states"),
        (SHORT.replace("36", "900"), {"megabytes": 1}, "1 MB"),
    ],
)
def test_past_the_budget_it_is_too_big(text, budget, why):
    with pytest.raises(fracas.TooBig, match=why):
        fracas.exact_odds(fracas.loads(text), **budget)


@pytest.mark.slow
def test_a_fight_that_is_too_big_is_sampled_and_says_why(command, monkeypatch):
    monkeypatch.setattr("fracas.analysis.simulation.FIGHTERS_IN_A_QUICK_RUN", 600)
    found = command("odds", "nod-duel", "--states", 5, "--json").json
    assert (found["method"], found["fights"]) == ("sampled", 300)
    assert "over 5 states. So its odds are not exact." in " ".join(
        command("odds", "nod-duel", "--states", 5).out.split()
    )


def test_it_can_be_stopped():
    stop = Event()
    with pytest.raises(fracas.Cancelled):
        fracas.exact_odds(short_duel(), stop=stop, progress=lambda share: stop.set())


def test_packing_keeps_any_number():
    fight = short_duel().fight()
    for health in (-2, -1, 0, 253, 254, 255, 1 << 61):
        fight.fighters[0].health = health
        assert unpacked(Packer().state_of(fight)) == fight.snapshot()
