import html
import io
import json
import os
import re
import tomllib
from pathlib import Path

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from fracas.files.encounters.loading import examples
from fracas.web.server.guard import MOST_BYTES
from web_staging import ABILITIES, BRAWL, fetch, fighter

MOTHWING = """Mothwing
F) Ty6
A) Rm30
S) Pr4
E) Ex20
R) Ex20
I) In40
P) Am50
Known Powers:
Armor Skin: Her dust gives Good protection.
Regeneration: Poor
Moth Speech: She talks to moths.

Lamplighter
F) Good (30)
A) Gd
S) Gd
E) Gd
R) Gd
I) Gd
P) Gd
"""
WITH_NO_CONTROL = """() => {
    for (const depth of [1, 2, 3])
        document.querySelectorAll("main details").forEach((each) => each.unfold?.());
    return document.querySelectorAll(".kept").length;
}"""


class Builder:
    def __init__(self, page, server):
        self.page, self.library = page, server.folder / "encounters"
        self.card, self.state = page.locator(".fighter[open]"), page.locator("#state")
        self.names = page.locator(".fighter > summary b")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def box(self, label):
        return self.card.get_by_label(label, exact=True).first

    def add(self, kind, name, **keys):
        self.press(f"+ {kind}")
        self.page.keyboard.insert_text(name)
        self.page.keyboard.press("Tab")
        for label, value in keys.items():
            self.box(label.capitalize()).fill(value)

    def rule(self, id):
        return self.page.locator(f"[data-rule={id}]")

    def saved(self):
        self.state.evaluate("(state) => state.textContent = ''")
        self.press("Save")
        expect(self.state).to_contain_text("Saved as")
        name = re.search("“(.*)”", self.state.text_content())[1]
        return name, tomllib.loads((self.library / f"{name}.toml").read_text("utf-8"))


@pytest.fixture
def build(server, new_page):
    return lambda query="": Builder(new_page(f"{server.home}/build{query}"), server)


def shelved(server, name, text):
    (server.folder / "encounters").mkdir(exist_ok=True)
    (path := server.folder / "encounters" / f"{name}.toml").write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("game", "typed", "written"),
    [
        (
            "faserip",
            dict.fromkeys(ABILITIES, "rm") | {"agility": " good ", "psyche": "12"},
            dict.fromkeys(ABILITIES, "rm") | {"agility": "Good", "psyche": 12},
        ),
        ("action-cards", {}, {}),
        ("nod", {"hit": " 12"}, {"hit": 12}),
        ("nuclear-beasts", {"guts": "D8"}, {"guts": "d8"}),
    ],
)
def test_an_encounter_is_built_and_started_with_only_the_keys_that_were_set(build, game, typed, written):
    builder = build(f"?game={game}")
    builder.page.get_by_label("Title").fill(f"Built {game}")
    builder.add("Hero", "Wren", **typed)
    builder.add("Foe", "thug x6", **typed)
    builder.page.keyboard.press("Control+Enter")
    expect(builder.page.locator(".order li")).to_have_count(7)
    assert tomllib.loads((builder.library / f"built-{game}.toml").read_text()) == {
        "system": game,
        "title": f"Built {game}",
        "fighters": [
            {"name": "Wren", "side": "heroes", **written},
            {"name": "thug", "side": "villains", "count": 6, **written},
        ],
    }


def test_a_typed_name_is_counted_as_an_imported_one_is(build):
    builder = build("?game=nod")
    for name in ("Ghoul (x3)", "2x Wight", "Unit X9"):
        builder.add("Foe", name)
    expect(builder.names).to_have_text(["Ghoul \u00d73", "Wight \u00d72", "Unit X9"])


def test_an_error_is_beside_its_field_and_nothing_typed_is_lost_even_by_a_reload(build):
    builder = build("?game=nod")
    builder.add("Hero", "Wren", hit="lots")
    builder.press("+ Attack")
    builder.add("Foe", "Ghoul")
    builder.page.reload()
    builder.press("Save")
    expect(builder.box("Hit")).to_be_focused()
    expect(builder.box("Hit")).to_have_value("lots")
    expect(builder.box("Hit")).to_have_accessible_description(re.compile("must be a whole number"))
    expect(builder.card.locator(".entry .problem")).to_have_text("Name: Fill this in.")
    builder.box("Hit").fill("11")
    builder.press("Remove attack 1")
    builder.press("Duplicate")
    builder.press("Remove")
    expect(builder.names).to_have_text(["Wren", "Ghoul"])
    builder.press("Undo")
    assert [each.get("hit") for each in builder.saved()[1]["fighters"]] == [11, 11, None]
    expect(builder.names).to_have_text(["Wren", "Wren (2)", "Ghoul"])


