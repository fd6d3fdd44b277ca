from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from web_staging import BRAWL, WREN_ACTS, Screen, fetch, ticket_in

WREN_ROLLS = (*WREN_ACTS, "sling t1", "none")


def test_a_gm_and_two_players_play_a_round(server, new_page):
    fight = server.fight(BRAWL, "auto thugs")
    gm = Screen(new_page(fight))
    gm.page.get_by_text("Players", exact=True).click()
    gm.button("Invite them").click()
    wren, moss = (
        Screen(new_page(gm.page.get_by_label(f"Link for {hero}").input_value(), 390))
        for hero in ("Wren", "Moss")
    )
    gm.page.get_by_text("Back to the fight").click()
    gm = Screen(gm.page)

    wren.is_asked("What do you do?")
    expect(moss.page.locator("#answer button")).to_have_count(0)
    wren.click("Thug 1")
    moss.click("Thug 2")
    wren.page.get_by_label("What your dice show").fill("100")
    wren.click("Send")
    gm.is_asked("Moss Roll d100 for initiative")
    gm.say("99")
    wren.is_asked("Roll d100 for attack")
    moss.is_asked("It is Wren's turn.")
    wren.page.get_by_label("What your dice show").fill("60")
    wren.click("Send")
    expect(gm.log).to_contain_text("Wren, attack: Good Agility (46/76/98), rolls 60")
    moss.is_asked("Roll d100 for attack")
    moss.click("Roll for me")
    for screen in (gm, wren, moss):
        expect(screen.log).to_contain_text("Moss, attack: Good Fighting")


def test_the_preview_is_what_the_player_sees(server):
    fight = server.fight(BRAWL, *WREN_ACTS)
    pages = [fetch(url).text for url in (server.invite(fight)["Wren"], f"{fight}/preview?hero=Wren")]
    own, preview = (page.partition("<main")[2] for page in pages)
    assert own == preview
    assert "What do you do?" in own


@pytest.mark.parametrize("rival", ["the GM", "the same phone"])
def test_two_answers_at_once_land_once_and_the_loser_is_told(rival, server):
    fight = server.fight(BRAWL, *WREN_ROLLS)
    link = server.invite(fight)["Wren"]
    sent = [
        (f"{url}/answer", {"ticket": ticket_in(url), "dice": "60"})
        for url in (link, fight if rival == "the GM" else link)
    ]
    with ThreadPoolExecutor() as threads:
        won, lost = sorted(threads.map(lambda each: fetch(*each), sent), key=lambda reply: reply.status)
    assert (won.status, lost.status) == (200, 409)
    assert "answered already" in lost.json["error"]
    assert fetch(f"{fight}/history").text.count("<b>60</b>") == 1


def test_a_line_begun_before_a_player_answered_does_not_answer_the_next_question(server, new_page):
    fight = server.fight(BRAWL, "skip")
    link, gm = server.invite(fight)["Wren"], Screen(new_page(fight))
    gm.is_asked("Wren Roll")
    gm.page.keyboard.type("55")
    assert fetch(f"{link}/answer", {"ticket": ticket_in(link), "dice": "55"}).status == 200
    gm.is_asked("Moss Roll")
    gm.page.keyboard.press("Enter")
    expect(gm.notice).to_contain_text("moved on")
    gm.is_asked("Moss Roll")


def test_a_phone_whose_connection_died_in_its_sleep_catches_up_on_waking(server, new_page):
    fight = server.fight(BRAWL, *WREN_ROLLS)
    page, dead = new_page(width=390), []

    def connect(socket):
        socket.connect_to_server().on_message(lambda message: socket in dead or socket.send(message))
        sockets.append(socket)

    sockets = []
    page.route_web_socket("**/live", connect)
    moss = Screen(page, server.invite(fight)["Moss"])
    dead += sockets
    assert fetch(f"{fight}/say", {"ticket": ticket_in(fight), "line": "60"}).status == 200
    moss.is_asked("It is Wren's turn.")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    moss.is_asked("What do you do?")


def test_everyone_catches_up_with_a_server_that_was_killed(own_server, new_page):
    fight = own_server.fight(BRAWL, *WREN_ACTS)
    gm, wren = Screen(new_page(fight)), Screen(new_page(own_server.invite(fight)["Wren"], 390))
    gm.say("sling t1", "none")
    own_server.kill()
    expect(wren.page.locator("#offline")).to_be_visible()
    own_server.start()
    expect(wren.page.locator("#offline")).to_be_hidden()
    wren.page.get_by_label("What your dice show").fill("60")
    wren.click("Send")
    expect(gm.row("Thug 1")).to_contain_text("33/40")


def test_a_revoked_link_shuts_its_page_and_no_other(server, new_page):
    fight = server.fight(BRAWL, *WREN_ROLLS)
    links = server.invite(fight)
    wren = Screen(new_page(links["Wren"], 390))
    ticket = wren.ticket()
    fetch(f"{server.home}/players/revoke", {"hero": "Wren"})
    expect(wren.page.locator("main")).to_contain_text("Ask the GM for a new one")
    assert fetch(f"{links['Wren']}/answer", {"ticket": ticket, "dice": "60"}).status == 403
    assert fetch(links["Moss"]).status == fetch(server.invite(fight)["Wren"]).status == 200
