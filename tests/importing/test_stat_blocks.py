import pytest

from fracas import BadInput
from fracas.files.rosters.importing import import_characters
from stat_block_samples import ABILITIES, FAN_SITE, HANDBOOK, MODULE, WREN, each, layouts

LAYOUTS = layouts()
BLOCK = "Tin Wren\n" + each("{L} {code}")


def ranks(sheet):
    return [sheet[key] for key in ABILITIES]


def beyond_abilities(sheet):
    return {key: value for key, value in sheet.items() if key not in ("name", "side", *ABILITIES)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_character(layout):
    (sheet,) = import_characters(LAYOUTS[layout]).sheets
    assert sheet | {"name": sheet["name"].title()} == {"name": "Tin Wren", "side": "imported", **WREN}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gap", ["\n\n", "\n\n-----\n\n"], ids=["blank", "rule"])
def test_every_layout_keeps_each_power_with_its_own_character(layout, gap):
    one = LAYOUTS[layout]
    other = one.replace("Tin Wren", "Lead Owl").replace("TIN WREN", "LEAD OWL")
    sheets = import_characters(f"{one}\n\nBody Armor: Good{gap}{other}\n\nForce Field: Poor\n").sheets
    assert [(sheet["name"].title(), ranks(sheet), beyond_abilities(sheet)) for sheet in sheets] == [
        ("Tin Wren", list(WREN.values()), {"body_armor": 10}),
        ("Lead Owl", list(WREN.values()), {"force_field": 4}),
    ]


def test_a_fan_site_page():
    imported = import_characters(FAN_SITE)
    abbot, queen = imported.sheets
    assert (abbot["name"], ranks(abbot)) == ("Slag Abbot", [40, 6, 50, 75, 10, 20, 30])
    assert (abbot["health"], abbot["karma"], abbot["body_armor"]) == (171, 60, 30)
    assert abbot["resistances"] == {"fire": 50}
    assert abbot["attacks"] == [
        {"name": "Cinder Spit", "type": "energy", "damage": 20, "range": 4},
        {"name": "Bell Clapper", "type": "blunt", "damage": 30, "material": 40},
    ]
    assert abbot["talents"] == [
        "Martial Arts A",
        "Martial Arts C",
        "Theology",
        "Weapons Specialist (Bell Clapper)",
    ]
    assert queen["name"] == "Moth Queen"
    assert beyond_abilities(queen) == {
        "health": 60,
        "karma": 110,
        "force_field": 40,
        "powers": ["Flight: Ex airspeed"],
    }
    told = "\n".join(imported.ignored)
    for words in (
        "Anselm Roake",
        "Gd protection vs. Energy",
        "Molten Core",
        "Melt locks",
        "Foundry Order",
        "Pop: -10",
    ):
        assert words in told
    assert imported.read_from[0]["strength"] == 'line 6: "Am50"'


def test_a_handbook_page_in_two_columns_with_wrapped_prose():
    imported = import_characters(HANDBOOK)
    (jill,) = imported.sheets
    assert (jill["name"], ranks(jill)) == ("GALLOWS JILL", [30, 40, 10, 20, 6, 20, 10])
    assert (jill["health"], jill["karma"], jill["body_armor"]) == (100, 36, 20)
    assert jill["attacks"] == [
        {"name": "Claws", "type": "edged", "damage": 10, "material": 30, "weapon": False}
    ]
    assert sorted(jill["talents"]) == ["Marksman", "Wrestling"]
    assert [power.partition(":")[0] for power in jill["powers"]] == ["Danger Sense"]
    assert any("body_armor 20" in remark for remark in imported.assumed)


def test_a_table_lined_up_with_spaces():
    assert [(each["name"], *ranks(each), each["health"]) for each in import_characters(MODULE).sheets] == [
        ("Thug 1", 10, 6, 10, 10, 4, 6, 6, 36),
        ("Agent X", 20, 20, 10, 20, 10, 10, 6, 70),
        ("The Anchor", 30, 4, 150, 100, 2, 4, 10, 284),
    ]


def attack(name, type, damage=None, **more):
    return {"attacks": [{"name": name, "type": type, **({"damage": damage} if damage else {}), **more}]}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Body Armor: Good", {"body_armor": 10}),
        ("Body Armour (Ex 16)", {"body_armor": 16}),
        ("BODY ARMOR IN", {"body_armor": 40}),
        ("body armor - am", {"body_armor": 50}),
        ("Armor: 12", {"body_armor": 12}),
        ("Remarkable Body Armor", {"body_armor": 30}),
        ("| Body Armor | Good | 8 |", {"body_armor": 8}),
        ("**Body Armor** (Gd)", {"body_armor": 10}),
        ("Body Armor\nThe plates on her back provide Incredible protection.", {"body_armor": 40}),
        ("### Body Armor\n\nThe plates on her back provide Incredible protection.", {"body_armor": 40}),
        ("Body Armor: In a rage, she has excellent protection.", {"body_armor": 20}),
        ("Body Armor: Good against energy, Remarkable against physical attacks", {"body_armor": 30}),
        ("Body Armor: Physical Ex, Energy Ty", {"body_armor": 20}),
        ("Tough Hide: gives 15 points of protection", {"body_armor": 15}),
        ("Battle Suit: Amazing material, provides Excellent body armor", {"body_armor": 20}),
        ("Her skin gives her Excellent body armor.", {"body_armor": 20}),
        ("She can raise a force field of Amazing strength.", {"force_field": 50}),
        ("Body Armor - 56 Remarkable", {"body_armor": 30}),
        ("Body Armor: 26 Remarkable", {"body_armor": 26}),
        ("Force Field: rolled 30, Good", {"force_field": 10}),
        ("| Power | Rank |\n|--|--|\n| Force Field | Good |", {"force_field": 10}),
        ("Blast: She can fire bolts of Good intensity.", attack("Blast", "energy", 10)),
        (".45 Pistol - Good damage", attack(".45 Pistol", "shooting", 10)),
        ("Kevlar vest (Good)", {"body_armor": 10}),
        ("Personal Force Field: Shift X", {"force_field": 150}),
        ("Force Field Generation - She raises a dome of Monstrous (70) strength.", {"force_field": 70}),
        ("Halo: provides a Good force field", {"force_field": 10}),
        ("Healing Factor: Rm", {"regeneration": 30}),
        (
            "Body Armor Gd, Force Field Ex; Regeneration Ty",
            {"body_armor": 10, "force_field": 20, "regeneration": 6},
        ),
        ("Resistance to Cold, Electricity: Cl1000", {"resistances": {"cold": 1000, "electricity": 1000}}),
        ("Resistances: Fire Rm, Radiation Gd", {"resistances": {"fire": 30, "radiation": 10}}),
        ("Force Bolt: Amazing", attack("Force Bolt", "force", 50)),
        ("Fire Generation (Rm 26)", attack("Fire Generation", "energy", 26, kind="fire")),
        ("Eye Beams: Incredible force damage at 3 areas", attack("Eye Beams", "force", 40, range=3)),
        ("Pistol: 6 points of damage, range 3, 8 shots", attack("Pistol", "shooting", 6, range=3)),
        ("Rifle (Range 10, Damage 15)", attack("Rifle", "shooting", 15, range=10)),
        ("Sword (Incredible material)", attack("Sword", "edged", material=40)),
        ("Mallet (blunt, Incredible material)", attack("Mallet", "blunt", material=40)),
        ("Sickle: Good material edged weapon", attack("Sickle", "edged", material=10)),
        ("Frisbee (Poor material, throwing blunt)", attack("Frisbee", "throwing-blunt", material=4)),
        ("Throwing Knives: Gd edged damage", attack("Throwing Knives", "throwing-edged", 10)),
        ("Discus: Excellent Blunt Throwing damage", attack("Discus", "throwing-blunt", 20)),
        ("Mind Blast - Amazing", attack("Mind Blast", "mental", 50)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_power_that_the_rules_cover(text, keys):
    assert beyond_abilities(import_characters(f"{BLOCK}\nPowers:\n{text}").sheets[0]) == keys


@pytest.mark.parametrize(
    "text",
    [
        "Body Armor",
        "Body Armor: Fantastic",
        "Body Armor: Good (40)",
        "Body Armor: Amazing protection against cold",
        "Armor Piercing: ignores up to Remarkable body armor",
        "Force Field vs. Mental Attacks: Amazing",
        "Lightning Speed: Amazing",
        "Energy Absorption: takes in Incredible energy damage",
        "Energy Detection: Good",
        "Mental Probe: Remarkable",
        "Asbestos Cape: gives Amazing protection against fire",
        "Pistol",
        "Buckler: Remarkable material, stops blunt blows",
        "Buckler: Remarkable material, proof against shooting, edged, blunt",
        "She ignores up to Remarkable body armor.",
    ],
)
def test_any_other_power_is_kept_as_a_note_and_listed(text):
    imported = import_characters(f"{BLOCK}\nPowers:\n{text}")
    assert beyond_abilities(imported.sheets[0]) == {"powers": [text]}
    assert text in imported.ignored[0]


@pytest.mark.parametrize(
    ("text", "talents"),
    [
        (
            "Talents: Martial Arts A, B & E, Guns",
            ["Martial Arts A", "Martial Arts B", "Martial Arts E", "Guns"],
        ),
        ("Talents: MA ABD; Archery", ["Martial Arts A", "Martial Arts B", "Martial Arts D", "Bows"]),
        ("Skills - Martial Arts (C-E)", ["Martial Arts C", "Martial Arts D", "Martial Arts E"]),
        (
            "TALENTS\n* Guns: +1CS with pistols, rifles and more\n* Wrestling (+2CS)\n* Law",
            ["Guns", "Wrestling", "Law"],
        ),
        ("Talents:\nAcrobatics\nFirst Aid\n\nContacts:\nGuns Malone", ["Acrobatics", "First Aid"]),
        ("Health 66, Karma 94. Talents: Guns. Contacts: none", ["Guns"]),
    ],
)
def test_talents(text, talents):
    assert import_characters(f"{BLOCK}\n{text}").sheets[0]["talents"] == talents


@pytest.mark.parametrize(
    "text",
    [
        "Health: 66 Karma: 94",
        "Health 66\nKarma 94",
        "H66 K94",
        "Health (F+A+S+E): 66\nKarma (R+I+P): 94",
        "Health = 10+30+6+20 = 66\nKarma = 94",
        "Health\n66\nKarma\n94",
        "H: 66  K: 94  Res: Gd  Pop: 0",
        "| Health | Karma | Resources |\n|---|---|---|\n| 66 | 94 | Good |",
        "Health: 66 (120) Karma: 94/100",
    ],
)
def test_health_and_karma(text):
    assert beyond_abilities(import_characters(f"{BLOCK}\n{text}").sheets[0]) == {"health": 66, "karma": 94}


def test_a_health_that_does_not_add_up_is_kept_and_told():
    imported = import_characters(f"{BLOCK}\nHealth: 80")
    assert imported.sheets[0]["health"] == 80
    assert imported.ignored == [
        "Tin Wren, line 9: Health 80 does not add up, since F+A+S+E is 66. It is kept as printed"
    ]


def test_a_second_form_is_reported():
    imported = import_characters(BLOCK.replace("S Ty", "S Ty (Am 50 as a giant)"))
    assert imported.sheets[0]["strength"] == 6
    assert imported.ignored == [
        'Tin Wren, line 4: "(Am 50 as a giant)" is a second form after strength. The first is taken'
    ]


def test_a_whole_second_form_is_no_second_character():
    imported = import_characters(
        f"{BLOCK}\n\nIn human form her abilities are:\n{each('{L} Ty', ' ')}\nTalents: Guns"
    )
    assert [(ranks(each), each["talents"]) for each in imported.sheets] == [(list(WREN.values()), ["Guns"])]
    assert "human form" in imported.ignored[0]


def test_a_power_that_raises_some_abilities_changes_none():
    imported = import_characters(f"{BLOCK}\nPowers:\nGrowth: raises her to F Ex, S Am, E Am\nArmor: Good")
    assert [(ranks(each), each["body_armor"]) for each in imported.sheets] == [(list(WREN.values()), 10)]
    assert imported.faults == []


def test_a_choice_between_two_names_is_told():
    assert import_characters(LAYOUTS["letters and codes"]).assumed == [
        'Tin Wren, line 1: this is taken for the name, and not "Ada Pell"'
    ]


def test_a_die_roll_that_happens_to_fit_its_rank_is_still_a_roll():
    imported = import_characters(LAYOUTS["rolls"])
    assert imported.sheets[0]["agility"] == 30
    assert '"28 Remarkable", 28 is taken for a die roll' in imported.assumed[1]


def test_a_fan_made_rank_is_read_by_its_number():
    imported = import_characters(BLOCK.replace("S Ty", "S Fantastic (60)"))
    assert (imported.sheets[0]["strength"], "fan-made" in imported.assumed[0]) == (60, True)


@pytest.mark.parametrize(
    "name",
    ["Gun Runner 2", "The Amazing Blaster", "Mister E", "Karma", "K9", "Ego", "Human Dynamo:", "Dr. Z"],
)
def test_a_name_that_looks_like_a_power_or_a_label(name):
    sheets = import_characters(f"{BLOCK}\nTalents: Guns\n\n{BLOCK.replace('Tin Wren', name)}").sheets
    assert [(each["name"], beyond_abilities(each)) for each in sheets] == [
        ("Tin Wren", {"talents": ["Guns"]}),
        (name.rstrip(":"), {}),
    ]


def test_characters_on_one_line():
    sheets = import_characters(
        f"Thug: {each('{L}{n}', ' ')} H66 K94. Boss: {each('{L}{n}', ' ')}; Armor 10"
    ).sheets
    assert [(each["name"], beyond_abilities(each)) for each in sheets] == [
        ("Thug", {"health": 66, "karma": 94}),
        ("Boss", {"body_armor": 10}),
    ]


def test_characters_with_no_blank_line_between_them():
    text = f"{BLOCK}\nTalents:\nGuns\nLaw\n{BLOCK.replace('Tin Wren', 'Lead Owl')}\n{BLOCK}"
    sheets = import_characters(text).sheets
    assert [(each["name"], each.get("talents")) for each in sheets] == [
        ("Tin Wren", ["Guns", "Law"]),
        ("Lead Owl", None),
        ("Tin Wren (2)", None),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLOCK.replace("A Rm", "A Wondrous"), 'line 3: agility: "Wondrous" is a rank of a fan-made table'),
        (BLOCK.replace("A Rm", "A: Remarkabel"), 'line 3: agility: unknown rank "Remarkabel". Did you mean'),
        (BLOCK.replace("A Rm", "A Rm (50)"), "line 3: agility: .* disagrees with itself: 50 is Amazing"),
        (BLOCK.replace("A Rm", "A 50 (Rm)"), "disagrees with itself"),
        (BLOCK.replace("A Rm", "A Rm+10"), "line 3: agility: .* is not a rank"),
        (BLOCK.replace("A Rm", "A: -30"), "line 3: agility"),
        (BLOCK.replace("A Rm", "A: 30.5"), "line 3: agility"),
        (BLOCK.replace("\nP Am", ""), "no rank for psyche"),
        ("F A S E R I P\nGd Rm Ty ?? Pr In Am", "line 2: endurance"),
        ("F A S E R I P\nGd Rm Ty Pr In Am", "no character"),
        ("Wren  Owl\n" + each("{L} {code}    {L} Ty"), "side by side"),
        ("A good story. I am in it.", "no character of FASERIP was found"),
        ("Fe Pr Ty Gd Ex Rm In Am Mn Un", "no character"),
        ("", "it is empty"),
    ],
    ids=range(14),
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(BadInput, match=message):
        import_characters(text, "gang.txt")


@pytest.mark.parametrize(
    "slip", [("A Rm", "A Wondrous"), ("F Gd\n", ""), ("\nP Am", ""), ("\nR Pr\nI In\nP Am", "")]
)
def test_one_bad_character_is_left_out_and_its_powers_go_to_nobody(slip):
    broken = BLOCK.replace("Tin Wren", "Lead Owl").replace(*slip)
    imported = import_characters(f"{BLOCK}\n\n{broken}\nBody Armor: Amazing\n")
    assert imported.sheets == [{"name": "Tin Wren", "side": "imported", **WREN}]
    assert imported.ignored[0].startswith('"Lead Owl" is left out: line 1')


@pytest.mark.parametrize(
    ("heading", "name", "count"),
    [
        ("Thug (x6)", "Thug", 6),
        ("Dock Thug x 12", "Dock Thug", 12),
        ("6x Thug", "Thug", 6),
        ("Unit X9", "Unit X9", None),
        ("Thug (2)", "Thug (2)", None),
    ],
)
def test_a_number_beside_the_name_is_a_count(heading, name, count):
    (sheet,) = import_characters(f"{heading}\n{each('{A}: {name}')}").sheets
    assert (sheet["name"], sheet.get("count")) == (name, count)
