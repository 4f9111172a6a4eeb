"""The mutants that a book says can change no result, each with its reason."""

import json
import tomllib
from pathlib import Path

from rules_ref.engine.parse.findings import Place, shown
from rules_ref.errors import RulesError

FILE = "equivalent.toml"


def as_written(name: str) -> str:
    """A mutant's name as the file has it. JSON's strings are also TOML's."""
    return json.dumps(name, ensure_ascii=False)


def exemptions(root: Path) -> dict[str, Place]:
    file = root / FILE
    if not file.is_file():
        return {}
    try:
        text = file.read_text(encoding="utf-8-sig")
        reasons = tomllib.loads(text)
    except ValueError as error:
        raise RulesError(f'{shown(file)}: {error}; write lines of "mutant" = "reason"') from error
    places = {}
    for name, reason in reasons.items():
        before, found, _ = text.partition(as_written(name))
        places[name] = Place(file, before.count("\n") + 1 if found else 1)
        if not isinstance(reason, str) or not reason.strip():
            raise RulesError(f"{places[name]}: say, in quotes, why this can change no result")
    return places
