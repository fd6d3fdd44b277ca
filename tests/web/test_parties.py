"""From one fight of a campaign to the next."""

from playwright.sync_api import expect

from web_staging import Screen, faserip, fighter

FIRST = 'rules = ["soak"]\n' + faserip(
    fighter("Petrel", "heroes", 'area = "Quay"'),
    fighter("Skua", "heroes"),
    fighter("Smuggler", "crooks"),
    '[[areas]]\nname = "Quay"\n[[maneuvers]]\nname = "Lunge"\nto_hit = 1\n',
)
FOES = "Name,F,A,S,E,R,I,P\nWrecker,Gd,Gd,Gd,Gd,Gd,Gd,Gd"


def test_the_wounded_party_goes_on_to_the_builder_the_lab_and_the_next_fight(server, new_page):
    gm = Screen(page := new_page(server.fight(FIRST, "set petrel health 15", "kill skua")))
    expect(gm.button("Carry the wounds on")).to_be_hidden()
    gm.say("end heroes")
    page.get_by_label("Name of a new campaign").fill("Sea Wall")
    gm.button("Carry the wounds on").click()

    page.get_by_text("Build the next fight").click()
    expect(page.locator(".fighter > summary b")).to_have_text(["Petrel"])
    expect(page.locator("#rules-on")).to_have_text("Soak")
    page.get_by_role("heading", name="Rules of your own").click()
    page.get_by_label("Remove maneuver 1").click()
    page.get_by_label("Title", exact=True).fill("Wreckers")
    gm.button("Paste or upload").click()
    page.get_by_label("Characters as text").fill(FOES)
    gm.button("Add to the encounter").click()
    gm.button("Start the fight").click()
    expect(Screen(page).row("Petrel")).to_contain_text("15/40")
    gm.say("end heroes")

    page.goto(f"{server.home}/lab/wreckers")
    page.get_by_label("Fights", exact=True).fill("10")
    gm.button("Find out").click()
    expect(page.locator("#findings")).to_contain_text("as they stand in sea-wall")
    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Start in a campaign")).to_have_value("sea-wall")

    page.goto(server.home)
    expect(page.locator("#encounter-street-fight")).not_to_contain_text("sea-wall")
    page.locator("#encounter-wreckers").get_by_text("Start in sea-wall").click()
    expect(Screen(page).row("Petrel")).to_contain_text("15/40")
