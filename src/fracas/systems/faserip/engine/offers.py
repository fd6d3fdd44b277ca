"""The choices that house rules give a fighter.

The rule says what would be sensible. Plain tactics decline all the same, and a person is asked.
An extra, for a choice that comes up all the time, is not asked: the player speaks up for it.
"""

from __future__ import annotations

from collections.abc import Mapping

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.choices import Phrase
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter


def wants(
    table: Table, fighter: Fighter, purpose: str, prompt: Phrase, advisable: bool, is_extra: bool = False
) -> bool:
    hint = advisable and fighter.tactics.takes_options
    return Asker(table, fighter).confirm(purpose, prompt, hint, is_extra) if table.listening else hint


def how_many(
    table: Table,
    fighter: Fighter,
    purpose: str,
    prompt: Phrase,
    most: i64,
    advised: i64,
    is_extra: bool = False,
) -> i64:
    hint = advised if fighter.tactics.takes_options else i64(0)
    return Asker(table, fighter).amount(purpose, prompt, 0, most, hint, is_extra) if table.listening else hint


def picks(
    table: Table,
    fighter: Fighter,
    purpose: str,
    prompt: Phrase,
    options: Mapping[int, Phrase],
    advised: int,
    is_extra: bool = False,
) -> i64:
    """The first option is the one that plain tactics take."""
    hint = advised if fighter.tactics.takes_options else next(iter(options))
    return Asker(table, fighter).pick(purpose, prompt, options, hint, is_extra) if table.listening else hint


def defends_with(table: Table, blow: Blow, rule: FaseripRule, prompt: str, advisable: bool) -> bool:
    """The prompt may use {attacker}, {damage} and {through}."""
    target = blow.target
    if blow.unusual is not None and blow.unusual.defenses is not None:
        return rule.id in blow.unusual.defenses
    hint = advisable and target.tactics.takes_defenses
    if not table.listening:
        return hint
    words = [each.format(damage=blow.damage, through=blow.through) for each in prompt.split("{attacker}")]
    phrase = tuple([part for each in words for part in (blow.attacker, each)][1:])
    return Asker(table, target).confirm(rule.id.replace("-", " "), phrase, hint, optional=False)
