import pytest
from hypothesis import given
from hypothesis import strategies as st

import fracas
from fracas.systems.faserip.engine.tables.columns import PRINTED_TABLE
from fracas.systems.faserip.engine.tables.ranks import NAMES
from fracas.systems.faserip.rank_names import rank_number
from samples import DUEL

ANVIL = 'psyche = "Good"'


def problem(text):
    with pytest.raises(fracas.BadInput) as refused:
        fracas.loads(text, source="duel.toml")
    return str(refused.value)


@pytest.mark.parametrize(
    ("written", "number"),
    [
        *((text, 30) for text in ["Remarkable", " remarkable ", "RM", "Re", "Rm.", 30, 30.0, "30"]),
        *((text, 30) for text in ["Remarkable (30)", "Rm 30", "rm30", "Rm/30", "RM[30]", "30 (Rm)", "30/Rm"]),
        *((text, 0) for text in ["Shift 0", "Sh0", "S0", "shift-0", "Shift 0 (0)", 0]),
        *((text, 150) for text in ["ShX", "SX", "X", "Shift-X", "shift_x", "Shift X (150)"]),
        *((text, 1000) for text in ["Class 1000", "CL1000", "C1000", "Class 1000 (1000)", "CL1000/1000"]),
        ("Remarkable (26)", 26),
        *((text, 30) for text in ["Rem", "Rm-30", "Rm - 30"]),
        ("Mon", 75),
        ("None", 0),
        ("Bey", 1_000_000),
    ],
)
def test_ranks_are_read_however_they_are_spelled(written, number):
    assert rank_number(written) == number


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("Remarkible", 'Did you mean "Remarkable"'),
        ("Remarkible (30)", 'Did you mean "Remarkable"'),
        ("Fantastic", "fan-made table"),
        ("Wondrous (90)", "fan-made table"),
        ("Good (30)", "30 is Remarkable"),
        ("Class 2000", 'unknown rank "Class 2000"'),
        *((text, "Leave out the") for text in ["Good+10", "Feeble +1", "Fe -1", "Ex+", "Ex-", "Rm-1CS"]),
        *((value, "not a rank") for value in [-1, "-5", 2.5, "1.000", 10**7, True, [], ""]),
    ],
)
def test_a_bad_rank_is_refused(written, message):
    with pytest.raises(fracas.BadInput, match=message):
        rank_number(written)


