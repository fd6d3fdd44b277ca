import re

import pytest
from playwright.sync_api import expect

from web_staging import BRAWL, WREN_ACTS, Screen, faserip, fetch, fighter


@pytest.fixture
def gm(server, new_page):
    return Screen(new_page(server.fight(BRAWL, *WREN_ACTS)))


@pytest.mark.parametrize("example", ["street-fight", "cards-duel", "beasts-duel", "nod-duel"])
def test_a_fight_in_each_game_is_played_to_its_end(example, server, new_page):
    gm = Screen(new_page(server.fight(example)))
    while "What do you do?" not in gm.prompt.text_content():
        gm.say("")
    expect(gm.page.locator("#answer")).to_contain_text(re.compile(r"hits \d+%"))
    while not any(words in gm.log.text_content() for words in ("Round 2", "Victory")):
        gm.moved_by(gm.page.locator("#answer .main").first.click)
    expect(gm.log).to_contain_text("attacks")
    if "is over" not in gm.prompt.text_content():
        gm.say("auto all")
    while "is over" not in gm.prompt.text_content():
        gm.say("go")
    gm.is_asked("Victory for")
    assert gm.page.locator(".order .out").count() > 0


def test_an_example_starts_with_one_click_and_is_there_to_go_on_with(server, new_page):
    page = new_page(server.home)
    page.get_by_label("Start Trouble on Cooper Street").click()
    gm = Screen(page)
    expect(page.locator("#line")).to_be_focused()
    gm.say("damage knuckler 11")
    page.goto(server.home)
    page.locator(".rows li", has_text="Cooper Street").get_by_text("Go on").first.click()
    expect(Screen(page).row("Knuckler")).to_contain_text("55/66")


def test_an_opened_file_joins_the_encounters_and_a_bad_one_is_explained(server, new_page):
    page = new_page(server.home)

    def upload(text):
        page.set_input_files(
            "[data-upload]", {"name": "yard.toml", "mimeType": "text/plain", "buffer": text.encode()}
        )

    upload(BRAWL.replace("agility", "agilty"))
    expect(page.locator("#notice")).to_contain_text("agilty")
    upload(BRAWL.replace("A test", "The yard"))
    page.get_by_label("Start The yard").click()
    expect(Screen(page).row("Wren")).to_be_visible()


def test_an_attack_is_three_clicks(gm):
    gm.page.get_by_role("radio", name="Fists").check()
    # Good needs 46, and a hit deals Good Strength: 55% of 10.
    expect(gm.button("Thug 2")).to_contain_text("hits 55% · 5.5 damage")
    gm.click("Thug 2")
    gm.say("none")
    gm.click("Roll for me")
    expect(gm.log).to_contain_text("Wren attacks Thug 2 with Fists")
    expect(gm.log).to_contain_text("Wren, attack: Good Fighting (46/76/98), rolls")


def test_an_attack_is_one_line_and_its_roll_is_marked_and_explained(gm):
    gm.say("sling t2 -1 67")
    expect(gm.row("Thug 2")).to_contain_text("33/40")
    expect(gm.region("reading")).to_contain_text("Wren, attack, on Typical")
    expect(gm.region("reading").locator(".mark")).to_have_text("67")
    gm.say("note Later", "note Later still")
    working = gm.log.get_by_text("Good Agility, -1CS")
    expect(working).to_be_hidden()
    gm.log.get_by_text("Wren attacks Thug 2").click()
    expect(working).to_be_visible()


def test_the_marked_roll_includes_karma(gm):
    gm.say("sling t2 karma 40")
    gm.say("green")
    expect(gm.region("reading").locator(".mark")).to_have_text("50")


def test_each_attack_offers_the_foes_that_it_can_reach(server, new_page):
    areas = '[[areas]]\nname = "Yard"\ndistances = { Roof = 1 }\n[[areas]]\nname = "Roof"\n'
    text = faserip(
        areas,
        fighter("Wren", "heroes"),
        fighter("Near", "crooks"),
        *(fighter(name, "crooks", 'area = "Roof"') for name in ("Far", "Farther")),
    )
    gm = Screen(new_page(server.fight(text, "skip", "init wren 100")))
    for attack, foes in {"Fists": ["Near", "Far", "Farther"], "Charge": ["Far", "Farther"]}.items():
        expect(gm.page.locator(f'[aria-label="Targets for {attack}"] b')).to_have_text(foes)


