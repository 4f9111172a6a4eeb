"""Which files may reach a book's site."""

import re
from pathlib import Path

from rules_ref.engine.parse import source
from rules_ref.engine.parse.foreign.addresses import is_page
from rules_ref.engine.parse.front_matter import read_front_matter

OUTSIDE, DRAFT = "is outside the book", "is a draft"
_DRAFT_SETTING = re.compile(r"draft: \W*(true|yes)\b|publish(ed)?: \W*(false|no)\b", re.IGNORECASE)


def is_in_drafts(file: Path, root: Path) -> bool:
    return "_drafts" in map(str.casefold, file.relative_to(root).parts)


def why_private(file: Path, site_root: Path) -> str:
    """Why a file must stay out of the site, as words that follow its name. Empty if it may go."""
    real = file.resolve()
    if not real.is_relative_to(site_root):
        return OUTSIDE
    if is_in_drafts(real, site_root):
        return DRAFT
    settings = read_front_matter(source.read_or_empty(real)).settings if is_page(real) else {}
    is_draft = any(_DRAFT_SETTING.match(f"{name}: {value}") for name, value in settings.items())
    return DRAFT if is_draft else ""


def why_not_copied(file: Path, site_root: Path) -> str:
    """The same for a download. A page as it was saved still has all its comments."""
    reason = why_private(file, site_root)
    if reason or not is_page(file):
        return reason
    text = source.read_or_empty(file)
    if not text or re.search(r"^\s*%|%%|<!--|\{%-?\s*(comment|#)", text, re.MULTILINE):
        return "may have comments in it"
    return ""
