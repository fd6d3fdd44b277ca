import pytest

import fracas
from cards_staging import able, armed, cast, odds, scene

GUARD = armed() | {"shield": True}
PLAIN = {"tactics": "plain"}
CALM = {"all-out-attack": False}


def suggested(fight, name="Ash", purpose="action", **script):
    """What tactics would answer in a round of attacks that all fail."""
    decision = fight.round(**script).table.asked[name, purpose]
    return decision.options[decision.suggested]


def target(fight):
    return suggested(fight, purpose="target", ash="sword", attack=0)


def test_two_fighters_with_a_repull_last_about_six_rounds():
    duelist = armed() | able("attack")
    result = fracas.simulate(
        cast(duelist, duelist, rulings=CALM | {"detailed-defenses": False}), 1000, seed=1
    )
    assert result.mean_rounds == pytest.approx(6, abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "sheet", [armed() | able("attack"), GUARD | {"armor": "heavy"}, armed() | able("defense") | {"count": 3}]
)
def test_sensible_clearly_beats_plain_in_a_mirror_match(sheet):
    assert fracas.simulate(cast(sheet, sheet | PLAIN), 600, seed=1).wins["heroes"].low > 0.6


def test_plain_takes_the_first_foe_and_attack_dodges_and_never_repulls():
    attacks = {"attacks": [{"name": "Twig"}, {"name": "Axe", "weight": "heavy"}]}
    fight = scene(PLAIN | attacks | able("attack", "defense"), PLAIN, dag={"mook": True})
    fight.round(True, dag="nothing", attack=[0, 3], dodge=0, damage=0)
    assert "Ash attacks Bram with Twig." in fight.told


def test_it_picks_the_better_weapon_counting_repulls():
    attacks = {"attacks": [{"name": "Foil", "weight": "medium"}, {"name": "Axe", "weight": "heavy"}]}
    assert suggested(scene(attacks)) == "Axe"
    assert suggested(scene(attacks | able("Foil", "Foil"), rulings=CALM)) == "Foil"


def test_it_picks_the_better_defense_counting_repulls():
    assert odds(cast(armed(), armed() | {"armor": "heavy"})).query.defense == "parry"
    assert odds(cast(armed(), armed() | able("parry"))).query.defense == "parry"
    assert odds(cast(armed(), GUARD | able("block"))).query.defense == "block"
    assert odds(cast(armed(), armed() | {"armor": "medium"} | able("dodge"))).query.defense == "dodge"


def test_it_goes_all_out_against_armor_but_not_when_outnumbered():
    script = {"purpose": "maneuver", "ash": "sword", "attack": 0}
    assert suggested(scene(armed(), {"armor": "heavy"}), **script) == "all-out-attack"
    assert suggested(scene(armed(), armed() | {"count": 4}), **script) == "none"


def test_those_who_can_barely_hurt_the_foe_aid_a_friend_until_more_is_wasted():
    fight = scene(
        {"count": 3, "mook": True},
        {"armor": "heavy", "shield": True} | able("defense"),
        armed("heavy", bonus=2),
    )
    fight.round(True, bram="nothing", cleo="nothing", attack=0)
    assert fight.cleo.damage_bumps == 2


@pytest.mark.parametrize(("orders", "foe"), [([], "Bram"), (["focus"], "Dag"), (["focus on Dag"], "Dag")])
def test_focus(orders, foe):
    assert target(scene(armed() | {"orders": orders}, armed("heavy"), dag={}).hurt("Dag", 1)) == foe


def test_spread():
    fight = scene(armed() | {"count": 2, "orders": "spread"}, armed("heavy"), dag={}, rulings=CALM)
    told = fight.round(True, bram="nothing", dag="nothing", attack=[0, 0]).told
    assert {"Ash 1 attacks Bram with Sword.", "Ash 2 attacks Dag with Sword."} <= set(told)


@pytest.mark.parametrize(("orders", "foe"), [([], "Dag"), (["protect Cleo"], "Bram")])
def test_protect(orders, foe):
    fight = scene(armed() | {"orders": orders}, armed("heavy") | {"armor": "heavy"}, {}, armed("light"))
    assert target(fight) == foe


@pytest.mark.parametrize(("order", "wounds"), [("flee below 3", 5), ("flee below 50%", 4)])
def test_flee(order, wounds):
    ash = armed() | {"orders": order}
    assert suggested(scene(ash).hurt("Ash", wounds - 1)) == "Sword"
    assert scene(ash).hurt("Ash", wounds).round(True).fight.winning_side() == "villains"


@pytest.mark.parametrize(
    ("order", "defense"),
    [
        ("always dodge", "dodge"),
        ("always parry", "parry"),
        ("always block", "block"),
        ("never defend", "none"),
    ],
)
def test_an_ordered_defense(order, defense):
    bram = GUARD | able("parry") | {"armor": "heavy", "orders": order}
    assert odds(cast(armed(), bram)).query.defense == defense


def test_an_ordered_defense_that_cannot_be_used_gives_way_to_the_best():
    assert odds(cast(armed(ranged=True), armed() | {"orders": "always parry"})).query.defense == "dodge"


@pytest.mark.slow
@pytest.mark.parametrize("example", ["cards-duel", "cards-tavern"])
def test_the_examples_are_fairly_even(example):
    assert 0.35 < fracas.simulate(fracas.load(example), 300, seed=1).wins["heroes"].p < 0.65
