"""The settings between `---` lines at the top of a page."""

import re

import yaml

BLOCK = re.compile(r"---+[ \t]*\n(.*?)^(?:---+|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
SETTING = re.compile(r"^([\w-]+):[ \t]*(.*)", re.MULTILINE)

Settings = dict[object, object]


def exactly(markdown: str) -> Settings | None:
    """None if the page opens with something that is not YAML's names and values."""
    block = BLOCK.match(markdown)
    if not block:
        return {}
    try:
        settings = yaml.safe_load(block[1]) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    return settings if isinstance(settings, dict) else None


def loosely(markdown: str) -> Settings | None:
    """Also reads `title: Arms: a list`. None if the page only opens with a line across it."""
    block = BLOCK.match(markdown)
    settings = exactly(markdown)
    if not block or settings:
        return settings
    lines = block[1].strip().split("\n")
    if not lines[0]:
        return {}
    if not SETTING.match(block[1]):
        return None
    for line in lines:
        if line and not SETTING.match(line) and line[0] not in " -#":
            return None
    return {name: value.strip("\"' ") for name, value in SETTING.findall(block[1])}


def listed(value: object) -> list[str]:
    """A setting that may be missing, one thing or a list."""
    if isinstance(value, list):
        return [str(each) for each in value]
    return [str(value)] if value else []
