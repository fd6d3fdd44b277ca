"""Webs and nets, which are one file: the rules, and every part of Fracas that must know of them."""

from fractions import Fraction

import pytest

import fracas
from contract_checks import check_paths, check_random_play, check_twins
from faserip_staging import ABILITIES, does, scene
from fracas.files.builder.drafts import Workbench
from fracas.files.builder.forms import form_of
from fracas.files.encounters.library import EncounterLibrary
from fracas.files.rosters.importing import import_characters
from fracas.systems.faserip.referee import FaseripReferee
from staging import encounter
from stat_block_samples import each


def snare(material="Good", type="ensnaring"):
    return {"attacks": [{"name": "Web", "type": type, "material": material}]}


def webbed(material="Good", **sheets):
    return scene(anvil=snare(material), **sheets).round(anvil="Web", attack=46)


def duel(hero=None, foe=(), **keys):
    usual = dict.fromkeys(ABILITIES, "Good") | {"karma": 0}
    heros = usual | {"name": "Spinner", "side": "heroes"} | (snare() if hero is None else hero)
    return encounter("faserip", heros, usual | {"name": "Ox", "side": "villains"} | dict(foe), **keys)


@pytest.mark.parametrize(("roll", "is_bound"), [(45, False), (46, True), (76, True), (100, True)])
def test_any_hit_binds_through_armor_and_does_no_damage(roll, is_bound):
    fight = scene(anvil=snare(), brute={"body_armor": 100}).round(
        anvil="Web", attack=roll, **{"escape": 1} if is_bound else {}
    )
    assert (fight.brute.is_bound, fight.lost()) == (is_bound, 0)


@pytest.mark.parametrize(
    ("material", "roll", "is_free"),
    [
        ("Typical", 46, True),
        ("Good", 75, False),
        ("Good", 76, True),
        ("Excellent", 97, False),
        ("Excellent", 98, True),
    ],
)
def test_a_strength_feat_against_the_material_breaks_it(material, roll, is_free):
    fight = scene(anvil=snare(material)).round(anvil="Web", brute="Fists", attack=46, escape=roll)
    assert (fight.brute.is_bound, fight.attackers()) == (not is_free, ["Anvil"])


def test_bonds_two_ranks_stronger_hold_until_a_rest():
    fight = webbed("Remarkable").wait(3)
    assert "ensnared in Remarkable bonds" in fight.brute.condition()
    FaseripReferee(fight.fight).end(fight.table, None)
    assert not fight.rest(0).brute.is_bound


def test_a_bound_fighter_has_no_choice_and_no_defense():
    fight = webbed("Amazing").round(anvil="Fists", attack=46)
    assert [fight.offered("Brute", each) for each in ("action", "dodge", "reaction")] == [None] * 3
    assert fight.lost() == 10


def test_a_bound_fighter_lets_go():
    fight = scene(anvil=snare("Amazing"), comet={})
    assert fight.round(brute=does("Grapple", target="Comet"), attack=98, escape=1).comet.held
    assert not fight.round(anvil=does("Web", target="Brute"), attack=46, changing_an_action=1).comet.held


@pytest.mark.parametrize(("roll", "rolls", "is_bound"), [(75, {"escape": 1}, True), (76, {}, False)])
def test_a_net_first_allows_an_agility_feat(roll, rolls, is_bound):
    fight = scene(anvil=snare(type="net")).round(anvil="Web", attack=46, agility_feat=roll, **rolls)
    assert fight.brute.is_bound == is_bound


def test_it_needs_a_material():
    with pytest.raises(ValueError, match='needs a "material"'):
        duel({"attacks": [{"name": "Web", "type": "ensnaring"}]})


def test_it_is_offered_at_the_table():
    live = fracas.LiveFight(duel(), seed=1)
    while (live.question.key.fighter, live.question.key.purpose) != ("Spinner", "action"):
        live.accept()
    assert "Web" in live.question.options


def test_the_gm_can_cut_a_fighter_loose():
    fight = webbed("Amazing")
    referee = FaseripReferee(fight.fight)
    referee.write(fight.brute, **{referee.numbers(fight.brute)["ensnared"].field: 0})
    assert fight.brute.can_defend()


