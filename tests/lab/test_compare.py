import re
from threading import Event

import pytest

import fracas
from fracas.analysis.comparing.contrasts import Contrasts
from fracas.files.encounters.loading import PANEL
from lab_scenes import GANG, SHORT, WAVES, idle_rule, short_duel

compiled_only = pytest.mark.skipif(not fracas.COMPILED, reason="it needs many fights")
SENSIBLE = SHORT.replace('tactics = "plain"', "karma = 0")


def modifier(name, numbers):
    return f'[[modifiers]]\nname = "{name}"\nwhen = "attacker is Anvil"\n{numbers}\n'


def effect_of(encounter, rule, **options):
    [effect] = fracas.compare(encounter, [rule], **{"seed": 1, "within": 0.03} | options).rules
    return effect


@pytest.mark.slow
def test_a_real_effect_has_the_size_that_exact_odds_give():
    encounter = fracas.loads(SHORT + modifier("Keen", "to_hit = 4"), without=["keen"])
    before, after = (fracas.exact_odds(each) for each in (encounter, encounter.varied(without=[])))
    effect = effect_of(encounter, "keen")
    wins = effect.wins["heroes"]
    assert (effect.verdict, effect.gainer, wins.is_real) == ("real", "heroes", True)
    assert wins.change == pytest.approx(
        after.wins["heroes"].p - before.wins["heroes"].p, abs=1.5 * wins.margin
    )
    assert effect.rounds.change == pytest.approx(
        after.mean_rounds - before.mean_rounds, abs=1.5 * effect.rounds.margin
    )
    assert wins.margin <= 0.03
    assert effect.fired > effect.fights


@compiled_only
@pytest.mark.parametrize("rule", ["variable-damage", "keen"])
def test_intervals_cover_the_exact_change_at_their_stated_rate(rule):
    encounter, runs = fracas.loads(SHORT + modifier("Keen", "to_hit = 4"), without=["keen"]), 300
    with_it = encounter.varied(without=[]) if rule == "keen" else encounter.varied(rules=[rule])
    truth = fracas.exact_odds(with_it).wins["heroes"].p - fracas.exact_odds(encounter).wins["heroes"].p
    found = [
        fracas.compare(
            encounter,
            [rule, "piercing", "color-shift", "agile-characters", "fighting-difference"],
            within=0.03,
            pairs=0,
            seed=seed,
        )
        .rules[0]
        .wins["heroes"]
        for seed in range(runs)
    ]
    assert sum(each.low <= truth <= each.high for each in found) / runs == pytest.approx(0.95, abs=0.038)


def test_a_rule_that_nothing_calls_for_never_came_up_and_costs_few_fights():
    result = fracas.compare(short_duel(), ["piercing", "variable-damage"], within=0.02, seed=1)
    idle, busy = result.rules
    assert (idle.verdict, idle.fired, idle.wins["heroes"].change, idle.rounds.change) == (
        "never came up",
        0,
        0,
        0,
    )
    assert idle.wins["heroes"].low < 0 < idle.wins["heroes"].high
    assert idle.fights * 2 < busy.fights


def test_a_rule_set_compared_with_itself_finds_nothing(command, tmp_path):
    (file := tmp_path / "duel.toml").write_text(SHORT)
    [found] = command(
        "compare", file, "--rule", "gritty", "--against", "gritty", "--within", 3, "--json"
    ).json["rules"]
    assert (found["verdict"], found["fired"]) == ("never came up", 0)
    assert [each["change"] for each in found["wins"].values()] == [0, 0]


def test_many_rules_that_only_stir_the_dice_invent_no_effect():
    rules = [idle_rule(number) for number in range(1, 32 if fracas.COMPILED else 7)]
    result = fracas.compare(short_duel(own_rules=rules), [each.id for each in rules], within=0.04, seed=1)
    assert {each.verdict for each in result.rules} == {"within the noise"}
    assert not result.pairs
    first = result.rules[0]  # It fires once as a round ends, and rolls a die for each fighter.
    assert first.rolls.change == pytest.approx(2 * first.fired / first.fights / first.rounds.before, rel=0.06)


def test_a_rule_that_is_on_is_measured_from_off_to_on():
    off, on = (effect_of(short_duel(rules=rules), "variable-damage") for rules in ([], ["variable-damage"]))
    assert on.wins == off.wins


def test_what_a_rule_needs_is_on_in_both_and_what_needs_it_is_off_in_both():
    [needy] = Contrasts(short_duel()).named("mental-attacks")
    assert (needy.rules, needy.note) == (["mental-attacks"], "With mental-health on in both.")
    [needed] = Contrasts(short_duel(rules=["psychic"])).named("Mental Health")
    assert (needed.rules, needed.note) == (["mental-health"], "With mental-attacks off in both.")


def test_a_rule_takes_the_place_of_one_that_it_conflicts_with():
    text = SHORT + modifier("Keen", 'to_hit = 1\nconflicts = ["soak"]')
    [contrast] = Contrasts(fracas.loads(text, rules=["soak"], without=["keen"])).named("keen")
    assert ([each.id for each in contrast.after.house_rules], contrast.note) == (
        ["keen"],
        "In place of soak.",
    )


def test_a_ruling_is_tried_at_a_value_and_turns_its_rule_on():
    [contrast] = Contrasts(short_duel()).named("graze-percent = 10")
    assert (contrast.before.settings["graze-percent"], contrast.after.settings["graze-percent"]) == (50, 10)
    assert effect_of(fracas.loads(GANG), "max-rounds=1").wins["heroes"].change < -0.1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nod-duel", "cards-duel", "beasts-duel"])
