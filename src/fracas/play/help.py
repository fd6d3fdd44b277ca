"""What a GM can type, as the terminal and the browser list it."""

from __future__ import annotations

from fracas.play.commands import OVERRULING, PACING
from fracas.play.live import HISTORY

HELP: dict[str, list[tuple[str, str]]] = {
    "Answering": [
        (
            "punch t3 67",
            "An action, a target and the roll. Any of them can be left out, and names can be short.",
        ),
    ],
    "Pace and dice": [each[:2] for each in PACING.values()],
    "The GM's word": [each[:2] for each in OVERRULING.values()],
    "Going back": list(HISTORY.values()),
}
