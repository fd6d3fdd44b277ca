"""Each rule changes what the last one left, so a rule that does nothing changes nothing."""

from dataclasses import replace

import pytest

import fracas
from faserip.random_bouts import random_bout
from faserip_staging import Scene, armed, does, scene
from fracas.core.engine.house_rule import HouseRule
from fracas.systems.faserip.catalog import HOUSE_RULES
from fracas.systems.faserip.engine.tables.results import HIT
from fracas.systems.faserip.writing import FaseripRule


class Idle(FaseripRule):
    id = "idle"
    summary = "It overrides every hook, and leaves things as they are."

    def maneuvers(self):
        return []

    def row_changes(self):
        return []

    def attack_types(self):
        return []

    def more_actions(self):
        return []

    def attack_bands(self, thresholds):
        return []

    def prepare(self):
        pass

    def keep(self, tape):
        pass

    def check_sheets(self, encounter):
        pass

    def heal_over(self, table, fighter, rounds):
        pass

    def try_to_break_free(self, table, fighter):
        pass

    def after_hit(self, table, blow):
        pass

    def add_resistance(self, blow):
        blow.resist(0, self)

    def effects_for_odds(self, fighter):
        return {}

    def keeps_bound(self, fighter):
        return False

    def field_against(self, blow):
        return 0

    def name_for_the_gm(self, track):
        return track

    def after_multiple_actions(self, table, fighter, wanted):
        pass

    def after_planning(self, table, fighter):
        pass

    def allows_dodge(self, table, fighter):
        return True

    def after_initiative(self, table):
        pass

    def begin_turn(self, table, fighter):
        pass

    def areas_left(self, fighter, also_acting, areas):
        return areas

    def after_only_moving(self, fighter):
        pass

    def end_turn(self, table, fighter):
        pass

    def end_round(self, table, fighter):
        pass

    def rest(self, table, fighter, hours, under_care):
        pass

    def shift_feat(self, fighter, row, shifts):
        shifts.add(0, self)

    def choose_column(self, rank, shift, column):
        return column

    def replace_attack(self, table, blow):
        return False

    def before_reaction(self, table, blow):
        pass

    def ability_to_hit(self, table, blow, ability):
        return ability

    def shift_to_hit(self, blow, shifts):
        shifts.add(0, self)

    def before_roll(self, blow):
        blow.add_to_roll(0, self)

    def after_miss(self, table, blow):
        pass

    def after_hold(self, table, blow):
        pass

    def base_damage(self, blow):
        pass

    def shift_damage(self, blow, shifts):
        shifts.add(0, self)

    def change_damage(self, blow, table):
        pass

    def soften_blow(self, table, blow):
        pass

    def replace_harm(self, table, blow):
        return False

    def add_protection(self, table, blow):
        blow.add_armor(0, self)

    def pierce_protection(self, table, blow):
        blow.add_field(0, self)

    def absorb_damage(self, table, blow):
        blow.absorb(0, self)

    def after_damage(self, table, blow):
        pass

    def knocked_down(self, table, fighter):
        pass

    def rebound(self, blow, back):
        pass

    def after_health_is_set(self, fighter, before):
        pass

    def conditions(self, fighter):
        return []

    def numbers(self, fighter):
        return {}

    def card_notes(self, fighter):
        return []

    def column_note(self, column):
        return ""

    def can_aid(self, helper, patient):
        return False

    def aid(self, table, helper, patient):
        pass

    def stabilize(self, fighter):
        pass

    def is_sheltered(self, fighter):
        return False

    def gain_from_dodging(self, fighter, saved, cost):
        return saved - cost

    def chance_to_keep_hold(self, holder, held):
        return 1.0


first_and_last = pytest.mark.parametrize("is_first", [True, False], ids=["before", "after"])


def in_order(made, is_first):
    """A group's own rules come after the built-in ones, unless this moves them ahead."""
    built_in = [rule.id for rule in HOUSE_RULES]
    made._house_rules = sorted(made.house_rules, key=lambda rule: (rule.id in built_in) == is_first)
    return made


def with_own(own_rules, is_first, rules=(), **keys):
    made = scene(
        rules=[*rules, *[rule.id for rule in own_rules]], own_rules=own_rules, **keys
    ).fight.encounter
    return Scene(in_order(made, is_first))


def rule(id, **hooks):
    return type(id, (FaseripRule,), {"id": id, "summary": "A rule for one test.", **hooks})


def test_the_idle_rule_overrides_every_hook():
    hooks = {name for name in dir(FaseripRule) if callable(getattr(FaseripRule, name))}
    assert hooks - {"track", "includes", *dir(HouseRule)} - vars(Idle).keys() == set()


@pytest.mark.slow
@first_and_last
@pytest.mark.parametrize("types", [["charging"], ["blunt", "edged", "grappling"], ["force", "shooting"]])
def test_it_changes_no_odds(types, is_first):
    for seed in range(60 if fracas.COMPILED else 8):
        bout = random_bout(f"idle {seed}", types)
        if seed % 4 == 0:
            bout = replace(bout, rules=(), maneuvers=(), defenses=())
        made = in_order(bout.encounter([Idle]), is_first)
        assert fracas.attack_odds(made, bout.query(), explained=False) == bout.odds(), bout