def test_an_option_that_is_ticked_goes_with_the_suggestion(server, new_page):
    gm = Screen(new_page(server.fight(BRAWL)))
    gm.page.get_by_text("Options:").click()
    gm.page.get_by_label("Dodge this round").check()
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("#line")).to_be_focused()
    gm.say("")
    expect(gm.log).to_contain_text(re.compile("Thug 1.* dodg"))


def test_keys_alone_attack_deal_damage_undo_and_redo(gm):
    keys = gm.page.keyboard
    gm.press("Alt+2")
    expect(gm.log).to_contain_text("Wren attacks Thug 2")
    gm.press("Alt+z")
    keys.press("Alt+d")
    expect(gm.page.locator("#whom input").first).to_be_focused()
    for key in ("ArrowRight", "Enter", "9"):
        keys.press(key)
    gm.press("Enter")
    expect(gm.row("Moss")).to_contain_text("31/40")
    expect(gm.page.locator("#line")).to_be_focused()
    gm.press("Control+z")
    expect(gm.row("Moss")).to_contain_text("40/40")
    gm.press("Alt+y")
    expect(gm.row("Moss")).to_contain_text("31/40")
    keys.type("sli")
    keys.press("Tab")
    expect(gm.page.locator("#line")).to_have_value("sling ")


def test_every_tool_posts_a_command_that_the_fight_takes(gm):
    dialog = gm.page.locator("#tools")

    def use(button, **fields):
        gm.row("Thug 1").get_by_role("button").click()
        expect(dialog.locator(".sheet")).to_be_visible()
        form = dialog.locator("form", has=gm.page.get_by_role("button", name=button, exact=True))
        for name, value in fields.items():
            field = form.locator(f"[name={name}]")
            field.select_option(value) if field.locator("option").count() else field.fill(value)
        gm.moved_by(form.get_by_role("button", name=button, exact=True).click)
        expect(dialog).to_be_hidden()
        return gm.row("Thug 1").text_content()

    assert "25/40" in use("Deal", amount="15")
    assert "30/40" in use("Heal", amount="5")
    assert "Karma 77" in use("Set", what="karma", value="77")
    assert "on fire (-2CS" in use(
        "Attach", name="on fire", amount="-2", scope="attack", ends="after Moss's next turn"
    )
    assert "on fire" not in use("Clear", name="on fire")
    assert 'as "The Shape"' in use("Rename", alias="The Shape")
    assert "hidden" in use("Hide")
    assert "auto" in use("Leave to tactics")
    use("Call for it", what="agility", against="Good")
    expect(gm.log).to_contain_text("Good Agility")
    assert "surrendered" in use("Surrender")
    gm.button("Add").click()
    dialog.get_by_label("A new name").fill("Thug")
    gm.press("Enter")
    expect(gm.row("Thug 3")).to_contain_text("40/40")


def test_a_waiting_roll_takes_a_modifier_or_the_damage(gm):
    gm.say("sling t1", "none")
    gm.button("Modifier").click()
    gm.page.get_by_label("By").fill("+1")
    gm.press("Enter")
    expect(gm.page.locator("#answer .bands")).to_contain_text("41\N{EN DASH}70")
    gm.page.get_by_text("Give the damage").click()
    gm.page.get_by_label("Damage that gets through").fill("12")
    gm.press("Enter")
    expect(gm.row("Thug 1")).to_contain_text("28/40")


def test_the_gm_can_ask_for_any_odds_and_sees_a_forecast(gm):
    gm.type("odds t1 wren")
    expect(gm.page.locator("#tools tr", has_text="Fists")).to_contain_text("hits 55%, mean damage 5.5")
    expect(gm.region("forecast")).to_contain_text(re.compile(r"heroes win\s*\d+%"))


def test_an_old_roll_is_changed_on_trial_and_then_kept(gm):
    gm.say("sling t2 67", "note Later")
    gm.log.get_by_text("Wren attacks").click()
    gm.log.get_by_text("change").first.click()
    gm.say("5")
    expect(gm.region("correction")).to_contain_text("Health 40 of 40")
    gm.click("Keep it")
    expect(gm.row("Thug 2")).to_contain_text("40/40")
    gm.button("Correct").click()
    gm.page.locator("#tools li", has_text="sling t2").get_by_text("Change").click()
    gm.page.get_by_label("Or type what you meant").fill("sling t1 67")
    gm.press("Enter")
    gm.click("Keep it")
    expect(gm.row("Thug 1")).to_contain_text("33/40")


