"""The changes to make to a file of rules code.

These are mutmut's operators, without its runner, which passes over constants, properties and
decorated functions: most of the rules. To them are added swaps of max and min, and pinned editions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import libcst as cst
from libcst import matchers
from libcst.helpers import get_full_name_for_node
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

#: Arguments that hold only what a message says.
WORDING = {"why", "why_not", "rule", "obstacle", "note", "aim", "against"}
#: Functions that only refuse bad input.
GUARDS = {"check"}
#: What tells the tooling about the rules, and gives no result.
DECLARATIONS = {"GAME", "INPUTS", "Game", "Input", "Result", "Outcome", "Calculator", "Stage"}
SWAPS = {"max": "min", "min": "max"}


@dataclass
class Mutant:
    module: cst.Module
    line: int
    old: cst.CSTNode
    new: cst.CSTNode
    #: If it makes a rule ignore the edition, what it does. Only an example may catch such a one.
    pinning: str = ""

    @cached_property
    def source(self) -> str:
        return self.module.code_for_node(self.module.deep_replace(self.old, self.new))

    @property
    def name(self) -> str:
        """What an exemption calls it: the line before and after."""
        if self.pinning:
            return self.pinning
        lines = zip_longest(self.module.code.splitlines(), self.source.splitlines(), fillvalue="")
        for old, new in lines:
            if old != new:
                return f"{old.strip()} => {new.strip()}"
        return ""


def name_of(node: cst.CSTNode | None) -> str:
    """The last part of a dotted name."""
    name = get_full_name_for_node(node) if node else None
    return (name or "").rpartition(".")[2]


def is_left_to_tests(node: cst.CSTNode) -> bool:
    """Input guards, declarations and the wording of messages."""
    if isinstance(node, cst.Arg):
        return name_of(node.keyword) in WORDING
    if isinstance(node, cst.AnnAssign):
        return name_of(node.target) in WORDING | DECLARATIONS
    if isinstance(node, cst.Param):  # The label that a rule gives an attribute when told none.
        return name_of(node.name) == "using"
    if isinstance(node, cst.FunctionDef):
        draws_a_table = matchers.findall(node, matchers.Name("odds_table"))
        return name_of(node.name) in GUARDS or bool(draws_a_table)
    if isinstance(node, cst.Call):
        return name_of(node.func) in GUARDS | DECLARATIONS
    if isinstance(node, cst.Assign):
        name = name_of(node.targets[0].target)
        is_a_type = name[:1].isupper() and not name.isupper()  # It says what a guard allows.
        return is_a_type or name in DECLARATIONS or name.startswith("__")
    return isinstance(node, cst.Annotation | cst.Decorator | cst.Raise)


def nodes_in(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not is_left_to_tests(node):
        yield node
        for child in node.children:
            yield from nodes_in(child)


def without_wording(node: cst.CSTNode) -> list[str]:
    if not isinstance(node, cst.Call):
        return []
    code = cst.Module([]).code_for_node
    return [code(each.value) for each in node.args if not is_left_to_tests(each)]


def changes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if isinstance(node, cst.Assign | cst.AnnAssign) and name_of(node.value) == "False":
        return  # It would become None, which is as false. The word itself still becomes True.
    for kind, label, operator in mutation_operators:
        if not isinstance(node, kind) or label in ("string.lower", "string.upper"):
            continue
        for changed in operator(node):
            if label != "argument.removal" or without_wording(changed) != without_wording(node):
                yield changed
    if isinstance(node, cst.Name) and node.value in SWAPS:
        yield cst.Name(SWAPS[node.value])


def takes_an_edition(function: cst.FunctionDef) -> bool:
    parameters = [*function.params.params, *function.params.kwonly_params]
    has_lines = isinstance(function.body, cst.IndentedBlock)
    return has_lines and any(each.name.value == "edition" for each in parameters)


def pinned(function: cst.FunctionDef, edition: str) -> cst.FunctionDef:
    body = [cst.parse_statement(f"edition = {edition!r}"), *function.body.body]
    return function.with_changes(body=function.body.with_changes(body=body))


def mutants_of(source: str, editions: Sequence[str] = ()) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(source))
    module, positions = wrapper.module, wrapper.resolve(PositionProvider)
    for node in nodes_in(module):
        line = positions[node].start.line
        for changed in changes(node):
            yield Mutant(module, line, node, changed)
        if len(editions) > 1 and isinstance(node, cst.FunctionDef) and takes_an_edition(node):
            for edition in editions:
                pinning = f"{node.name.value} always uses the {edition} edition"
                yield Mutant(module, line, node, pinned(node, edition), pinning)
