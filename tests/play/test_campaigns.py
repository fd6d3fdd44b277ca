import pytest

import fracas
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.play.storage.archives import export, import_file
from fracas.reports.recap import as_html, as_text, parts_of
from play.tables import GAMES, SHEETS, brawl, in_mid_attack, moment, status, until, usual, vigor

every_game = pytest.mark.parametrize("game", GAMES)
WOUNDS = {"faserip": 70, "action-cards": 6, "nuclear-beasts": 70, "nod": 70}


@pytest.fixture
def campaign(tmp_path):
    return fracas.Campaign(fracas.Saves(tmp_path), "saga", may_be_new=True)


def fight(campaign, game, *lines, encounter=None):
    live = campaign.start(encounter or usual(game), "fight", 1)
    for line in (*lines, "end heroes"):
        live.say(line)
    return live


@every_game
def test_heroes_keep_their_wounds_and_foes_do_not(game, campaign):
    first = fight(campaign, game, f"damage anvil, rook {WOUNDS[game]}")
    second = campaign.start(usual(game), "next")
    assert vigor(second, "Anvil") == vigor(first, "Anvil") == (1 if game == "action-cards" else 10)
    assert second.conditions()["Anvil"] == first.conditions()["Anvil"] == campaign.conditions()["Anvil"]
    assert second.conditions()["Rook"] == second.conditions()["Wren"] == first.conditions()["Wren"]


def test_lost_ranks_and_karma_carry_over_and_a_rank_takes_a_week(campaign):
    fight(campaign, "faserip", "set anvil karma -25", "set wren karma +500", "set anvil ranks-lost 2")
    assert fight(campaign, "faserip").conditions()["Wren"] == "Health 80 of 80, Karma 560"
    for hours, lost in [(0, "2 Endurance ranks"), (167, "2 Endurance ranks"), (1, "1 Endurance rank")]:
        campaign.rest(hours)
        assert campaign.conditions()["Anvil"] == f"Health 80 of 80, {lost} lost, Karma 35"


@pytest.mark.slow
@every_game
@pytest.mark.parametrize(("rests", "hours"), [(7, 24), (3, 1), (5, 7)])
@pytest.mark.parametrize("under_care", [False, True])
def test_rests_add_up(game, rests, hours, under_care, campaign):
    ranks = ["set anvil ranks-lost 3"] * (game == "faserip")
    fight(campaign, game, f"damage anvil {WOUNDS[game]}", *ranks)
    hurt = campaign.party()
    campaign.rest(rests * hours, under_care)
    at_once = campaign.party()
    campaign.take_back_rest()
    assert campaign.party() == hurt != at_once
    for _ in range(rests):
        campaign.rest(hours, under_care)
    assert campaign.conditions() == campaign.conditions(at_once)


@pytest.mark.slow
@every_game
def test_a_rest_that_has_not_yet_healed_anything_counts_after_the_next_fight(game, campaign):
    fight(campaign, game, f"damage anvil {WOUNDS[game]}")
    campaign.rest(24 * 7)
    at_once = campaign.conditions()
    campaign.take_back_rest()
    campaign.rest(1)
    fight(campaign, game)
    campaign.rest(24 * 7 - 1)
    assert campaign.conditions() == at_once


@pytest.mark.slow
@every_game
def test_the_dead_stay_dead_and_the_unconscious_come_round(game, campaign):
    fight(campaign, game, "kill anvil", "add Medic to heroes", "knockout wren")
    assert status(fight(campaign, game), "Wren") == DOWN
    campaign.rest(24 * 365)
    live = campaign.start(usual(game), "later")
    assert (status(live, "Anvil"), status(live, "Wren")) == (DEAD, STANDING)


@every_game
def test_a_hero_who_sits_one_out_keeps_its_wounds(game, campaign):
    hurt = fight(campaign, game, "damage anvil 3").conditions()["Anvil"]
    data = usual(game).as_data()
    fight(
        campaign, game, encounter=type(usual(game)).model_validate(data | {"fighters": data["fighters"][1:]})
    )
    assert campaign.start(usual(game), "back").conditions()["Anvil"] == hurt


