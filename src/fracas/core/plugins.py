"""House rules in Python, from a file that the user names or from an installed package."""

from __future__ import annotations

import inspect
import sys
import traceback
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput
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
        found += _rules_of(loaded) if isinstance(loaded, ModuleType) else [loaded]
    return tuple(found)


def rules_in_file(path: Path) -> list[type[HouseRule]]:
    """Runs the file. Its module has a name that nobody can import, so workers are sent its classes whole."""
    source = read_text(path)
    module = sys.modules[f"<{path}>"] = ModuleType(f"<{path}>")
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except SyntaxError as error:
        raise BadInput(f"{path}, line {error.lineno}: {error.msg}.") from None
    except Exception as error:
        lines = [
            each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(path)
        ]
        raise BadInput(f"{path}, line {lines[-1] if lines else 1}: {type(error).__name__}: {error}") from None
    finally:
        del sys.modules[module.__name__]
    if not (rules := _rules_of(module)):
        raise BadInput(f'{path}: it holds no house rule. That is a subclass of FaseripRule with an "id".')
    return rules


def _rules_of(module: ModuleType) -> list[type[HouseRule]]:
    own = [each for each in vars(module).values() if inspect.isclass(each)]
    return [
        each for each in own if issubclass(each, HouseRule) and each.__module__ == module.__name__ and each.id
    ]


def check_rule(rule: type[HouseRule], base: type[HouseRule]) -> None:
    """A misspelled hook would never be called, and the rule would quietly do nothing."""
    if not issubclass(rule, base):
        raise BadInput(f"the class {rule.__name__} is not a house rule for this game.")
    if not rule.id or slug(rule.id) != rule.id:
        raise BadInput(f'the class {rule.__name__} needs an id in lower case, such as "high-ground".')
    for name in ("needs", "conflicts", "settings"):
        if not isinstance(getattr(rule, name), tuple | list):
            raise BadInput(f'"{name}" of {rule.__name__} must be a tuple. With one entry, it needs a comma.')
    hooks = [name for name in dir(base) if callable(getattr(base, name, None)) and not name.startswith("_")]
    for name, member in vars(rule).items():
        is_new = inspect.isfunction(member) and not name.startswith("_") and name not in hooks
        if is_new and (guess := nearest(name, hooks, likeness=0.8)):
            cure = f'Did you mean "{guess}"? Start a helper\'s name with _.'
            raise BadInput(f'{rule.__name__} has a method "{name}", which is no hook. {cure}')
    if all(getattr(rule, hook) is getattr(base, hook) for hook in hooks):
        raise BadInput(f"the class {rule.__name__} overrides no hook, so it would do nothing.")
