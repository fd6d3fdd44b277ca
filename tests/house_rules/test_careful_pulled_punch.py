from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told


def careful(**keys):
    return scene(rules=["careful-pulled-punch"], **keys)


@on_both_presets
def test_a_pulled_punch_is_at_minus_1_and_is_still_pulled(preset):
    pulls = does("Fists", maneuver="pull-punch", pulled_color="green", pulled_damage=3)
    fight = careful(**preset).round(anvil=pulls, attack="red")
    assert (fight.column(), fight.lost(), fired(fight, "careful-pulled-punch")) == ("Typical", 3, 1)
    assert "-1CS Careful Pulled Punch" in told(fight)


def test_a_full_punch_is_not():
    fight = careful().round(anvil="Fists", attack=1)
    assert (fight.column(), fired(fight, "careful-pulled-punch")) == ("Good", 0)


def test_paying_karma_to_lower_a_color_is_not_pulling():
    fight = careful(anvil=armed("edged") | {"karma": 50})
    assert fight.round(anvil=does("Weapon", lower_color="yes"), attack="yellow").column() == "Good"


def test_the_shift_is_a_setting_and_falls_on_any_pulled_attack():
    fight = careful(anvil=armed("energy"), rulings={"pulled-punch-shift": -2})
    assert fight.round(anvil=does("Weapon", maneuver="pull-punch"), attack=1).column() == "Poor"


def test_the_odds():
    assert [odds(each, maneuver="pull-punch").hit for each in (careful(), scene())] == [
        percent(50),
        percent(55),
    ]
