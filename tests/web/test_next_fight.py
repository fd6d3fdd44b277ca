"""What the builder shows of a campaign's heroes is what they start with."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

import fracas
from fracas.play.campaign.campaigns import Campaign
from fracas.play.storage.saves import Saves
from web_staging import Screen, faserip, fighter

FIRST = 'rules = ["cover-and-concealment"]\n' + faserip(
    fighter("Petrel", "Vanguard", "karma = 50\nhidden = true\ncover = { material = 6 }"),
    fighter("Skua", "Vanguard"),
    fighter("Smuggler", "crooks"),
)
FOE = "Name,F,A,S,E,R,I,P\nWrecker,Gd,Gd,Gd,Gd,Gd,Gd,Gd"


class Table:
    """A campaign of the test's own, and a browser."""

    def __init__(self, server, page, name):
        self.server, self.page, self.name = server, page, name
        self.card, self.names = page.locator(".fighter[open]"), page.locator(".fighter > summary b")

    def play(self, *lines, text=FIRST):
        with closing(Saves(self.server.folder)) as saves:
            live = Campaign(saves, self.name, may_be_new=True).start(fracas.loads(text), "first", 1)
            for line in (*lines, "end"):
                live.say(line)

    def build(self, query=""):
        self.page.goto(f"{self.server.home}/build?campaign={self.name}{query}")
        expect(self.page.locator(".starts").first).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def box(self, hero, label):
        if hero not in self.card.locator("summary b").all_text_contents():
            self.names.get_by_text(hero, exact=True).click()
        return self.card.get_by_label(label, exact=True)

    def add_foe(self):
        self.press("Paste or upload")
        self.page.get_by_label("Characters as text").fill(FOE)
        self.press("Add to the encounter")

    def start(self, *lines):
        """The new fight as it begins. These lines are then played in it."""
        self.press("Start the fight")
        Screen(self.page)
        with closing(Saves(self.server.folder)) as saves:
            live = saves.open(Campaign(saves, self.name).chapters()[-1].fight)
            fields, sheets = live.stage.fight.fields(), {each.name: each for each in live.encounter.fighters}
            for line in (*lines, "end"):
                live.say(line)
        return fields, sheets


@pytest.fixture
def table(server, new_page, request):
    name = request.node.name[5:35].replace("_", "-").strip("-")
    table = Table(server, new_page(), name)
    yield table
    with closing(Saves(server.folder)) as saves:
        Campaign(saves, name).delete()


def test_karma_is_the_campaigns_until_the_gm_types_another(table):
    table.play("set petrel karma 20", "set skua karma 5", "set skua health 15")
    table.build()
    expect(table.box("Skua", "Karma")).to_have_value("5")
    expect(table.card.locator(".starts")).to_contain_text("15 of 40")
    expect(karma := table.box("Petrel", "Karma")).to_have_value("20")
    karma.fill("100")
    expect(table.card.locator(".starts")).to_contain_text("Karma 100")
    table.add_foe()
    fields, _ = table.start()
    assert [fields[name]["karma"] for name in ("Petrel", "Skua")] == [100, 5]
    table.build()
    expect(table.box("Petrel", "Karma")).to_have_value("100")
    expect(table.box("Skua", "Karma")).to_have_value("5")


def test_typing_what_the_last_fight_began_with_holds_once(table):
    table.play("set petrel karma 20", "set petrel strength in")
    for title in ("Refill", "Refill again"):
        table.build()
        table.page.get_by_label("Title", exact=True).fill(title)
        table.box("Petrel", "Karma").fill("50")
        table.box("Petrel", "Strength").fill("Good")
        table.add_foe()
        fields, sheets = table.start("set petrel karma 10")
        assert (fields["Petrel"]["karma"], sheets["Petrel"].strength) == (50, 10)
    table.build("&encounter=refill-again")
    expect(table.box("Petrel", "Karma")).to_have_value("10")


def test_an_old_encounter_shows_the_campaigns_values_only_while_it_starts_in_it(table):
    (table.server.folder / "encounters").mkdir(exist_ok=True)
    (file := table.server.folder / "encounters" / "old-quay.toml").write_text(FIRST)
    table.play("set petrel karma 20", "set petrel strength in")
    table.build("&encounter=old-quay")
    for campaign, karma, strength in (("", "50", "Good"), (table.name, "20", "in")):
        table.box("Petrel", "Karma")
        table.page.get_by_label("Start in a campaign").fill(campaign)
        expect(table.box("Petrel", "Karma")).to_have_value(karma)
        expect(table.box("Petrel", "Strength")).to_have_value(strength)
    fields, sheets = table.start()
    assert (fields["Petrel"]["karma"], sheets["Petrel"].strength, file.read_text()) == (20, 40, FIRST)


def test_one_scenes_cover_hiding_and_side_stay_behind(table):
    table.play("side petrel crooks")
    table.build()
    table.add_foe()
    table.press("+ Hero")
    table.page.keyboard.insert_text("Tern")
    for label in ("Fighting", "Agility", "Strength", "Endurance", "Reason", "Intuition", "Psyche"):
        table.card.get_by_label(label, exact=True).fill("Good")
    _, sheets = table.start()
    assert {name: (each.side, each.hero) for name, each in sheets.items()} == {
        **dict.fromkeys(("Petrel", "Skua", "Tern"), ("Vanguard", True)),
        "Wrecker": ("villains", None),
    }
    assert (sheets["Petrel"].hidden, sheets["Petrel"].cover) == (False, None)


def test_unsaved_work_comes_back_with_the_party_as_it_now_is(table):
    table.play()
    table.build()
    table.box("Petrel", "Agility").fill("Amazing")
    table.add_foe()
    table.play("kill skua", "set petrel body_armor 6", text=FIRST + fighter("Tern", "Vanguard"))
    table.build()
    expect(table.names).to_have_text(["Tern", "Petrel", "Wrecker"])
    expect(table.box("Petrel", "Agility")).to_have_value("Amazing")
    expect(table.box("Petrel", "Body armor")).to_have_value("6")


@pytest.mark.parametrize("system", ["nod", "action-cards", "nuclear-beasts"])
def test_the_other_games_show_how_a_hero_starts(table, system):
    two = "".join(f'[[fighters]]\nname = "{name}"\nside = "{name}s"\n' for name in ("Petrel", "Rat"))
    table.play("damage petrel 1", text=f'system = "{system}"\n{two}')
    table.build()
    with closing(Saves(table.server.folder)) as saves:
        condition = Campaign(saves, table.name).conditions()["Petrel"]
    expect(table.page.locator(".starts")).to_have_text(f"Starts the fight: {condition}")
    table.press("+ Foe")
    expect(table.page.locator("#tally")).to_have_text("Petrels: 1 · villains: 1")


def test_a_party_that_has_all_died_leaves_an_empty_fight_to_build(table):
    with closing(Saves(table.server.folder)) as saves:
        Campaign(saves, table.name, may_be_new=True).start(fracas.loads(FIRST), "first", 1).say("kill all")
    with table.page.expect_response("**/build/check*") as checked:
        table.page.goto(f"{table.server.home}/build?campaign={table.name}")
    assert checked.value.status == 200
    expect(table.names).to_have_count(0)
