import io

import pytest
from openpyxl import Workbook

import fracas
from fracas import BadInput
from fracas.files.rosters.importing import import_characters
from stat_block_samples import ABILITIES, WREN

CLEAN = """name,fighting,agility,strength,endurance,reason,intuition,psyche,body_armor
Tin Wren,Good,Remarkable,Typical,Excellent,Poor,Incredible,Amazing,
Señor Óxido,20,20,46,30,6,6,10,Good
"""
OXIDO = dict(zip(ABILITIES, (20, 20, 46, 30, 6, 6, 10), strict=True)) | {"body_armor": 10}
BOTH = [
    {"name": "Tin Wren", "side": "imported", **WREN},
    {"name": "Señor Óxido", "side": "imported", **OXIDO},
]
ROWS = [line.split(",") for line in CLEAN.splitlines()]
HEAD, WREN_ROW = "Name,F,A,S,E,R,I,P", "Tin Wren,Gd,Rm,Ty,Ex,Pr,In,Am"
SAVED = {
    "clean": CLEAN,
    "semicolons and a title": 'The 12" gang;;\n\n' + CLEAN.replace(",", ";") + ";;;;\n",
    "tabs": CLEAN.replace(",", "\t"),
    "markdown": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 9, *ROWS[1:]]),
    "old line ends": CLEAN.replace("\n", "\r"),
    "quoted": "\r\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS),
    "other headings": CLEAN.replace(",".join(ROWS[0]), 'Character,FGT,Agí,Str,End,R,I,P,"Body\nArmour"'),
    "names with no heading": CLEAN.removeprefix("name"),
    "columns in reverse": "\n".join(",".join(reversed(row)) for row in ROWS),
    "on its side": "\n".join(map(",".join, zip(*ROWS, strict=True))),
    "decimals and dashes": CLEAN.replace("20,20", "20.0,20.00").replace("Amazing,", "Amazing,-"),
    "header again": "\n".join(map(",".join, [ROWS[0], ROWS[1], ["Villains"], ROWS[0][::-1], ROWS[2][::-1]])),
    "other numerals": CLEAN.replace("20,20,46", "2E+01,\uff12\uff10,4.6E+01"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a total": CLEAN + "Total,30,50,52,50,10,46,60,10\n",
    "decomposed accents": CLEAN.replace("ñ", "n\u0303"),
}


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_roster_saved_another_way_gives_the_same_fighters(way, encoding):
    assert import_characters(SAVED[way].encode(encoding), "gang.csv").sheets == BOTH


@pytest.mark.parametrize("way", ["clean", "tabs", "markdown", "semicolons and a title"])
def test_a_pasted_roster_needs_no_file_name(way):
    assert import_characters(SAVED[way]).sheets == BOTH


@pytest.mark.parametrize(
    "sheets",
    [
        [ROWS],
        [[["", "Our gang"], [], *(["", *row] for row in ROWS)]],
        [[["Read me first"]], ROWS[:2], [ROWS[0], ROWS[2]]],
        [list(zip(*ROWS, strict=True))],
        [[[key, cell] for key, cell in zip(ROWS[0], row, strict=True) if cell] for row in ROWS[1:]],
    ],
    ids=["plain", "set in", "several sheets", "on its side", "a form to a sheet"],
)
def test_a_workbook_gives_the_same_fighters(sheets):
    assert import_characters(workbook(*sheets), "gang.xlsx").sheets == BOTH


@pytest.mark.parametrize(
    "head",
    [
        "Name," + ",".join(f"{key} rank,{key} #" for key in ABILITIES),
        "Name," + ",".join(f"{key}," for key in ABILITIES) + "\n" + ",Rank,#" * 7,
    ],
)
def test_a_rank_and_its_number_in_two_columns(head):
    (sheet,) = import_characters(f"{head}\nWren,Gd,8,Rm,26,Ty,6,Ex,,,4,In,36,Am,46", "a.csv").sheets
    assert [sheet[key] for key in ABILITIES] == [8, 26, 6, 20, 4, 36, 46]


