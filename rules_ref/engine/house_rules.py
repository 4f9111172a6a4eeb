"""`HOUSE_RULES`: a book's own values and functions, in place of a bundled game's.

The game's modules are run again with each change made where its name is first bound, so whatever
is worked out from that name, or holds on to it, follows.
"""

import sys
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import update_wrapper
from inspect import isclass, isfunction, ismodule, signature
from pathlib import Path
from types import ModuleType
from typing import Any

from rules_ref.engine.process import ChildError

NAME = "HOUSE_RULES"
_FORM = f'{NAME} = {{"GAME.NAME": new value or function}}'


def apply(houses: list[ModuleType], games: list[str], users: list[ModuleType]) -> None:
    """Change this process's games. `users` are the book's modules that have imported them."""
    changes: dict[ModuleType, dict[str, Any]] = {}
    for house in houses:
        table = getattr(house, NAME)
        if not isinstance(table, dict):
            raise _fault(house, NAME, f"write {_FORM}")
        for key, new in table.items():
            game, _, name = str(key).partition(".")
            problem = _problem_with(game, name, new, games)
            if problem:
                raise _fault(house, str(key), problem)
            usual = getattr(sys.modules[f"rules_ref.{game}"], name)
            home = next(each for each in _modules_of([game]) if vars(each).get(name) is usual)
            if name in changes.setdefault(home, {}):
                raise _fault(house, key, f"another file changes {key} too; keep one change")
            changes[home][name] = new
    for module in _modules_of(games) + users:
        loader: Any = module.__loader__
        names = _ChangedNames(vars(module), changes.get(module, {}))
        exec(loader.get_code(module.__name__), vars(module), names)


def _problem_with(game: str, name: str, new: object, games: list[str]) -> str:
    if not games:
        return f"{NAME} changes a bundled game, and this book has its own; edit its rules instead"
    if game not in games:
        return f"{game!r} is no game; start the key with {'. or '.join(games)}."
    rules = sys.modules[f"rules_ref.{game}"]
    usual = getattr(rules, name, None)
    if name not in rules.__all__ or isclass(usual):
        near = "".join(get_close_matches(name, set(rules.__all__) - {name}, n=1))
        return f"{game} has no value or function {name}" + (near and f"; did you mean {near}?")
    if not isfunction(usual):
        if isinstance(new, type(usual)) or not isinstance(usual, int | str):
            return ""
        return f"{game}.{name} is {usual!r}; give a value of that kind, not {new!r}"
    wanted = signature(usual).parameters
    if not isfunction(new) or signature(new).parameters.keys() != wanted.keys():
        return f"{game}.{name} is a function; give one whose arguments are {', '.join(wanted)}"
    return ""


def _fault(house: ModuleType, text: str, message: str) -> ChildError:
    """An error at the last line of a house's file that has this text."""
    file = str(house.__file__)
    before, _, _ = Path(file).read_bytes().rpartition(text.encode())
    return ChildError(message, [(file, before.count(b"\n") + 1)])


def _modules_of(games: list[str]) -> list[ModuleType]:
    """The imported modules of some bundled games, each after those that it imports from."""
    packages = tuple(f"rules_ref.{game}." for game in games)
    return [module for name, module in sys.modules.items() if f"{name}.".startswith(packages)]


class _ChangedNames(ChainMap[str, Any]):
    """A module's names, which take a changed value in place of the one that is assigned."""

    def __init__(self, names: dict[str, Any], changes: dict[str, Any]) -> None:
        super().__init__(names)
        self.changes = changes

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.changes:
            new = self.changes[name]
            value = _in_place_of(value, new) if isfunction(value) else new
        super().__setitem__(name, value)


def _in_place_of(usual: Callable[..., Any], house: Callable[..., Any]) -> Callable[..., Any]:
    """The house's function under the usual one's name. Inside it, the name means the usual one."""
    parameters = signature(usual)
    inside = False

    def rule(*arguments: Any, **keywords: Any) -> Any:
        nonlocal inside
        if inside:
            return usual(*arguments, **keywords)
        given = parameters.bind(*arguments, **keywords)
        given.apply_defaults()
        inside = True
        try:
            return house(**given.arguments)
        finally:
            inside = False

    return update_wrapper(rule, usual, updated=())


@contextmanager
def no_assignments(games: list[str], file: Path) -> Iterator[None]:
    """Refuse a file that assigns to a bundled game's names: only some results would follow."""
    owners: list[Any] = list(filter(None, (sys.modules.get(f"rules_ref.{e}") for e in games)))
    owners += [each for package in owners for each in vars(package).values() if ismodule(each)]
    owners += [each for module in owners for each in vars(module).values() if isclass(each)]
    before = [(owner, dict(vars(owner))) for owner in owners]
    yield
    for owner, names in before:
        for name, value in names.items():
            if vars(owner).get(name) is not value and not ismodule(value):
                message = f"this file assigns to the game's {name}; change a rule with {_FORM}"
                raise ChildError(message, [(str(file), 1)])
