"""A change to one fight of a campaign, and the rests and fights that come after it."""

import pytest

import fracas
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.play.storage.archives import export, import_file
from fracas.reports.recap import parts_of
from play.tables import GAMES, in_mid_attack, moment, status, usual, vigor
from play.test_campaigns import WOUNDS, fight

every_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def campaign(tmp_path):
    return fracas.Campaign(fracas.Saves(tmp_path), "saga", may_be_new=True)


def rested(campaign):
    for hours, under_care in ((5, True), (30, False)):
        campaign.rest(hours, under_care)
    return campaign


@pytest.mark.slow
@every_game
def test_an_undo_carries_on_through_the_rests_after_it(game, campaign):
    twin = fracas.Campaign(campaign.saves, "twin", may_be_new=True)
    fight(twin, game, f"damage anvil {WOUNDS[game]}")
    live = fight(campaign, game, f"damage anvil {WOUNDS[game]}", "kill anvil")
    dead = rested(campaign).conditions()
    live.say("undo 2")
    assert campaign.conditions() == rested(twin).conditions() != dead
    assert parts_of(campaign.saves, "saga", False)[1:] == parts_of(campaign.saves, "twin", False)[1:]
    live.say("redo 2")
    assert campaign.conditions() == dead
    live.say("drop 2")
    assert campaign.conditions() == dead
    live.say("accept")
    assert status(campaign.start(usual(game), "next"), "Anvil") == STANDING
    assert campaign.outdated() == []


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("is_over", [False, True])
def test_a_later_fight_is_offered_the_new_state_and_keeps_what_was_played(game, is_over, campaign):
    first = fight(campaign, game, "kill anvil")
    campaign.rest(0)
    second = campaign.start(usual(game), "second", 1)
    second.say("dice all real")
    second.say("damage rook 1")
    second.say("end heroes") if is_over else in_mid_attack(second)
    played = second.conditions()
    first.say("undo 2")
    unhurt = first.conditions()["Anvil"]
    assert campaign.outdated() == [("second", "Anvil", played["Anvil"], unhurt)]
    assert campaign.conditions()["Anvil"] == played["Anvil"]
    campaign.update_later_fights()
    second.catch_up()
    assert second.conditions() == played | {"Anvil": unhurt}
    assert (campaign.outdated(), campaign.conditions()["Anvil"]) == ([], unhurt)
    assert (second.question is None) == is_over
    second.say("auto all")
    assert second.question is None
    second.say("undo 2")
    assert second.conditions() == played


@pytest.mark.slow
@every_game
def test_the_new_state_goes_on_through_every_later_fight(game, campaign):
    first = fight(campaign, game)
    full = vigor(first, "Anvil")
    later = [fight(campaign, game, "damage wren 1") for _ in range(2)]
    for line in ("damage anvil 3", "kill wren"):
        first.say(line)
    campaign.update_later_fights()
    for live in later:
        live.catch_up()
        assert vigor(live, "Anvil") == vigor(first, "Anvil") < full
        assert status(live, "Wren") == DEAD
    assert campaign.outdated() == []


def test_new_wounds_add_to_those_taken_since_and_may_fell_a_hero(campaign):
    first = fight(campaign, "nod")
    second = campaign.start(usual("nod"), "second", 1)
    second.say("damage anvil, wren 50")
    for line in ("damage anvil 20", "damage wren 40"):
        first.say(line)
    campaign.update_later_fights()
    second.catch_up()
    assert (vigor(second, "Anvil"), status(second, "Wren")) == (10, DOWN)


def test_a_sheet_that_was_set_is_offered_too_and_so_is_taking_that_back(campaign):
    first = fight(campaign, "faserip")
    second = campaign.start(usual("faserip"), "second", 1)
    for line, armor in (("set anvil body_armor gd", 10), ("undo", 0)):
        first.say(line)
        (outdated,) = campaign.outdated()
        assert "body armor gd" in (outdated.would_begin if armor else outdated.began)
        campaign.update_later_fights()
        second.catch_up()
        assert second.encounter.fighters[0].body_armor == armor


def test_the_new_state_survives_a_correction_of_the_later_fight(campaign):
    first = fight(campaign, "nod", "damage anvil 30")
    second = campaign.start(usual("nod"), "second", 1)
    second.say("damage anvil 5")
    first.say("heal anvil 10")
    campaign.update_later_fights()
    second.catch_up()
    second.say("correct 1 damage anvil 7")
    assert vigor(second, "Anvil") == 80 - 20 - 7


def test_a_later_fight_can_be_left_as_it_was_played_here_and_elsewhere(campaign, tmp_path):
    first = fight(campaign, "nod", "kill anvil")
    second = fight(campaign, "nod")
    before = moment(second)
    first.say("undo 2")
    (file := tmp_path / "saga.fracas").write_bytes(export(campaign.saves, "saga"))
    import_file(elsewhere := fracas.Saves(tmp_path / "elsewhere"), file)
    assert fracas.Campaign(elsewhere, "saga").outdated() == campaign.outdated() != []
    campaign.leave_later_fights()
    assert (campaign.outdated(), moment(campaign.saves.open("fight-2"))) == ([], before)


def test_a_hero_who_sat_the_later_fight_out_needs_no_offer(campaign):
    data = usual("nod").as_data()
    first = fight(campaign, "nod", "kill anvil")
    fight(
        campaign,
        "nod",
        encounter=type(usual("nod")).model_validate(data | {"fighters": data["fighters"][1:]}),
    )
    first.say("undo 2")
    assert (campaign.outdated(), status(campaign.start(usual("nod"), "third"), "Anvil")) == ([], STANDING)
    assert campaign.chapters() == campaign.present_chapters()


def test_a_later_fight_with_a_correction_on_trial_is_not_updated_until_that_is_settled(campaign):
    first = fight(campaign, "nod")
    fight(campaign, "nod", "note Rain").say("drop 1")
    first.say("damage anvil 1")
    with pytest.raises(fracas.Illegal, match='on trial in "fight-2"'):
        campaign.update_later_fights()
    assert campaign.outdated()


def test_a_fight_that_was_lost_at_once_for_want_of_heroes_opens_again(campaign):
    first = fight(campaign, "faserip", "kill anvil, wren")
    second = campaign.start(usual("faserip"), "second", 1)
    assert second.winner == "villains"
    first.say("undo 2")
    campaign.update_later_fights()
    second.catch_up()
    assert (second.winner, second.conditions()) == (None, first.conditions())
    assert second.question


def test_one_scenes_surprise_is_no_part_of_how_the_party_is(campaign):
    live = campaign.start(fracas.load("museum-siege"), "siege", 1)
    assert "surprised" in live.conditions()["Hush"]
    live.say("end")
    assert campaign.conditions()["Hush"] == "Health 56 of 56, Karma 120"
