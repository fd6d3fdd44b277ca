"""What a GM can type, as the terminal and the browser list it."""

from __future__ import annotations

from fracas.core.purposes import RollWords
from fracas.core.words import look_up, slug
from fracas.play.commands.base import all_commands, typed_commands

Help = dict[str, list[tuple[str, str]]]
"""By heading, each example with what it does."""

ANSWERING = [
    ("punch t3 67", "An action, a target and the roll. Any of them can be left out, and names can be short."),
    ("(Enter)", "Take the suggestion, or have the program roll."),
    ("thugs gun annie", "One declaration for a whole group."),
    ("punch t3 dodge +1 67", "Add a modifier, or any extra that is on offer."),
    ("damage 12", "Give the damage in place of an attack's dice."),
    ("slag punch annie 40!", "End a line with ! to force what the rules do not allow."),
]


def help_on(roll_words: RollWords, topic: str = "") -> Help:
    """On one command, on one heading, or on everything."""
    whole: Help = {"Answering": [*ANSWERING, *roll_words.examples]}
    for command in all_commands().values():
        if command.heading:
            whole.setdefault(command.heading.value, []).append((command.usage(), command.summary()))
    if not topic:
        return whole
    if headings := {heading: rows for heading, rows in whole.items() if slug(heading) == slug(topic)}:
        return headings
    command = look_up("command", topic.removeprefix("/"), typed_commands())
    return {command.heading.value if command.heading else "": [(command.usage(), command.summary())]}
