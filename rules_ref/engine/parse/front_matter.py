"""The settings between `---` lines at the top of a page. Nothing else reads them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

import yaml

from rules_ref.engine.parse.foreign.comments import without_comments
from rules_ref.engine.parse.scanning import with_newlines

#: Hugo also allows blank lines first, and `name = value` between `+++` lines.
_BLOCK = re.compile(
    r"(?:\s+(?=---\s+[\w-]+:))?(?:---+|(?P<toml>\+\+\+)(?=\s+[\w-]+ *=))[ \t]*\n(?P<lines>.*?)"
    r"^(?(toml)\+\+\+|(?:---+|\.\.\.))[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_SETTING = re.compile(r"^([\w-]+)(?::| *=)[ \t]*(.*)", re.MULTILINE)

Settings = dict[object, object]


@dataclass(frozen=True)
class FrontMatter:
    #: All of it, with the lines round it.
    text: str = ""
    settings: Settings = field(default_factory=dict)
    is_yaml: bool = True
    #: True if the page may only open with a line across it, and have another further down.
    may_be_prose: bool = False


def read_front_matter(page: str) -> FrontMatter:
    block = _BLOCK.match(with_newlines(page))
    return _parse(block[0], block["lines"]) if block else FrontMatter()


@lru_cache
def _parse(text: str, lines: str) -> FrontMatter:
    try:
        settings = yaml.safe_load(lines) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        settings = None
    is_yaml = isinstance(settings, dict)
    may_be_prose = False
    if not is_yaml or not settings:  # Other tools also read `title: Arms: a list`.
        settings = {name: value.strip("\"' ") for name, value in _SETTING.findall(lines)}
        other_lines = re.search(r"^[^\s#[-]", _SETTING.sub("", lines), re.MULTILINE)
        may_be_prose = bool(lines.strip() and (other_lines or not _SETTING.match(lines)))
    for name, value in settings.items():
        if isinstance(value, str):
            settings[name] = without_comments(value)
    return FrontMatter(text, settings, is_yaml, may_be_prose)


def listed(value: object) -> list[str]:
    """A setting that may be missing, one thing or a list."""
    values = value if isinstance(value, list) else [value]
    return [without_comments(str(each)) for each in values if each]
