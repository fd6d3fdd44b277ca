"""One class adds keys, attack types and conditions, and tactics learn their worth by running them."""

import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import cloudpickle
import pytest

import fracas
from contract_checks import check_random_play
from faserip_staging import ABILITIES, armed, scene
from fracas.analysis.engine.batch import tally_of
from fracas.analysis.workers import runner_for
from fracas.systems.faserip import house_rules
from fracas.systems.faserip.engine.state.fighter import FISTS
from fracas.systems.faserip.extensions import rules_in
from fracas.systems.faserip.writing import (
    HIT,
    MISS,
    AttackType,
    FaseripRule,
    Maneuver,
    Result,
    SheetKey,
    TimedCondition,
    hurt_without_a_roll,
    roll_aloud,
    summed,
)
from staging import encounter

DAZZLE = Result("Dazzle")
FLASH = AttackType("flash", "agility", [MISS, DAZZLE, DAZZLE, DAZZLE], needs=("damage",))
STING = AttackType("sting", "fighting", [MISS, HIT, HIT, HIT], "close weapon")
GOGGLES = SheetKey("goggles", "The brightest flash that it ignores.")
FUMES = SheetKey("fumes", "Damage each round.", holds="number", on="area")
UNDEFENDED = fracas.AttackQuery("Hero", "Foe", defense="none")


class Flash(FaseripRule):
    id = "flash"
    sheet_keys = (GOGGLES,)

    def __init__(self, rulings):
        self.dazzled = self.includes(TimedCondition("dazzled", shift=-2, to_be_hit=1))

    def attack_types(self):
        return [FLASH]

    def after_hit(self, table, blow):
        if blow.type is FLASH and blow.attack.damage > GOGGLES.of(blow.target):
            self.dazzled.put_on(table, blow.target, 2)


class Venom(FaseripRule):
    id = "venom"

    def __init__(self, rulings):
        self.poisoned = self.includes(TimedCondition("poisoned"))

    def attack_types(self):
        return [STING]

    def after_hit(self, table, blow):
        if blow.type is STING:
            self.poisoned.put_on(table, blow.target, 3)

    def end_round(self, table, fighter):
        if self.poisoned.level[fighter]:
            hurt_without_a_roll(self.fight, table, fighter, fighter, 10, "venom")


class Fumes(FaseripRule):
    id = "fumes"
    sheet_keys = (FUMES,)

    def end_round(self, table, fighter):
        if damage := FUMES.around(self.fight, fighter):
            hurt_without_a_roll(self.fight, table, fighter, fighter, damage, "fumes")


class Rage(FaseripRule):
    id = "rage"

    def __init__(self, rulings):
        self.rage = self.track("rage")

    def after_damage(self, table, blow):
        if blow.through and self.rage[blow.target] < 5:
            self.rage[blow.target] += 1

    def shift_damage(self, blow, shifts):
        shifts.add(self.rage[blow.attacker], self)


class Glue(FaseripRule):
    """It uses only a maneuver, a track and `replace_attack`."""

    id = "glue"

    def __init__(self, rulings):
        self.stuck, self.throw = self.track("stuck"), Maneuver("Glue")

    def maneuvers(self):
        return [self.throw]

    def replace_attack(self, table, blow):
        if self.stuck[blow.attacker]:
            self.stuck[blow.attacker] -= 1
            return True
        if blow.uses(self.throw) and roll_aloud(table, summed(1, 4), blow.attacker, "glue") > 1:
            self.stuck[blow.target] = 3
        return blow.uses(self.throw)


def on(rule):
    return {"own_rules": [rule], "rules": [rule.id]}


def duel(hero=(), foe=(), **keys):
    usual = dict.fromkeys(ABILITIES, 20) | {"karma": 0}
    heros = usual | {"name": "Hero", "side": "heroes"} | dict(hero)
    foes = usual | {"name": "Foe", "side": "villains", "tactics": "plain"} | dict(foe)
    return encounter("faserip", heros, foes, **keys)


def first_declared(made):
    events = fracas.narrate(made, seed=1).events
    return next(each for each in events if each.kind == "declared" and each.fighter == "Hero")


def worth_of(fight, number):
    hero, foe = fight.fighters
    return hero.tactics.coach.appraiser().worth(hero, hero.attacks[number], foe, 0)


def test_a_timed_condition_shifts_rolls_until_its_rounds_are_up():
    fight = scene(anvil=armed("flash"), **on(Flash)).round(anvil="Weapon", attack=50)
    assert (fight.lost(), "dazzled for 1 round" in fight.brute.condition()) == (0, True)
    assert fight.round(anvil="Fists", brute="Fists", attack=[1, 1]).columns() == ["Excellent", "Poor"]
    assert fight.round(anvil="Fists", brute="Fists", attack=[1, 1]).columns() == ["Good", "Good"]