def test_pasted_characters_are_shown_with_all_that_was_not_understood(server, new_page):
    page = new_page(server.home)
    page.get_by_role("link", name="Paste characters").click()
    expect(page.locator("#pasted")).to_be_focused()
    page.keyboard.insert_text(MOTHWING)
    for words in (
        "Read 1 fighter",
        "Agility 30",
        "Body armor 10",
        "Regeneration 4",
        "Moth Speech",
        '"Lamplighter" is left out',
    ):
        expect(page.locator("#understood")).to_contain_text(words)
    builder = Builder(page, server)
    builder.press("Add to the encounter")
    expect(builder.names).to_have_text(["Mothwing"])
    expect(page.locator("#tally")).to_have_text("heroes: 1")


def test_a_workbook_is_uploaded_within_the_limit(build, tmp_path):
    builder, book, content = build("?game=nod#paste"), Workbook(), io.BytesIO()
    for row in (["Name", "Side", "Qty", "Hit"], ["Ghoul", "horrors", 3, 9]):
        book.active.append(row)
    book.save(content)
    (big := tmp_path / "big.txt").write_bytes(b" " * (MOST_BYTES + 1))
    builder.page.set_input_files("#upload", big)
    expect(builder.page.locator("#understood")).to_contain_text("over the limit")
    builder.page.set_input_files("#upload", {"name": "a.xlsx", "mimeType": "", "buffer": content.getvalue()})
    builder.press("Add to the encounter")
    expect(builder.page.locator("#tally")).to_have_text("horrors: 3")


def test_opening_a_file_of_characters_leads_to_the_paste_box_of_their_game(server, new_page):
    page = new_page(server.home)
    csv = b"Name,Side,Muscles,Guts\nVetch,heroes,d8,D10\n"
    page.set_input_files("[data-upload]", {"name": "beasts.csv", "mimeType": "text/csv", "buffer": csv})
    expect(page.locator("#paste-box")).to_contain_text("for Nuclear Beasts")
    expect(page.locator("#understood")).to_contain_text("Read 1 fighter from beasts.csv")
    party = f'system = "faserip"\n{fighter("Wren", "heroes")}'.encode()
    assert fetch(f"{server.home}/open?name=party.toml", party).json["go"].endswith("game=faserip#opened")
    faulty = BRAWL.replace("count = 2", "cuont = 2").encode()
    assert 'Did you mean "count"' in fetch(f"{server.home}/open?name=brawl.toml", faulty).json["error"]


def test_the_roster_is_a_file_that_fracas_import_adds_to(server, build, command, tmp_path):
    builder, roster = build("?game=nod"), server.folder / "rosters" / "nod.toml"
    builder.add("Foe", "Ghoul x3", hit="9")
    builder.press("Keep in the roster")
    expect(builder.state).to_have_text("Ghoul is in the roster.")
    (csv := tmp_path / "more.csv").write_text("Name,Dodge\nTam,13\n")
    command("import", str(csv), "--system", "nod", "--out", str(roster))
    builder.box("Hit").fill("14")
    builder.page.on("dialog", lambda asked: asked.accept())
    with (
        builder.page.expect_event("dialog"),
        builder.page.expect_response(lambda reply: "replace" in (reply.request.post_data or "")),
    ):
        builder.press("Keep in the roster")

    other = build("?game=nod")
    other.press("From the roster")
    other.press("Add Tam")
    other.press("Add Ghoul")
    other.page.on("dialog", lambda asked: asked.accept())
    other.press("Remove Tam from the roster")
    expect(other.page.locator("#roster li")).to_have_count(1)
    assert "Tam" in Path(other.page.text_content("#roster-backup").partition("kept as ")[2]).read_text()
    other.page.keyboard.press("Escape")
    ghoul = {"name": "Ghoul", "side": "villains", "hit": 14}
    assert other.saved()[1]["fighters"] == [{"name": "Tam", "side": "heroes", "dodge": 13}, ghoul]
    assert tomllib.loads(roster.read_text()) == {"system": "nod", "fighters": [ghoul]}


