"""Reading one page."""

from pathlib import Path

import yaml

from rules_ref.locations import GAMES
from rules_ref.pages import source
from rules_ref.pages.blocks import parser, read_blocks
from rules_ref.pages.context import Context, Cursor
from rules_ref.pages.directives import read_directive
from rules_ref.pages.findings import Finding
from rules_ref.pages.model import Page
from rules_ref.pages.source import Source, Unreadable

MANUAL = "designers"


def read_page(path: Path, root: Path) -> Page:
    """Read a page of the book at `root`."""
    page = Page(path)
    try:
        saved = Source(path, source.read(path))
        page.saved[path] = saved.text
        folders = [folder for folder in path.parents if folder.is_relative_to(root)]
        modules = tuple(file for folder in folders for file in sorted(folder.glob("*.py")))
        at = Context(page, saved, root, modules, Cursor())
        page.game = next((folder.name for folder in folders if folder.name in GAMES), None)
        page.in_manual = any(folder.name == MANUAL for folder in folders)
        read_front_matter(at, may_opt_out=page.in_manual or path.stem == "credits")
        read_blocks(saved.markdown, 1, at, read_directive)
    except Unreadable as unreadable:
        return Page(path, readable=False, includes=page.includes, findings=[unreadable.finding])
    for rule in page.rules:
        if not rule.has_example:
            message = f"the rule '{rule.title}' has no example; put an {{example}} after it"
            page.findings.append(Finding(rule.place, message))
    return page


def read_front_matter(at: Context, may_opt_out: bool) -> None:
    text = at.source.markdown
    if not text.startswith("---") or (first := parser().parse(text)[0]).type != "front_matter":
        return
    try:
        settings = yaml.safe_load(first.content) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise Unreadable(at.place(1), "cannot read the front matter; write `name: value` lines")
    if "myst" in settings or "substitutions" in settings:
        raise Unreadable(at.place(1), "a page cannot change how MyST is read; remove that setting")
    if "game" in settings:
        if str(settings["game"]) in GAMES:
            at.page.game = settings["game"]
        else:
            at.report(1, f"the game must be {' or '.join(GAMES)}, not {settings['game']!r}")
    if "numbers" in settings:
        if settings["numbers"] == "unchecked" and may_opt_out:
            at.page.strict = False
        else:
            at.report(1, f"only credits.md and pages in {MANUAL}/ may say `numbers: unchecked`")
