"""The Sphinx extension: the handbook's markup, and what makes the site fit for the table."""

from importlib import import_module

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

PARTS = (
    "site", "reading", "links", "gathering", "computing",
    "claims", "rules", "rulings", "examples", "facts", "odds", "calculator", "terms",
    "demo", "audit", "popovers", "identity",
    "navigation", "search", "assets", "install", "pdf", "offline",
)  # fmt: skip


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in PARTS:
        import_module(f"{__name__}.{part}").setup(app)
    # The check's report and the calculators' tables are in this process alone.
    return {"parallel_read_safe": False, "parallel_write_safe": False}