def test_needs_and_conflicts_show_as_rules_are_ticked(server, build):
    shelved(server, "clash", f'{BRAWL}[[maneuvers]]\nname = "Haymaker"\nto_hit = -1\nconflicts = ["soak"]\n')
    builder = build("?encounter=clash")
    builder.add("Foe", "Half made")
    builder.page.get_by_label("Cinematic").check()
    expect(builder.rule("soak")).to_contain_text('"haymaker" conflicts with "soak". Remove one of them.')
    builder.rule("soak").get_by_role("checkbox").uncheck()
    builder.rule("mental-attacks").get_by_role("checkbox").check()
    builder.rule("mental-health").get_by_role("checkbox").uncheck()
    expect(builder.rule("mental-attacks")).to_contain_text('needs "mental-health"')
    builder.rule("mental-health").get_by_role("checkbox").check()
    builder.rule("sweep-attack").get_by_text("Adjust").click()
    builder.rule("sweep-attack").get_by_role("textbox").fill("+2")
    expect(builder.rule("sweep-attack").locator(".soft")).to_contain_text("+2CS")
    builder.press("Remove")
    name, data = builder.saved()
    assert name == "clash"
    assert data["rules"] == ["cinematic", "mental-attacks", "mental-health"]
    assert (data["without"], data["rulings"]) == (["soak"], {"sweep-shift": 2})
    assert data["maneuvers"] == [{"name": "Haymaker", "to_hit": -1, "conflicts": ["soak"]}]


def test_unticking_a_set_leaves_the_rules_that_were_chosen_by_hand_or_are_included(server, build):
    shelved(server, "grim", 'rules = ["variable-damage"]')
    shelved(server, "by-hand", f'include = "grim.toml"\nrules = ["soak"]  # Voted.\n{BRAWL}')
    builder = build("?encounter=by-hand")
    expect(builder.page.locator("#rules-on")).to_contain_text("Variable Damage")
    builder.rule("sweep-attack").get_by_role("checkbox").check()
    before = builder.page.locator("#rules-on").text_content()
    boxes = builder.page.locator("[data-set]").all()
    for is_on in (True, False):
        for box in boxes:
            box.set_checked(is_on)
    expect(builder.page.locator("#rules-on")).to_have_text(before)
    assert "without" not in builder.saved()[1]
    assert 'rules = ["soak", "sweep-attack"]  # Voted.' in (builder.library / "by-hand.toml").read_text()


def test_what_a_rule_needs_stays_on_when_the_set_that_brought_it_goes(server, build):
    shelved(server, "needy", f'rules = ["psychic", "mental-attacks"]\n{BRAWL}')
    builder = build("?encounter=needy")
    builder.page.locator("[data-set=psychic]").uncheck()
    assert builder.saved()[1]["rules"] == ["mental-attacks", "mental-health"]


def test_saved_is_said_only_of_what_is_saved(server, build):
    shelved(server, "honest", BRAWL)
    builder = build("?encounter=honest")
    builder.saved()
    builder.rule("soak").get_by_role("checkbox").check()
    expect(builder.state).to_have_text("You have unsaved changes.")

    held = []
    builder.page.route("**/save?*", lambda route: held.append(route), times=1)
    with builder.page.expect_request("**/save?*"):
        builder.press("Save")
    builder.page.get_by_label("Title").fill("Typed while saving")
    with builder.page.expect_response("**/save?*") as reply:
        held[0].continue_()
    version = reply.value.json()["opened"]["version"]
    builder.page.wait_for_function(
        "(version) => localStorage['draft of honest']?.includes(version)", arg=version
    )
    expect(builder.state).to_have_text("You have unsaved changes.")
    builder.page.reload()
    name, data = builder.saved()
    assert (name, data["title"]) == ("honest", "Typed while saving")
    backup = builder.state.text_content().partition("kept as ")[2]
    assert tomllib.loads(Path(backup).read_text())["title"] == "A test"


def test_the_whole_roster_is_replaced_and_the_gm_is_told_where_the_old_one_is(build):
    builder = build("?game=nuclear-beasts#paste")
    builder.page.on("dialog", lambda asked: asked.accept())
    for die, told in (("d6", "Kept 4 fighters"), ("d8", "kept as")):
        builder.page.get_by_label("Characters as text").fill(
            "Name,Guts" + "".join(f"\n{name},{die}" for name in "ABCD")
        )
        expect(builder.page.locator("#understood")).to_contain_text(die)
        builder.press("Keep in the roster")
        expect(status := builder.page.locator("#take [role=status]")).to_contain_text(told)
    files = (
        Path(status.text_content().partition("kept as ")[2]),
        builder.library.parent / "rosters/nuclear-beasts.toml",
    )
    dice = [[each["guts"] for each in tomllib.loads(file.read_text())["fighters"]] for file in files]
    assert dice == [["d6"] * 4, ["d8"] * 4]


