"""Sensible FASERIP tactics under house rules: every rule comes up, and the choices are not foolish."""

from functools import cache

import pytest

import fracas
from fracas.systems.faserip.catalog import HOUSE_RULES, RULE_SETS
from staging import encounter

ABILITIES = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
GUN = {"name": "Gun", "type": "shooting", "damage": 25}
BLAST = {"name": "Blast", "type": "force", "damage": 30}
BOMB = {"name": "Bomb", "type": "force", "damage": 40, "radius": 0}
GLAIVE = {"name": "Glaive", "type": "edged", "damage": 30, "material": 30, "long": True}
GLARE = {"name": "Glare", "type": "mental", "damage": 20}
on_both_presets = pytest.mark.parametrize("preset", ["default", "classic"])
when_compiled = pytest.mark.skipif(not fracas.COMPILED, reason="it takes too many fights")


def sheet(name, side, attacks, keys):
    return {"name": name, "side": side, **dict.fromkeys(ABILITIES, 20), "karma": 0, "attacks": attacks} | keys


def hero(*attacks, name="Hero", **keys):
    return sheet(name, "heroes", list(attacks), keys)


def foe(*attacks, name="Foe", **keys):
    return sheet(name, "villains", list(attacks), {"tactics": "plain"} | keys)


def staged(*fighters, apart=2, **keys):
    areas = [{"name": "Near", "distances": {"Far": apart}}, {"name": "Far"}]
    return encounter("faserip", *fighters, areas=areas, **keys)


def events(made, kind, seeds=1):
    told = [event for seed in range(seeds) for event in fracas.narrate(made, seed=seed).events]
    return [event for event in told if event.kind == kind]


def first_declared(made):
    first = next(event for event in events(made, "declared") if event.side == "heroes")
    return f"{first.using} ({first.maneuver})" if first.maneuver else first.using


# Small fights, each under the rules that it gives a reason to use.
SCENES = {
    "variable-damage roll-with-the-blow soak subdual-damage fighting-difference": (
        hero(fighting=30, health=40),
        foe(strength=40),
    ),
    "critical-attack": (hero(BLAST, agility=75), foe(body_armor=50, strength=75)),
    "rolling-with-a-punch": (hero(health=5, intuition=0), foe(GUN, agility=40, intuition=50)),
    "critical-blow careful-pulled-punch": (hero(BLAST, orders=["pull punches"]), foe(health=40)),
    "devastating-blow pressing-the-attack": (hero(GUN, strength=2, agility=40), foe(health=40, strength=2)),
    "flailing-attack": (hero(GUN, fighting=0, strength=0), foe(health=4)),
    "laying-back dodge-and-attack dodge-reduces-damage agile-characters": (
        hero(agility=50, fighting=40, strength=4),
        foe(GUN, count=3, area="Far"),
    ),
    "sweep-attack": (hero(GLAIVE, fighting=30), foe(count=5, health=30, fighting=10)),
    "easier-grappling grapple-by-fighting": (
        hero(talents=["Wrestling"], strength=40),
        foe(GUN, body_armor=75),
    ),
    "dive-for-cover": (hero(speed=2), foe(BOMB, area="Far")),
    "expanded-actions": (hero(fighting=150), foe()),
    "multiple-defenses": (hero(fighting=75, strength=2), foe(GLAIVE, count=5, fighting=75)),
    "mental-health mental-attacks": (hero(GLARE, psyche=40), foe(body_armor=100)),
    "piercing cover-and-concealment color-shift": (
        hero(GUN | {"piercing": "armor"}, speed=0),
        foe(GUN, agility=0, area="Far", body_armor=10, concealment={"visible": 75}),
    ),
    "charging-with-weapons edged-vs-armor turn-actions": (
        hero(GLAIVE | {"damage": 75}, fighting=6, endurance=30, speed=2),
        foe(GUN, area="Far", body_armor=10),
        foe(name="Pal", health=5, area="Far", fighting=2),
    ),
    "charge-through-or-by": (hero(endurance=50), foe(GUN, area="Far")),
}


