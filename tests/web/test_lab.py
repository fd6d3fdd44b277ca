import re

import pytest
from playwright.sync_api import expect

from lab_scenes import GANG, HEXER, HEXER_LEFT_OUT, SHORT, TAKES_HEXER
from web_staging import BRAWL, Screen

NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def lab(server, new_page):
    def open_lab(name, text):
        (folder := server.folder / "encounters").mkdir(exist_ok=True)
        (folder / f"{name}.toml").write_text(text)
        return new_page(f"{server.home}/lab/{name}")

    return open_lab


def find_out(page, tool):
    page.get_by_label(tool).check()
    page.get_by_role("button", name="Find out").click()
    return page.locator(".answer")


def test_a_simulation_has_charts_files_and_stories(lab):
    page = lab("named", SHORT.replace("Rook", NAME))
    page.get_by_label("Fights", exact=True).fill("1,000")
    expect(find_out(page, "Who wins")).to_contain_text("of 1,000 fights")
    expect(page.get_by_role("cell", name=NAME).first).to_be_visible()
    assert (
        page.locator(".chart").first.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    )
    with page.expect_download() as download:
        page.get_by_text("Save as CSV").click()
    assert NAME in download.value.path().read_text(encoding="utf-8")

    page.get_by_label("Read the close fight").click()
    expect(page.get_by_role("heading", name="Round 1", exact=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Fights", exact=True)).to_have_value("1000")
    page.get_by_label("Open the close fight at the table").click()
    table = Screen(page)
    table.say("redo 3")
    expect(table.log).to_contain_text("attacks")


def test_exact_odds_a_comparison_and_a_sweep(lab):
    page = lab("duel", SHORT)
    expect(find_out(page, "Exact odds")).to_contain_text("has a chance of")
    page.get_by_label("What a rule does").check()
    page.get_by_label("Piercing", exact=True).check()
    expect(find_out(page, "What a rule does")).to_contain_text("Piercing never came up")
    page.get_by_label("What a number does").check()
    lever = page.locator("[name=levers]:enabled").first
    lever.fill("Rook.helth=1,2")
    find_out(page, "What a number does")
    expect(page.locator("#notice")).to_contain_text('Did you mean "Rook.health"')
    lever.fill("Rook.health=1")
    expect(find_out(page, "What a number does")).to_contain_text("with Rook.health 1")


def test_a_balanced_encounter_is_kept_ready_to_start(lab, server):
    page = lab("gang", GANG)
    page.get_by_label("How to balance it").check()
    page.get_by_label("What you want").fill("win over 90%")
    for number, lever in enumerate(page.locator("[name=levers]:enabled").all()):
        lever.fill("" if number else "Dr. Rook.count=1")
    expect(find_out(page, "How to balance it")).to_contain_text("Dr. Rook.count from 3 to 1")
    page.get_by_text("Keep answer 1").click()
    expect(page.locator(":target").get_by_label(re.compile("Start gang.tuned"))).to_be_visible()


def test_a_comparison_fits_a_phone_and_leads_to_the_house_rules(lab):
    page = lab("chosen", SHORT)
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_label("What a rule does").check()
    page.get_by_label("Variable Damage", exact=True).check()
    page.get_by_label("To within").select_option("2")
    expect(find_out(page, "What a rule does")).to_contain_text("Variable Damage")
    assert page.locator(".chart").first.bounding_box()["width"] < 390
    page.get_by_text("Choose the house rules").click()
    expect(page.get_by_label("Find a rule")).to_be_focused()


def test_a_long_job_shows_progress_leaves_the_table_free_and_can_be_stopped(lab, server, new_page):
    page = lab("long", SHORT)
    page.get_by_label("Fights", exact=True).fill("1000000000")
    answer = find_out(page, "Who wins")
    page.wait_for_selector("progress:not([value='0'])[value]")
    Screen(new_page(), server.fight(BRAWL)).say("skip")
    page.get_by_role("button", name="Stop").click()
    expect(answer).to_contain_text("Victory for")
    expect(page.locator(".facts")).to_contain_text("Stopped early.")


def test_what_is_left_out_is_beside_every_answer_and_in_all_that_comes_of_it(lab, server):
    (folder := server.folder / "encounters").mkdir(exist_ok=True)
    (folder / "foes.txt").write_text(HEXER)
    page = lab("half", TAKES_HEXER)
    said = page.locator(".left-out")
    page.get_by_label("Fights", exact=True).fill("100")
    answer = find_out(page, "Who wins")
    expect(said).to_have_text(HEXER_LEFT_OUT)
    assert 0 < said.bounding_box()["y"] - answer.bounding_box()["y"] < 100
    for link in ("Save as CSV", "Save as a page"):
        with page.expect_download() as download:
            page.get_by_text(link).click()
        assert "leaves out Mind Control" in download.value.path().read_text(encoding="utf-8")

    page.get_by_label("Read the close fight").click()
    expect(page.get_by_role("heading", name="Round 1", exact=True)).to_be_visible()
    expect(said).to_have_text(HEXER_LEFT_OUT)
    page.get_by_role("button", name="Open it at the table").click()
    expect(page.locator(".forecast .left-out")).to_have_text(HEXER_LEFT_OUT)
    page.goto(server.fight(str(folder / "half.toml")))
    expect(page.locator("[data-region=left-out]")).to_have_text(HEXER_LEFT_OUT)
