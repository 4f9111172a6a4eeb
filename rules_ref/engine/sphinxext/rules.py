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
from rules_ref.engine.parse.model import Rule
from rules_ref.engine.parse.typography import slug, without_roles
from rules_ref.engine.sphinxext.anchors import own_id
from rules_ref.engine.sphinxext.folding import fold_python
from rules_ref.engine.sphinxext.site import site_of


def anchor(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", text or ""):
        raise ValueError("an id is small letters, digits and hyphens, such as taking-cover")
    return text


def _link_to(label: str, text: str, docname: str) -> nodes.Element:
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
        inner = _link_to(cited, words, directive.env.docname)
    return nodes.inline("", "", inner, classes=["status", f"status-{status}"], accounted=True)


def _anchor_from(docname: str, title: str) -> str:
    """The anchor of a rule that has no id."""
    return slug(f"{docname} {title}")


def _take_from_heading(name: str, document: nodes.document) -> None:
    """An id that the author gave a rule comes before one that is made from a heading's words."""
    heading = document.ids.get(name)
    if heading is not None and "slug" in heading:
        spare = own_id(name, 0)
        heading["ids"][heading["ids"].index(name)] = spare
        document.ids[spare] = document.ids.pop(name)
        document.nameids.update(dict.fromkeys(heading["names"], spare))


class RuleDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "id": anchor,
        "status": directives.unchanged_required,
        "cite": directives.unchanged_required,
        "aliases": directives.unchanged_required,
        "when": directives.unchanged_required,  # The check says what is to be done with it.
        "overrides": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        name = self.options.get("id") or _anchor_from(self.env.docname, self.arguments[0])
        title, messages = self.parse_inline(self.arguments[0], lineno=self.lineno - 1)
        rule = nodes.section(ids=[name], names=[name], classes=["rule"])
        rule["aliases"] = self.options.get("aliases", "")
        self.set_source_info(rule)
        rule += nodes.title("", "", *title)
        page = site_of(self.env).pages[self.env.docname]
        status = self.options.get("status", page.usual_status)
        if status:
            rule += nodes.paragraph("", "", badge(self, status), classes=["rule-status"])
        _take_from_heading(name, self.state.document)
        self.state.document.note_explicit_target(rule)
        self.state.nested_parse(self.content, self.content_offset, rule)
        # The exceptions come before any rulings, which may fill a phone's screen.
        rulings = [each for each in rule.findall(nodes.container) if each.get("ruling")]
        end = min((rule.index(each) for each in rulings if each.parent is rule), default=len(rule))
        for stated in page.rules:
            if stated.id == name:
                rule[end:end] = self.exceptions_to(stated)
        fold_python(rule)
        return [rule, *messages]

    def exceptions_to(self, rule: Rule) -> list[nodes.Node]:
        listed = nodes.paragraph(classes=["rule-exceptions"], accounted=True)
        for docname, page in site_of(self.env).pages.items():
            for exception in [each for each in page.rules if each in rule.exceptions]:
                label = exception.id or _anchor_from(docname, exception.title)
                listed += nodes.Text(", " if listed.children else "Exceptions: ")
                listed += _link_to(
                    label,
                    without_roles(exception.title).replace("*", ""),
                    self.env.docname,
                )
        return [listed] if listed.children else []


def setup(app: Sphinx) -> None:
    app.add_directive("rule", RuleDirective)
