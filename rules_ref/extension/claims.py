"""The roles. Each shows what the author wrote; the check has already judged it."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from rules_ref.extension.site import current_outcome
from rules_ref.pages.model import CLAIM_ROLES, FLAVOR_ROLE, claim_key, split_claim


class ClaimRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        text, target = split_claim(self.text)
        key = claim_key(self.name, text, target)
        node = nodes.inline(self.rawtext, text, classes=["claim", f"claim-{self.name}"], claim=key)
        if judged := current_outcome(self.env).judged.get(key):
            node["working"] = judged.working
            node["classes"] += [] if judged.right else ["claim-failed"]
        self.set_source_info(node)
        return [node], []


class FlavorRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline(self.rawtext, self.text, accounted=True)], []


def setup(app: Sphinx) -> None:
    for name in CLAIM_ROLES:
        app.add_role(name, ClaimRole())
    app.add_role(FLAVOR_ROLE, FlavorRole())
