"""What a page's front matter says to the checker."""

from pathlib import Path

from rules_ref.engine.parse import source
from rules_ref.engine.parse.findings import Place, nearest
from rules_ref.engine.parse.front_matter import FrontMatter, read_front_matter
from rules_ref.engine.parse.markup import LEVELS, MARKED
from rules_ref.engine.parse.source import UnreadableFile


def level_of(front: FrontMatter, path: Path, inherited: str) -> str:
    """A page's level. At `marked`, other tools' settings are let be."""
    top = Place(path, 1)
    level = str(front.settings.get("checks", inherited))
    if level not in LEVELS:
        raise UnreadableFile(top, f"checks is one of {', '.join(LEVELS)}, not {level!r}")
    for name, value in front.settings.items():
        if name != "checks" and value in LEVELS and nearest(str(name), ["checks"]):
            raise UnreadableFile(top, f"nothing reads `{name}:`; write `checks: {value}`")
    if level != MARKED and not front.is_yaml:
        raise UnreadableFile(top, "cannot read the front matter; write `name: value` lines")
    if level != MARKED and front.settings.keys() & {"myst", "substitutions"}:
        raise UnreadableFile(top, "a page cannot change how MyST is read; remove that setting")
    return level


def stated_level(file: Path) -> str | None:
    """None too if there is no such page, or it has a finding of its own about this."""
    level = read_front_matter(source.read_or_empty(file)).settings.get("checks")
    return str(level) if level in LEVELS else None


def inherited_level(file: Path, root: Path) -> str | None:
    """The level that the nearest index.md of the book sets, if one does."""
    folders = [folder for folder in file.parents if folder.is_relative_to(root)]
    return next(filter(None, (stated_level(folder / "index.md") for folder in folders)), None)
