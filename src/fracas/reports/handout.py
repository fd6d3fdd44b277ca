"""The players' handout: a page to print, with the rules in force and a card for each hero."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from fracas.core.game import find_game
from fracas.core.rule_sets import RuleRecord
from fracas.core.settings import Ruling
from fracas.core.sheets import Encounter
from fracas.core.words import look_up
from fracas.reports.pages import render

GENERATOR_TAG = b'<meta name="generator" content="Fracas handout">'


def heroes_of(encounter: Encounter, names: Sequence[str] = ()) -> list[int]:
    """The places of the sheets or sides named, or else of the heroes. One who comes late must be named."""
    sheets = list(enumerate(encounter.fighters))
    present = [(place, sheet) for place, sheet in sheets if sheet.arrives == 1]
    if not names:
        are_heroes = encounter.are_heroes()
        return [place for place, _ in present if are_heroes[place]]
    known = {side: [place for place, sheet in present if sheet.side == side] for side in encounter.sides}
    known |= {name: [place] for place, sheet in sheets for name in (sheet.name, *sheet.names())}
    return sorted({place for name in names for place in look_up("fighter or side", name, known)})


def handout(encounter: Encounter, heroes: Sequence[str] = ()) -> str:
    """One HTML page. It leaves out the foes, the title, all notes and orders, and secret rules."""
    game, public = find_game(encounter.system), encounter.in_public()
    values = public.settings

    def in_full(rule: RuleRecord) -> str:
        settings = [each.in_force(values[each.id]) for each in rule.settings_beyond_summary()]
        return " ".join(filter(None, [rule.summary_with(values), *settings]))

    def fine_print(rule: RuleRecord) -> str:
        first = next(each for each in public.house_rules if each.reading == rule.reading)
        return f"See also {first.name}." if rule.reading and first is not rule else rule.reading

    replaced = {topic for rule in public.house_rules for topic in rule.replaces}
    page = render(
        "handout.html.jinja",
        game=game,
        preset=public.preset,
        charts=public.charts(),
        house_rules=[(rule, in_full(rule), fine_print(rule)) for rule in public.house_rules],
        settings=[said for each in public.game_settings if (said := each.in_force(values[each.id]))],
        rulings=[each for each in game.rulings if each.topic not in replaced and _is_for_players(each)],
        cards=[public.hero_card(place) for place in heroes_of(public, heroes)],
    )
    return page + _checksum_of(page.encode())


def _checksum_of(page: bytes) -> str:
    return f"<!-- sha256 {hashlib.sha256(page).hexdigest()} -->\n"


def is_handout(content: bytes) -> bool:
    return GENERATOR_TAG in content


def is_unedited(content: bytes) -> bool:
    """Whether the checksum that ends a handout still fits the rest."""
    page = content[: -len(_checksum_of(b""))]
    return content == page + _checksum_of(page).encode()


def _is_for_players(ruling: Ruling) -> bool:
    """One that quotes a `key` or a command is for whoever writes the file, and the file may overrule it."""
    return "`" not in ruling.text
