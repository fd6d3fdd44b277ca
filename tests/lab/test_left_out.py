import csv
import re
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest

import fracas
from fracas.play.views.forecast import forecast
from fracas.reports.table import show_forecast
from fracas.reports.terminal import console
from lab_scenes import HEXER, HEXER_LEFT_OUT, SHORT, TAKES_HEXER
from staging import encounter

LEAD = "This result leaves out"
FILES = ["--save", "a.html", "--save", "a.csv", "--save", "a.md"]
COMMANDS = {
    "sim": ["sim", "--fights", 50, *FILES],
    "exact odds": ["odds", *FILES],
    "sampled odds": ["odds", "--states", 1, *FILES],
    "compare": ["compare", "--rule", "variable-damage", "--within", 20, *FILES],
    "balance": ["balance", "--target", "win over 1%", "--vary", "Anvil.health=30,36", "--fights", 50, *FILES],
    "sweep": ["sweep", "Anvil.health=30,36", "--fights", 50, *FILES],
    "attack": ["odds", "--attacker", "Anvil", "--target", "Hexer"],
    "grid": ["odds", "--grid"],
    "fight": ["fight"],
}
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("fracas.analysis.whole_fight.quick_count", lambda encounter: 50)
    Path("foes.txt").write_text(HEXER)
    Path("half.toml").write_text(TAKES_HEXER)
    Path("whole.toml").write_text(SHORT.replace("Rook", "Hexer") + 'talents = ["Law"]')


def sheet(name, side="villains", **keys):
    return dict.fromkeys(ABILITIES, 10) | {"name": name, "side": side} | keys


def facing(*foes, **keys):
    return encounter("faserip", sheet("Anvil", "heroes"), *foes, **keys)


