"""What a page's front matter says to the checker."""

from pathlib import Path

from rules_ref.engine.parse import front_matter, source
from rules_ref.engine.parse.findings import Place, nearest
from rules_ref.engine.parse.front_matter import Settings
from rules_ref.engine.parse.markup import LEVELS, MARKED
from rules_ref.engine.parse.source import Source, Unreadable


def settings_of(page: Source, level: str) -> Settings:
    """`level` is the page's if it does not say. At `marked`, other tools' settings are let be."""
    top = Place(page.path, 1)
    settings = front_matter.loosely(page.markdown) or {}
    level = str(settings.get("checks", level))
    if level not in LEVELS:
        raise Unreadable(top, f"checks is one of {', '.join(LEVELS)}, not {level!r}")
    for name, value in settings.items():
        if name != "checks" and value in LEVELS and nearest(str(name), ["checks"]):
            raise Unreadable(top, f"nothing reads `{name}:`; write `checks: {value}`")
    if level == MARKED:
        return settings
    if front_matter.exactly(page.markdown) is None:
        raise Unreadable(top, "cannot read the front matter; write `name: value` lines")
    if "myst" in settings or "substitutions" in settings:
        raise Unreadable(top, "a page cannot change how MyST is read; remove that setting")
    return settings


def stated_level(file: Path) -> object:
    try:
        return settings_of(Source(file, source.read(file)), MARKED).get("checks")
    except Unreadable:
        return None  # There is no such page, or it has its own finding.


def inherited_level(folders: list[Path]) -> str | None:
    """The level that the nearest index.md sets, if one does."""
    for folder in folders:
        level = stated_level(folder / "index.md")
        if level:
            return str(level)
    return None
