"""Writing the encounter that `balance` found."""

from __future__ import annotations

import tomlkit

from fracas.analysis.balancing.balance import Version
from fracas.analysis.balancing.levers import pulled
from fracas.analysis.balancing.target import Target
from fracas.core.sheets import Encounter
from fracas.core.words import printable


def tuned_text(encounter: Encounter, version: Version, target: Target) -> str:
    """It needs no other file."""
    data = pulled(encounter, version.pulls).as_data()
    document = tomlkit.document()
    for line in (f"Tuned for: {target}.", *(f"Changed {each}." for each in version.changes)):
        document.add(tomlkit.comment(printable(line)))
    document.update({key: value for key, value in data.items() if value not in ([], {}, None)})
    return tomlkit.dumps(document)
