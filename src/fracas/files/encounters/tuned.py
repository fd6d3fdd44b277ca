"""Writing the encounter that `balance` found."""

from __future__ import annotations

from fracas.analysis.balancing.balance import Version
from fracas.analysis.balancing.target import Target
from fracas.core.sheets import Encounter
from fracas.core.words import printable
from fracas.files.toml.writing import dumps

WOUNDS = ("carries", "starts")


def tuned_text(unhurt: Encounter, version: Version, target: Target) -> str:
    """It includes no other file. Heroes have only the wounds of `unhurt`: a campaign brings its own."""
    data, heroes = version.encounter.as_data(), {sheet.name for sheet in unhurt.heroes}
    written = {sheet["name"]: sheet for sheet in unhurt.as_data()["fighters"] if sheet["name"] in heroes}
    for sheet in data["fighters"]:
        if sheet["name"] in written:
            sheet.update({key: written[sheet["name"]].get(key) for key in WOUNDS})
    comments = [f"Tuned for: {target}.", *(f"Changed {each}." for each in version.changes)]
    keys = {key: value for key, value in data.items() if value not in ([], {})}
    return "".join(f"# {printable(line)}\n" for line in comments) + dumps(keys)
