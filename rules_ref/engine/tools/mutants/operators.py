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
from libcst.metadata import MetadataWrapper, PositionProvider, ScopeProvider
from mutmut.mutation.mutators import mutation_operators

import rules_ref

#: The package's names that tell the tooling about the rules, and give no result.
_DECLARATIONS = set(rules_ref.__all__) - {"Checked", "Dice", "Roll", "RulesError", "Sum", "Verdict"}
#: The arguments of the package's own classes that hold only what a message says.
_WORDING = {"Verdict": {"why", "rule", "obstacle"}, "Roll": {"aim", "against"}, "Sum": {"note"}}
_SWAPS = {"max": "min", "min": "max"}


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


class _Syntax:
    """A file's syntax tree, and what its names were imported as."""

    def __init__(self, source: str) -> None:
        wrapper = MetadataWrapper(cst.parse_module(source))
        self.module = wrapper.module
        self.positions = wrapper.resolve(PositionProvider)
        self.scopes = wrapper.resolve(ScopeProvider)

    def name_from(self, package: str, node: cst.CSTNode) -> str:
        """The name of what a node calls or subscripts, if that comes from this package."""
        scope = self.scopes.get(node)
        if not scope or not isinstance(node, cst.Call | cst.Subscript):
            return ""
        # A name that is defined nowhere has come by `import *`.
        unknown = f"{package}.{get_full_name_for_node(node)}"
        name = min((each.name for each in scope.get_qualified_names_for(node)), default=unknown)
        return name.rpartition(".")[2] if name.startswith(f"{package}.") else ""

    def is_no_rule(self, node: cst.CSTNode) -> bool:
        """Whether a node is a type, a declaration, or a function that makes one."""
        if isinstance(node, cst.Assign):
            exports = matchers.matches(node.targets[0].target, matchers.Name("__all__"))
            if exports or self.name_from("typing", node.value) in ("Annotated", "Literal"):
                return True
        if isinstance(node, cst.Call | cst.Assign | cst.AnnAssign | cst.FunctionDef):
            calls = matchers.findall(node, matchers.Call())
            return any(self.name_from("rules_ref", call) in _DECLARATIONS for call in calls)
        return isinstance(node, cst.Annotation | cst.Decorator | cst.Raise)

    def wording_in(self, node: cst.CSTNode) -> list[cst.CSTNode]:
        """The children that only a message shows. A game names its own `why` or `why_not`."""
        ours = _WORDING.get(self.name_from("rules_ref", node), set())
        wording: list[cst.CSTNode] = []
        for child in node.children:
            match child:
                case cst.Arg(keyword=cst.Name(name)) | cst.AnnAssign(target=cst.Name(name)):
                    is_text = isinstance(child.value, cst.BaseString)
                    if name in ours or (name in ("why", "why_not") and is_text):
                        wording.append(child)
        return wording

    def nodes_in(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        if not self.is_no_rule(node):
            yield node
            wording = self.wording_in(node)
            for child in node.children:
                if child not in wording:
                    yield from self.nodes_in(child)

    def changes(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        false = matchers.Name("False")
        if matchers.matches(node, matchers.Assign(value=false) | matchers.AnnAssign(value=false)):
            return  # It would become None, which is as false. The word itself still becomes True.
        wording = self.wording_in(node)
        for kind, label, operator in mutation_operators:
            if isinstance(node, kind) and label not in ("string.lower", "string.upper"):
                for changed in operator(node):
                    if all(each in changed.children for each in wording):
                        yield changed
        if isinstance(node, cst.Name) and node.value in _SWAPS:
            yield cst.Name(_SWAPS[node.value])


def _takes_an_edition(function: cst.FunctionDef) -> bool:
    parameters = [*function.params.params, *function.params.kwonly_params]
    has_lines = isinstance(function.body, cst.IndentedBlock)
    return has_lines and any(each.name.value == "edition" for each in parameters)


def _pinned(function: cst.FunctionDef, edition: str) -> cst.FunctionDef:
    body = [cst.parse_statement(f"edition = {edition!r}"), *function.body.body]
    return function.with_changes(body=function.body.with_changes(body=body))


def mutants_of(text: str, editions: Sequence[str] = ()) -> Iterator[Mutant]:
    source = _Syntax(text)
    for node in source.nodes_in(source.module):
        line = source.positions[node].start.line
        for changed in source.changes(node):
            yield Mutant(source.module, line, node, changed)
        if len(editions) > 1 and isinstance(node, cst.FunctionDef) and _takes_an_edition(node):
            for edition in editions:
                pinning = f"{node.name.value} always uses the {edition} edition"
                yield Mutant(source.module, line, node, _pinned(node, edition), pinning)
