"""A table made small enough for a phone. The page's script undoes this.

Entries differ from their neighbours only in their numbers, and those by regular steps. So each is
stored as its text without the numbers, and how far each number is from the last such entry's.
Gzip leaves little of that.
"""

import json
import re
from typing import Any

NUMBER = re.compile(r"([1-9][0-9]{0,8}|0)")


def packed(nodes: list[Any]) -> dict[str, Any]:
    shapes: dict[tuple[str, ...], int] = {}
    last: dict[int, list[int]] = {}
    rows = []
    for node in nodes:
        parts = NUMBER.split(json.dumps(node))
        shape = shapes.setdefault(tuple(parts[::2]), len(shapes))
        numbers = [int(part) for part in parts[1::2]]
        before = last.get(shape, [0] * len(numbers))
        rows.append([shape, *(now - then for now, then in zip(numbers, before, strict=True))])
        last[shape] = numbers
    return {"shapes": list(shapes), "rows": rows}
