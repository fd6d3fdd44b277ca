"""The players' handout: a page to print, with the rules in force and a card for each hero."""

from __future__ import annotations

from collections.abc import Sequence

from fracas.core.game import find_game
from fracas.core.rule_sets import RuleRecord
from fracas.core.sheets import Encounter
from fracas.core.words import look_up
from fracas.reports.pages import render


def heroes_of(encounter: Encounter, names: Sequence[str] = ()) -> list[int]:
    """The places of the sheets or sides named. Otherwise, of the heroes who are there at the start."""
    sheets = encounter.fighters
    if not names:
        return [place for place, sheet in enumerate(sheets) if sheet.is_hero() and sheet.arrives == 1]
    known = {
        side: [place for place, sheet in enumerate(sheets) if sheet.side == side] for side in encounter.sides
    }
    known |= {sheet.name: [place] for place, sheet in enumerate(sheets)}
    return sorted({place for name in names for place in look_up("fighter or side", name, known)})


def handout(encounter: Encounter, heroes: Sequence[str] = ()) -> str:
    """One HTML page. It leaves out the foes, the title, all notes and orders, and secret rules."""
    game, public = find_game(encounter.system), encounter.in_public()
    values = public.settings

    def in_full(rule: RuleRecord) -> str:
        settings = [each.in_force(values[each.id]) for each in rule.settings_beyond_summary()]
        return " ".join(filter(None, [rule.summary_with(values), *settings]))

    replaced = {topic for rule in public.house_rules for topic in rule.replaces}
    return render(
        "handout.html.jinja",
        game=game,
        preset=public.preset,
        charts=public.charts(),
        house_rules=[(rule, in_full(rule)) for rule in public.house_rules],
        settings=[said for each in public.game_settings if (said := each.in_force(values[each.id]))],
        rulings=[each for each in game.rulings if each.topic not in replaced],
        cards=[public.hero_card(place) for place in heroes_of(public, heroes)],
    )