@every_game
def test_heroes_who_share_a_sheet_keep_their_own_wounds(game, campaign):
    encounter = brawl(game, SHEETS[game] | {"name": "Guard", "side": "heroes", "count": 3})
    before = fight(campaign, game, "damage guard 2 3", "kill guard 3", encounter=encounter).conditions()
    assert campaign.start(encounter, "next").conditions() == before


def test_a_campaign_refuses_what_is_out_of_turn_and_stays_as_it_was(campaign):
    with pytest.raises(fracas.Illegal, match="not a rest"):
        campaign.take_back_rest()
    live = campaign.start(usual("nod"), "one")
    with pytest.raises(fracas.Illegal, match="not over"):
        campaign.rest(8)
    with pytest.raises(fracas.Illegal, match="not over"):
        campaign.start(usual("nod"), "two")
    live.say("end")
    with pytest.raises(fracas.BadInput, match="is played in nod"):
        campaign.start(usual("faserip"), "two")
    with pytest.raises(fracas.BadInput, match="deleted whole"):
        campaign.saves.delete("one")
    assert (len(campaign.chapters()), len(campaign.saves.fights())) == (1, 1)
    campaign.delete()
    assert campaign.saves.fights() == campaign.chapters() == []


@pytest.mark.slow
@every_game
def test_an_exported_campaign_goes_on_elsewhere(game, campaign, tmp_path):
    fight(campaign, game, f"damage anvil {WOUNDS[game]}")
    campaign.rest(2)
    live = campaign.start(usual(game), "tonight", 1)
    live.say("dice all real")
    in_mid_attack(live)
    (file := tmp_path / "saga.fracas").write_bytes(export(campaign.saves, "saga"))
    elsewhere = fracas.Saves(tmp_path / "elsewhere")
    assert [import_file(elsewhere, file) for _ in range(2)] == [("campaign", "saga"), ("campaign", "saga-2")]
    assert moment(elsewhere.open("tonight")) == moment(live)
    assert fracas.Campaign(elsewhere, "saga-2").party() == campaign.party()
    assert parts_of(elsewhere, "saga", True) == parts_of(campaign.saves, "saga", True)


@pytest.mark.slow
@every_game
def test_the_players_recap_leaves_out_what_only_the_gm_knows(game, campaign):
    lurker = {"name": "Lurker", "side": "villains", "hidden": True}
    vesper = {"name": "Vesper", "side": "villains", "alias": "The Figure"}
    live = campaign.start(brawl(game, lurker, vesper, title="The Butler Did It"), "fight", 1)
    lines = ["remove lurker", "effect wren Hexmark -1 secret", "note Tripwire", "tell A <b>bell</b> rings"]
    for line in (*lines, "damage vesper 1", "side anvil villains"):
        live.say(line)
    until(live, lambda: live.stage.fight.round == 2 or not live.question).say("end heroes")
    campaign.rest(30)
    gms, players = (parts_of(campaign.saves, "saga", for_players) for for_players in (False, True))
    for secret in ("Lurker", "Vesper", "Hexmark", "Tripwire", "Butler", f"Rook: {live.conditions()['Rook']}"):
        assert secret in as_text(gms)
        assert secret not in as_text(players) + as_html(players, True)
    for public in ("The Figure", "A <b>bell</b> rings", "Victory for heroes", "Rest: 1 day 6 hours"):
        assert public in as_text(players)
    assert "&lt;b&gt;bell" in as_html(players, True)


def stating(game, **keys):
    """The usual encounter, with other keys on Anvil's sheet."""
    data = usual(game).as_data()
    data["fighters"][0] |= keys
    return type(usual(game)).model_validate(data)


