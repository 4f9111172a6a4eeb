"""The Sphinx extension: the handbook's markup, and what makes the site fit for the table."""

from importlib import import_module

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

_NAMES = (
    "site", "reading", "links", "anchors", "computing",
    "claims", "rules", "rulings", "examples", "facts", "odds", "calculator", "terms", "demo",
    "audit", "popovers", "page_context",
    "navigation", "search", "assets", "manifest", "pdf", "offline",
)  # fmt: skip
MODULES = [f"{__name__}.{name}" for name in _NAMES]


def setup(app: Sphinx) -> ExtensionMetadata:
    for name in MODULES:
        import_module(name).setup(app)
    # The check's report and the calculators' tables are in this process alone.
    return {"parallel_read_safe": False, "parallel_write_safe": False}
