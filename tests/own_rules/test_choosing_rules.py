"""Sets, presets, a group's file, and what is said when they do not go together."""

from pathlib import Path

import pytest

import fracas
from samples import DUEL

LUNGE = '[[maneuvers]]\nname = "Lunge"\nto_hit = 1\n'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(head="", ours=None):
    if ours is not None:
        Path("ours.toml").write_text(ours)
        head = f'include = ["ours.toml"]\n{head}'
    Path("duel.toml").write_text(f"{head}\n{DUEL}")
    return "duel.toml"


@pytest.mark.parametrize(
    ("options", "head", "ours", "on"),
    [
        ("", 'rules = ["Psychic", "soak"]', None, "soak mental-attacks mental-health"),
        ("", 'rules = ["psychic"]\nwithout = ["mental-attacks"]', None, "mental-health"),
        ("", 'rules = ["soak"]\nwithout = ["cinematic"]', None, ""),
        ("", 'rules = "Dodging and Attacking, soak,"', None, "dodge-and-attack soak"),
        ("", 'rules = ["soak"]', 'rules = ["piercing"]\nwithout = ["soak"]', "piercing soak"),
        ("", 'without = ["lunge", "soak"]', f'rules = ["soak"]\n{LUNGE}', ""),
        ("--rules soak", 'without = ["cinematic"]', None, "soak"),
        ("--rules soak,piercing --without soak", "", None, "piercing"),
        ("--without psychic", 'rules = ["mental-health", "soak"]', None, "soak"),
        ("--rules lunge", 'without = ["lunge"]', LUNGE, "lunge"),
        ("--rules ./ours.toml", "", LUNGE, "lunge"),
        ("--without piercing", "", 'rules = ["piercing"]\nrulings = { piercing-points = 5 }', ""),
    ],
    ids=range(12),
)
def test_options_overrule_the_encounter_which_overrules_its_set(command, options, head, ours, on):
    assert command("check", write(head, ours), *options.split(), "--json").json["rules"] == on.split()


@pytest.mark.parametrize(
    ("options", "head", "by_side", "waking"),
    [
        ("", 'preset = "classic"', True, True),
        ("--preset default", 'preset = "classic"', False, False),
        ("--preset Classic", "rulings = { waking = false }", True, False),
    ],
)
def test_a_preset_changes_only_defaults(command, options, head, by_side, waking):
    rulings = command("check", write(head), *options.split(), "--json").json["rulings"]
    assert (rulings["side-initiative"], rulings["waking"]) == (by_side, waking)


ROW = '[[rows]]\nname = "Slippery"\nrow = "grappling"\nresults = "miss, miss, miss, hold"'


@pytest.mark.parametrize(
    ("head", "ours", "where", "cure"),
    [
        (
            'rules = ["soak"]',
            '\n\nrules = ["mental-attacks"]',
            "ours.toml, line 3",
            'needs "mental-health". Add that',
        ),
        (
            'without = ["mental-health"]',
            'rules = ["psychic"]',
            "duel.toml, line 2",
            'Leave out "mental-attacks" too',
        ),
        ('rules = ["soak"]', 'rules = ["sok"]', "ours.toml, line 1", 'Did you mean "soak"?'),
        ("", LUNGE + 'needs = ["soak"]', "ours.toml, line 4", '"lunge" needs "soak". Add that'),
        ("", LUNGE + 'needs = ["tea"]', "ours.toml, line 4", "there is no such rule"),
        ("", LUNGE + 'conflicts = ["pircing"]', "ours.toml, line 4", 'Did you mean "piercing"?'),
        (
            'rules = ["piercing"]',
            LUNGE + 'conflicts = ["gritty"]',
            "ours.toml, line 4",
            'without = ["piercing"]',
        ),
        ("", LUNGE.replace("Lunge", "Soak"), "ours.toml, line 2", "Give yours another name"),
        ("", LUNGE.replace("Lunge", "Gritty"), "ours.toml, line 2", "Give yours another name"),
        ("", LUNGE + LUNGE.replace("maneuvers", "modifiers"), "ours.toml, line 5", "another name"),
        ("", LUNGE + LUNGE.replace("Lunge", "Strike All"), "ours.toml, line 4", "already a maneuver"),
        ('rules = ["easier-grappling"]', ROW, "ours.toml, line 1", "change the same row"),
        ("", "[rulings]\ngraze-percent = 9", "ours.toml, line 2", 'belongs to "variable-damage"'),
        ("maneuvers = []", LUNGE.replace("[[", "[").replace("]]", "]"), "ours.toml, line 1", "brackets"),
        ('rules = ["classic"]', "", "duel.toml, line 2", 'Write preset = "classic"'),
        ('rules = ["ours.toml"]', "", "duel.toml, line 2", 'include = ["ours.toml"]'),
    ],
    ids=range(16),
)
def test_a_bad_set_is_traced_to_its_line_with_a_cure(command, head, ours, where, cure):
    ran = command("check", write(head, ours), "--rules", "color-shift", "--without", "laying-back")
    assert (ran.code, ran.err[: len(where)]) == (2, where)
    assert cure in ran.err