def test_a_game_with_no_house_rules_has_its_rulings_tried(name):
    encounter = fracas.load(name).all_plain()
    result = fracas.compare(encounter, within=0.1, seed=1)
    assert {each.id.partition("=")[0] for each in result.rules} <= set(encounter.settings)
    assert any(each.fired for each in result.rules)
    assert fracas.report(result, encounter).answer.startswith(f"Of {len(result.rules)} changes")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("variable-damge", 'Did you mean "variable-damage"'),
        ("max-rounds", "is a number"),
        ("max-rounds=lots", "a whole number from 1 to 1000"),
        ("soak=2", "takes no value"),
        ("soak+nonsense", "unknown house rule"),
    ],
)
def test_what_cannot_be_compared_is_refused(rule, message):
    with pytest.raises(fracas.BadInput, match=message):
        fracas.compare(short_duel(), [rule])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("numbers", "flag"),
    [("to_hit = 3\nto_damage = 3", "always best"), ("to_hit = -3\nto_damage = -1", "never best")],
)
def test_a_maneuver_that_leaves_no_choice_is_flagged(numbers, flag):
    encounter = fracas.loads(f'{SENSIBLE}[[maneuvers]]\nname = "Wallop"\n{numbers}\n', without=["wallop"])
    assert [(each.maneuver, each.flag) for each in effect_of(encounter, "wallop", within=0.1).maneuvers] == [
        ("wallop", flag)
    ]


def test_two_rules_that_beat_armor_only_together_are_flagged():
    armored = SHORT.replace('body_armor = "Poor"', "body_armor = 30").replace(
        '"Excellent"\nendurance = "Incredible"', '"Good"\nendurance = "Good"'
    )
    text = armored + modifier("Left", "to_damage = 1") + modifier("Right", "to_damage = 1")
    result = fracas.compare(
        fracas.loads(text, without=["left", "right"]), ["left", "right"], within=0.03, seed=1
    )
    [pair] = result.pairs
    assert (set(pair.rules), pair.side, pair.apart) == ({"left", "right"}, "heroes", (0, 0))
    assert pair.together > 0.1


def test_stopping_reports_what_is_known():
    stop = Event()
    result = fracas.compare(
        short_duel(),
        ["variable-damage"],
        seed=1,
        stop=stop,
        progress=lambda share: share > 0.2 and stop.set(),
    )
    assert result.interrupted
    assert result.rules[0].wins["heroes"].margin > 0.005


@compiled_only
def test_every_rule_comes_up_in_the_panel():
    result = fracas.compare(fracas.load(PANEL), round_robin=True, within=0.1, pairs=0, seed=1)
    assert len(result.rules) == 31
    assert [each.id for each in result.rules if not each.fired] == []


def test_in_a_round_robin_each_side_meets_each_other():
    third = (
        SHORT[SHORT.rindex("[[fighters]]") :]
        .replace("Rook", "Mote")
        .replace("villains", "bystanders")
        .replace("36", "1")
    )
    feeble = third.replace('strength = "Excellent"', "strength = 0")
    effect = effect_of(fracas.loads(SHORT + feeble), "piercing", round_robin=True)
    duel = fracas.exact_odds(short_duel()).wins["heroes"].p
    assert effect.wins["bystanders"].before == 0
    assert effect.wins["heroes"].before == pytest.approx((1 + duel) / 2, abs=0.07)


def test_an_order_may_name_someone_outside_a_bout_of_a_round_robin():
    third = (
        SHORT[SHORT.rindex("[[fighters]]") :].replace("Rook", "Mote, Jr.").replace("villains", "bystanders")
    )
    text = (SHORT + third).replace('tactics = "plain"', 'orders = ["focus on Rook"]', 1)
    effect = effect_of(fracas.loads(text), "piercing", round_robin=True, within=0.2)
    assert list(effect.standing) == ["Anvil", "Rook", "Mote, Jr."]


def test_two_waves_of_one_name_are_followed_apart():
    effect = effect_of(fracas.loads(WAVES), "max-rounds=2", within=0.2)
    assert list(effect.standing) == ["Anvil", "Dr. Rook 1", "Dr. Rook 4"]


def test_a_ruling_is_said_to_change_fights_and_not_to_fire():
    encounter = fracas.loads(GANG)
    result = fracas.compare(encounter, ["max-rounds=1"], within=0.2, seed=1)
    [note] = fracas.report(result, encounter).sections[0].notes
    assert re.fullmatch(r"Real\. It changed \d+% of the fights\.", note)


def test_two_versions_of_a_rule_in_python_are_told_apart():
    rules = [idle_rule(1), idle_rule(4)]
    rules[1].id = rules[0].id
    before, after = (short_duel(own_rules=[rule], rules=[rule.id]) for rule in rules)
    effect = effect_of(before, fracas.Contrast("new", "New", before, after), within=0.1)
    assert effect.rolls.change > 5  # Each of two fighters rolls three more dice a round.


def test_two_encounters_may_differ_in_their_fighters_but_not_in_their_sides():
    before, after = fracas.loads(GANG), fracas.loads(WAVES)
    effect = effect_of(before, fracas.Contrast("wave", "A wave", before, after), within=0.1)
    assert (list(effect.standing), effect.gainer) == (["Anvil"], "villains")
    renamed = fracas.loads(GANG.replace("villains", "crooks"))
    with pytest.raises(fracas.BadInput, match="the same sides"):
        effect_of(before, fracas.Contrast("other", "Other", before, renamed))
