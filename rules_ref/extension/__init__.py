"""The Sphinx extension: the handbook's markup, and what makes the site fit for the table."""

from importlib import import_module

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

PARTS = (
    "site", "claims", "rules", "rulings", "examples", "facts", "odds", "calculator", "terms",
    "demo", "audit", "popovers", "navigation", "search", "pdf", "offline", "preview",
)  # fmt: skip


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in PARTS:
        import_module(f"{__name__}.{part}").setup(app)
    # What the pages share is gathered in one process, in `site`.
    return {"parallel_read_safe": False, "parallel_write_safe": False}
