"""What a GM can type, as the terminal and the browser list it."""

from __future__ import annotations

from fracas.play.commands.dispatch import OVERRULING, PACING
from fracas.play.live import HISTORY

HELP: dict[str, list[tuple[str, str]]] = {
    "Answering": [
        (
            "punch t3 67",
            "An action, a target and the roll. Any of them can be left out, and names can be short.",
        ),
        ("(Enter)", "Take the suggestion, or have the program roll."),
        ("thugs gun annie", "One declaration for a whole group."),
        ("karma 67", 'Announce Karma, and roll 67. "67 karma 20" also pays 20.'),
        ("punch t3 dodge +1 67", "Add a modifier, or any extra that is on offer."),
        ("yellow, damage 12", "Give a color, a result or the damage in place of the dice."),
        ("slag punch annie 40!", "End a line with ! to force what the rules do not allow."),
    ],
    "Pace and dice": [each[:2] for each in PACING.values()],
    "The GM's word": [each[:2] for each in OVERRULING.values()],
    "Going back": list(HISTORY.values()),
}