@pytest.mark.parametrize("key", ["rules", "include", "without", "universal_table"])
@pytest.mark.parametrize("is_in_a_set", [False, True])
def test_no_file_can_cause_code_to_run(command, key, is_in_a_set):
    Path("x.py").write_text("open('ran', 'w').close()")
    line = f'{key} = "x.py"'
    assert command("check", write(ours=line) if is_in_a_set else write(line)).code == 2
    assert not Path("ran").exists()
    command("check", write(), "--rules", "x.py")
    assert Path("ran").exists()


def test_a_saved_set_gives_the_same_rules_and_its_comments_are_settings(command):
    words = ["psychic", "classic", "piercing", "--without", "mental-attacks", "--save", "ours.toml"]
    assert command("rules", *words).code == 0
    text = Path("ours.toml").read_text().replace("# piercing-points = 20", "piercing-points = 5")
    encounter = fracas.load(write(ours=text))
    assert [rule.id for rule in encounter.house_rules] == ["piercing", "mental-health"]
    assert (encounter.preset, encounter.settings["piercing-points"]) == ("classic", 5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rules --save new.toml", "nothing to save"),
        ("rules soak --save new.txt", "must end in .toml"),
        ("rules mental-attacks --save new.toml", 'needs "mental-health"'),
        ("rules soak --save ours.toml", "Nothing was written"),
        ("rules --preset classic", "go with --save"),
        ("rules ours.toml", "fracas check ENCOUNTER --rules ours.toml"),
        ("rules sok", 'Did you mean "soak"?'),
        ("check ours.toml", "give it to an encounter with --rules"),
    ],
)
def test_a_misused_command_says_what_to_do(command, words, message):
    Path("ours.toml").write_text('system = "faserip"')
    ran = command(*words.split())
    assert (ran.code, message in ran.err) == (2, True), ran.err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [
        ("ours.toml", 'system = "faserip"')
    ]


def test_load_takes_a_path_or_one_word_and_refuses_an_unknown_keyword():
    Path("ours.toml").write_text(LUNGE)
    assert [rule.id for rule in fracas.load(write(), rules=[Path("ours.toml")]).house_rules] == ["lunge"]
    assert [rule.id for rule in fracas.load(write(), rules="soak").house_rules] == ["soak"]
    with pytest.raises(TypeError, match="rule"):
        fracas.load(write(), rule=["soak"])


@pytest.mark.parametrize("game", ["faserip", "action-cards", "nuclear-beasts", "nod"])
def test_every_id_in_a_games_list_can_be_asked_about(command, game):
    listing = command("rules", game, "--json").json
    for kind in ("rules", "sets", "presets", "settings"):
        if ids := [each["id"] for each in listing[kind]]:
            assert [each["id"] for each in command("rules", game, *ids, "--json").json[kind]] == ids
    assert [each["id"] for each in command("rules", game, "max-rounds", "--json").json["settings"]] == [
        "max-rounds"
    ]
    assert max(map(len, command("rules", game).out.splitlines())) <= 100
