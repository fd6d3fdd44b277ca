"""Clicks and forms reach the fight as values, with their options, and can be corrected in the same form."""

import pytest
from playwright.sync_api import expect

from web_staging import BRAWL, WREN_ACTS, Screen, faserip, fighter

AT_THE_ROLL = (*WREN_ACTS, "sling t1", "none")


@pytest.fixture
def screen(server, new_page):
    return lambda *lines, text=BRAWL: Screen(new_page(server.fight(text, *lines)))


def test_ticking_karma_sends_nothing_and_keeps_the_dice_on_a_phone(server, new_page):
    wren = Screen(new_page(server.invite(server.fight(BRAWL, *AT_THE_ROLL))["Wren"], 390))
    before = wren.ticket()
    wren.page.get_by_label("What your dice show").fill("40")
    wren.page.get_by_label("Spend Karma").check()
    expect(wren.page.get_by_label("What your dice show")).to_have_value("40")
    assert wren.ticket() == before
    wren.click("Send")
    wren.is_asked("how much Karma to 40")


def test_typed_dice_go_with_the_ticked_option_and_the_highlighted_button(screen):
    gm = screen(*AT_THE_ROLL)
    gm.page.get_by_label("Spend Karma").check()
    gm.page.locator("#line").fill("40")
    gm.click("Use 40")
    gm.is_asked("how much Karma to 40")


def test_options_belong_to_the_chosen_attack(screen):
    gm = screen(*WREN_ACTS)
    gm.page.get_by_text("Options:").click()
    gm.page.locator(".picks label", has_text="Fists").click()
    with_fists = gm.page.locator("[data-for*=Fists] [name=maneuver]")
    expect(with_fists).to_be_visible()
    with_fists.select_option(index=1)
    chosen = with_fists.input_value()
    gm.click("Thug 2")
    gm.button("Correct").click()
    expect(gm.page.locator("#tools li").nth(1)).to_contain_text(f"Fists, target Thug 2, maneuver {chosen}")


def test_a_clicked_answer_and_a_command_are_corrected_in_their_own_forms(screen):
    gm, dialog = screen(*WREN_ACTS, "damage t2 5", "note Later"), "#tools"
    gm.click("Thug 1")
    gm.button("Correct").click()
    gm.page.get_by_label("Change entry 5").click()
    gm.moved_by(gm.page.locator(f"{dialog} .choices:visible button", has_text="Thug 2").click)
    gm.is_asked("Thug 2")
    gm.button("Correct").click()
    gm.page.get_by_label("Change entry 3").click()
    expect(gm.page.locator("#whom :checked")).to_have_value("Thug 2")
    expect(gm.page.get_by_label("Amount")).to_have_value("5")
    gm.page.get_by_label("Amount").fill("9")
    gm.click("Try it")
    gm.click("Keep it")
    expect(gm.row("Thug 2")).to_contain_text("31/40")


def test_initiative_is_given_by_mouse(screen):
    gm = screen("skip")
    gm.button("Give the dice").click()
    gm.page.locator("#tools [data-for=Wren]").fill("88")
    gm.click("Roll the blanks")
    expect(gm.log).to_contain_text("Wren 88+10=98")


def test_a_side_can_be_ticked_and_one_who_has_fled_does_not_stop_the_rest(screen):
    gm = screen(*WREN_ACTS, "flee t1")
    gm.button("Damage").click()
    for label in ("Thug 1", "All: crooks"):
        gm.page.locator("#whom label", has_text=label).click()
    gm.page.get_by_label("Amount").fill("7")
    gm.click("Deal")
    expect(gm.row("Thug 2")).to_contain_text("33/40")
    expect(gm.log).to_contain_text("Not done: Thug 1 has fled")


@pytest.mark.parametrize(("name", "added"), [("Thug 7", "Thug 7"), ("X2", "X2")])
def test_a_newcomer_has_the_name_that_was_given(screen, name, added):
    gm = screen(*WREN_ACTS, text=BRAWL.replace("count = 2", "count = 2\nhealth = 33"))
    gm.button("Add").click()
    gm.page.get_by_label("A new name").fill(name)
    gm.page.get_by_label("Side, if").fill("heroes")
    gm.press("Enter")
    expect(gm.row(added)).to_contain_text("heroes")
    assert ("33/33" in gm.row(added).text_content()) == name.startswith("Thug")


def test_the_box_shows_the_status_and_the_log_and_a_sheet_shows_the_present_area(screen):
    areas = '[[areas]]\nname = "Yard"\ndistances = { Roof = 1 }\n[[areas]]\nname = "Roof"\n'
    gm = screen("put thug in roof", text=faserip(areas, fighter("Wren", "heroes"), fighter("Thug", "crooks")))
    for line, words in {"status": "40/40", "log": "is now in Roof", "help heal": "Give back"}.items():
        gm.page.locator("#line").focus()
        gm.type(line)
        expect(gm.page.locator("#tools")).to_contain_text(words)
        gm.page.keyboard.press("Escape")
    gm.row("Thug").get_by_role("button").first.click()
    expect(gm.page.locator(".sheet div", has_text="area")).to_contain_text("Roof")


def test_a_ruling_in_mid_attack_is_shown_to_wait(screen):
    gm = screen(*WREN_ACTS, "dice t1 real", "fists t1 none slam", "damage t2 5")
    expect(gm.region("pace")).to_contain_text("When these rolls are finished: damage Thug 2 5")
