from fractions import Fraction

import pytest

import fracas
from cards_staging import able, armed, cast, does, odds, scene

DODGE, PARRY = {"defense": "dodge"}, {"defense": "parry"}
ALL_OUT = does("unarmed", maneuver="all-out-attack")
GUARD = armed() | {"shield": True}


def test_initiative_is_a_physical_pull_each_round():
    fight = scene(cleo={})
    assert "Order: Cleo, Bram, Ash." in fight.round(initiative=["Deadlock", 1, "Win Big"]).told
    assert "Order: Ash, Cleo, Bram." in fight.round(initiative=["6", "Lose Big", "13"]).told


def test_a_tie_for_initiative_falls_either_way():
    assert "Order: Bram, Ash." in scene().round(initiative=[0, "Deadlock"], initiative_tie=1).told
    assert "Order: Ash, Bram." in scene().round(initiative=[0, "Deadlock"], initiative_tie=2).told


@pytest.mark.parametrize("card", [0, 1, 2, "Lose Big", "Egregious Humiliation"])
def test_less_than_ok_misses_and_needs_no_defense(card):
    assert "Ash misses." in scene().round(ash="unarmed", bram=DODGE, attack=card).told


@pytest.mark.parametrize(
    ("armor", "defense", "pull", "hits"),
    [
        *(("none", "dodge", 3, True), ("none", "dodge", 4, False), ("light", "dodge", 4, False)),
        *(("medium", "dodge", 4, True), ("medium", "dodge", 5, False), ("heavy", "dodge", 5, True)),
        *(("heavy", "dodge", "Win Big", False), ("heavy", "parry", 4, False), ("heavy", "block", 4, False)),
        *(("none", "parry", 3, True), ("none", "block", 3, True), ("none", "block", "Lose Big", True)),
    ],
)
def test_a_good_attack_against_a_defense(armor, defense, pull, hits):
    fight = scene(bram=GUARD | {"armor": armor})
    damage = {"damage": "Win Big"} if hits else {}
    fight.round(ash="unarmed", bram={"defense": defense}, attack=4, **{defense: pull}, **damage)
    assert fight.bram.wounds == 5 * hits
    assert (f"Bram's {defense} stops the attack." in fight.told) != hits


@pytest.mark.parametrize(
    ("defense", "area"), [("dodge", "Physical"), ("parry", "Combat"), ("block", "Combat")]
)
def test_the_area_of_a_defense(defense, area):
    fight = scene(bram=GUARD).round(ash="unarmed", bram={"defense": defense}, attack=3, **{defense: 5})
    assert [event.area for event in fight.lately("card")[2:]] == ["Combat", area]


def test_a_lost_tie_is_told():
    fight = scene(bram={"armor": "medium"}).round(ash="unarmed", bram=DODGE, attack=3, dodge=3, damage=0)
    assert "Bram's dodge only ties, and Ash hits." in fight.told


def test_deadlock_on_either_side_is_no_hit():
    told = "Ash and Bram are deadlocked: no hit."
    assert told in scene().round(ash="unarmed", attack="Deadlock").told
    assert told in scene().round(ash="unarmed", bram=DODGE, attack="Moment of Glory", dodge="Deadlock").told


def test_the_gm_may_settle_a_tie_with_a_special_card():
    pulls = {"bram": DODGE, "attack": "Win Big", "dodge": "Win Big"}
    assert scene().round(ash="unarmed", **pulls).table.asked["Ash", "tie"].for_gm
    assert scene().round(ash=does("unarmed", tie="yes"), damage=3, **pulls).bram.wounds == 1


def test_wreckage_breaks_something_and_a_twist_goes_to_the_gm():
    fight = scene().round(ash="unarmed", attack="Twist of Fate A", damage="Crawling from the Wreckage")
    assert {"The GM adds a twist.", "Something breaks, and the GM says what."} <= set(fight.told)


@pytest.mark.parametrize(
    ("ash", "bram", "options"),
    [
        (armed(), {}, ("none", "dodge")),
        (armed(), armed(power="device"), ("none", "dodge")),
        (armed(), GUARD, ("none", "dodge", "parry", "block")),
        (armed(ranged=True), GUARD, ("none", "dodge", "block")),
        (armed(power="magic"), GUARD, ("none", "dodge", "block")),
        (armed(power="device", ranged=False), GUARD, ("none", "dodge", "parry", "block")),
    ],
)
def test_the_defenses_on_offer(ash, bram, options):
    assert scene(ash, bram).round(ash="sword", attack=0).offered("Bram", "defense") == options


def besiege(fight, *defenses, **script):
    """Four attacks on Bram, of which the last fails. Returns the defenses that it had left for that one."""
    attackers = {f"ash_{n}": "unarmed" for n in range(1, 5)}
    pulls = {each: ["Win Big"] * defenses.count(each) for each in defenses}
    fight.round(
        bram={"defense": list(defenses)}, attack=[3, 3, 3, "Lose Big"], **attackers, **pulls, **script
    )
    return fight.offered("Bram", "defense")


