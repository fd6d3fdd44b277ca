import pytest

from faserip_staging import armed, does, scene
from fracas.core.engine.participant import DEAD, STANDING
from fracas.play.stepping.questions import Dice
from house_rules.reloading import reloaded
from house_rules.watching import fired, odds, on_both_presets, percent, told

SOAKS = does(soak="yes")


def blast(damage, endurance=40, brute=None, **keys):
    brute = {"endurance": endurance} | (brute or {})
    return scene(anvil=armed("force", damage), brute=brute, rules=["soak"], **keys)


def soaks(fight, attack="green", soak="red", brute=SOAKS, **rolls):
    return fight.round(anvil="Weapon", brute=brute, attack=attack, soak=soak, **rolls)


def tired(endurance=40, brute=None):
    """Brute has soaked 20 of 60, is a rank down, and has then won the fight."""
    fight = blast(60, endurance, {"strength": 200} | (brute or {}))
    brute = does("Fists", soak="yes", points_soaked=20)
    return soaks(fight, attack=["green", "green"], brute=brute, strain="white", kill_check="red")


@on_both_presets
@pytest.mark.parametrize(
    ("damage", "fails", "passes"),
    [
        (25, "white", "green"),
        (26, "green", "yellow"),
        (40, "green", "yellow"),
        (62, "green", "yellow"),
        (63, "yellow", "red"),
        (150, "yellow", "red"),
    ],
)
def test_the_color_needed_comes_from_the_rank_of_the_damage(preset, damage, fails, passes):
    ten = does(soak="yes", points_soaked=10)
    assert soaks(blast(damage, **preset), soak=fails).lost() == damage
    assert soaks(blast(damage, **preset), soak=passes, brute=ten).lost() == damage - 10


def test_only_what_gets_past_armor_sets_the_color_and_is_soaked():
    assert soaks(blast(70, brute={"body_armor": 62}), soak="green").lost() == 0


def test_nothing_is_offered_when_armor_stops_it_all():
    fight = blast(20, brute={"body_armor": 20}).round(anvil="Weapon", attack="green")
    assert (fight.offered("Brute", "soak"), fired(fight, "soak")) == (None, 0)


@pytest.mark.parametrize(("color", "soaked"), [("green", 45), ("yellow", 22), ("red", 11)])
def test_the_color_of_the_hit_sets_how_much_can_be_soaked(color, soaked):
    checks = {"stun_check": "red"} if color == "red" else {}
    assert soaks(blast(100, 45), color, strain="red", **checks).lost() == 100 - soaked


@pytest.mark.parametrize(
    ("points", "strain", "ranks"),
    [
        (10, [], 0),
        (11, "red", 0),
        (11, "yellow", 1),
        (30, "white", 1),
        (31, "red", 0),
        (31, "yellow", 2),
        (49, "green", 3),
        (49, "white", 3),
        (50, [], 3),
    ],
)
def test_the_price_goes_by_the_points_soaked(points, strain, ranks):
    fight = soaks(blast(100, 75), brute=does(soak="yes", points_soaked=points), strain=strain)
    assert (fight.lost(), fight.brute.ranks_spent, fight.brute.dying) == (100 - points, ranks, 0)


def test_a_soak_can_be_declined():
    fight = blast(30).round(anvil="Weapon", brute=does(soak="no"), attack="green")
    assert (fight.lost(), fired(fight, "soak")) == (30, 0)


def test_a_tired_fighter_soaks_less_and_on_a_lower_column():
    fight = soaks(soaks(blast(50, 50)), strain="red")
    assert (fight.column("soak"), fight.lost()) == ("Excellent", 30)


def test_karma_can_be_spent_on_the_soak_and_on_its_price():
    spends = does(soak="yes", karma_for_soak="yes", karma_for_strain="yes")
    fight = soaks(blast(30, brute={"karma": 20}), soak=51, brute=spends, strain=81)
    assert (fight.lost(), fight.brute.ranks_spent, fight.brute.karma) == (0, 0, 0)