@given(st.text(alphabet="RmGod Class0139()/-.,\n\u0663\u00b2", max_size=12))
def test_any_text_is_a_rank_or_a_clear_refusal(text):
    try:
        assert 0 <= rank_number(text) <= 1_000_000
    except fracas.BadInput as refusal:
        assert "rank" in str(refusal) or "disagrees" in str(refusal)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_works(tmp_path, encoding):
    text = DUEL.replace("Anvil", "Zoë")
    (tmp_path / "duel.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert fracas.load(tmp_path / "duel.toml") == fracas.loads(text)


def test_keys_and_words_are_read_in_any_case():
    shouted = (
        DUEL.replace("body_armor", '"Body Armor"').replace("fighting", "FIGHTING").replace("force", "Force")
    )
    assert fracas.loads(shouted.replace("faserip", "FASERIP")).model_dump() == fracas.loads(DUEL).model_dump()


def test_sides_that_differ_only_in_case_or_a_full_stop_are_one_side():
    third = DUEL[DUEL.rindex("[[fighters]]") :].replace("Rook", "Pawn").replace("villains", "Villains.")
    assert fracas.loads(DUEL + third).sides == ["heroes", "villains"]


def test_a_count_numbers_the_fighters():
    assert [seat.name for seat in fracas.loads(DUEL + "count = 2").seats()] == ["Anvil", "Rook 1", "Rook 2"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "agility",
            "agilty",
            'line 8, fighter "Anvil", agilty: unknown key "agilty". Did you mean "agility"?',
        ),
        ('"force"', '"froce"', 'line 17, fighter "Anvil", attack "Shockwave", type: unknown attack type'),
        (ANVIL, "", 'line 3, fighter "Anvil", psyche: this key is missing.'),
        (
            '"Poor"',
            '"Pour"',
            'line 31, fighter "Rook", body_armor: unknown rank "Pour". Did you mean "Poor"?',
        ),
        (
            '"Poor"',
            "Poor",
            'line 31: "body_armor = Poor" is not valid TOML (Invalid value). Put words in quotes',
        ),
        ('"Poor"', "\u201cPoor\u201d", "Use straight quotes"),
        ('"faserip"', '"fasrip"', 'line 1: unknown system "fasrip". Did you mean "faserip"?'),
        ('system = "faserip"', "", "must name the game"),
        (
            '"faserip"',
            '"faserip"\nrules = ["variable damag"]',
            'line 2, rules: unknown house rule "variable damag"',
        ),
        ('"faserip"', '"faserip"\n[rulings]\nwakeing = true', "line 3, rulings, wakeing: unknown ruling"),
        ('"faserip"', '"faserip"\n[rulings]\nwaking = "no"', "Use true or false"),
        ('"Rook"', '"anvil"', 'line 21, fighter "anvil", name: the name "anvil" is used twice.'),
        ('"villains"', '"heroes"', "at least two sides"),
        ('"Rook"', '"Ro\\u001b[2Jok"', "control character"),
        (ANVIL, ANVIL + "\nhealth = 0", "health: it must be at least 1."),
        (ANVIL, ANVIL + "\nhealth = true", "must be a number"),
        (ANVIL, ANVIL + "\ncount = 500", "there are 501 fighters, and the limit is 500."),
        (ANVIL, ANVIL + "\ncount = 9999999999", "over the limit of 500"),
        (ANVIL, ANVIL + '\narea = "Roof"', 'unknown area "Roof"'),
        (ANVIL, ANVIL + '\ntalents = ["Wrestlin"]', 'Did you mean "Wrestling"?'),
        (ANVIL, ANVIL + '\ntalents = ["Weapons Specialist"]', "name the weapon too"),
        (ANVIL, ANVIL + '\norders = ["focus"]', "plain tactics take no orders"),
        ('tactics = "plain"', 'orders = ["fokus"]', 'Did you mean "focus"?'),
        ('tactics = "plain"', 'orders = "focus, spread"', '"spread" contradicts "focus"'),
        ('tactics = "plain"', 'orders = ["focus on Rok"]', 'unknown foe "Rok". Did you mean "Rook"?'),
        ('damage = "Excellent"', "", 'needs a "damage"'),
        ('damage = "Excellent"', "damage = 20\nkarma = 5", "It belongs under [[fighters]], before"),
        ('"faserip"', '"faserip"\nx = ' + "[" * 5000, "nested at most 16 deep"),
        ('"faserip"', '"faserip"\n' + "a." * 400_000 + "b = 1", "nested at most 16 deep"),
        ('"Poor"', "9" * 5000, "thousands of digits"),
        (
            '"faserip"',
            '"faserip"\nareas = [{name="A", distances={B=1}}, {name="B"}, {name="C"}]',
            'area "C": no way leads here',
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_place_and_cure(old, new, message):
    told = problem(DUEL.replace(old, new, 1))
    assert told.startswith("duel.toml")
    assert message in told


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("karma: 20", "key = value"),
        ("force field = 20", "Join the words"),
        ("karma =", "no value"),
        ("karma = 20,", "Remove the comma"),
        ("karma = 1,000", "no comma"),
        ("weight = 20 (Ex)", "more than a number in quotes"),
        ("hero = yes", "true or false"),
        ('weight = "Good', "closing quote"),
        ("talents = [Guns, Bows]", "Put words in quotes"),
        ('talents = "Guns", "Bows"', "square brackets"),
        ('talents = ["Guns" "Bows"]', "lacks a comma"),
        ('notes = "Called "Rook" by all"', "'single quotes'"),
        ('notes = "C:\\Users"', "Write / in a path"),
        ("resistances = {", "on one line"),
        ("// a remark", "comment with #"),
        ("[fighters]", "double brackets"),
        ("[fighters.items]", "double brackets: [[fighters.items]]"),
        ("[[fighter]]", 'Did you mean "fighters"?'),
        ("[[Fighters]]", "spelled in two ways"),
        ("[[attacks]]", "Its heading is [[fighters.attacks]]."),
        ('rules = ["variable-damage"]', "It belongs at the top of the file"),
        ("max-rounds = 5", "It belongs under [rulings]."),
        ('items = "Bag"', 'a list in square brackets, not "Bag".'),
        ('resistances = ["fire"]', "{ key = value }, not a list."),
        ("group = 47", "text in quotes, not 47."),
    ],
)
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_slip_on_the_last_line_is_given_its_line_and_cure(line, cure, ending):
    told = problem(DUEL + line + ending)
    assert told.startswith(f"duel.toml, line {len(DUEL.splitlines()) + 1}")
    assert cure in told


def test_a_misspelled_key_is_not_called_misplaced():
    assert problem(DUEL.replace("damage", "damge")).endswith('Did you mean "damage"?')