def test_an_option_that_went_by_is_taken_late(gm):
    gm.say("dice t2 real", "fists t2 none slam", "50")
    gm.button("Late option").click()
    collision = gm.page.locator("#tools form", has_text="if it hits something")
    collision.get_by_role("spinbutton").fill("7")
    collision.get_by_role("button").click()
    expect(gm.log).to_contain_text("collision")
    expect(gm.row("Thug 2")).to_contain_text("23/40")


def test_a_refused_line_is_explained_kept_and_can_be_forced(gm):
    gm.type("sling nobody")
    expect(gm.notice).to_contain_text("nobody")
    expect(gm.page.locator("#line")).to_have_value("sling nobody")
    gm.type("moss fists t1 50")
    gm.button("Do it anyway").click()
    expect(gm.row("Thug 1")).to_contain_text("30/40")
    expect(gm.page.locator("#line")).to_have_value("")


def test_names_and_notes_stay_text(server, new_page):
    name = "<img src=x onerror=alert(1)>'&"
    text = faserip(
        fighter(name, "<u>us</u>", 'notes = "<u>note</u>"', attack="<u>Sling</u>"),
        fighter("Thug", "crooks", "count = 2"),
        title="<u>Title</u>",
    )
    fight = server.fight(text, "skip", "init t1 1 t2 1", "tell <u>told</u>")
    assert fetch(f"{server.home}/open?name=marked.toml", text.encode()).status == 200
    link = next(link for hero, link in server.invite(fight).items() if "img" in hero)
    page = new_page()
    for url in (server.home, f"{server.home}/players", link, fight):
        page.goto(url)
        expect(page.locator("body")).to_contain_text("<u>Title" if url == server.home else name)
        assert page.locator("u, img[src=x]").count() == 0
    Screen(page).row(name).get_by_role("button").click()
    expect(page.locator(".sheet")).to_contain_text("<u>note</u>")
    assert page.locator("u, img[src=x]").count() == 0


def test_no_screen_is_wider_than_a_phone(server, new_page):
    fight = server.fight("museum-siege")
    page = new_page(width=390, color_scheme="dark")
    for url in (server.home, f"{server.home}/players", fight, *list(server.invite(fight).values())[:2]):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, url


def test_a_campaign_is_begun_rested_exported_and_deleted_from_the_first_screen(server, new_page):
    page = new_page(server.home)
    page.get_by_label("Start in a campaign").fill("tuesday")
    page.get_by_label("Start Trouble on Cooper Street").click()
    Screen(page).say("damage tollgate 30", "end heroes")
    page.goto(server.home)
    campaign = page.locator("#parties .tile", has_text="tuesday")
    expect(campaign).to_contain_text("Health 70 of 100")
    campaign.get_by_label("How long they rest").fill("2 weeks")
    campaign.get_by_role("button", name="Rest").click()
    expect(campaign).to_contain_text("Health 100 of 100")
    campaign.get_by_text("More").click()
    with page.expect_download() as exported:
        campaign.get_by_text("Export").click()
    page.on("dialog", lambda dialog: dialog.accept())
    campaign.get_by_text("Delete").click()
    expect(campaign).to_have_count(0)
    file = {
        "name": exported.value.suggested_filename,
        "mimeType": "application/gzip",
        "buffer": exported.value.path().read_bytes(),
    }
    page.set_input_files("[data-upload]", file)
    expect(campaign).to_contain_text("Health 100 of 100")


def test_a_declaration_says_that_it_is_one(server, new_page):
    gm = Screen(new_page(server.fight(BRAWL)))
    gm.is_asked("acts after initiative")
    for line in WREN_ACTS:
        gm.say(line)
        expect(gm.prompt).not_to_contain_text("acts after initiative")


def test_old_entries_are_listed_by_round_with_what_enter_took(server):
    fight = server.fight(BRAWL, *WREN_ACTS, "fists t1", "", *["note Later"] * 50)
    listed = fetch(f"{fight}/history").text
    assert listed.count("Round 1") == 1
    assert "<b>fists t1</b>" in listed
    assert "<b>none</b>" in listed
    assert "on Wren's turn" in listed
