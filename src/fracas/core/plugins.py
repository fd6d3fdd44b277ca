"""House rules in Python, from a file that the user names or from an installed package."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput
from fracas.core.own_rules.failures import last_line_in
from fracas.core.settings import Setting
from fracas.core.text_files import read_text
from fracas.core.words import nearest, slug

GROUP = "fracas.house_rules"


@cache
def installed_rules() -> tuple[type[HouseRule], ...]:
    """Loaded whatever an encounter says, so that no file decides what code is run."""
    found: list[type[HouseRule]] = []
    for entry in entry_points(group=GROUP):
        try:
            loaded = entry.load()
        except Exception as error:
            raise BadInput(f"The installed house rule {entry.value} does not load: {error!r}.") from None
        rules = _rules_of(loaded) if isinstance(loaded, ModuleType) else [loaded]
        if not (rules and all(map(_is_a_rule, rules))):
            raise BadInput(f"The installed {entry.value} is not a house rule, nor a module that holds one.")
        found += rules
    return tuple(found)


def rules_in_file(file: str | os.PathLike[str]) -> list[type[HouseRule]]:
    """Runs the file. Its module has a name that nobody can import, so workers are sent its classes whole."""
    path = Path(file)
    source = read_text(path)
    module = sys.modules[f"<{path}>"] = ModuleType(f"<{path}>")
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except SyntaxError as error:
        raise BadInput(f"{path}, line {error.lineno}: {error.msg}.") from None
    except Exception as error:
        line = last_line_in(str(path), error)
        raise BadInput(f"{path}, line {line}: {type(error).__name__}: {error}") from None
    finally:
        del sys.modules[module.__name__]
    if not (rules := _rules_of(module)):
        what = 'a subclass of FaseripRule, NodRule, BeastsRule or CardsRule, with an "id"'
        raise BadInput(f"{path}: it holds no house rule. That is {what}.")
    return rules


def python_rules_for(base: type[HouseRule], own_rules: Sequence[type[HouseRule]]) -> list[type[HouseRule]]:
    """The installed rules and the user's own that are for this game. A server knows those of every game."""
    known = dict.fromkeys([*installed_rules(), *own_rules])
    rules = [rule for rule in known if not _is_a_rule(rule) or issubclass(rule, base)]
    for rule in rules:
        check_rule(rule, base)
    return rules


def _is_a_rule(thing: object) -> bool:
    return inspect.isclass(thing) and issubclass(thing, HouseRule)


def _rules_of(module: ModuleType) -> list[type[HouseRule]]:
    """A class with no id is left out only if it is there for others to extend."""
    own = [each for each in vars(module).values() if _is_a_rule(each) and each.__module__ == module.__name__]
    return [each for each in dict.fromkeys(own) if each.id or not each.__subclasses__()]


def check_rule(rule: type[HouseRule], base: type[HouseRule]) -> None:
    """Finds on loading what would otherwise do nothing, or fail in the middle of a fight."""
    if not (_is_a_rule(rule) and issubclass(rule, base)):
        raise BadInput(f"{rule!r} is not a house rule for this game. That is a subclass of {base.__name__}.")
    if fault := _fault_in_facts(rule) or _fault_in_hooks(rule, base):
        raise BadInput(f"{rule.__module__.strip('<>')}, class {rule.__name__}: {fault}")


def _fault_in_facts(rule: type[HouseRule]) -> str | None:
    if not isinstance(rule.id, str) or not rule.id or slug(rule.id) != rule.id:
        return 'it needs an id in lower case, such as id = "high-ground".'
    for name, kind in (("needs", str), ("conflicts", str), ("settings", Setting)):
        given = getattr(rule, name)
        if not isinstance(given, tuple | list) or not all(isinstance(each, kind) for each in given):
            return f'"{name}" must be a tuple of {kind.__name__}. With one entry, it needs a comma.'
    for setting in rule.settings:
        if slug(setting.id) != setting.id:
            return f'write the setting "{setting.id}" as "{slug(setting.id)}".'
        try:
            setting.checked(setting.default)
        except BadInput:
            return f'the setting "{setting.id}" must allow its default. Give it a range, or a tuple of words.'
    return None


def _fault_in_hooks(rule: type[HouseRule], base: type[HouseRule]) -> str | None:
    hooks = [name for name in dir(base) if callable(getattr(base, name, None)) and not name.startswith("_")]
    for name, member in vars(rule).items():
        if not inspect.isfunction(member):
            continue
        if name in hooks or name == "__init__":
            wanted = (
                ["self", "rulings"]
                if name == "__init__"
                else inspect.signature(getattr(base, name)).parameters
            )
            try:
                inspect.signature(member).bind(*wanted)
            except TypeError:
                return f"write {name}({', '.join(wanted)})."
        elif not name.startswith("_") and (guess := nearest(name, hooks, likeness=0.8)):
            return f'"{name}" is no hook. Did you mean "{guess}"? Start any other method\'s name with _.'
    if all(getattr(rule, hook) is getattr(base, hook) for hook in hooks):
        return "it overrides no hook, so it would do nothing."
    return None