def test_one_parry_and_two_blocks_a_round_but_any_number_of_dodges():
    fight = scene({"count": 4}, GUARD)
    assert besiege(fight, "parry", "block", "block") == ("none", "dodge")
    assert besiege(fight, "parry", "block", "dodge") == ("none", "dodge", "block")
    assert besiege(fight, "dodge", "dodge", "dodge") == ("none", "dodge", "parry", "block")


def test_extra_parries():
    fight = scene({"count": 4}, armed() | {"extra_parries": 1})
    assert besiege(fight, "parry", "parry", "dodge") == ("none", "dodge")


@pytest.mark.parametrize("defense", ["parry", "block"])
def test_all_out_defense_lifts_the_limits(defense):
    fight = scene({"count": 4}, GUARD).round(bram="all-out-defense")
    assert defense in besiege(fight, *[defense] * 3)


def test_all_out_defense_gives_a_repull_on_every_defense_until_the_next_action():
    fight = scene({"count": 2}, able("dodge")).round(bram="all-out-defense")
    both = {"ash_1": "unarmed", "ash_2": "unarmed", "bram": {"defense": ["dodge"] * 2}}
    assert not fight.round(**both, attack=[3, 3], dodge=[0, 0], dodge_repull=[0, 5, 0, 5]).bram.wounds
    assert fight.round(ash_1="unarmed", bram=DODGE, attack=3, dodge=0, dodge_repull=0, damage=3).bram.wounds


def test_without_detailed_defenses_there_is_only_a_dodge_that_armor_does_not_hinder():
    fight = scene(bram=GUARD | {"armor": "heavy"}, rulings={"detailed-defenses": False})
    fight.round(ash="unarmed", bram=DODGE, attack=4, dodge=4)
    assert (fight.offered("Bram", "defense"), fight.bumps("dodge")) == (("none", "dodge"), [0])


def test_all_out_attack_gives_two_bumps_and_a_repull_for_no_defense_until_the_next_action():
    fight = scene().round(ash=ALL_OUT, bram="unarmed", attack=[1, 0], attack_repull=2, damage=2)
    assert (fight.bram.wounds, fight.offered("Ash", "defense")) == (1, None)
    assert fight.round(initiative=[0, 5], bram="unarmed", attack=0).offered("Ash", "defense") is None
    assert fight.round(bram="unarmed", attack=0).offered("Ash", "defense") == ("none", "dodge")


def test_all_out_attack_can_be_turned_off():
    off = {"all-out-attack": False}
    assert scene(rulings=off).round(ash="unarmed", attack=0).offered("Ash", "maneuver") is None
    with pytest.raises(fracas.Illegal, match="not possible"):
        odds(cast(rulings=off), maneuver="all-out-attack")


def test_the_odds_of_each_maneuver():
    # A bump adds four Just Missed cards to the fourteen that succeed.
    assert odds(cast(), maneuver="aim", defense="none").hit == Fraction(18, 24)
    assert odds(cast(), maneuver="all-out-attack", defense="none").hit == 1 - Fraction(6, 24) ** 2


def test_a_repull_replaces_the_card_even_with_a_worse_one():
    fight = scene(able("attack")).round(ash=does("unarmed", repull="yes"), attack=5, attack_repull=1)
    assert "Ash misses." in fight.told


def test_a_player_is_stopped_for_a_repull_only_after_a_poor_card():
    good = scene(able("attack")).round(ash="unarmed", attack=3, damage=0)
    poor = scene(able("attack")).round(ash=does("unarmed", repull="no"), attack=2)
    assert [each.table.asked["Ash", "repull"].optional for each in (good, poor)] == [True, False]


def test_an_ability_helps_only_what_it_fits_and_never_damage():
    fight = scene(armed() | able("Sword"), armed() | able("parry"))
    assert fight.round(ash="unarmed", attack=0).offered("Ash", "repull") is None
    fight.round(ash="sword", bram=DODGE, attack=0, attack_repull=3, dodge=0, damage=0)
    assert fight.offered("Bram", "repull") is None
    assert not fight.round(ash="sword", bram=PARRY, attack=3, parry=0, parry_repull=3).bram.wounds


@pytest.mark.parametrize(
    ("benefit", "pulls"),
    [
        ("attack", {"attack": 2, "damage": 3}),
        ("damage", {"attack": 3, "damage": 2}),
        ("repull", {"attack": 2, "attack_repull": 3, "damage": 3}),
    ],
)
def test_aiming_helps_the_next_attack_only(benefit, pulls):
    by_the_gm = scene().round(ash=does("aim", aim=benefit))
    for fight in (by_the_gm, scene(rulings={"aim-benefit": benefit}).round(ash="aim")):
        assert fight.round(ash="unarmed", **pulls).bram.wounds == 1
        assert fight.round(ash="unarmed", attack=3, damage=2).bram.wounds == 1
        assert "Ash misses." in fight.round(ash="unarmed", attack=2).told


