import io
import shlex
import sys

import pytest

import fracas
from fracas.play.history.retelling import retell
from lab_scenes import GANG

NAMES = ["street-fight", "cards-tavern", "beasts-ambush", "nod-haunting"]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_each_story_is_the_same_fight_when_narrated_and_at_the_table(name, tmp_path):
    encounter, saves = fracas.load(name), fracas.Saves(tmp_path)
    stories = fracas.simulate(encounter, 60, seed=3).stories
    assert {"typical", "close"} <= stories.keys()
    for highlight in stories.values():
        story = fracas.narrate(encounter, seed=3, number=highlight.number)
        assert (story.winner, story.rounds) == (highlight.winner, highlight.rounds)
        assert [name for name, end in story.fighters.items() if end == "dead"] == highlight.dead
    live = retell(saves, encounter, "story", 3, story.number)
    assert len(live.history()) == 1
    while live.question:
        live.redo()
    assert (live.winner, live.conditions()) == (story.winner, story.fighters)


def test_the_disaster_is_the_quickest_defeat_with_a_death_and_the_close_one_a_narrow_win():
    encounter = fracas.loads(GANG)
    stories = fracas.simulate(encounter, 150, seed=1).stories
    every = [fracas.narrate(encounter, seed=1, number=n) for n in range(1, 151)]
    worst = min((each for each in every if each.fighters["Anvil"] == "dead"), key=lambda each: each.rounds)
    assert stories["disaster"].number == worst.number
    assert (stories["close"].winner, stories["close"].left) == ("heroes", 1 / 10)


def test_a_fight_that_cannot_go_badly_has_no_disaster():
    assert (
        "disaster"
        not in fracas.simulate(fracas.loads(GANG.replace("hit = 13", "armor = 9000")), 50, seed=1).stories
    )


@pytest.mark.slow
def test_the_command_that_sim_offers_replays_its_story(command, tmp_path, monkeypatch):
    options = ["street-fight", "--rules", "soak", "--fights", 40, "--seed", 2]
    typical = command("sim", *options, "--json").json["stories"]["typical"]
    words = shlex.split(command("sim", *options).out.partition("To read a story: fracas ")[2].splitlines()[0])
    story = command(*words, "--json").json
    assert (story["number"], story["winner"], story["rounds"]) == (
        typical["number"],
        typical["winner"],
        typical["rounds"],
    )
    monkeypatch.setattr(sys, "stdin", io.StringIO("redo 3\n"))
    assert "rolls" in command("play", *words[1:], "--data", tmp_path).out
