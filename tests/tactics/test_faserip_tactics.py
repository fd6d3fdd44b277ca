import pytest

import fracas
from staging import encounter

ABILITIES = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
GUN = {"name": "Gun", "type": "shooting", "damage": 25}
BLAST = {"name": "Blast", "type": "force", "damage": 30}
KNIFE = {"name": "Knife", "type": "edged", "damage": 15}


def sheet(name, side, *attacks, **keys):
    return {"name": name, "side": side, **dict.fromkeys(ABILITIES, 20), "attacks": list(attacks), **keys}


def hero(*attacks, name="Hero", **keys):
    return sheet(name, "heroes", *attacks, **keys)


def foe(*attacks, name="Foe", **keys):
    return sheet(name, "villains", *attacks, tactics="plain", **keys)


def events(*fighters, seeds=1, **keys):
    made = encounter("faserip", *fighters, **keys)
    return [event for seed in range(seeds) for event in fracas.narrate(made, seed=seed).events]


def declared(*fighters, **keys):
    """The heroes' first declarations."""
    firsts = {}
    for event in events(*fighters, **keys):
        if event.kind == "declared" and event.side == "heroes":
            firsts.setdefault(event.fighter, event.tell().partition(" declares ")[2].rstrip("."))
    return list(firsts.values())


def rolled(found, fighter="Hero"):
    return {event.purpose for event in found if event.kind == "feat" and event.fighter == fighter}


def happened(found, what):
    return [event for event in found if event.kind == "happened" and event.what == what]


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [
        {"attacks": [KNIFE, BLAST], "body_armor": 6},
        {"attacks": [BLAST], "count": 3, "karma": 0},
        {"attacks": [GUN], "fighting": 50, "karma": 100},
    ],
)
def test_sensible_clearly_beats_plain_in_a_mirror_match(keys):
    result = fracas.simulate(encounter("faserip", hero(**keys), foe(**keys)), 1000, seed=1)
    assert result.wins["heroes"].low > 0.62


def test_it_picks_the_attack_that_gets_through_this_armor():
    ray = {"name": "Ray", "type": "energy", "damage": 25}
    assert declared(hero(BLAST, ray), foe()) == ["Blast against Foe"]
    assert declared(hero(BLAST, ray), foe(body_armor=30)) == ["Ray against Foe"]


def test_it_picks_the_foe_whose_threat_ends_soonest():
    wall, cannon = foe(name="Wall", health=300), foe(BLAST, name="Cannon", health=30)
    assert declared(hero(BLAST), wall, cannon) == ["Blast against Cannon"]


def test_it_evades_a_punch_blocks_a_blast_and_dodges_a_firing_squad():
    assert "evade" in rolled(events(hero(), foe()))
    assert "block" in rolled(events(hero(), foe(BLAST)))
    assert "dodge" in rolled(events(hero(), foe(GUN, count=4)))
    assert "dodge" not in rolled(events(hero(), foe(count=4)))


def test_it_tries_for_more_actions_only_with_the_fighting_for_it():
    assert happened(events(hero(fighting=75), foe()), "tries for more")
    assert not happened(events(hero(fighting=20), foe()), "tries for more")


def test_it_strikes_at_all_of_a_mob():
    assert declared(hero(), foe(count=6))[0].startswith("Fists (strike-all)")


def test_it_grabs_the_only_weapon_that_can_hurt_it():
    cannon = GUN | {"damage": 90}
    assert declared(hero(body_armor=30, strength=30), foe(cannon, body_armor=30)) == ["Grab against Foe"]


def test_it_grabs_from_any_of_several_look_alikes():
    grabber = hero(body_armor=30, strength=30, orders=["focus on Foe 2"])
    assert declared(grabber, foe(GUN | {"damage": 90}, body_armor=30, count=2)) == ["Grab against Foe 2"]


def test_only_one_of_a_side_grabs_for_a_weapon():
    plans = declared(hero(body_armor=30, strength=30, count=3), foe(GUN | {"damage": 90}, body_armor=30))
    assert plans.count("Grab against Foe") == 1


def test_it_throws_a_friend_when_that_beats_walking():
    areas = [{"name": "Here", "distances": {"There": 6}}, {"name": "There"}]
    team = hero(strength=50), hero(name="Pal", body_armor=30)
    assert declared(*team, foe(GUN, area="There"), areas=areas)[0] == "a Fastball Special: Pal at Foe"


def test_it_closes_the_distance():
    areas = [{"name": "Here", "distances": {"There": 9}}, {"name": "There"}]
    found = events(hero(health=500), foe(GUN, area="There"), areas=areas)
    assert [event.winner for event in found if event.kind == "ended"] == ["heroes"]


def test_it_aids_a_dying_friend_and_plain_does_not():
    victim = hero(name="Victim", health=1, endurance=4, karma=0, tactics="plain")
    assert happened(events(victim, hero(health=500), foe(GUN), seeds=3), "aids")
    assert not happened(events(victim, hero(health=500, tactics="plain"), foe(GUN), seeds=3), "aids")


def test_focus_and_spread():
    foes = foe(name="Big", health=200), foe(name="Small", health=50), foe(GUN, name="Armed", health=60)
    assert declared(hero(GUN, strength=2, count=3, orders=["focus"]), *foes) == ["Gun against Small"] * 3
    assert declared(hero(GUN, strength=2, count=3, orders=["focus on big"]), *foes) == ["Gun against Big"] * 3
    assert len(set(declared(hero(GUN, strength=2, count=3, orders=["spread"]), *foes))) == 3


def test_protect_goes_for_the_foe_that_can_hurt_the_ward():
    ward = hero(name="Ward", resistances={"force": 100}, tactics="plain")
    foes = foe(BLAST | {"damage": 60}, name="Blaster", strength=2), foe(GUN, name="Gunner")
    assert declared(hero(GUN, strength=2), ward, *foes)[0] == "Gun against Blaster"
    assert declared(hero(GUN, strength=2, orders=["protect Ward"]), ward, *foes)[0] == "Gun against Gunner"


@pytest.mark.parametrize("order", ["flee below 60", "Flee below 75%"])
def test_flee(order):
    found = events(hero(orders=[order]), foe(GUN | {"damage": 7}, health=900))
    assert happened(found, "flees")
    assert 30 < min(event.health for event in found if event.kind == "wound" and event.fighter == "Hero") < 60


def test_karma_is_spent_or_saved_as_ordered():
    def spent(*orders):
        found = events(
            hero(BLAST, karma=200, health=900, orders=list(orders)), foe(BLAST, health=150), seeds=5
        )
        return sum(event.paid for event in found if event.kind == "karma")

    assert 0 == spent("save karma") < spent() < spent("spend karma")


def test_pulling_punches_kills_fewer():
    def deaths(*orders):
        made = encounter(
            "faserip", hero(GUN | {"damage": 40}, hero=False, orders=list(orders)), foe(endurance=6)
        )
        return fracas.simulate(made, 1000, seed=1).fighters["Foe"].dead

    assert deaths("pull punches").high < deaths().low / 10


def test_punches_can_be_pulled_to_a_number():
    found = events(hero(strength=75, orders=["pull punches to 10"]), foe())
    assert {event.damage for event in found if event.kind == "wound" and event.fighter == "Foe"} == {10}


def test_a_defense_can_be_ordered():
    assert rolled(events(hero(orders=["always block"]), foe())) & {"block", "evade"} == {"block"}
    assert "dodge" in rolled(events(hero(orders=["always dodge"]), foe()))
    assert not rolled(events(hero(orders=["never defend"]), foe(BLAST, count=3))) & {"block", "dodge"}