def test_the_first_screen_shows_whatever_is_among_the_encounters(own_server):
    folder = shelved(own_server, "boss-fight", BRAWL).parent
    (folder / "dangling.toml").symlink_to("gone")
    (folder / "folder.toml").mkdir()
    (folder / os.fsdecode(b"caf\xe9.toml")).write_text("[")
    reply = fetch(own_server.home)
    assert reply.status == 200
    for words in (
        "No such file",
        "not valid TOML",
        '"encounter-boss-fight"',
        '"encounter-boss-fight-example"',
    ):
        assert words in reply.text
    for name in ("boss-fight", "boss-fight-example"):
        assert "go" in fetch(f"{own_server.home}/start", {"encounter": name}).json


def test_lists_areas_and_rulings_are_typed_in_and_the_file_is_downloaded(server, build):
    shelved(server, "yard", BRAWL)
    builder = build("?encounter=yard")
    page = builder.page
    for name in ("Yard", "Roof"):
        builder.press("+ Area")
        page.keyboard.insert_text(name)
    page.get_by_label("Distances 1, name").last.fill("Yard")
    page.get_by_label("Distances 1, how much").last.fill("2")
    builder.names.first.click()
    builder.box("Talents 1").fill("Guns, bows")
    builder.box("Talents 2").fill("Wrestling")
    page.locator("#rulings > summary").click()
    page.get_by_label("Preset").select_option("classic")
    page.get_by_label("A dodge also works against a charge.").uncheck()
    page.locator(".actions summary").click()
    with page.expect_download() as download:
        builder.press("Save and download")
    data = tomllib.loads(download.value.path().read_text())
    assert data["areas"] == [{"name": "Yard"}, {"name": "Roof", "distances": {"Yard": 2}}]
    assert data["fighters"][0]["talents"] == ["Guns", "Bows", "Wrestling"]
    assert (data["preset"], data["rulings"]) == ("classic", {"dodge-charges": False})


def test_names_stay_text(build):
    builder, name = build("?game=action-cards"), """<img src=x onerror=alert(1)>"'</b>"""
    builder.add("Hero", name)
    builder.press("Keep in the roster")
    expect(builder.state).to_contain_text(name)
    builder.press("Paste or upload")
    builder.page.keyboard.insert_text("Name,Armor,<img src=y>\n<img src=z>,light,1")
    expect(builder.page.locator(".found b").first).to_have_text("<img src=z>")
    builder.press("Add to the encounter")
    builder.saved()
    builder.page.reload()
    builder.press("From the roster")
    expect(builder.page.locator("#roster li b")).to_have_text(name)
    expect(builder.names).to_have_text([name, "<img src=z>"])
    assert builder.page.locator("img").count() == 0


@pytest.mark.parametrize("name", examples())
def test_every_example_comes_back_whole_as_a_copy(server, name):
    given = re.search(r'data-given="([^"]*)"', fetch(f"{server.home}/build?encounter={name}").text)[1]
    saved = fetch(f"{server.home}/build/save", json.loads(html.unescape(given))["opened"]).json["opened"]
    copy = server.folder / "encounters" / f"{saved['name']}.toml"
    assert tomllib.loads(copy.read_text("utf-8")) == tomllib.loads(examples()[name].read_text("utf-8"))
    copy.unlink()


def test_every_key_of_the_fullest_example_has_a_control_and_is_saved_as_it_was(build):
    builder = build("?encounter=museum-siege")
    assert builder.page.evaluate(WITH_NO_CONTROL) == 0
    name, data = builder.saved()
    assert name == "the-museum-siege"
    assert data == tomllib.loads(examples()["museum-siege"].read_text("utf-8"))


