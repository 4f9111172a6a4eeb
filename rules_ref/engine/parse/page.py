"""Reading one page."""

from pathlib import Path

from rules_ref.engine.loader import GameFiles
from rules_ref.engine.parse import numerals, source
from rules_ref.engine.parse.blocks import read_source
from rules_ref.engine.parse.context import Context, Cursor
from rules_ref.engine.parse.directives import read_directive
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.front_matter import listed, read_front_matter
from rules_ref.engine.parse.markup import DICE, MANUAL
from rules_ref.engine.parse.model import Claim, Page
from rules_ref.engine.parse.settings import inherited_level, level_of
from rules_ref.engine.parse.source import Source, UnreadableFile


def read_page(path: Path, root: Path, site_root: Path, game_files: GameFiles, checks: str) -> Page:
    """Read a page of the book at `root`. `checks` is its level, unless the book says another."""
    folders = [folder for folder in path.parents if folder.is_relative_to(root)]
    page = Page(path, game=_game_of(folders, game_files))
    page.in_manual = any(folder.name == MANUAL for folder in folders)
    modules: list[Path] = []
    for folder in folders:
        modules += sorted(folder.glob("*.py"))
    try:
        text = page.saved[path] = source.read(path)
        front_matter = read_front_matter(text)
        page.settings = front_matter.settings
        page.level = level_of(front_matter, path, inherited_level(path, root) or checks)
        saved = Source(path, text, lenient=page.lenient)
        at = Context(page, saved, site_root, tuple(modules), game_files, Cursor())
        _apply_settings(at)
        _read_description(front_matter.text, at)
        read_source(at, read_directive)
    except UnreadableFile as unreadable:
        return Page(path, readable=False, includes=page.includes, findings=[unreadable.finding])
    for rule in page.rules:
        if not rule.has_example and not page.lenient:
            message = f"the rule '{rule.title}' has no example; put an {{example}} after it"
            page.findings.append(Finding(rule.place, message))
    return page


def _read_description(front_matter: str, at: Context) -> None:
    """A shared link shows it as plain text, so it can have no claim, and thus no number."""
    line = front_matter.partition("\ndescription:")[0].count("\n") + 2
    words = " ".join(listed(at.page.settings.get("description"))) if at.page.strict else ""
    for number in numerals.unmarked(words):
        at.report(line, f"nothing can check the number {number} in a description; leave it out")
    for name in numerals.DICE.findall(words):
        at.unit_for(line).claims.append(Claim(at.place(line), DICE, name))


def _game_of(folders: list[Path], game_files: GameFiles) -> str | None:
    """The game that a page's folder is named for, or else the book's only game."""
    games = game_files.games
    for folder in folders:
        if folder.name in games:
            return folder.name
    return next(iter(games)) if len(games) == 1 else None


def _apply_settings(at: Context) -> None:
    page = at.page
    games = at.game_files.games
    game = page.settings.get("game")
    if isinstance(game, str) and game in games:
        page.game = game
    elif "game" in page.settings and games and not page.lenient:
        at.report(1, f"the game must be {' or '.join(games)}, not {game!r}")
    for name in games:
        if games[name].unofficial and page.game in (None, name):
            page.usual_status = "house"  # In the book's own game, a rule is just a rule.
    may_opt_out = page.in_manual or page.path.stem == "credits"
    page.opts_out = may_opt_out and page.settings.get("numbers") == "unchecked"
    if "numbers" in page.settings and not page.opts_out and not page.lenient:
        at.report(1, f"only credits.md and pages in {MANUAL}/ may say `numbers: unchecked`")