def test_a_rule_reads_its_own_key_which_survives_a_variation():
    made = duel(armed("flash"), {"Goggles": "Excellent"}, **on(Flash)).varied(title="Again")
    assert "dazzled" not in fracas.attack_odds(made, UNDEFENDED).effects
    bare = duel(armed("flash"), **on(Flash))
    assert fracas.attack_odds(bare, UNDEFENDED).effects["dazzled"] == Fraction(60, 100)


@pytest.mark.parametrize(
    ("hero", "keys", "complaint"),
    [
        (armed("flash"), {}, "unknown attack type"),
        ({"goggles": 10}, {}, "unknown key"),
        ({"goggles": "Shiny"}, on(Flash), "unknown rank"),
        (armed("flash", None), on(Flash), 'needs a "damage"'),
    ],
)
def test_a_bad_sheet_is_refused(hero, keys, complaint):
    with pytest.raises(ValueError, match=complaint):
        duel(hero, **keys)


def test_what_waits_for_a_rule_that_is_off_is_listed():
    notes = duel(armed("flash") | {"goggles": 6}, own_rules=[Flash]).not_simulated()
    assert notes == {"Hero": ['its goggles (turn on "flash")', 'the flash attack Weapon (turn on "flash")']}


def test_a_hazard_reads_a_key_of_the_area():
    areas = [{"name": "Yard"}, {"name": "Vat", "fumes": 7}]
    fight = scene(brute={"area": "Vat"}, areas=areas, **on(Fumes)).wait(2)
    assert (fight.lost("Anvil"), fight.lost()) == (0, 14)


def test_a_fight_runs_only_the_powers_that_its_sheets_use():
    assert duel().fight().rules.in_force == []
    assert [each.id for each in duel({"regeneration": 6}).fight().rules.in_force] == ["regeneration"]


def test_a_new_file_is_found_with_no_list(tmp_path, monkeypatch):
    source = (
        "from fracas.systems.faserip.writing import FaseripRule\nclass New(FaseripRule):\n    id = 'new'\n"
    )
    (tmp_path / "a_new_rule.py").write_text(source, encoding="utf-8")
    monkeypatch.setattr(house_rules, "__path__", [str(tmp_path)])
    assert [each.id for each in rules_in(house_rules)] == ["new"]


def test_tactics_value_a_punch_at_the_rage_behind_it():
    fight = duel(**on(Rage)).fight()
    calm = worth_of(fight, FISTS).damage
    fight.house_rules[0].rage[fight.fighters[0]] = 5
    assert (calm, worth_of(fight, FISTS).damage) == pytest.approx((12, 60))


def test_tactics_count_damage_that_is_still_to_come():
    made = duel(armed("sting", 5), **on(Venom))
    assert worth_of(made.fight(), 0).points(0.0) == pytest.approx(0.6 * (5 + 3 * 10))
    assert first_declared(made).using == "Weapon"


def test_tactics_use_a_rule_that_only_costs_the_foe_its_turns():
    assert first_declared(duel(foe={"strength": 50}, **on(Glue))).maneuver == "glue"


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "hero"), [(Rage, {}), (Glue, {}), (Flash, armed("flash"))])
def test_a_seed_gives_one_fight_whatever_was_studied_before(rule, hero):
    made = duel(hero, {"tactics": "sensible", "count": 2}, **on(rule))
    fresh, used = runner_for(made), runner_for(made)
    tally_of(used, 2, range(3))
    assert tally_of(used, 1, range(3)) == tally_of(fresh, 1, range(3))


def test_a_condition_survives_live_play_and_undo():
    check_random_play(duel(armed("flash"), **on(Flash)), 1, questions=60)


def test_the_manuals_power_is_the_same_after_its_way_to_a_worker(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "powers.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```\w+\n# (\w+\.\w+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    rules = fracas.rules_in_file(tmp_path / "flash.py")
    made = fracas.load(tmp_path / "glare.toml", own_rules=rules, rules=["flash"])
    sent = cloudpickle.dumps(made)
    play = (
        "import pickle, sys, fracas; print(fracas.simulate(pickle.load(sys.stdin.buffer), 20, seed=1).rules)"
    )
    worker = subprocess.run([sys.executable, "-c", play], input=sent, capture_output=True, check=True)
    here = fracas.simulate(made, 20, seed=1).rules
    assert here["flash"].fired
    assert worker.stdout.decode().strip() == str(here)


def test_an_error_in_declaring_a_type_names_the_rule_and_the_hook():
    class Broken(FaseripRule):
        id = "broken"

        def attack_types(self):
            return [{}["flash"]]

    with pytest.raises(Exception, match='the rule "broken" failed in attack_types'):
        duel(armed("flash"), **on(Broken))
