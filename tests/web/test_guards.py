import re

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from fracas.web.server.app import ROUTERS
from fracas.web.server.guard import MOST_BYTES, MOST_FROM_A_PLAYER, MOST_IN_AN_EXPORT
from web_staging import BRAWL, NETWORK, WREN_ACTS, fetch, ticket_in

GMS_ROUTES = [route for router in ROUTERS for route in router.routes if not route.path.startswith("/join/")]


@pytest.fixture
def fight(server):
    return server.fight(BRAWL, *WREN_ACTS, "sling t1", "none")


def first_message(url, **options):
    with connect(url.replace("http", "ws", 1), proxy=None, **options) as socket:
        return socket.recv()


def test_a_players_link_opens_nothing_of_the_gms(server, fight):
    token, name = (url.rpartition("/")[2] for url in (server.invite(fight)["Wren"], fight))
    assert len(GMS_ROUTES) > 20
    for route in GMS_ROUTES:
        url = server.home.partition("/gm/")[0] + re.sub(
            r"\{.*?\}", name, route.path.replace("{token}", token)
        )
        if hasattr(route, "methods"):
            assert fetch(url, {} if "POST" in route.methods else None).status == 403, route.path
        else:
            assert first_message(url) == '{"reload":""}', route.path


def test_a_player_answers_only_for_the_own_hero_and_only_with_dice(server, fight):
    links = server.invite(fight)
    ticket, before = ticket_in(links["Wren"]), ticket_in(fight)
    for seat, dice in (("Moss", "60"), ("the shared screen", "60"), ("Wren", "red"), ("Wren", "damage 40")):
        assert fetch(f"{links[seat]}/answer", {"ticket": ticket, "dice": dice}).status == 400
    assert fetch(f"{links['Wren']}/answer", {"ticket": ticket, "choices": {"blindside": "yes"}}).status == 400
    assert fetch(f"{links['Wren']}/say", {"ticket": ticket, "line": "kill t1"}).status == 404
    assert ticket_in(fight) == before


def test_a_foreign_host_or_origin_is_refused(server, fight):
    said, own = {"ticket": ticket_in(fight), "line": "60"}, f"http://127.0.0.1:{server.port}"
    assert fetch(fight, Host=f"other.example:{server.port}").status == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert fetch(f"{fight}/say", said, Origin=origin).status == 403
        with pytest.raises(InvalidStatus):
            first_message(f"{fight}/live", origin=origin)
    assert "Wren" in first_message(f"{fight}/live", origin=own)
    assert fetch(f"{fight}/say", said, Origin=own).status == 200


def test_a_page_may_load_nothing_from_elsewhere(fight):
    assert fetch(fight).headers["content-security-policy"].startswith("default-src 'self';")


def test_an_upload_over_the_limit_is_refused_unread(server, fight):
    link = server.invite(fight)["Wren"]
    for url, most in (
        (f"{server.home}/open?name=big.toml", MOST_BYTES),
        (f"{server.home}/open?name=big.fracas", MOST_IN_AN_EXPORT),
        (f"{link}/answer", MOST_FROM_A_PLAYER),
    ):
        assert fetch(url, b"", Content_Length=str(most + 1)).status == 413
        assert fetch(url, b"", Transfer_Encoding="chunked").status == 413


def test_an_export_may_be_larger_than_any_other_upload(server):
    reply = fetch(f"{server.home}/open?name=big.fracas", bytes(MOST_BYTES + 1))
    assert (reply.status, reply.json["error"][:24]) == (400, "big.fracas: this is not ")


def test_an_upload_stays_in_the_data_folder(server):
    assert fetch(f"{server.home}/open?name=../../astray.toml", BRAWL.encode()).status == 200
    assert list(server.folder.parent.rglob("astray.toml")) == [server.folder / "encounters" / "astray.toml"]


def test_it_listens_on_the_network_only_while_shared_and_the_gms_link_can_be_replaced(own_server):
    home = own_server.home
    from_a_phone = home.replace("127.0.0.1", NETWORK)
    with pytest.raises(ConnectionRefusedError):
        fetch(from_a_phone)
    assert fetch(f"{home}/players/share", {"address": "127.0.0.3"}).status == 400
    fetch(f"{home}/players/share", {"address": NETWORK})
    link = own_server.invite(own_server.fight(BRAWL))["Wren"]
    assert NETWORK in link
    assert fetch(link).status == 200
    assert "QR code" in fetch(f"{home}/players").text
    fetch(f"{home}/players/share", {"address": ""})
    with pytest.raises(ConnectionRefusedError):
        fetch(link)

    moved_to = fetch(f"{home}/players/renew", {}).json["go"]
    assert fetch(home).status == 403
    assert fetch(home.partition("/gm/")[0] + moved_to).status == 200
