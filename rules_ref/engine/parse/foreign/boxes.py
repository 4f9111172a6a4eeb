"""The titled boxes of MkDocs (`!!! tip "Title"`), Docusaurus and VitePress (`:::tip[Title]`)."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.admon.index import admonition

from rules_ref.engine.parse.foreign.github import line_text

#: The plugin alone would also take "!!! Beware the dog!" or "??? | 5", and drop the first word.
_OPENING = re.compile(r'(!!!|\?\?\?\+?) ?[\w-]+(( [\w-]+)* +".*"| inline( end)?)?\s*')


def boxes_plugin(markdown: MarkdownIt) -> None:
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("fence", "admonition", _box, {"alt": interrupts})


def _box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_a_box = bool(_OPENING.fullmatch(line_text(state, start)))
    return is_a_box and admonition(state, start, end, silent)


def box_title(info: str) -> str:
    """The title after the colons and the kind of box, if there is one."""
    bracketed = re.fullmatch(r"\s*\w*\[(.*)\](\{.*\})?\s*", info)
    return bracketed[1] if bracketed else info.strip().partition(" ")[2]