def test_a_hit_that_is_all_soaked_still_calls_for_its_check():
    fight = soaks(blast(10), "red", stun_check="green")
    assert (fight.lost(), fight.happened("Brute").count("is stunned")) == (0, 1)


def test_a_field_falls_even_if_the_excess_is_soaked():
    fight = soaks(blast(30, brute={"force_field": 30}))
    assert (fight.lost(), fight.brute.mark("field_is_up")) == (0, False)


def test_damage_that_the_gm_gives_is_not_soaked():
    assert blast(30).round(anvil="Weapon", attack=Dice(damage=8)).lost() == 8


def test_a_squeeze_counts_as_a_green_hit():
    fight = scene(rules=["soak"]).round(anvil="Grapple", attack="red", first="Brute")
    assert fight.round(anvil="Grapple", brute=SOAKS, soak="yellow", escape="white").lost() == 0


def test_a_rebound_cannot_be_soaked():
    fight = scene(apart=1, anvil={"endurance": 30}, brute={"body_armor": 40}, rules=["soak"])
    fight.round(anvil="Charge", attack="green")
    assert (fight.lost("Anvil"), fight.offered("Anvil", "soak")) == (32, None)


def test_spent_ranks_do_not_bring_death_nearer():
    fight = scene(anvil=armed("edged", 50), brute={"endurance": 50}, rules=["soak"])
    soaks(fight).round(anvil="Weapon", attack="red", kill_check="white")
    for _ in range(7):
        fight.round(kill_check="white")
    assert (fight.brute.status, fight.brute.endurance().number) == (STANDING, 0)
    assert fight.round(kill_check="white").brute.status == DEAD


@pytest.mark.parametrize(("endurance", "hours"), [(20, 4), (39, 3), (50, 1), (75, 1)])
def test_ranks_return_after_six_hours_less_one_for_each_ten_of_endurance(endurance, hours):
    assert tired(endurance).rest(hours - 1).brute.ranks_spent == 1
    assert tired(endurance).rest(hours).brute.ranks_spent == 0


def test_they_never_return_in_under_half_an_hour():
    assert "1 Endurance rank down for 30 minutes" in tired(100).brute.condition()


def test_the_recovery_power_turns_hours_into_minutes():
    fight = soaks(blast(30, brute={"powers": ["Recovery"]}), strain="white")
    assert fight.wait(18).brute.ranks_spent == 1
    assert (fight.round().brute.ranks_spent, fight.happened("Brute")) == (0, ["rallies"])


def test_being_tired_does_not_slow_recovery_or_healing():
    fight = blast(120, 30, {"strength": 200})
    soaks(fight, attack=["green"] * 2, brute=does("Fists", soak="yes"), strain="white", kill_check="red")
    assert (fight.lost(), fight.rest(1).lost()) == (90, 30)


def test_a_saved_fight_keeps_the_ranks_and_their_clock():
    fight = reloaded(soaks(blast(30), strain="white"), blast(30))
    assert "1 Endurance rank down for 120 minutes" in fight.brute.condition()


def test_the_narration_names_the_rule_and_the_color_needed():
    fight = soaks(blast(50), strain="yellow")
    assert "Brute needs yellow to soak up to 40 of it (Soak)." in told(fight)
    assert "Brute takes 10 (50 - 40 Soak)" in told(fight)
    assert "Brute loses 2 ranks of Endurance for a time (Soak)." in told(fight)
    assert fired(fight, "soak") == 1


@on_both_presets
def test_the_odds_of_a_soak(preset):
    # Good hits green 30, yellow 22 and red 3 times in 100, and Incredible rolls yellow or better 40.
    found = odds(blast(30, **preset), defense="soak")
    assert found.damage == {
        0: percent(45) + percent(30) * percent(40),
        10: percent(22) * percent(40),
        20: percent(3) * percent(40),
        30: percent(55) * percent(60),
    }
    assert found.rules == {"soak": percent(55)}
    assert odds(blast(30, **preset), defense="none").damage == {0: percent(45), 30: percent(55)}