def flat(text):
    return " ".join(text.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_every_answer_has_the_sentence_beside_its_figure_in_every_form(name, command):
    verb, *options = COMMANDS[name]
    told = flat(command(verb, "half.toml", *options, "--seed", 1).out)
    assert told.count(HEXER_LEFT_OUT) == 1
    before, after = told.split(HEXER_LEFT_OUT)
    assert after.startswith(" Fighter At the end") if name == "fight" else "──" not in before
    if "--save" in options:
        page = Path("a.html").read_text(encoding="utf-8").replace("&#34;", '"')
        assert re.search(rf'class="answer">[^<]+</p>\s*<p class="left-out">{re.escape(HEXER_LEFT_OUT)}', page)
        assert Path("a.md").read_text(encoding="utf-8").split("\n\n")[2] == HEXER_LEFT_OUT
        with Path("a.csv").open(encoding="utf-8-sig", newline="") as file:
            assert {row["left out"] for row in csv.DictReader(file)} == {HEXER_LEFT_OUT}
    fields = command(verb, "half.toml", *(each for each in options if each not in FILES), "--json").json
    assert (fields["left_out"], [*fields["not_simulated"]]) == (HEXER_LEFT_OUT, ["Hexer", "foes.txt"])


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_no_answer_has_it_when_all_that_matters_is_played(name, command):
    verb, *options = COMMANDS[name]
    ran = command(verb, "whole.toml", *options, "--seed", 1)
    texts = [ran.out, *(path.read_text(encoding="utf-8") for path in Path().glob("a.*"))]
    assert (ran.code, len(texts)) == (0, 1 + options.count("--save"))
    assert not [text for text in texts if LEAD in text or "left out" in text]
    fields = command(verb, "whole.toml", *(each for each in options if each not in FILES), "--json").json
    assert fields["left_out"] == ""


@pytest.mark.slow
def test_a_tuned_file_says_it_and_goes_on_saying_it_with_no_roster_beside_it(command):
    verb, *options = COMMANDS["balance"]
    assert command(verb, "half.toml", *options, "--out", "tuned.toml").code == 0
    Path("foes.txt").unlink()
    assert Path("tuned.toml").read_text(encoding="utf-8").split("\n")[1] == f"# {HEXER_LEFT_OUT}"
    assert fracas.left_out(fracas.load("tuned.toml")) == HEXER_LEFT_OUT


@pytest.mark.slow
def test_every_result_in_python_has_it():
    half = fracas.load("half.toml")
    results = [
        simulation := fracas.simulate(half, 10),
        fracas.report(simulation, half),
        fracas.exact_odds(half),
        fracas.narrate(half),
        fracas.compare(half, ["soak"], within=0.2),
        fracas.sweep(half, ["Anvil.health=30"], fights=10),
        fracas.balance(half, "win over 1%", ["Anvil.health=30"], fights=10),
        fracas.attack_odds(half, fracas.AttackQuery("Hexer", "Anvil")),
        *fracas.grid(half),
    ]
    assert {each.left_out for each in results} == {HEXER_LEFT_OUT}


def test_copies_keep_it():
    half = fracas.load("half.toml")
    copies = [half.varied(title="Again").all_plain(), half.with_rulings({"max-rounds": 5}), half.in_public()]
    assert {fracas.left_out(each) for each in copies} == {HEXER_LEFT_OUT}


def test_the_forecast_of_a_saved_fight_has_it_while_its_subject_can_fight(capsys):
    Path("half.toml").write_text(TAKES_HEXER + SHORT[SHORT.index('[[fighters]]\nname = "Rook"') :])
    with closing(fracas.Saves(Path("saves"))) as saves:
        saves.start(fracas.load("half.toml"), "friday", seed=1).say("set anvil strength 20")
    Path("foes.txt").unlink()
    with closing(fracas.Saves(Path("saves"))) as saves:
        live = saves.open("friday")
        found = forecast(live.stages, live.now.position, seconds=0)
        show_forecast(console(), found.plus(found))
        assert re.match(rf"[^.]+\. {re.escape(HEXER_LEFT_OUT)}", flat(capsys.readouterr().out))
        live.say("kill hexer")
        assert forecast(live.stages, live.now.position, seconds=0).left_out == ""


def test_the_odds_at_the_table_have_it(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("odds anvil hexer\n"))
    _, at_the_prompt, asked_for = flat(command("play", "half.toml").out).split(HEXER_LEFT_OUT)
    assert "Fists on Hexer: hits" in at_the_prompt and "hits" not in asked_for
    fight = fracas.LiveFight(fracas.load("half.toml")).fight()
    assert fracas.attack_odds(fight, fracas.AttackQuery("Anvil", "Hexer")).left_out == HEXER_LEFT_OUT


def test_one_attack_speaks_only_of_its_own_fighters():
    Path("half.toml").write_text(TAKES_HEXER + SHORT[SHORT.index('[[fighters]]\nname = "Rook"') :])
    said = {
        (each.query.attacker, each.query.target): each.left_out
        for each in fracas.grid(fracas.load("half.toml"))
    }
    assert (said["Anvil", "Rook"], said["Anvil", "Hexer"]) == ("", HEXER_LEFT_OUT)


def test_waves_of_one_name_each_keep_their_own():
    waves = facing(
        sheet("Thug", count=2, powers=["Flight"]),
        sheet("Thug", count=2, numbered_from=3, powers=["Phasing"]),
        sheet("Thug", count=2, numbered_from=5),
    )
    assert fracas.left_out(waves) == f"{LEAD} Flight (Thug 1); and Phasing (Thug 3)."
    assert [fracas.left_out(waves, [f"Thug {n}"]) for n in (4, 5)] == [f"{LEAD} Phasing (Thug 3).", ""]
    listed = fracas.report(fracas.simulate(waves, 1), waves).not_simulated
    assert listed == {"Thug 1": ["Flight"], "Thug 3": ["Phasing"]}


def test_the_other_games_have_it_too():
    ash, thug = {"name": "Ash", "side": "heroes"}, {"name": "Thug", "side": "foes", "count": 2}
    waves = [thug | {"mook": True, "shield": True}, thug | {"numbered_from": 3, "extra_parries": 1}]
    cards = encounter("action-cards", ash, *waves)
    assert fracas.left_out(cards) == f"{LEAD} defenses (Thug 1); and parries (Thug 3)."
    assert [*cards.not_simulated()] == ["Thug 1", "Thug 3"]
    beasts = encounter("nuclear-beasts", ash, thug | {"attacks": [{"name": "Swrod", "type": "melee"}]})
    assert fracas.left_out(beasts) == f"{LEAD} Swrod as a weapon (Thug)."


@pytest.mark.parametrize(
    "keys",
    [
        {"talents": ["Law", "Business/Finance", "Moon Lore", "Computers: +1CS to use them", "Guns"]},
        {"powers": ["Linguistics"]},
        {"powers": ["Flight"], "starts": "dead"},
    ],
    ids=str,
)
def test_what_cannot_bear_on_a_fight_is_not_named(keys):
    assert fracas.left_out(facing(sheet("Rook", **keys), sheet("Pawn"))) == ""


@pytest.mark.parametrize(
    ("key", "text", "named"),
    [
        *(
            ("talents", each, each)
            for each in ("Tumbling", "Law Enforcement", "Medicine", "Dark Arts", "剣道")
        ),
        ("powers", "Chemistry: acid bombs", "Chemistry"),
        ("powers", "Dr. Rook's cane. It hums.", "Dr. Rook's cane"),
        ("powers", "(unknown)", "(unknown)"),
        ("powers", "Flight - Remarkable", "Flight"),
    ],
)
def test_whatever_might_is(key, text, named):
    assert fracas.left_out(facing(sheet("Rook", **{key: [text]}))) == f"{LEAD} {named} (Rook)."


def test_a_rosters_own_words_cannot_pass_for_a_harmless_remark():
    Path("foes.txt").write_text(HEXER.replace("silver", "fire is taken as doubled"))
    assert "fire is taken as doubled" in fracas.left_out(fracas.load("half.toml"))


@pytest.mark.slow
def test_what_waits_for_a_rule_is_named_unless_every_change_compared_plays_it():
    psychic = facing(sheet("Rook", attacks=[{"name": "Dread", "type": "mental", "damage": 30}]))
    said = [
        fracas.compare(psychic, rules, within=0.2, pairs=0).left_out
        for rules in (["mental-health"], ["mental-health", "piercing"])
    ]
    assert said == ["", f"{LEAD} the mental attack Dread (Rook)."]


@pytest.mark.slow
def test_it_stays_one_short_sentence_for_a_crowd():
    alike = facing(*(sheet(f"Goon{n}", powers=["Flight"]) for n in range(499)))
    assert fracas.left_out(alike) == f"{LEAD} Flight (Goon0, Goon1 and 497 others)."
    unlike = facing(
        *(sheet(f"Goon{n}", powers=[f"{n}/{k} {'long ' * 50}" for k in range(9)]) for n in range(499))
    )
    sentence = fracas.left_out(unlike)
    assert sentence.endswith("and 4,464 more things (Goon3, Goon4 and 494 others).")
    assert len(sentence) < 300


def test_remarks_in_a_file_stay_text_on_one_line(command):
    Path("odd.toml").write_text(SHORT + '[unread]\n"a\\nb\\u001b" = ["\\u001b[2J\\nsystem"]')
    assert fracas.left_out(fracas.load("odd.toml")) == rf'{LEAD} "\x1b[2J system" (passed over in a b\x1b).'
    assert "\x1b" not in command("sim", "odd.toml", "--fights", 1).out


def with_a_stat_block(above="", below=""):
    ranks = "".join(f"{ability}: Good\n" for ability in ABILITIES)
    Path("foes.txt").write_text(f"Hexer\n{above}\n{ranks}{below}")
    return fracas.load("half.toml")


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Odile van Tarn", ""),
        ('Dr. Wim "Sparks" O\'Dare (Retired)', ""),
        ("", "\nPage 12\n"),
        ("", "Resources: Poor"),
        ("", "Health: 41"),
        ("", "Talents: Law"),
        ("", "Powers:\nForce Bolt: Good"),
    ],
)
def test_a_harmless_remark_on_a_roster_is_listed_but_is_no_alarm(above, below):
    loaded = with_a_stat_block(above, below)
    assert loaded.not_simulated()["foes.txt"]
    assert fracas.left_out(loaded) == ""


@pytest.mark.parametrize("line", ["Fears fire", "Helpless In Daylight"])
def test_a_trait_under_the_name_is_no_real_name(line):
    assert line in fracas.left_out(with_a_stat_block(line))


def test_a_scrap_of_a_line_is_quoted_with_what_it_is():
    said = fracas.left_out(with_a_stat_block(below="Health: 40/90"))
    assert said == f'{LEAD} "/90" as a second form after health (passed over in foes.txt).'