@pytest.mark.parametrize(
    ("type", "chance"), [("ensnaring", Fraction(55, 100)), ("net", Fraction(55 * 75, 100 * 100))]
)
def test_one_attack_has_exact_odds(type, chance):
    odds = fracas.attack_odds(duel(snare(type=type)), fracas.AttackQuery("Spinner", "Ox", defense="none"))
    assert odds.effects["ensnared"] == chance


def test_a_whole_fight_has_exact_odds_that_a_simulation_agrees_with():
    made = duel(snare() | {"health": 10}, {"health": 10}).all_plain()
    exact, sampled = fracas.exact_odds(made).wins["heroes"], fracas.simulate(made, 400, seed=1).wins["heroes"]
    assert sampled.low < exact.p < sampled.high


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{}, {"preset": "classic"}, {"rules": ["all"]}], ids=str)
def test_every_driver_agrees_on_it(keys):
    made = duel(snare(type="net"), snare() | {"count": 2}, **keys)
    check_twins(made, 1)
    check_paths(made, 1, 10)
    check_random_play(made, 1, questions=80)


def declared(events):
    return {event.using for event in events if event.kind == "declared" and event.fighter == "Spinner"}


@pytest.mark.parametrize("tactics", ["sensible", "plain"])
def test_tactics_bind_a_foe_and_then_strike_it(tactics):
    spinner = snare("Amazing") | {"agility": "Amazing", "health": 200, "tactics": tactics}
    events = fracas.narrate(duel(spinner, {"strength": "Excellent", "tactics": "plain"}), seed=1).events
    bound = [getattr(event, "what", "") for event in events].index("is bound")
    assert declared(events[:bound]) == {"Web"}
    assert declared(events[bound:]) & {"Web", "Fists"} == {"Fists"}


def test_tactics_waste_no_web_on_a_foe_who_would_walk_through_it():
    made = duel(snare("Poor") | {"strength": "Amazing", "fighting": "Amazing"}, {"strength": "Amazing"})
    assert "Web" not in declared(fracas.narrate(made, seed=1).events)


def imported(power):
    (sheet,) = import_characters(f"Tin Wren\n{each('{L} {code}')}\nPowers:\n{power}\n").sheets
    return sheet


@pytest.mark.parametrize(
    ("power", "type"),
    [
        ("Webbing: Incredible", "ensnaring"),
        ("Web-Shooters: Incredible material", "ensnaring"),
        ("Ensnaring Missile: In", "ensnaring"),
        ("Weighted Net: Incredible material", "net"),
    ],
)
def test_the_importer_reads_it(power, type):
    assert imported(power)["attacks"] == [{"name": power.partition(":")[0], "type": type, "material": 40}]


@pytest.mark.parametrize("power", ["Web-Swinging: Good", "Webbed Feet: Good", "Net Sense: Good"])
def test_the_importer_keeps_other_webs_as_notes(power):
    assert imported(power)["powers"] == [power]


def test_the_builder_offers_it_and_accepts_it(tmp_path):
    attack = form_of("faserip")["properties"]["fighters"]["items"]["properties"]["attacks"]["items"]
    assert {"ensnaring", "net"} <= set(attack["properties"]["type"]["enum"])
    assert Workbench(EncounterLibrary(tmp_path)).problems(duel().as_data()) == []


def test_it_is_in_the_handout_and_on_the_heros_card():
    assert "Strength FEAT against their material" in fracas.handout(duel())
    assert duel().hero_card(0).charts[1].rows[0][:4] == ["Web", "", "Good", "46+: Ensnare"]


def test_the_handout_does_not_give_away_a_foes_web():
    assert fracas.handout(duel({}, snare())) == fracas.handout(duel({}))


def test_it_is_in_the_reference(command):
    assert "binds its target" in " ".join(command("rules", "faserip", "webs-and-nets").out.split())


def test_a_written_rule_can_ask_for_the_attack_and_for_the_hold():
    modifiers = [
        {"name": "Sticky", "when": "attack is ensnaring", "to_hit": 1},
        {"name": "Sitting duck", "when": "target is held", "to_hit": 2},
    ]
    fight = webbed("Amazing", modifiers=modifiers)
    assert (fight.column(), fight.round(anvil="Fists", attack=1).column()) == ("Excellent", "Remarkable")
