"""The roles. Each shows what the author wrote; the check has already judged it."""

from collections import Counter
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from rules_ref.engine.parse.markup import (
    CLAIM_ROLES,
    FLAVOR_ROLE,
    claim_key,
    split_claim,
)
from rules_ref.engine.parse.model import PAGE_CLAIMS
from rules_ref.engine.sphinxext.site import site_of


class ClaimRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        text, target = split_claim(self.text)
        key = claim_key(self.name, text, target)
        node = nodes.inline(self.rawtext, "", classes=["claim", f"claim-{self.name}"], claim=key)
        for index, part in enumerate(text.split("**")):
            node += nodes.strong("", part) if index % 2 else nodes.Text(part)
        node["unit"] = self.env.current_document.get("rules_ref_example") or PAGE_CLAIMS
        seen: Any = self.env.current_document.setdefault("rules_ref_claims", Counter())
        seen[node["unit"], key] += 1  # The same words may be claimed twice, of different things.
        node["judged"] = (*key, str(seen[node["unit"], key]))
        node["docname"] = self.env.docname  # A ruling is also shown on another page.
        self.set_source_info(node)
        return [node], []


class FlavorRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline(self.rawtext, self.text, accounted=True)], []


def _add_verdicts(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    site = site_of(app)
    for node in doctree.findall(nodes.inline) if site.writes else ():
        if "claim" in node:
            judged = site.outcome(node["docname"], node["unit"]).judged.get(node["judged"])
            node["working"] = judged and judged.working
            node["classes"] += ["claim-failed"] if judged and not judged.right else []


def setup(app: Sphinx) -> None:
    for name in CLAIM_ROLES:
        app.add_role(name, ClaimRole())
    app.add_role(FLAVOR_ROLE, FlavorRole())
    app.connect("doctree-resolved", _add_verdicts)
