"""Records, containers and doctrees as JSON, and back. Unlike a pickle, it can run no code."""

import json
import sys
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from typing import Any

from docutils.nodes import Node

#: An object with this key is the name of a class, and what to make one from.
_CLASS = "@"


def dumps(value: object) -> str:
    """Raises TypeError for what would not come back the same."""
    numbers: dict[int, int] = {}

    def plain(value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (str, int, float, bool):
            return value
        if kind is list:
            return [plain(each) for each in value]
        if kind is dict and all(type(key) is str and key != _CLASS for key in value):
            return {key: plain(each) for key, each in value.items()}
        if id(value) in numbers:
            return {_CLASS: numbers[id(value)]}
        name = f"{kind.__module__} {kind.__qualname__}"
        made = {_CLASS: name, "of": plain(_parts_of(value))}
        if isinstance(value, Node):  # A document names its nodes in several places.
            numbers[id(value)] = len(numbers)
        return made

    return json.dumps(plain(value), separators=(",", ":"))


def _parts_of(value: Any) -> Any:
    if isinstance(value, Node):
        state = {
            key: each for key, each in vars(value).items() if key not in ("parent", "_document")
        }
        return [state, str(value)] if isinstance(value, str) else [state]
    if isinstance(value, Path | Fraction):
        return str(value)
    if isinstance(value, dict):
        return [list(pair) for pair in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    if isinstance(value, tuple):
        return list(value)
    return {each.name: getattr(value, each.name) for each in fields(value)}


def loads(text: str) -> Any:
    nodes: list[Node] = []

    def made(found: dict[str, Any]) -> Any:
        name = found.get(_CLASS)
        if not isinstance(name, str):
            return found if name is None else nodes[name]
        module, _, name = name.partition(" ")
        kind, parts = getattr(sys.modules[module], name), found["of"]
        if issubclass(kind, Node):
            node = kind.__new__(kind, *parts[1:])
            vars(node).update(parts[0])
            for child in node.children:
                child.parent = node
            nodes.append(node)
            return node
        if hasattr(kind, "__dataclass_fields__"):
            return kind(**parts)
        if issubclass(kind, tuple) and kind is not tuple:
            return kind._make(parts)
        if issubclass(kind, Path | Fraction | dict | set | frozenset | tuple):
            return kind(dict(parts) if issubclass(kind, dict) else parts)
        raise TypeError(f"{name} is not plain data")

    return json.loads(text, object_hook=made)