def test_powers_talents_and_attacks_in_cells():
    head = f"{HEAD},Type,Team,Powers,Skills,Weapon,Attack Type,Damage,Attack 2,Damage 2,Player"
    row = f'{WREN_ROW},Mutant,Night Shift,"Armor Skin Gd, Flight Ex",Guns; Law,Dart,TE,6,Force Bolt,Rm,Kit'
    imported = import_characters(f"{head}\n{row}\n,,,,,,,,,,Force Field: Ty", "a.csv")
    assert imported.sheets == [
        {"name": "Tin Wren", "side": "Night Shift", **WREN, "body_armor": 10, "force_field": 6}
        | {"powers": ["Flight Ex"], "talents": ["Guns", "Law"]}
        | {
            "attacks": [
                {"name": "Dart", "type": "throwing-edged", "damage": 6},
                {"name": "Force Bolt", "type": "force", "damage": 30},
            ]
        }
    ]
    assert [each.split('"')[1] for each in imported.passed_over] == ["Type", "Player"]


@pytest.mark.parametrize(
    ("system", "text", "keys"),
    [
        (
            "action-cards",
            "Name;Armour;Mook;Qty;Attack;Weight;Power\nGoon;LIGHT;x;4;Wand;Medium;magic",
            {"armor": "light", "mook": True, "count": 4}
            | {"attacks": [{"name": "Wand", "weight": "medium", "power": "magic"}]},
        ),
        (
            "action-cards",
            'name,mook,attacks\nGoon,no,"Axe (heavy); Bow (light, ranged, bonus 1)"',
            {"mook": False}
            | {
                "attacks": [
                    {"name": "Axe", "weight": "heavy"},
                    {"name": "Bow", "weight": "light", "ranged": True, "bonus": 1},
                ]
            },
        ),
        (
            "nuclear-beasts",
            "Name,Muscles,Melee,Armor,HP,Attack,Type,Dice\nGoon,D8,d4 & d12,d6,5,Tusks,melee,2d6",
            {"muscles": "d8", "melee": "d12 & d4", "armor": "d6", "hit_points": 5}
            | {"attacks": [{"name": "Tusks", "type": "melee", "dice": "2d6"}]},
        ),
        (
            "nod",
            "Name,Hit,Physical Power,dice,type,bonus\nGoon,12,14,hit: 2d10+1,mental,2",
            {"hit": 12, "physical_power": 14, "dice": {"hit": "2d10+1"}}
            | {"attacks": [{"name": "Attack", "type": "mental", "bonus": 2}]},
        ),
        (
            "nod",
            "name\tattacks\nGoon\t[{ name = 'Glare', type = 'mental' }]",
            {"attacks": [{"name": "Glare", "type": "mental"}]},
        ),
    ],
)
def test_the_other_games_have_their_keys_as_columns(system, text, keys):
    imported = import_characters(text, "a.csv", system, side="foes")
    assert (imported.sheets, imported.ignored) == ([{"name": "Goon", "side": "foes", **keys}], [])


def test_a_stray_zero_byte_costs_only_its_cell():
    imported = import_characters(CLEAN.replace("Amazing,", "Amazing,\0").encode(), "a.csv")
    assert imported.sheets == BOTH


def test_rows_with_no_names_are_still_two_characters():
    sheets = import_characters("\n".join(",".join(row[1:8]) for row in [*ROWS[:2], ROWS[1]]), "a.csv").sheets
    assert [sheet["name"] for sheet in sheets] == ["Unnamed", "Unnamed (2)"]


def test_names_under_another_heading_are_told():
    assert import_characters(CLEAN.replace("name", "Hero"), "a.csv").assumed == [
        'Tin Wren, line 1: names are taken from the column "Hero"'
    ]


def test_a_workbook_for_another_game():
    data = workbook([["Name", "Mook", "Armor"], ["Goon", True, "Heavy"]])
    assert import_characters(data, "a.xlsx", "action-cards", side="foes").sheets == [
        {"name": "Goon", "side": "foes", "mook": True, "armor": "heavy"}
    ]


