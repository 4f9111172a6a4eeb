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

from rules_ref.engine.parse import front_matter, limits
from rules_ref.engine.parse.lenient import as_on_github, heading_tokens
from rules_ref.engine.parse.markup import QUOTED

MYST_EXTENSIONS = {"colon_fence", "deflist", "alert", "gfm_autolink", "strikethrough", "tasklist"}

PROMPT = re.compile(r"[\s>:*+\-\d.)]*>>> *(.+)")
#: What tells Python from a few words that happen to parse: `a.b`, `a(`, `a = b`, `1+1`.
CODE_MARK = re.compile(r"\w\.\w|\w[(\[]|\s[-+*/%=<>!]+\s|[\w)][+*/=]+\w|^import |^from ")


@cache
def parser(*, lenient: bool = False) -> MarkdownIt:
    markdown = create_md_parser(MdParserConfig(enable_extensions=MYST_EXTENSIONS), RendererHTML)
    markdown.options["maxNesting"] = limits.MARKDOWN_NESTING + 3  # To see past Sphinx's limit.
    return markdown.use(our_rules, lenient=lenient)


def our_rules(markdown: MarkdownIt, *, lenient: bool) -> None:
    markdown.core.ruler.after("block", "title", title_from_front_matter)
    if lenient:
        as_on_github(markdown)
        markdown.core.ruler.push("unmarked_doctests", mark_doctests)


def title_from_front_matter(state: StateCore) -> None:
    tokens = state.tokens
    if not tokens or tokens[0].type != "front_matter" or any(each.tag == "h1" for each in tokens):
        return
    title = " ".join(front_matter.listed((front_matter.loosely(state.src) or {}).get("title")))
    if len(tokens) > 2 and tokens[1].type == "heading_open" and tokens[2].content == title:
        tokens[1].tag = tokens[3].tag = "h1"
    elif title:
        line = state.src.partition("\ntitle:")[0].count("\n") + 1
        tokens[1:1] = heading_tokens(" ".join(title.split()), level=1, line=line)


def is_doctest_line(line: str) -> bool:
    """Whether a line starts with Python's prompt, and is not a quotation three deep."""
    prompt = PROMPT.match(html.unescape(re.sub(r"</?[a-z][^<>]*>", "", line)))
    if not prompt or not CODE_MARK.search(prompt[1]):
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
    return any(is_doctest_line(line) for line in text.split("\n"))


def mark_doctests(state: StateCore) -> None:
    """A block that opens with a line of Python at its prompt is run, whatever it is marked as."""
    for token in state.tokens:
        language = token.info.strip()
        is_code = token.type in ("fence", "code_block") and not language.startswith("{")
        first_line = token.content.lstrip().partition("\n")[0]
        if is_code and language not in QUOTED and is_doctest_line(first_line):
            token.info = "pycon"
