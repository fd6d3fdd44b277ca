"""The GM's commands as forms. Commands that share a title share a form, with a button each."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from fracas.play.commands.arguments import Fighters
from fracas.play.commands.base import Command, Control, all_commands
from fracas.play.stepping.draft import Draft


@dataclass(frozen=True)
class CommandField:
    name: str
    label: str
    control: Control
    value: Any
    is_required: bool


@dataclass(frozen=True)
class CommandForm:
    title: str
    fields: list[CommandField]
    buttons: dict[str, str]
    """By the command's word."""
    takes_fighters: bool
    """They are ticked once, above all the forms."""


def forms_of(draft: Draft, words: Collection[str] = (), given: Command | None = None) -> list[CommandForm]:
    """For the commands with these words, or for all that are of use. `given` fills its own form in."""
    useful = [each for each in all_commands().values() if each.title and each.is_of_use(draft)]
    kinds = [type(given)] if given else [each for each in useful if not words or each.word in words]
    forms: dict[str, CommandForm] = {}
    for kind in kinds:
        if kind.title not in forms:
            forms[kind.title] = _form_of(draft, kind, given.values() if given else {})
        forms[kind.title].buttons[kind.word] = kind.button
    return list(forms.values())


def whom_control(draft: Draft) -> Control:
    return Fighters().control(draft)


def _form_of(draft: Draft, kind: type[Command], values: dict[str, Any]) -> CommandForm:
    fields, arguments = [], kind.arguments()
    for name, argument in arguments.items():
        if not isinstance(argument, Fighters):
            field, control = kind.model_fields[name], argument.control(draft)
            value = values.get(name, None if field.is_required() else field.default)
            if (
                name in values
                and control.kind == "choice"
                and value not in (each[0] for each in control.options)
            ):
                own = argument.spell(
                    getattr(kind.of(values), name)
                )  # Such as "for 7 rounds", which was typed.
                control = replace(control, options=[*control.options, (value, own)])
            fields.append(CommandField(name, argument.label, control, value, field.is_required()))
    return CommandForm(kind.title, fields, {}, len(fields) < len(arguments))
