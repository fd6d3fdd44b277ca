import pytest

from fracas.core.errors import Ambiguous, BadInput
from fracas.core.short_names import in_runs, meant
from fracas.play.parsing.durations import hours_of
from fracas.play.parsing.lines import only_fighters, split
from play.scenes import seated
from play.tables import CAST, GAMES

NAMES = ["Granite Annie", "Ann", "Slag Regent", "Thug 1", "Thug 3", "Thug 13", "Zoë O'Dell", "Rivet gun"]
THUGS = ["Thug 1", "Thug 2", "Thug 3"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *(("t3", "Thug 3"), ("T1", "Thug 1"), ("thug13", "Thug 13"), ("thug-3", "Thug 3")),
        *(("ann", "Ann"), ("annie", "Granite Annie"), ("gr an", "Granite Annie"), ("sr", "Slag Regent")),
        *(("zoe", "Zoë O'Dell"), ("odell", "Zoë O'Dell"), ("gun", "Rivet gun")),
    ],
)
def test_a_short_name_finds_its_owner(typed, name):
    assert meant("name", typed, NAMES) == name


def test_a_name_that_fits_several_lists_them():
    with pytest.raises(Ambiguous, match="Thug 1, Thug 3 or Thug 13"):
        meant("name", "thug", NAMES)


@pytest.mark.parametrize("typed", ["3", "t2", "nie", "", "-"])
def test_a_bare_number_or_the_middle_of_a_word_names_nobody(typed):
    with pytest.raises(BadInput, match="unknown name"):
        meant("name", typed, NAMES)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("typed", "names"),
    [
        *(("thugs", THUGS), ("t1-3", THUGS), ("villains", ["Rook", *THUGS]), ("all", list(CAST))),
        *(("t1, wren and t3", ["Thug 1", "Wren", "Thug 3"]), ("rook t2 rook", ["Rook", "Thug 2"])),
    ],
)
def test_several_fighters_are_named_at_once(game, typed, names):
    assert only_fighters(seated(game).stage, split(typed)[0]) == names


def test_a_run_that_goes_past_the_last_thug_is_refused():
    with pytest.raises(BadInput, match="t2-4"):
        only_fighters(seated("nod").stage, ["t2-4"])


def test_a_line_is_split_into_words_quotes_and_a_final_bang():
    assert split('alias t1, "The Big One" −2!') == (["alias", "t1", ",", "The Big One", "-2"], True)  # noqa: RUF001


@pytest.mark.parametrize("line", ["a\x1b[2J", "a " * 101, "a" * 1001])
def test_a_line_has_limits(line):
    with pytest.raises(BadInput, match="at most"):
        split(line)


@pytest.mark.parametrize(
    ("text", "hours"), [("8 hours", 8), ("2d", 48), ("a week and 3 days", 240), ("0", 0)]
)
def test_a_span_of_time_is_read_as_it_is_said(text, hours):
    assert hours_of(text) == hours


@pytest.mark.parametrize("text", ["", "8", "-2d", "1.5 days", "2 months"])
def test_what_is_no_span_is_refused(text):
    with pytest.raises(BadInput, match="no span of time"):
        hours_of(text)


def test_the_end_of_a_word_names_it_when_nothing_fits_better():
    assert meant("attack", "hammer", ["Fists", "Sledgehammer"]) == "Sledgehammer"
    assert meant("attack", "hammer", ["Hammerlock", "Sledgehammer"]) == "Hammerlock"
    with pytest.raises(BadInput):
        meant("attack", "mer", ["Sledgehammer"])


def test_only_a_long_and_unbroken_run_of_names_is_shortened():
    names = ["Rook", "Wren", *(f"Thug {n}" for n in (1, 2, 4, 5, 6, 7)), "Guard 8"]
    assert in_runs(names) == ["Rook", "Wren", "Thug 1", "Thug 2", "Thug 4-7", "Guard 8"]
