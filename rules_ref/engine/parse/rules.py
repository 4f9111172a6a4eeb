"""A rule's properties, and the links between the rules of a book."""

import ast
import textwrap
from collections.abc import Iterator

from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.findings import Finding, nearest
from rules_ref.engine.parse.model import PROPERTY, Page, Property, Rule
from rules_ref.engine.parse.typography import slug


def _functions_in(node: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    """Those that are inside no other, with their names."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                yield name, child
            case ast.Assign([ast.Name(name)], ast.Lambda()):
                yield name, child
            case _:
                yield from _functions_in(child)


def read_properties(rule: Rule, at: Context) -> None:
    """Make each function in a rule's Python a unit of its own, unless its name starts with _."""
    names = set()
    for code in rule.code:
        text = textwrap.dedent(code.text)
        try:
            tree = ast.parse(text)
        except (SyntaxError, RecursionError, MemoryError) as error:
            place = code.place.down((getattr(error, "lineno", None) or 1) - 1)
            why = getattr(error, "msg", "it is nested too deeply")
            at.page.findings.append(Finding(place, f"this is not valid Python: {why}"))
            rule.properties.clear()
            return
        for name, function in _functions_in(tree):
            place = code.place.down(function.lineno - 1)
            if name in names:
                message = f"this hides the rule's other function named {name}; rename one"
                at.page.findings.append(Finding(place, message))
            elif function not in tree.body and not name.startswith("_"):
                message = "a property stands at the top level of its block; move this out"
                at.page.findings.append(Finding(place, message))
            elif not name.startswith("_"):
                source = ast.get_source_segment(text, function) or ""
                rule.properties.append(Property(name, place, source, rule.title, tuple(rule.code)))
            names.add(name)
    for stated in rule.properties:
        name = f"{PROPERTY}-{slug(rule.title)}-{stated.name}"
        if any(unit.name == name for unit in at.page.units):
            name += f"-{len(at.page.units)}"
        at.new_unit(name, stated.place.line).stated = stated


def link_rules(pages: list[Page]) -> None:
    """Tell each rule its exceptions."""
    for in_manual in (False, True):  # The manual's rules only show the markup.
        rules = {rule: page for page in pages if page.in_manual == in_manual for rule in page.rules}
        for exception, page in rules.items():
            others = {rule.id: rule for rule in rules if rule.id and rule is not exception}
            for name, place in exception.overrides.items():
                if name in others:
                    others[name].exceptions.append(exception)
                else:
                    hint = nearest(name, others) or "; name the one that this overrides"
                    page.findings.append(Finding(place, f"no other rule has `:id: {name}`{hint}"))
