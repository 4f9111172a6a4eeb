"""The Python files beside a book's pages: which of them a page uses, and which mislead."""

import ast
import doctest
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from rules_ref.engine import loader
from rules_ref.engine.house_rules import NAME
from rules_ref.engine.parse.book import Book, is_about
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.parse.typography import tidy

#: With these, a file gives its words and ranges to any claim.
_VOCABULARY = ("INPUTS", "RESULTS", "OUTCOMES")


def files_used_by(unit: Unit) -> dict[str, Path]:
    """The files that a unit names, or whose words it may be using, by module name."""
    names = _free_names(unit) if unit.modules else ()
    may_use_words = unit.game_files.is_bundled and (unit.claims or unit.stated)
    files: dict[str, Path] = {}
    for file in unit.modules:
        name = loader.module_name(file)
        is_used = name in names or (
            may_use_words and any(loader.declared(file, each) for each in _VOCABULARY)
        )
        if is_used and name not in unit.game_files.games:
            files.setdefault(name, file)
    return files


def house_modules(unit: Unit) -> dict[str, ModuleType]:
    """Import those files, and let the unit's Python import the others. For a child process."""
    for folder in dict.fromkeys(file.parent for file in unit.modules):
        sys.path.append(str(folder))
        loader.prefer_folder(folder)
    return {name: loader.load_file(file) for name, file in files_used_by(unit).items()}


def _free_names(unit: Unit) -> set[str]:
    """The names that a unit reads before it has assigned them."""
    free, assigned = set[str](), set[str]()
    for statement in _statements_of(unit):
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        stored |= {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
        if not isinstance(statement, ast.Assign):  # Such as a loop, which reads what it assigns.
            assigned |= stored
        free |= {node.id for node in names if isinstance(node.ctx, ast.Load)} - assigned
        assigned |= stored
    return free


def _statements_of(unit: Unit) -> Iterator[ast.stmt]:
    """In the order that they run, less any that cannot."""
    sources = []
    for code in unit.code:
        with suppress(ValueError):
            prompts = doctest.DocTestParser().get_examples(code.text)
            sources += [each.source for each in prompts] or [textwrap.dedent(code.text)]
    sources += [tidy(claim.target) for claim in unit.claims]
    sources += [tidy(table.target) for table in unit.tables]
    sources += [textwrap.dedent(code.text) for code in (unit.stated.code if unit.stated else ())]
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            yield from ast.parse(source).body


def unused_namesakes(book: Book) -> Iterator[Finding]:
    """A house's function or value that has a bundled rule's name, but changes nothing."""
    code = [file for file in book.files if file.suffix == ".py" and file.is_file()]
    if not code or not book.game_files.is_bundled:
        return
    games: dict[str, str] = {}
    for game in book.games.values():
        if any(is_about(page, game.name) for page in book.all_pages):
            games |= dict.fromkeys(vars(game.rules)["__all__"], game.name)
    texts = [text for page in book.all_pages for text in page.saved.values()]
    everything = "\n".join(texts + [file.read_text("utf-8", "replace") for file in code])
    for file in code:
        tree, module = loader.syntax_of(file), loader.module_name(file)
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        read |= {str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        for name, line in _definitions(tree):
            use = rf"\b{module}\.{name}\b|from {module} import (\([^)]*|.*)(\b{name}\b|\*)"
            if name in games and name not in read and not re.search(use, everything):
                key = f"{games[name]}.{name}"
                yield Finding(
                    Place(file, line),
                    f"nothing uses this {name}, so {key} still holds; to change the rule,"
                    f' add {NAME} = {{"{key}": {name}}}',
                )


def _definitions(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name):
                yield name, statement.lineno
            case ast.Assign([ast.Name(name)]) if name.isupper() and name not in _VOCABULARY:
                yield name, statement.lineno