def test_aid_gives_a_repull_or_damage():
    fight = scene(cleo=able("attack"))
    fight.round(ash=does("aid", maneuver="repull"), cleo="unarmed", attack=0, attack_repull=[0, 3], damage=3)
    assert (fight.bram.wounds, fight.bumps("damage")) == (1, [0])
    assert (
        fight.round(ash=does("aid", maneuver="damage"), cleo="unarmed", attack=3, damage=4).bram.wounds == 3
    )


AID = does("aid", maneuver="repull")
AT_CLEO = does("unarmed", "Cleo")


def test_a_repull_from_aid_serves_one_defense_and_is_then_spent():
    fight = scene(cleo={})
    fight.round(ash=AID, bram=AT_CLEO, cleo=DODGE, attack=4, dodge=0, dodge_repull=4)
    assert "Cleo's dodge stops the attack." in fight.told
    assert fight.round(bram=AT_CLEO, cleo=DODGE, attack=4, dodge=0, damage=3).cleo.wounds == 1


def test_a_defender_spends_its_own_repulls_before_aid():
    fight = scene(cleo=able("dodge"))
    cleo = does("unarmed", **DODGE)
    fight.round(ash=AID, bram=AT_CLEO, cleo=cleo, attack=[4, 0], dodge=0, dodge_repull=4, attack_repull=0)
    assert fight.offered("Cleo", "repull")


def test_a_repull_from_aiming_serves_no_defense():
    fight = scene(rulings={"aim-benefit": "repull"})
    fight.round(ash=does("aim", **DODGE), bram="unarmed", attack=4, dodge=0, damage=3)
    assert fight.offered("Ash", "repull") is None


def test_a_ruling_keeps_aid_for_the_attack():
    fight = scene(cleo={}, rulings={"aid-helps-defense": False})
    cleo = does("unarmed", **DODGE)
    fight.round(ash=AID, bram=AT_CLEO, cleo=cleo, attack=[4, 0], dodge=0, damage=3, attack_repull=0)
    assert fight.cleo.wounds == 1


def test_named_attackers_gang_up_afresh_each_round():
    fight = scene({"count": 3})
    for _ in range(2):
        fight.round(ash_1="unarmed", ash_2="unarmed", ash_3="unarmed", attack=[0, 0, 0])
        assert fight.bumps("attack") == [0, 1, 2]


def test_the_target_chooses_whom_to_face_first():
    fight = scene(cleo={})
    fight.round(ash={"action": ["unarmed"] * 2}, cleo="unarmed", bram={"face_first": "Cleo"}, attack=[0, 0])
    assert [event.fighter for event in fight.lately("card")[3:]] == ["Cleo", "Ash"]
    assert fight.bumps("attack") == [0, 1]


@pytest.mark.parametrize(("on", "attack", "dodge"), [(False, -1, -2), (True, 0, -1)])
def test_heavy_armor_can_be_the_attackers_bonus_but_wounds_stay_penalties(on, attack, dodge):
    fight = scene(bram={"armor": "heavy"}, rulings={"penalties-as-bonuses": on})
    fight.hurt("Ash", 5).hurt("Bram", 5).round(ash="unarmed", bram=DODGE, attack=5, dodge="Win Big")
    assert (fight.bumps("attack"), fight.bumps("dodge")) == ([attack], [dodge])


def test_the_gms_penalty_can_be_the_defenders_bonus():
    # A sure OK at -1 fails. At +1 to the dodge, it beats only three low cards and the two failures.
    keys = {"decks": [{"name": "Flat", "cards": [{"name": "A", "result": 3}]}]}
    assert odds(cast({"deck": "Flat"}, **keys), modifier=-1).hit == 0
    made = cast({"deck": "Flat"}, rulings={"penalties-as-bonuses": True}, **keys)
    assert odds(made, modifier=-1).hit == Fraction(5, 24)


def test_the_gms_penalty_to_a_defense_can_be_the_attackers_bonus():
    made = cast(rulings={"penalties-as-bonuses": True, "all-out-attack": False})
    live = fracas.LiveFight(made, seed=1, ask=lambda question: bool(question.key.dice))
    for card in ("Win Big", "8", "6"):
        live.give(card)
    live.modify(-1, "mud")
    live.give("1")
    assert [event.tell() for event in live.events][-1] == "Ash hits."
    assert "The defender's penalty raises Ash's attack to Good." in [event.tell() for event in live.events]
