import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

import fracas
from fracas.play.views.forms import Respondent
from web_staging import Screen, faserip, fetch, fighter, ticket_in

AMBUSH = faserip(
    fighter("Wren", "heroes", attack="Sling"),
    fighter("Moss", "heroes"),
    fighter(
        "Vesper Quill",
        "crooks",
        'alias = "The Figure"\nhealth = 7919\nkarma = 6131\nnotes = "Turncoat"',
        "Moonfang",
    ),
    fighter("Thug", "crooks"),
    fighter("Lurker", "cultists", "hidden = true"),
    fighter("Latecomer", "crooks", "arrives = 9"),
)
SECRETS = {
    "a hidden foe": "Lurker",
    "its side": "cultists",
    "a foe yet to arrive": "Latecomer",
    "a true name": "Vesper|Quill",
    "a foe's Health": r"\b79\d\d\b",
    "a foe's Karma": r"\b6131\b",
    "a foe's column": r"(Figure|Quill|Thug), attack: Good",
    "a declaration": "Moonfang",
    "a secret effect": "hexed",
    "the GM's note": "trapdoor",
    "the sheet's notes": "Turncoat",
    "an override": "overrid|on trial",
    "a roll that was only tried": "rolls 13",
    "the odds": r"hits \d",
}


def record(page):
    """Returns a function that gives all that has been sent to the page, by HTTP or WebSocket."""
    responses, frames = [], []
    page.on("response", lambda response: responses.append(response))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    return lambda: [*(f"{each.all_headers()}{each.text()}" for each in responses), *frames]


def found_in(sent):
    return {secret for secret, pattern in SECRETS.items() if re.search(pattern, "".join(sent))}


def test_no_secret_is_sent_to_a_player_or_the_shared_screen(server, new_page):
    fight = server.fight(AMBUSH)
    links, pages = server.invite(fight), [new_page(width=width) for width in (1920, 390, 1920)]
    to_the_gm, to_wren, to_the_screen = map(record, pages)
    gm, wren, screen = map(Screen, pages, (fight, links["Wren"], links["the shared screen"]))

    gm.say("note There is a trapdoor", "effect wren hexed -1 attack secret")
    expect(gm.page.locator("#answer")).to_contain_text("hits")
    gm.say("fists moss", "nothing", "nothing")
    wren.click("The Figure")
    gm.say("nothing", "init lurker 100 wren 90 vesper 60 thug 30 moss 1", "none")
    wren.is_asked("for attack")
    wren.page.get_by_label("What your dice show").fill("70")
    wren.click("Send")
    gm.say("none", "tell The bell rings")
    expect(wren.log).to_contain_text("The bell rings")

    # A correction on trial changes nothing for the players, and one that is kept shows only its result.
    gm.say("override wren attack 13")
    wren_sees = fetch(links["Wren"]).text
    gm.say("reject")
    assert fetch(links["Wren"]).text == wren_sees
    gm.say("override wren attack 71", "accept", "99", "moonfang wren", "skip", "init lurker 100")
    gm.is_asked("Lurker")

    gm.row("Vesper Quill").get_by_role("button").click()
    expect(gm.page.locator(".sheet")).to_be_visible()
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("#line")).to_be_focused()
    gm.say("tell Curtain")
    for player, sent in ((wren, to_wren), (screen, to_the_screen)):
        expect(player.log).to_contain_text("Curtain")
        assert "The Figure attacks Moss" in "".join(sent())
        assert "rolls 71" in "".join(sent())
        assert not found_in(sent())
    assert found_in(to_the_gm()) == set(SECRETS)


def test_guessing_a_secret_name_tells_a_player_nothing(server):
    fight = server.fight(AMBUSH, "skip", "init wren 100")
    link = server.invite(fight)["Wren"]

    def attack(target):
        reply = fetch(
            f"{link}/answer", {"ticket": ticket_in(link), "choices": {"action": "Sling", "target": target}}
        )
        return reply.status, reply.text.replace(target, "")

    assert attack("Lurker") == attack("Vesper Quill") == attack("Latecomer") == attack("Nobody")
    assert attack("The Figure")[0] == 200


WREN, THUG = fighter("Wren", "heroes", attack="Sling"), fighter("Thug", "crooks")
LURKERS = fighter("Lurker", "crooks", "hidden = true\ncount = 2")


def at_wrens_choice(text, is_declaring=False):
    live = fracas.LiveFight(fracas.loads(text), seed=1, ask=None)
    if not is_declaring:
        live.say("skip")
        live.say("init wren 100")
    while live.question.key[1:3] != ("Wren", "action"):
        live.accept()
    return live


@pytest.mark.parametrize("is_declaring", [False, True])
@pytest.mark.parametrize("count", [1, 2])
def test_a_player_has_no_attack_whose_only_targets_are_hidden(count, is_declaring):
    live = at_wrens_choice(faserip(WREN, LURKERS.replace("= 2", f"= {count}")), is_declaring)
    seat = Respondent(live, "Wren")
    assert seat.form().decision.options == ["flee", "nothing"]
    with pytest.raises(fracas.BadInput, match="open here"):
        Respondent(live, "Wren").send(seat.ticket(), {"action": "Sling"})
    with pytest.raises(fracas.BadInput, match="fits nothing"):
        live.say_for(["Wren"], "sling")
    assert "Sling" in Respondent(live).form().decision.options


@pytest.mark.parametrize("others", [THUG, THUG + fighter("Moss", "heroes")], ids=["a lone target", "several"])
def test_a_players_targets_are_the_same_with_hidden_fighters_as_without(others):
    def seen(text):
        live = at_wrens_choice(text)
        seat = Respondent(live, "Wren")
        first = seat.form()
        seat.send(seat.ticket(), {"action": "Sling"})
        second = seat.form()
        return first.decision.options, first.attacks, second and second.decision

    assert seen(faserip(WREN, LURKERS, others)) == seen(faserip(WREN, others))


@pytest.mark.parametrize("name", ["Lurker", "Lurkr", "Vesper", "Vespr Quil", "Latecomer"])
def test_a_players_line_neither_finds_nor_is_offered_a_secret_name(name):
    live = at_wrens_choice(AMBUSH)
    with pytest.raises(fracas.BadInput, match="fits nothing here") as refusal:
        live.say_for(["Wren"], f"sling {name}")
    assert not found_in([str(refusal.value).split("fits nothing here")[1]])
    with pytest.raises(fracas.BadInput, match='Did you mean "The Figure"'):
        live.say_for(["Wren"], "sling thefigur3")
    live.say_for(["Wren"], "sling figure")
    assert live.now.attack.target == "Vesper Quill"


@pytest.mark.parametrize("line", ["", "70", "sling 70", "lurker 1", "lurker 1 70"])
def test_tactics_never_pick_a_players_target(line):
    live = at_wrens_choice(faserip(WREN, LURKERS, THUG, fighter("Moss", "heroes")))
    with suppress(fracas.BadInput):
        live.say_for(["Wren"], line)
    assert live.question.key.purpose in ("action", "target")
    assert live.now.secrets.hidden.keys() == {"Lurker 1", "Lurker 2"}
