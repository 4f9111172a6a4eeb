"""The Markdown that pages are written in. The check and Sphinx both read it with these rules."""

import ast
import html
import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from rules_ref.engine.parse import limits
from rules_ref.engine.parse.foreign.boxes import boxes_plugin
from rules_ref.engine.parse.foreign.github import as_on_github, heading_tokens
from rules_ref.engine.parse.markup import QUOTED

MYST_EXTENSIONS = {"colon_fence", "deflist", "alert", "gfm_autolink", "strikethrough", "tasklist"}

_PROMPT = re.compile(r"[\s>:*+\-\d.)]*>>> *(.+)")
#: What tells Python from a few words that happen to parse: `a.b`, `a(`, `a = b`, `1+1`.
_CODE_MARK = re.compile(r"\w\.\w|\w[(\[]|\s[-+*/%=<>!]+\s|[\w)][+*/=]+\w|^import |^from ")


@cache
def parser(*, lenient: bool = False) -> MarkdownIt:
    markdown = create_md_parser(MdParserConfig(enable_extensions=MYST_EXTENSIONS), RendererHTML)
    markdown.options["maxNesting"] = limits.MARKDOWN_NESTING + 3  # To see past Sphinx's limit.
    return markdown.use(our_rules, lenient=lenient)


def our_rules(markdown: MarkdownIt, *, lenient: bool) -> None:
    markdown.disable("front_matter").use(boxes_plugin)
    markdown.core.ruler.after("block", "title", _title_from_front_matter)
    if lenient:
        as_on_github(markdown)
        markdown.core.ruler.push("unmarked_doctests", _mark_doctests)


def _title_from_front_matter(state: StateCore) -> None:
    tokens = state.tokens
    title, line = state.env.pop("title", ("", 0))
    if not title or any(each.tag == "h1" for each in tokens):
        return
    if tokens and tokens[0].type == "heading_open" and tokens[1].content == title:
        tokens[0].tag = tokens[2].tag = "h1"
    else:
        tokens[:0] = heading_tokens(title, level=1, line=line)


def is_doctest_line(line: str) -> bool:
    """Whether a line starts with Python's prompt, and is not a quotation three deep."""
    prompt = _PROMPT.match(html.unescape(re.sub(r"</?[a-z][^<>]*>", "", line)))
    if not prompt or not _CODE_MARK.search(prompt[1]):
        return False
    code = prompt[1].rstrip()
    if code.endswith(("(", "[", ",")):
        return True
    try:
        ast.parse(f"{code} pass" if code.endswith(":") else code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def has_doctest(text: str) -> bool:
    return ">>>" in text and any(is_doctest_line(line) for line in text.split("\n"))


def _mark_doctests(state: StateCore) -> None:
    """A block that opens with a line of Python at its prompt is run, whatever it is marked as."""
    for token in state.tokens:
        language = token.info.strip()
        is_code = token.type in ("fence", "code_block") and not language.startswith("{")
        first_line = re.sub(r"(?m)^\s*#.*", "", token.content).lstrip().partition("\n")[0]
        if is_code and language not in QUOTED and is_doctest_line(first_line):
            token.info = "pycon"
