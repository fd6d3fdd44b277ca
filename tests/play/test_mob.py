import pytest

import fracas
from play.scenes import said
from play.tables import asked, until
from staging import encounter

pytestmark = pytest.mark.slow


def test_mooks_that_the_gm_plays_are_asked_to_join_an_attack():
    imps = {"name": "Imp", "side": "villains", "count": 2, "mook": True}
    live = fracas.LiveFight(
        encounter("action-cards", imps, {"name": "Anvil", "side": "heroes"}), seed=1, ask=None
    )
    until(
        live,
        lambda: asked(live)[1] == "action" and asked(live)[0] != "Anvil",
        lambda live: live.say("nothing" if asked(live)[1] == "action" else ""),
    )
    live.say("unarmed anvil")
    assert asked(live)[1] == "join"
    assert "joins in." in said(live, "")
