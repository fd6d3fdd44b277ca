import pytest

from faserip_staging import does, scene
from fracas.core.errors import BadInput
from house_rules.watching import fired, on_both_presets, told


def expanded(fighting, **keys):
    return scene(anvil={"fighting": fighting}, rules=["expanded-actions"], **keys)


def guarded(**keys):
    """Anvil needs no roll for three actions, which put its Fighting on Unearthly."""
    return scene(anvil={"fighting": "Shift X", "strength": 40}, rules=["multiple-defenses"], **keys)


@on_both_presets
@pytest.mark.parametrize(
    ("actions", "fighting", "fails", "passes", "column"),
    [
        (4, "Monstrous", "yellow", "red", "Amazing"),
        (4, "Unearthly", "green", "yellow", "Monstrous"),
        (4, "Shift X", "white", "green", "Unearthly"),
        (5, "Shift X", "yellow", "red", "Unearthly"),
        (5, "Shift Y", "green", "yellow", "Shift X"),
    ],
)
def test_four_actions_are_unearthly_and_five_are_shift_y(preset, actions, fighting, fails, passes, column):
    all_of_them = does(["Fists"] * actions, actions=actions)
    fight = expanded(fighting, **preset).round(
        anvil=all_of_them, multiple_actions=passes, attack=[1] * actions
    )
    assert fight.columns() == [column] * actions
    fight.round(anvil=does("Fists", actions=actions), multiple_actions=fails, attack=1)
    assert (len(fight.columns()), fired(fight, "expanded-actions")) == (1, 2)


def test_a_try_that_cannot_succeed_leaves_one_attack_three_columns_down():
    assert expanded("Amazing").round(anvil=does("Fists", actions=4), attack=1).columns() == ["Excellent"]


def test_two_or_three_actions_are_as_they_were():
    fight = expanded("Amazing").round(anvil=does(actions=3), multiple_actions="yellow")
    assert (fight.result("multiple actions"), fired(fight, "expanded-actions")) == ("Success", 0)


@pytest.mark.parametrize(("rules", "too_many"), [([], 4), (["expanded-actions"], 6)])
def test_no_more_can_be_tried_for(rules, too_many):
    with pytest.raises(BadInput):
        scene(rules=rules).round(anvil=does(actions=too_many))


@on_both_presets
def test_attacks_given_up_become_evades_and_blocks_at_the_usual_penalty(preset):
    fight = guarded(dirk={}, brute={"strength": 50}, **preset)
    anvil = does("Fists", actions=3, evades=1, blocks=1, reaction=["block", "evade"])
    fight.round(anvil=anvil, brute="Fists", dirk="Fists", attack=[1, "green"], block="red", evade="green")
    assert fight.attackers() == ["Anvil", "Brute", "Dirk"]
    assert (fight.column("evade"), fight.column("block"), fight.lost("Anvil")) == (
        "Unearthly",
        "Remarkable",
        0,
    )
    assert "Anvil gives up 1 attack to evade (Multiple Evading and Blocking)." in told(fight)
    assert fired(fight, "multiple-defenses") == 1


@pytest.mark.parametrize(("preset", "evades"), [({}, 3), ({"preset": "classic"}, 1)])
def test_they_come_on_top_of_any_reactions(preset, evades):
    fight = guarded(brute={"fighting": "Shift X"}, dirk={}, **preset)
    anvil = does("Fists", actions=2, evades=1, reaction=["evade"] * evades)
    brute = does(["Fists"] * 3, actions=3)
    fight.round(anvil=anvil, brute=brute, dirk="Fists", attack=[1] * (5 - evades), evade=["green"] * evades)
    assert len(fight.columns("evade")) == evades


@on_both_presets
def test_a_fighter_who_gives_up_every_attack_declares_nothing_more(preset):
    fight = guarded(**preset).round(anvil=does(actions=2, evades=2))
    assert (fight.offered("Anvil", "action"), fight.offered("Anvil", "blocks")) == (None, None)


def test_a_failed_roll_leaves_nothing_to_give_up():
    fight = scene(anvil={"fighting": 30}, rules=["multiple-defenses"])
    fight.round(anvil=does(actions=2), multiple_actions="green")
    assert (fight.offered("Anvil", "evades"), fired(fight, "multiple-defenses")) == (None, 0)


def test_one_that_goes_unused_is_gone_next_round():
    fight = guarded(preset="classic").round(anvil=does(actions=2, evades=2))
    assert fight.round(brute="Fists", attack=1).offered("Anvil", "reaction") is None


def test_expanded_actions_can_be_given_up_too():
    fight = scene(anvil={"fighting": "Shift Z"}, rules=["expanded-actions", "multiple-defenses"])
    fight.round(anvil=does("Fists", actions=5, blocks=4), multiple_actions="green", attack=1)
    assert (fight.attackers(), "gives up 4 attacks to block" in told(fight)) == (["Anvil"], True)
