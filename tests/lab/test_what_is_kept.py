"""The bounded caches drop what was used longest ago."""

from contextlib import closing

import pytest

import fracas
from fracas.analysis import workers
from fracas.web.server.listeners import Listeners
from fracas.web.server.state import MOST_OPEN, ServerState
from samples import DUEL


def test_the_fight_in_play_stays_open_however_many_others_are_looked_at(tmp_path):
    duel = fracas.loads(DUEL)
    with closing(ServerState(tmp_path, Listeners(0))) as server:
        played, *others = (server.saves.start(duel, "duel", 1).journal.name for _ in range(MOST_OPEN + 2))
        table, first_other = server.table(played), server.table(others[0])
        for name in others:
            server.notice_other_programs()
            server.table(name)
            assert server.table(played) is table
        assert server.table(others[0]) is not first_other


@pytest.mark.parametrize(("pairs", "kept"), [(3, "a"), (8, "ac")])
def test_runners_are_kept_by_their_pairs_of_sheets_and_the_latest_always_is(pairs, kept, monkeypatch):
    monkeypatch.setattr(workers, "MOST_PAIRS_KEPT", pairs)
    runners, duel = workers.Runners(), fracas.loads(DUEL)
    latest = {key: runners.get(key, lambda: duel) for key in "abaca"}
    assert [key for key in "acb" if runners.get(key, lambda: duel) is latest[key]] == list(kept)