@pytest.mark.parametrize(
    ("text", "system", "message"),
    [
        (f"{HEAD},Body Armr\n{WREN_ROW},Gd", None, 'line 1: the heading "Body Armr" is nearly "body_armor"'),
        (f"{HEAD[:-2]}\n{WREN_ROW[:-3]}", None, "line 1: the header has no column for psyche"),
        (
            f"{HEAD}\n{WREN_ROW.replace('Tin Wren', 'Wren, Tin')}",
            None,
            'line 2: "Am" is past the last column',
        ),
        (f'{HEAD}\n"{WREN_ROW}\n{WREN_ROW}', None, "line 2: a quote is opened and never closed"),
        (f"{HEAD}\n{WREN_ROW.replace('Rm', '')}", None, "line 2: it has no rank for agility"),
        (f"{HEAD}\n{WREN_ROW.replace('Tin Wren', '')}", None, "line 2: name: this key is missing"),
        ("Side,Count,F,A,S,E,R,I,P,HP\nfoes,3,6,6,6,6,6,6,6,", None, "the header has no column for name"),
        ("\n", None, "a.csv: it is empty"),
        (HEAD, None, "no character of FASERIP was found"),
        ("name,hit\nGoon,12", None, "For another game, give its system"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause(text, system, message):
    with pytest.raises(BadInput, match=message):
        import_characters(text, "a.csv", system)


@pytest.mark.parametrize(
    ("system", "headings", "cells", "kept", "cause"),
    [
        ("faserip", "Armor,Karma", "Thick,9", {"karma": 9}, 'body_armor: unknown rank "Thick"'),
        ("faserip", "Side,Karma", "#REF!,9", {"karma": 9}, 'side: its formula gave "#REF!"'),
        ("faserip", "Health,Karma", "2026-03-04,9", {"karma": 9}, "is a date"),
        ("faserip", "Count,Karma", "2d6,9", {"karma": 9}, 'count: it must be a whole number, not "2d6"'),
        ("faserip", "Attack,Damage", "Zap,Gd", {}, 'attack "Zap", type: this key is missing'),
        ("nod", "Hit,Dodge", "lots,9", {"dodge": 9}, 'hit: it must be a whole number, not "lots"'),
        ("nod", "Dice,Dodge", "{oops,9", {"dodge": 9}, "starts as a TOML list or table"),
        ("nuclear-beasts", "Melee,HP", "d7,5", {"hit_points": 5}, "melee: "),
        ("action-cards", "Attack,Attack", "Axe (big),Bow", {"attacks": [{"name": "Bow"}]}, 'before "big"'),
        ("action-cards", "Attack,Weight,Attack", "Axe,big,Bow", {"attacks": [{"name": "Bow"}]}, '"big"'),
    ],
)
def test_an_unreadable_cell_is_listed_and_the_rest_is_read(system, headings, cells, kept, cause):
    head, row, abilities = (HEAD, WREN_ROW, WREN) if system == "faserip" else ("Name", "Tin Wren", {})
    imported = import_characters(f"{head},{headings}\n{row},{cells}", "a.csv", system)
    assert imported.sheets == [{"name": "Tin Wren", "side": "imported", **abilities, **kept}]
    (remark,) = imported.ignored
    assert remark.startswith("Tin Wren, line 2: ")
    assert cause in remark


def test_an_encounter_takes_a_roster_with_an_unreadable_cell_and_tells_of_it(tmp_path):
    (tmp_path / "gang.csv").write_text("Name,Side,Hit\nAda,a,?\nBo,b,12")
    (tmp_path / "fight.toml").write_text('system = "nod"\nrosters = ["gang.csv"]')
    encounter = fracas.load(tmp_path / "fight.toml")
    assert [each.name for each in encounter.fighters] == ["Ada", "Bo"]
    assert 'Ada, line 2: hit: it must be a whole number, not "?"' in str(encounter.not_simulated())


@pytest.mark.parametrize("row", ["Ada,sort of", "Ada,#N/A", "#REF!,no"])
def test_a_fighter_is_left_out_if_its_name_or_its_secrecy_is_unreadable(row):
    imported = import_characters(f"Name,Hidden\n{row}\nBo,x", "a.csv", "nod")
    assert ([each["name"] for each in imported.sheets], len(imported.left_out)) == (["Bo"], 1)


def test_a_formula_with_no_result_is_listed():
    imported = import_characters(workbook([[*ROWS[0], "Health"], [*ROWS[1], "=B2+C2"]]), "a.xlsx")
    assert imported.ignored == ['sheet "Tab 1", J2: a formula was saved with no result, and counts as empty']


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook(ROWS)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0 old", "an old or locked Office file"),
        (b"%PDF-1.7", "a PDF"),
        (bytes(range(256)), "this is not text"),
    ],
    ids=range(4),
)
def test_a_file_that_cannot_be_read_says_why(data, message):
    with pytest.raises(BadInput, match=message):
        import_characters(data, "a.xlsx")


@pytest.mark.parametrize(("key", "cell", "value"), [("side", "foes", "foes"), ("count", "3", 3)])
def test_names_under_a_heading_of_the_gms_own(key, cell, value):
    imported = import_characters(f"Handle,F,A,S,E,R,I,P,{key}\nTin Wren,6,6,6,6,6,6,6,{cell}", "a.csv")
    assert [(each["name"], each[key]) for each in imported.sheets] == [("Tin Wren", value)]
    assert imported.assumed == ['Tin Wren, line 1: names are taken from the column "Handle"']
