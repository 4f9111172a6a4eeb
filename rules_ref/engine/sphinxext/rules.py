"""{rule}: a rule with a stable anchor and a status."""

import re
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from rules_ref.engine.parse.markup import STATUSES
from rules_ref.engine.parse.typography import slug
from rules_ref.engine.sphinxext.site import site_of


def anchor(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", text or ""):
        raise ValueError("an id is small letters, digits and hyphens, such as taking-cover")
    return text


def link_to(label: str, text: str, docname: str) -> nodes.Element:
    return addnodes.pending_xref(
        "",
        nodes.inline("", text),
        refdomain="std",
        reftype="ref",
        reftarget=label,
        refdoc=docname,
        refexplicit=True,
        refwarn=True,
    )


def rule_over(node: nodes.Element) -> nodes.section | None:
    """The rule that a node stands in, or else the one that it follows under the same heading."""
    while node.parent is not None:
        siblings = node.parent.children
        # sphinx-design leaves a tab's or a dropdown's contents with the parent that it replaced.
        position = siblings.index(node) if node in siblings else -1
        for each in reversed(siblings[: position + 1]):
            if isinstance(each, nodes.section):
                return each if "rule" in each["classes"] else None
        node = node.parent
    return None


def badge(directive: SphinxDirective, status: str) -> nodes.inline:
    """The status, linked to its entry in the credits if the directive cites one."""
    words = STATUSES.get(status, status)
    cited = directive.options.get("cite")
    inner: nodes.Node = nodes.Text(words)
    if cited:
        inner = link_to(cited, words, directive.env.docname)
    return nodes.inline("", "", inner, classes=["status", f"status-{status}"], accounted=True)


class RuleDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "id": anchor,
        "status": directives.unchanged_required,
        "cite": directives.unchanged_required,
        "aliases": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        name = self.options.get("id") or slug(f"{self.env.docname} {self.arguments[0]}")
        title, messages = self.parse_inline(self.arguments[0], lineno=self.lineno - 1)
        rule = nodes.section(ids=[name], names=[name], classes=["rule"])
        rule["aliases"] = self.options.get("aliases", "")
        self.set_source_info(rule)
        rule += nodes.title("", "", *title)
        page = site_of(self.env).pages[self.env.docname]
        status = self.options.get("status", page.usual_status)
        if status:
            rule += nodes.paragraph("", "", badge(self, status), classes=["rule-status"])
        self.state.document.note_explicit_target(rule)
        self.state.nested_parse(self.content, self.content_offset, rule)
        return [rule, *messages]


def setup(app: Sphinx) -> None:
    app.add_directive("rule", RuleDirective)
