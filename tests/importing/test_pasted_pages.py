"""Text that was copied from a PDF gives the character that the clean text gives."""

import re
import textwrap

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from fracas.files.rosters.importing import import_characters
from stat_block_samples import FAN_SITE, each

TOP = f"Tin Wren\n{each('{A}: {name} ({n})')}\nHealth: 66 Karma: 94\nPowers:\n"
ARMOR = "Body Armor: Her flaky rust gives her Remarkable protection from physical attacks."
BLAST = "Heat Blast: She can throw a stream of molten tin that does Amazing energy damage at 5 areas."
POWERS = [
    ARMOR,
    BLAST,
    "Force Field: The hum of her springs is a field of Good rank. It fails in the rain.",
    "Claws: Ten fine steel points of Incredible material strength, which inflict Excellent edged damage.",
    "Resistance to Fire and Heat: Amazing, since nothing in her can burn.",
    "Flight: She glides at Typical speed, and loses no Health when she falls.",
    "Wind Key: Once a day she winds herself up, and for a round ignores all attacks.",
]
TALENTS = ["Guns", "Martial Arts B", "Sharp Weapons", "First Aid", "Clock Repair", "Thrown Weapons", "Law"]
CLEAN = f"{TOP}{ARMOR}\n{BLAST}\nTalents: Guns, Martial Arts B, Sharp Weapons\n"


def wrapped(text, width):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


def sheets(text):
    return import_characters(text).sheets


def test_the_clean_text_is_read_whole():
    (sheet,) = sheets(CLEAN)
    assert (sheet["body_armor"], sheet["attacks"][0]["damage"], sheet["attacks"][0]["range"]) == (30, 50, 5)
    assert sheet["talents"] == ["Guns", "Martial Arts B", "Sharp Weapons"]


@given(st.permutations(POWERS), st.permutations(TALENTS), st.integers(30, 100), st.sampled_from(["", "\n"]))
def test_a_page_of_any_width(powers, talents, width, gap):
    one = TOP + "\n".join([*powers, f"Talents: {', '.join(talents)}\n"])
    text = one + gap + one.replace("Tin Wren", "Lead Owl")
    assume("\nRepair\nLead Owl" not in wrapped(text, width))
    assert sheets(wrapped(text, width)) == sheets(text)


def test_an_unknown_last_word_just_above_a_name_is_told_as_a_guess():
    talents = "Law, Sharp Weapons, First Aid, Thrown Weapons, Guns, Martial Arts B, Clock Repair"
    one = TOP + "\n".join([*POWERS, f"Talents: {talents}\n"])
    second = import_characters(wrapped(one + one.replace("Tin Wren", "Lead Owl"), 30)).characters[1]
    assert any('not "Lead Owl"' in str(each) for each in second.assumed)


@pytest.mark.parametrize("width", range(30, 80, 7))
def test_a_fan_site_at_any_width(width):
    assert sheets(wrapped(FAN_SITE, width)) == sheets(FAN_SITE)


@pytest.mark.parametrize("pattern", ["{A}: {name} ({n})", "{L} {code} {n}", "{A} {name}"])
def test_abilities_on_one_line_broken_at_any_space(pattern):
    line = each(pattern, ", ") + ", Health: 70, Karma: 90"
    for space in list(re.finditer(" ", line))[1:]:
        assert sheets(f"Wren\n{line[: space.start()]}\n{line[space.end() :]}") == sheets(f"Wren\n{line}")


@pytest.mark.parametrize(
    ("clean", "pasted"),
    [
        ("Martial Arts B, Sharp Weapons", "Martial\nArts B, Sharp\nWeapons"),
        ("Arts B", "Arts\nB"),
        ("her Remarkable", "her\nRemarkable"),
        ("Remarkable protection", "Re-\nmarkable protec-\ntion"),
        ("Sharp Weapons", "Sharp Weap\u2010\nons"),
        ("Amazing energy", "Amaz\u00ad\ning en\u00adergy"),
        ("Amazing energy", "Amaz\ufffeing en\x02ergy"),
        ("\nHeat Blast", "\n\fHeat Blast"),
        ("\nHeat Blast", "\fHeat Blast"),
        ("\nHeat Blast", "\n\n41\n\n\fHeat Blast"),
        ("\nTalents", "\n\f42\nTalents"),
        ("\nEndurance", "\n\n41\n\n\fEndurance"),
        ("\nEndurance", "\nPage 41 of 96\nEndurance"),
        ("does Amazing", "does\n41\nAmazing"),
        ("does Amazing", "does\n\n- 41 -\n\nAmazing"),
        ("Amazing energy", "Amazing\n\n41\n\n\fenergy"),
        ("Remarkable protection", "Remark-\n\n41\n\fable protection"),
        ("Martial Arts", "Martial\n\n41\n\n\fArts"),
        ("at 5 areas", "at\n5 areas"),
    ],
    ids=ascii,
)
def test_what_a_page_does_to_words(clean, pasted):
    assert clean in CLEAN
    assert sheets(CLEAN.replace(clean, pasted)) == sheets(CLEAN)


def test_ligatures_are_their_letters():
    (sheet,) = sheets(f"{TOP}Force \ufb01eld: Good\nRi\ufb02e: Good")
    assert (sheet["force_field"], sheet["attacks"][0]["name"]) == (10, "Rifle")


def test_a_hyphen_that_belongs_to_its_word_stays():
    (sheet,) = sheets(f"{TOP}Tin-plate: Her tin-\nplate is self-\nmending and X-\nRay proof")
    assert sheet["powers"] == ["Tin-plate: Her tin-plate is self-mending and X-Ray proof"]


def test_a_page_number_is_listed():
    assert import_characters(CLEAN.replace("does ", "does\n41\n")).passed_over == [
        'line 13: "41" is a page number, and is not used in a fight'
    ]


def test_a_number_that_ends_a_sentence_is_no_page_number():
    (sheet,) = sheets(f"{TOP}Body Armor: It has a rank of\n25\nFlight: Good")
    assert sheet["body_armor"] == 25


@pytest.mark.parametrize(
    "entries", ["flight Ex\nbody armor Gd", "Flight Ex\nGood Body Armor", "Flight,\nArmor: Gd"]
)
def test_short_entries_are_not_joined(entries):
    (sheet,) = sheets(TOP + entries)
    assert (sheet["body_armor"], len(sheet["powers"])) == (10, 1)
