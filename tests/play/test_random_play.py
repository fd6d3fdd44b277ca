import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from play.random_play import play, with_secrets
from play.tables import GAMES

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4, phases=[Phase.generate])  # A smaller seed is no simpler.
@given(seed=st.integers(0, 1 << 32))
def test_whatever_is_typed_the_fight_stays_whole_and_keeps_its_secrets(game, seed):
    said = []
    try:
        with tempfile.TemporaryDirectory() as folder:
            play(with_secrets(game), Random(seed), Path(folder), 35, said)
    finally:
        note("\n".join(said))