@cache
def uses(scene, preset, *rules):
    made = staged(*SCENES[scene], preset=preset, rules=list(rules), rulings={"max-rounds": 4})
    return fracas.simulate(made, 100, seed=1).rules


@pytest.mark.slow
@on_both_presets
@pytest.mark.parametrize("with_all", [False, True], ids=["alone", "with all"])
@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.id)
def test_each_rule_fires(rule, with_all, preset):
    (scene,) = [names for names in SCENES if rule.id in names.split()]
    rules = ["all"] if with_all else [rule.id, *rule.needs]
    assert uses(scene, preset, *rules)[rule.id].fights.count >= 2


@when_compiled
@on_both_presets
def test_the_museum_siege_is_fair_and_short_and_brings_up_every_rule(preset):
    result = fracas.simulate(fracas.load("museum-siege", preset=preset), 300, seed=1)
    assert len(result.rules) == 31
    assert [id for id, use in result.rules.items() if use.fights.count < 30] == []
    assert 90 < result.wins["heroes"].count < 210
    assert result.mean_rounds < 10


@pytest.mark.slow
@on_both_presets
@pytest.mark.parametrize("rules", [each.id for each in RULE_SETS])
def test_sensible_beats_plain_with_each_named_set(rules, preset):
    keys = {"fighting": 40, "body_armor": 6, "karma": 60}
    made = staged(hero(GLAIVE, **keys), foe(GLAIVE, area="Far", **keys), rules=[rules], preset=preset)
    assert fracas.simulate(made, 1000 if fracas.COMPILED else 60, seed=1).wins["heroes"].low > 0.55


@when_compiled
@on_both_presets
@pytest.mark.parametrize(
    "keys", [{"attacks": [BLAST], "count": 3}, {"attacks": [GUN], "count": 4, "health": 30}]
)
def test_no_optional_maneuver_makes_sensible_do_worse(keys, preset):
    def wins(*rules):
        made = staged(hero(**keys), foe(area="Far", **keys), rules=list(rules), preset=preset)
        return fracas.simulate(made, 4000, seed=1).wins["heroes"]

    optional = (
        "critical-attack critical-blow devastating-blow flailing-attack pressing-the-attack laying-back"
    )
    without = wins()
    assert [id for id in [*optional.split(), "rolling-with-a-punch"] if wins(id).high < without.low] == []


def test_a_called_blow_is_used_to_fell_a_foe_and_not_on_one_that_any_hit_would_fell():
    def against(health):
        return first_declared(staged(hero(GUN, strength=2), foe(health=health), rules=["critical-blow"]))

    # The gun deals 25, or 30 as a critical blow.
    assert against(30) == "Gun (critical-blow)"
    assert against(25) == "Gun"


def test_a_dodger_takes_no_called_blow_that_its_penalty_would_ruin():
    rules = ["critical-attack", "color-shift"]
    made = staged(hero(BLAST, fighting=30, orders=["always dodge"]), foe(health=300), rules=rules)
    rolls = [each for each in events(made, "feat", 5) if each.purpose == "attack" and each.fighter == "Hero"]
    assert any("Critical Attack" in each.tell() for each in rolls)
    assert not any("Color Shift" in each.tell() for each in rolls)


def test_a_called_blow_is_thought_better_of_when_the_foe_then_dodges():
    # The foe declares last, so that its dodge comes as a surprise.
    dodger = foe(tactics="sensible", hero=True, agility=30, health=300, orders=["always dodge"])
    shooter = hero(BLAST, hero=False, speed=0, orders=["never defend"])
    made = staged(shooter, dodger, rules=["critical-attack", "color-shift"])
    assert any(each.what == "thinks again" and each.fighter == "Hero" for each in events(made, "happened", 3))


def test_a_blast_is_not_thrown_at_a_friend_whom_it_could_hurt():
    def with_a_friend(**keys):
        friend = hero(name="Pal", area="Far", **keys)
        return first_declared(staged(hero(BOMB, GUN, strength=2), friend, foe(count=5, area="Far")))

    assert with_a_friend() == "Gun"
    assert with_a_friend(body_armor=40) == "Bomb"