@pytest.mark.slow
@first_and_last
@pytest.mark.parametrize("rules", [[], ["all"]], ids=["alone", "with all"])
@pytest.mark.parametrize("example", ["street-fight", "rooftop-duel"])
def test_it_changes_no_word_of_a_fight(example, rules, is_first):
    usual = fracas.load(example, rules=rules)
    idle = in_order(fracas.load(example, own_rules=[Idle], rules=[*rules, "idle"]), is_first)
    for seed in range(10 if fracas.COMPILED else 1):
        told = [[event.tell() for event in fracas.narrate(each, seed=seed).events] for each in (usual, idle)]
        assert told[0] == told[1]


def charges(own_rules, is_first, rules=(), maneuver="none"):
    """Six areas, with Incredible Endurance, into Remarkable armor."""
    anvil, brute = {"endurance": 40, "speed": 10}, {"body_armor": 30}
    fight = with_own(own_rules, is_first, rules, apart=6, anvil=anvil, brute=brute)
    return fight.round(anvil=does("Charge", maneuver=maneuver), attack="green")


def jars(points):
    return rule(
        f"jar-{points}",
        rebound=lambda self, blow, back: back.change_damage(back.damage + points, "jarred", self),
    )


@first_and_last
@pytest.mark.parametrize(
    ("own_rules", "back"), [([Idle], 11), ([jars(5)], 16), ([jars(5), jars(2), Idle], 18)]
)
def test_rebounds_add_up(own_rules, back, is_first):
    assert charges(own_rules, is_first, ["charge-through-or-by"], "charge-by").lost("Anvil") == back


def test_a_rule_starts_from_the_usual_rebound_and_may_replace_it():
    flat = rule("flat", rebound=lambda self, blow, back: back.change_damage(3, "flat", self))
    assert [charges([each], False).lost("Anvil") for each in (jars(5), flat)] == [35, 3]


def test_a_charge_by_halves_the_damage_that_an_earlier_rule_left():
    heavy = rule("heavy", base_damage=lambda self, blow: blow.change_damage(blow.damage + 20, "heavy", self))
    assert charges([heavy], True, ["charge-through-or-by"], "charge-by").lost() == 60 // 2 + 12 - 30


@first_and_last
def test_turn_actions_keep_another_rules_limit_on_moving(is_first):
    mud = rule("mud", areas_left=lambda self, fighter, also_acting, areas: areas - 1)
    fight = with_own([mud], is_first, ["turn-actions"], apart=9, anvil={"speed": 4})
    assert fight.round(anvil="move").gap() == 6
    assert fight.round(anvil=does(move_after="toward Brute")).gap() == 3


def test_a_color_shift_lowers_the_column_that_an_earlier_rule_chose():
    lucky = rule("lucky", choose_column=lambda self, rank, shift, column: self.fight.rules.columns[4])
    fight = with_own([lucky], True, ["color-shift"], anvil={"fighting": 0})
    assert fight.round(anvil=does("Fists", actions=2), attack=1).column().startswith("Good, 2 colors lower")


@first_and_last
@pytest.mark.parametrize(
    ("type", "other"), [("grappling", "grapple-by-fighting"), ("mental", "mental-health")]
)
def test_another_rules_choice_of_ability_stands(type, other, is_first):
    deft = rule("deft", ability_to_hit=lambda self, table, blow, ability: blow.attacker.character.agility)
    fight = with_own([deft], is_first, [other], anvil=armed(type) | {"agility": 50})
    assert fight.round(anvil="Weapon", attack=1).column() == "Amazing"


def test_a_miss_that_one_rule_has_made_a_hit_is_no_miss_to_the_next():
    def rescue(self, table, blow):
        blow.result = HIT
        blow.target.health -= 1

    fight = with_own([rule("one", after_miss=rescue), rule("two", after_miss=rescue)], False)
    assert fight.round(anvil="Fists", attack=1).lost() == 1


def test_nobody_dives_from_a_blast_that_an_earlier_rule_has_turned_aside():
    ward = rule("ward", before_reaction=lambda self, table, blow: setattr(blow, "is_avoided", True))
    fight = with_own([ward], True, ["dive-for-cover"], anvil=armed("force", radius=0))
    assert fight.round(anvil="Weapon").offered("Brute", "dive for cover") is None


@first_and_last
def test_cover_allows_for_what_another_rule_adds_to_the_roll(is_first):
    keen = rule("keen", before_roll=lambda self, blow: blow.add_to_roll(2, self))
    wall = {"cover": {"visible": 75, "material": 20}}
    fight = with_own([keen], is_first, ["cover-and-concealment"], anvil=armed("force", 30), brute=wall)
    found = fracas.attack_odds(fight.fight, fracas.AttackQuery("Anvil", "Brute"))
    assert {damage: chance * 100 for damage, chance in found.damage.items()} == {0: 48, 10: 5, 30: 47}
