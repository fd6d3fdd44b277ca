"""The saved fights, as the browser meets them: shared names, corrected campaigns, and a locked database."""

import asyncio
import gzip
import html
import json
import re
import sqlite3
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urljoin

from playwright.sync_api import expect

import fracas
from fracas.play.storage.saves import FILE_NAME
from fracas.web.server.retrying import RetryWhileLocked
from web_staging import BRAWL, WREN_ACTS, Screen, fetch, ticket_in


def links(server, words):
    found = re.findall(rf'<a[^>]* href="([^"]+)">{words}', fetch(server.home).text)
    return [urljoin(server.home, html.unescape(each)) for each in found]


def test_a_fight_and_a_campaign_of_one_odd_name_have_their_own_recap_export_and_delete(own_server, new_page):
    name = "Bob's 🐉/#1?"
    with closing(fracas.Saves(own_server.folder)) as saves:
        fracas.Campaign(saves, name, may_be_new=True).start(fracas.loads(BRAWL), "..").say("note Together")
        saves.start(fracas.loads(BRAWL), name).say("note Alone")
    recaps = [fetch(each).text for each in links(own_server, "Recap for you")]
    assert ["Alone" in each for each in recaps] == [True, False, False]
    page = new_page(own_server.home)
    exports = [page.request.get(each).body() for each in links(own_server, "Export")]
    assert [json.loads(gzip.decompress(each))["fracas"] for each in exports] == ["fight", "fight", "campaign"]
    for link, note in zip(links(own_server, "Go on"), ("Alone", "Together"), strict=True):
        expect(Screen(page, link).log).to_contain_text(note)
    assert fetch(f"{own_server.home}/delete/fight", {"name": name}).status == 200
    assert ["Together" in fetch(each).text for each in links(own_server, "Recap for you")] == [True, True]


def test_undoing_a_death_offers_the_later_fight_its_hero_back(own_server, new_page):
    with closing(fracas.Saves(own_server.folder)) as saves:
        campaign = fracas.Campaign(saves, "saga", may_be_new=True)
        first = campaign.start(fracas.loads(BRAWL), "one")
        for line in ("end heroes", "kill wren"):
            first.say(line)
        campaign.rest(8)
        campaign.start(fracas.loads(BRAWL), "two")
    one, two = (Screen(new_page(f"{own_server.home}/fight/{name}")) for name in ("one", "two"))
    one.click("Undo")
    offer = "would now begin “two” as: Health 40 of 40"
    for each in (one, two):
        expect(each.region("correction")).to_contain_text(offer)
    home = new_page(own_server.home)
    expect(home.locator("#parties")).to_contain_text(offer)
    one.button("Take the new state").click()
    expect(two.row("Wren")).to_contain_text("40/40")
    expect(two.region("correction")).to_be_empty()
    one.page.wait_for_selector("body[data-connected]")
    one.click("Redo")
    home.reload()
    home.get_by_text("Leave them as played").click()
    expect(home.locator("#parties")).not_to_contain_text("would now")
    expect(two.row("Wren")).to_contain_text("40/40")


def test_another_programs_lock_holds_up_only_what_must_be_saved(own_server):
    fight = own_server.fight(BRAWL, *WREN_ACTS)
    phone = own_server.invite(fight)["Wren"]
    said, answer = {"ticket": ticket_in(fight), "line": "note Rain"}, {"ticket": ticket_in(phone)}
    with closing(sqlite3.connect(own_server.folder / FILE_NAME)) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN EXCLUSIVE")
        waiting = [
            pool.submit(fetch, *each) for each in ((f"{fight}/say", said), (f"{phone}/answer", answer))
        ]
        home, served = pool.submit(fetch, own_server.home), 0
        while not waiting[0].done():
            assert [fetch(each).status for each in (phone, fight)] == [200, 200]
            served += 1
            time.sleep(0.1)
        assert served >= 3
        gms, players = (each.result().json["error"] for each in waiting)
        assert gms.startswith("Another program has locked")
        assert "Tell the GM" in players
        assert FILE_NAME not in players
        assert "Another program has locked" in home.result().text
        assert "Build an encounter" in home.result().text

        brief = pool.submit(fetch, f"{fight}/say", said)
        time.sleep(0.3)
        other.rollback()
        assert brief.result().status == 200
    with closing(fracas.Saves(own_server.folder)) as saves:
        assert [each.text for each in saves.open("fight").history(2)] == [WREN_ACTS[-1], "note Rain"]


def test_an_export_that_unpacks_too_far_is_refused_by_its_limit(server):
    content = gzip.compress(b'{"fracas":"fight","format":1,"chapters":[' + b"{}," * 5_000_000)
    refusal = fetch(f"{server.home}/open?name=big.fracas", content).json["error"]
    assert refusal.startswith("big.fracas: unpacked, it is over the limit of 300 times")


def test_an_export_is_not_held_in_memory_on_its_way_to_the_disk():
    async def receive():
        return {"type": "http.request", "body": bytes(1_000_000), "more_body": True}

    async def upload(scope, receive, send):
        for _ in range(50):
            await receive()

    scope = {"type": "http", "path": "/gm/token/open", "query_string": b"name=saga.fracas"}
    tracemalloc.start()
    try:
        with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
            pool.submit(asyncio.run, RetryWhileLocked(upload, None)(scope, receive, None)).result()
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
