"""Matching the names in a rule to the fighters, traits, attacks and areas of one encounter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from fracas.core.no_bearing import title_of
from fracas.core.own_rules.conditions import ANY_TRAIT, TRAITS, Condition, without_article
from fracas.core.own_rules.vocabulary import Vocabulary
from fracas.core.words import slug

if TYPE_CHECKING:
    from fracas.core.sheets import BaseFighter, Encounter

TRAIT_MEASURES = (*TRAITS, ANY_TRAIT)


def is_among(word: str, known: Iterable[str]) -> bool:
    return not {slug(word), slug(without_article(word))}.isdisjoint(map(slug, known))


def traits_of(sheet: BaseFighter, kind: str, game: Vocabulary) -> list[str]:
    """Each in full and by its title, so that "Flight" finds "Flight: Remarkable"."""
    texts = [text for key, each in game.traits(sheet).items() if kind in (key, ANY_TRAIT) for text in each]
    return [*texts, *map(title_of, texts)]


def _names_of(sheets: Sequence[BaseFighter]) -> list[str]:
    return [name for sheet in sheets for name in (sheet.name, sheet.side, *sheet.names())]


def is_a_trait(kind: str, word: str, encounter: Encounter) -> bool:
    """In "target is undead", a word that names no fighter or side is taken for a tag."""
    return not is_among(word, _names_of(encounter.fighters)) if kind == "name" else kind in TRAIT_MEASURES


def known_words(
    kind: str, sheets: Sequence[BaseFighter], encounter: Encounter, game: Vocabulary
) -> list[str]:
    """All that a word of this kind could name, if these were the only fighters."""
    if kind == "area":
        return game.areas(encounter)
    if kind == "attack":
        return [*game.kinds_of_attack, *(word for sheet in sheets for word in game.attack_words(sheet))]
    if kind == "name":
        return [*game.states, *_names_of(sheets), *known_words("tag", sheets, encounter, game)]
    return [word for sheet in sheets for word in traits_of(sheet, kind, game)]


def fixed_values(condition: Condition, encounter: Encounter, game: Vocabulary) -> list[int]:
    """For each fighter, the measure of a condition that no fight can change."""
    measure, heroes = condition.measure, game.heroes(encounter)

    def value(name: str, place: int) -> int:
        sheet = encounter.fighters[place]
        if measure == "hero":
            return int(heroes[place])
        if measure in game.scores:
            return game.score_of(sheet, measure)
        is_a_name = measure == "name"
        known = traits_of(sheet, "tag" if is_a_name else measure, game)
        known += [name, sheet.name, sheet.side] * is_a_name
        return int(any(is_among(word, known) for word in condition.words))

    return [value(seat.name, seat.sheet) for seat in encounter.seats()]