def test_later_attacks_go_to_a_foe_within_reach():
    foes = foe(name="Frail", health=1), foe(name="Wall", health=900), foe(BLAST, name="Sniper", area="Far")
    made = staged(hero(fighting=150, strength=30, health=900), *foes, rules=["turn-actions"], apart=1)
    assert "cannot reach" not in {each.what for each in events(made, "happened", 5)}


def test_no_second_attack_is_declared_that_classic_forbids():
    # A blast ends the turn's attacks, but after a punch that fells the first foe it must not be chosen.
    foes = foe(GUN, name="Frail", health=5, resistances={"force": 99}), foe(health=300, body_armor=30)
    made = staged(hero(BLAST | {"damage": 50}, fighting=150, agility=50), *foes, preset="classic")
    happened = [each.what for each in events(made, "happened", 5) if each.fighter == "Hero"]
    assert "tries for more" in happened
    assert "cannot act" not in happened


def test_a_foe_that_is_long_stunned_is_cut_down_and_not_stunned_again():
    # Every punch is red, a Stun, and just matches the armor. Only the knife does harm.
    knife = {"name": "Knife", "type": "edged", "damage": 22}
    fighters = hero(knife, fighting=150), foe(fighting=2, endurance=40, strength=50, body_armor=20, health=60)
    made = staged(*fighters, rules=["fighting-difference"])
    assert {each.attack for each in events(made, "attacked") if each.fighter == "Hero"} == {"Fists", "Knife"}


def test_only_one_of_a_side_spends_the_turn_on_guard():
    made = staged(hero(count=3, strength=6), foe(count=3, fighting=50, strength=75), preset="classic")
    first_round = [each.action for each in events(made, "declared") if each.side == "heroes"][:3]
    assert first_round == ["guard", "attack", "attack"]


def test_a_try_for_a_hold_is_not_pulled():
    wrestler = hero(talents=["Wrestling"], strength=40, orders=["pull punches"])
    assert first_declared(staged(wrestler, foe(body_armor=75), rules=["careful-pulled-punch"])) == "Grapple"


@when_compiled
def test_one_worker_and_two_agree_with_every_rule_on():
    fighters = hero(GLAIVE, BOMB, fighting=50, count=2), foe(GUN, count=3, area="Far", tactics="sensible")
    made = staged(*fighters, rules=["all"])
    assert fracas.simulate(made, 20_000, seed=1) == fracas.simulate(made, 20_000, seed=1, workers=2)


@pytest.mark.parametrize(
    ("rulings", "declared"),
    [({}, "Glaive (sweep-attack)"), ({"sweep-takes-strike-all-shift": True}, "Glaive")],
)
def test_a_lone_foe_is_swept_when_that_is_the_surer_blow(rulings, declared):
    made = staged(hero(GLAIVE), foe(), rules=["sweep-attack"], rulings=rulings)
    assert first_declared(made) == declared


@pytest.mark.parametrize(("armor", "declared"), [(500, "Grapple (flailing-attack)"), (40, "Grapple")])
def test_a_grapple_flails_only_where_that_costs_its_squeezes_little(armor, declared):
    wrestler = hero(talents=["Wrestling"], fighting=0, strength=100)
    made = staged(
        wrestler,
        foe(GUN | {"damage": 100, "weapon": False}, body_armor=armor, strength=2, health=900),
        rules=["flailing-attack"],
    )
    assert first_declared(made) == declared


@pytest.mark.parametrize("rules", [[], ["easier-grappling"], ["easier-grappling", "grapple-by-fighting"]])
def test_no_squeeze_is_planned_that_the_hold_does_not_allow(rules):
    wrestler = hero(talents=["Wrestling"], fighting=150, strength=75)
    made = staged(wrestler, foe(body_armor=75, strength=2), rules=rules, rulings={"max-rounds": 4})
    happened = [each.what for each in events(made, "happened", 5) if each.fighter == "Hero"]
    assert {"holds", "tries for more"} <= set(happened)
    assert "cannot act" not in happened
