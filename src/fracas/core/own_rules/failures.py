"""Tracing an error in a user's Python rule to its rule, line and hook."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import RuleFailed


def with_errors_traced(rule: type[HouseRule]) -> type[HouseRule]:
    """A subclass in which each hook that the user wrote turns an error into `RuleFailed`."""
    ours = [each for each in rule.__mro__ if _is_ours(each)]
    hooks = {name for each in ours for name in vars(each)}
    written = {
        name: _traced(member, name, rule)
        for each in reversed(rule.__mro__)
        if not _is_ours(each)
        for name, member in vars(each).items()
        if name in hooks and inspect.isfunction(member) and member is getattr(rule, name)
    }
    return type(rule.__name__, (rule,), written | {"__module__": rule.__module__})


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("fracas.")


def _traced(hook: Callable[..., Any], name: str, rule: type[HouseRule]) -> Callable[..., Any]:
    @wraps(hook)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return hook(*arguments, **keywords)
        except Exception as error:
            # Fracas's own exceptions are already worded, or stop a step to wait for an answer.
            if _is_ours(type(error)):
                raise
            file = inspect.unwrap(hook).__code__.co_filename
            raise RuleFailed(
                f'{file}, line {last_line_in(file, error)}: the rule "{rule.name or rule.id}" failed in '
                f"{name}. {type(error).__name__}: {error}"
            ) from error

    return call


def last_line_in(file: str, error: Exception) -> int:
    """The line of that file that is nearest to where the error was raised."""
    lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
    return (lines[-1] if lines else None) or 1