def test_the_keyboard_keeps_its_place_after_pasting_and_after_saving(server, build):
    page = (builder := build("#paste")).page
    page.get_by_role("dialog").get_by_role("link", name="Nod's system").click()
    expect(page.get_by_role("heading", name="Bring in characters for Nod's system")).to_be_visible()
    page.get_by_label("Characters as text").fill("Name,Side\nAsh,heroes\nGhoul,horrors")
    expect(page.locator("#take")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#open-paste")).to_be_focused()
    builder.press("+ Foe")
    page.keyboard.type("Rat x3")
    page.keyboard.press("Control+s")
    expect(builder.state).to_contain_text("Saved as")
    expect(builder.box("Name")).to_be_focused()
    assert builder.saved()[1]["fighters"][-1] == {"name": "Rat", "side": "horrors", "count": 3}


def test_a_rule_of_your_own_is_written_beside_the_others_and_printed(server, build):
    shelved(server, "ours", 'rules = ["soak"]\n' + BRAWL)
    page = (builder := build("?encounter=ours")).page
    expect(page.locator("#rules-on")).to_have_text("Soak")
    page.get_by_role("heading", name="Rules of your own").click()
    builder.press("+ Maneuver")
    for words in ("Haymaker", "-1", "2"):
        page.keyboard.insert_text(words)
        page.keyboard.press("Tab")
    expect(page.locator("#own-rules summary").first).to_contain_text("maneuvers (1)")
    page.locator(".actions summary").click()
    with page.expect_download() as download:
        builder.press("Save and get the players' handout")
    assert download.value.suggested_filename == "ours-handout.html"
    assert "-1CS to hit and +2CS damage" in download.value.path().read_text("utf-8")


def test_a_fault_in_a_folded_rule_of_your_own_is_opened_on_saving(server, build):
    shelved(server, "faulty", BRAWL + '[[maneuvers]]\nname = "Lunge"\nto_hit = "much"\n')
    builder = build("?encounter=faulty")
    builder.press("Save")
    expect(builder.page.get_by_label("To hit", exact=True)).to_be_focused()


def test_the_buttons_at_the_foot_fit_one_row_of_a_narrow_window(server, new_page):
    page = new_page(f"{server.home}/build")
    page.set_viewport_size({"width": 390, "height": 844})
    tops = {page.locator(f"[data-save={how}]").bounding_box()["y"] for how in ("stay", "start")}
    assert len(tops) == 1


def test_foes_do_not_join_heroes_whose_side_has_another_name(build):
    builder = build("?game=nod")
    builder.add("Hero", "Wren")
    builder.card.get_by_label("Side", exact=True).fill("Vanguard")
    builder.add("Foe", "Ghoul")
    builder.page.reload()
    builder.add("Hero", "Moss")
    expect(builder.page.locator("#tally")).to_have_text("Vanguard: 2 · villains: 1")


def test_what_fracas_fills_in_has_no_box_and_is_saved_as_it_was(server, build):
    sheets = '[{ name = "Ash", side = "a", retyped = { hp = 2 } }, { name = "Bo", side = "b" }]'
    shelved(server, "noted", f'system = "nod"\nunread = {{ "a.txt" = ["Fears fire"] }}\nfighters = {sheets}')
    builder = build("?encounter=noted")
    builder.names.first.click()
    builder.box("Name").fill("Ashe")
    builder.page.evaluate(WITH_NO_CONTROL)
    assert not re.search("(?i)retyped|unread", builder.page.text_content("main"))
    saved = builder.saved()[1]
    assert (saved["unread"], saved["fighters"][0]["retyped"]) == ({"a.txt": ["Fears fire"]}, {"hp": 2})


def test_a_written_rule_is_switched_off_whether_it_is_the_drafts_own_or_included(server, build):
    shelved(server, "grudges", 'modifiers = [{ name = "Grudge", when = "target is Pawn", to_hit = 1 }]\n')
    ours = 'include = ["grudges.toml"]\nmodifiers = [{ name = "Gloom", to_hit = -1 }]\n'
    shelved(server, "gloomy", ours + examples()["nod-duel"].read_text("utf-8"))
    page = (builder := build("?encounter=gloomy")).page
    switches = page.locator("#written-rules")
    expect(switches).to_contain_text('Idle for "Pawn" (nobody here is that).')
    for name in ("Grudge", "Gloom"):
        switches.get_by_label(name).uncheck()
    assert builder.saved()[1]["without"] == ["grudge", "gloom"]

    page.reload()
    expect(switches.get_by_label("Grudge")).not_to_be_checked()
    switches.get_by_label("Grudge").check()
    page.get_by_role("heading", name="Rules of your own").click()
    page.locator("#own-rules").get_by_label("Name").fill("Murk")
    expect(switches.get_by_label("Murk")).not_to_be_checked()
    assert builder.saved()[1]["without"] == ["murk"]

    page.locator("#own-rules").get_by_role("button", name="Remove").first.click()
    expect(switches.get_by_role("checkbox")).to_have_count(1)
    assert builder.saved()[1].keys().isdisjoint(["without", "modifiers"])