def test_a_folder_is_called_a_folder(tmp_path):
    with pytest.raises(fracas.BadInput, match="this is a folder"):
        fracas.load(tmp_path)


def test_a_huge_file_is_refused_unread(tmp_path):
    (tmp_path / "huge.toml").write_text(DUEL + "#" * 1_000_000)
    with pytest.raises(fracas.BadInput, match="over the limit of 1,000,000 bytes"):
        fracas.load(tmp_path / "huge.toml")


values = st.sampled_from(
    ["1", "-1", "1e99", "true", '""', '"x"', "[]", "[[]]", "[1]", "{}", "{a=1}", "1999-01-01"]
)


@given(st.integers(0, DUEL.count("\n")), st.sampled_from(["", "count", "talents", "speed", "items"]), values)
def test_any_value_anywhere_is_played_or_refused(place, key, value):
    lines = DUEL.split("\n")
    lines[place] = f"{key or lines[place].partition(' ')[0]} = {value}"
    try:
        assert fracas.narrate(fracas.loads("\n".join(lines), source="duel.toml"), seed=1).rounds
    except fracas.BadInput as refusal:
        assert str(refusal).startswith("duel.toml")


def test_what_is_not_simulated_is_listed():
    extras = 'powers = ["Telepathy (Amazing)", "Force Field"]\ntalents = ["Law", "Guns"]\n'
    mental = '[[fighters.attacks]]\nname = "Dread"\ntype = "mental"\ndamage = 30'
    assert fracas.loads(DUEL + extras + mental).not_simulated() == {
        "Rook": [
            "Telepathy (Amazing)",
            'Force Field (to simulate it, use the key "force_field")',
            "Law (talent)",
            'the mental attack Dread (turn on "mental-health")',
        ]
    }


def table_text(delimiter=","):
    rows = [
        ["Rank", "Green", "Yellow", "Red"],
        *([name, *row] for name, row in zip(NAMES, PRINTED_TABLE, strict=True)),
    ]
    return "\n".join(delimiter.join(map(str, row)) for row in rows).replace(
        f"Incredible{delimiter}31", f"In{delimiter}11"
    )


@pytest.mark.parametrize(
    "text",
    [
        table_text(),
        "Our table;;;\n\n" + table_text(";") + "\n;;;\n",
        table_text("\t"),
        table_text().replace(",100\n", ",00\n"),
    ],
)
def test_a_group_can_replace_the_universal_table(tmp_path, text):
    (tmp_path / "ours.csv").write_text(text, encoding="utf-8-sig")
    encounter = fracas.loads(f'universal_table = "ours.csv"\n{DUEL}', folder=tmp_path)
    assert fracas.attack_odds(encounter, fracas.AttackQuery("Anvil", "Rook")).hit * 100 == 90


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            table_text().replace("Good,46,76", "Good,80,76"),
            "ours.csv, line 6: green, yellow and red must rise",
        ),
        (table_text().rpartition("\n")[0], "no row for Beyond"),
        ("a,b", "needs a header"),
        (table_text().replace("Good,46", "Good,"), "line 6: this row has nothing under green."),
        (table_text().replace("Good,46", "Good,46-75"), 'green must be one whole number, not "46-75".'),
    ],
)
def test_a_bad_table_names_its_fault(tmp_path, text, message):
    (tmp_path / "ours.csv").write_text(text)
    with pytest.raises(fracas.BadInput, match=message):
        fracas.loads(f'universal_table = "ours.csv"\n{DUEL}', folder=tmp_path)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ('resistances = { enrgy = "Am" }', 'stops no attack here. Did you mean "energy"?'),
        ('resistances = { fire = "Am", Fire = 2 }', '"fire" is given twice'),
        (
            DUEL[DUEL.rindex("[[") :].replace("Rook", "Pawn").replace("villains", "vilains"),
            'nearly "villains"',
        ),
        ('orders = ["flee below 200%"]', "over 100%"),
        ('orders = ["protect Rook"]', "cannot protect itself"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_that_would_quietly_change_the_fight_is_refused(extra, message):
    assert message in problem(DUEL.replace('tactics = "plain"', "") + extra)


@pytest.mark.parametrize(
    "written",
    [
        '["Martial Arts A, B", "Guns, Bows"]',
        '"martial arts a & b, Guns; Bows"',
        '["Martial Arts (A, B)", "Guns", "Bows"]',
        '"Martial Arts A and B, Guns, Bows"',
    ],
)
def test_talents_are_read_however_they_are_listed(written):
    sheet = fracas.loads(f"{DUEL}talents = {written}").fighters[1]
    assert sheet.talents == ["Martial Arts A", "Martial Arts B", "Guns", "Bows"]