def sheet_of_anvil(live):
    return live.encounter.fighters[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "key", "word"),
    [
        ("faserip", "strength", "in"),
        ("action-cards", "armor", "heavy"),
        ("nuclear-beasts", "speed", "d12"),
        ("nod", "armor", "3"),
    ],
)
@pytest.mark.parametrize("is_after_the_end", [False, True])
def test_what_is_set_at_the_table_lasts_from_fight_to_fight(game, key, word, is_after_the_end, campaign):
    live = campaign.start(usual(game), "first", 1)
    for line in sorted([f"set anvil {key} {word}", "end heroes"], reverse=not is_after_the_end):
        live.say(line)
    set_to = getattr(sheet_of_anvil(live), key)
    assert set_to != getattr(usual(game).fighters[0], key)
    for _ in range(3):
        shown = campaign.conditions()["Anvil"]
        later = fight(campaign, game)
        assert (getattr(sheet_of_anvil(later), key), later.conditions()["Anvil"]) == (set_to, shown)
        campaign.rest(1)


def test_a_value_that_the_next_encounter_states_otherwise_holds_as_typed(campaign):
    fight(campaign, "faserip", "set anvil strength in", "set anvil karma -30", "damage anvil 20")
    assert (
        sheet_of_anvil(fight(campaign, "faserip", encounter=stating("faserip", strength=20))).strength == 40
    )
    typed = stating("faserip", strength="Good", karma=100)
    live = fight(campaign, "faserip", encounter=typed)
    assert live.conditions()["Anvil"] == "Health 30 of 70, Karma 100"
    live.say("set anvil karma -15")
    for again in (typed, stating("faserip", strength="Good"), stating("faserip", strength="Good")):
        assert (
            fight(campaign, "faserip", encounter=again).conditions()["Anvil"] == "Health 30 of 70, Karma 85"
        )


def test_a_fight_that_was_played_on_its_own_passes_on_what_was_set_in_it(campaign):
    live = campaign.saves.start(usual("faserip"), "alone")
    live.say("set anvil strength in")
    live.say("end")
    campaign.adopt("alone")
    assert sheet_of_anvil(fight(campaign, "faserip")).strength == 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("faserip", "side anvil villains"),
        ("faserip", "set anvil surprised true"),
        ("faserip", "set anvil ambush true"),
        ("nuclear-beasts", "set anvil cover true"),
        ("nuclear-beasts", "set anvil cornered true"),
        ("nod", "hide anvil"),
        ("nod", "set anvil orders protect wren"),
    ],
)
def test_what_belongs_to_one_scene_stays_there(game, line, campaign):
    encounter = stating(game, tactics="sensible")
    fight(campaign, game, line, encounter=encounter)
    assert dict(campaign.wounded(encounter).fighters[0]) == dict(encounter.fighters[0]) | {
        "carries": campaign.party()["Anvil"]["fighters"][0]["carries"]
    }


NAMES = ("🐉", "⚔️", "Bob's game", "Bobs game", "C", "C++", "AC/DC", "AC DC", "..", "?", "#1", "x" * 60 + "a")
NAMES += ("x" * 60 + "b", "نبرد\u200cبزرگ")


def test_any_name_can_be_looked_up_and_distinct_names_stay_distinct(tmp_path):
    saves = fracas.Saves(tmp_path)
    saves.rows("PRAGMA synchronous = OFF")
    for damage, name in enumerate(NAMES, 1):
        fracas.Campaign(saves, name, may_be_new=True).start(usual("nod"), name).say(f"damage anvil {damage}")
    for damage, name in enumerate(NAMES, 1):
        live = saves.open(name.upper())
        assert vigor(live, "Anvil") == 80 - damage
        assert fracas.Campaign(saves, name).conditions()["Anvil"] == live.conditions()["Anvil"]
        (file := tmp_path / "a.fracas").write_bytes(export(saves, name, "campaign"))
        assert import_file(saves, file) == ("campaign", f"{live.journal.name}-2")


@pytest.mark.parametrize(
    ("name", "cause"), [(" - ", "no name"), ("a\x1b[2J", "control"), ("x" * 201, "too long")]
)
def test_what_can_be_no_name_is_refused(name, cause, tmp_path):
    with pytest.raises(fracas.BadInput, match=cause):
        fracas.Campaign(fracas.Saves(tmp_path), name, may_be_new=True)
