"""Names in any script and any usual encoding come through whole."""

import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import fracas
from fracas.core.text_files import decoded
from fracas.core.words import is_plain_text, printable
from fracas.files.rosters.importing import import_characters
from fracas.files.rosters.writing import sheets_as_toml
from stat_block_samples import each

WESTERN = ["Zoë", "Señor Óxido", "Åsa Ødegård", "D\u2019Arcy £5", "Œil", "É", "Straße"]
JOINED = {
    "a family": "Kin \U0001f469\u200d\U0001f469\u200d\U0001f467",
    "persian": "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
    "a variation selector": "Swords \u2694\ufe0f",
    "a flag": "Scot \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "a new emoji": "Heart \U0001fa77",
}
ROSTER = "Name;F;A;S;E;R;I;P\r\n{};Gd;Rm;Ty;Ex;Pr;In;Am\r\n"


@pytest.mark.parametrize("name", WESTERN)
@pytest.mark.parametrize("form", [ROSTER, "{}\n" + each("{A}: {name}")], ids=["csv", "stat block"])
def test_a_file_as_windows_saves_it(form, name):
    assert import_characters(form.format(name).encode("cp1252")).sheets[0]["name"] == name


def test_an_encounter_as_windows_saves_it(tmp_path):
    text = 'system = "nod"\nfighters = [{ name = "Zoë", side = "a" }, { name = "Œil", side = "b" }]'
    (tmp_path / "duel.toml").write_bytes(text.encode("cp1252"))
    assert fracas.load(tmp_path / "duel.toml") == fracas.loads(text)


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
@example("Qzé龍Жß", "utf-8")
@example("\x1bé", "utf-8")
@example("# coding: cp1252\nZoë", "utf-8")
def test_unicode_is_never_misread(text, encoding):
    assert decoded(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("junk", [random.Random(1).randbytes(2000), b"MZ\0\0\3", bytes(9)], ids=range(3))
def test_binary_junk_is_refused(junk):
    with pytest.raises(fracas.BadInput, match=r"a\.csv: this is not text"):
        import_characters(junk, "a.csv")


@pytest.mark.parametrize("name", JOINED.values(), ids=JOINED)
def test_a_joined_name_stays_whole(name):
    assert is_plain_text(name)
    assert printable(f"{name}\x1b") == f"{name}\\x1b"
    for text in (ROSTER.format(name), f"{name}\n{each('{A}: {name}')}"):
        imported = import_characters(text.encode())
        assert imported.sheets[0]["name"] == name
        assert name in imported.read_from[0]["name"]
    written = sheets_as_toml([imported.sheets[0] | {"powers": [name]}], "faserip")
    assert name in import_characters(written).read_from[0]["powers"]
    with pytest.raises(fracas.BadInput, match=name):
        import_characters(ROSTER.format(name).replace("Gd", ""), "a.csv")


@pytest.mark.parametrize("control", "\x1b\x07\r\x7f\x9b\u202e\u202a\u2066\u2069\u2028\ud800", ids=ascii)
def test_a_control_is_spelled_out(control):
    assert not is_plain_text(f"a\u200d{control}")
    assert printable(control) == ascii(control)[1:-1]


@pytest.mark.parametrize(("name", "encoding"), [("Michał", "cp1250"), ("Иван", "cp1251"), ("Zoë", "cp1252")])
def test_a_guess_at_the_alphabet_is_told_once(name, encoding):
    text = ROSTER.format("Ann") + "".join(f"{each};6;6;6;6;6;6;6\r\n" for each in (name, name * 2))
    imported = import_characters(text.encode(encoding), "a.csv")
    (said,) = imported.assumed
    assert f'as in "{imported.sheets[1]["name"]}"' in said
    assert "CSV UTF-8" in said


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "utf-8"), ("Иван", "utf-16"), ("Ann", "cp1250"), ("D\u2019Arcy", "cp1251")]
)
def test_nothing_is_said_of_letters_that_are_certain(name, encoding):
    assert not import_characters(ROSTER.format(name).encode(encoding), "a.csv").assumed
