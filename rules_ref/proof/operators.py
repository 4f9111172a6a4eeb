"""The changes to make to a file of rules code.

These are mutmut's operators, without its runner, which passes over constants, properties and
decorated functions: most of the rules. To them are added swaps of max and min, and pinned editions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

#: Arguments that hold only what a message says.
WORDING = {"why", "why_not", "rule", "obstacle", "note"}
#: Functions that only refuse bad input.
GUARDS = {"check"}


@dataclass(frozen=True)
class Mutant:
    line: int
    #: The line before and after: what an exemption names.
    name: str
    source: str
    #: Whether only an example may catch it, and not a formula.
    needs_example: bool = False


def is_left_to_tests(node: cst.CSTNode) -> bool:
    """Input guards and the wording of messages."""
    if isinstance(node, cst.Arg):
        return node.keyword is not None and node.keyword.value in WORDING
    if isinstance(node, cst.AnnAssign):
        return getattr(node.target, "value", "") in WORDING
    if isinstance(node, cst.Param):  # The label that a rule gives an attribute when told none.
        return node.name.value == "using"
    if isinstance(node, cst.FunctionDef):
        return node.name.value in GUARDS
    if isinstance(node, cst.Expr) and isinstance(node.value, cst.Call):
        return getattr(getattr(node.value.func, "attr", None), "value", "") in GUARDS
    if isinstance(node, cst.Assign):  # A type alias says what a guard allows.
        name = getattr(node.targets[0].target, "value", "")
        return isinstance(name, str) and name[:1].isupper() and not name.isupper()
    return isinstance(node, cst.Annotation | cst.Decorator | cst.Raise)


def nodes_in(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not is_left_to_tests(node):
        yield node
        for child in node.children:
            yield from nodes_in(child)


def without_wording(node: cst.CSTNode) -> list[str]:
    arguments = node.args if isinstance(node, cst.Call) else ()
    code = cst.Module([]).code_for_node
    return [code(each.value) for each in arguments if not is_left_to_tests(each)]


def changes(node: cst.CSTNode) -> Iterator[Any]:
    for kind, label, operator in mutation_operators:
        if isinstance(node, kind) and label not in ("string.lower", "string.upper"):
            for changed in operator(node):
                if label != "argument.removal" or without_wording(changed) != without_wording(node):
                    yield changed
    if isinstance(node, cst.Name) and node.value in ("max", "min"):
        yield cst.Name("min" if node.value == "max" else "max")


def pinned_editions(node: cst.CSTNode) -> Iterator[tuple[str, cst.CSTNode]]:
    """A rule that takes an edition, made to ignore it."""
    if not isinstance(node, cst.FunctionDef):
        return
    if any(p.name.value == "edition" for p in (*node.params.params, *node.params.kwonly_params)):
        for edition in ("rank", "rating"):
            body = [cst.parse_statement(f"edition = {edition!r}"), *node.body.body]
            name = f"{node.name.value} always uses the {edition} edition"
            yield name, node.with_changes(body=node.body.with_changes(body=body))


def mutants_of(source: str) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(source))
    module, positions = wrapper.module, wrapper.resolve(PositionProvider)

    def swapped(old: cst.CSTNode, new: cst.CSTNode) -> str:
        return module.code_for_node(module.deep_replace(old, new))

    for node in nodes_in(module):
        line = positions[node].start.line
        for changed in changes(node):
            mutated = swapped(node, changed)
            pairs = zip_longest(source.splitlines(), mutated.splitlines(), fillvalue="")
            old, new = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
            yield Mutant(line, f"{old.strip()} => {new.strip()}", mutated)
        for name, pinned in pinned_editions(node):
            yield Mutant(line, name, swapped(node, pinned), needs_example=True)
