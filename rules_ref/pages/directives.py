"""What each directive means to the checker. One that is not listed holds ordinary prose."""

import re
from dataclasses import replace
from pathlib import Path

from rules_ref.pages import limits, prose, source
from rules_ref.pages.blocks import DirectiveReader, read_blocks, read_line
from rules_ref.pages.code import USE_A_FENCE, read_code
from rules_ref.pages.context import Context
from rules_ref.pages.fences import Fence
from rules_ref.pages.findings import nearest
from rules_ref.pages.markup import STATUSES, example_name
from rules_ref.pages.model import Rule
from rules_ref.pages.source import Source, Unreadable
from rules_ref.pages.tables import read_facts
from rules_ref.pages.typography import tidy

#: Directives whose argument is a setting or a file, not a title.
UNTITLED = (
    "grid", "image", "figure", "div", "container", "card-carousel", "button-ref", "button-link",
    "odds", "calculator", "terms",
)  # fmt: skip
#: Options whose value the reader sees.
SHOWN_OPTIONS = ("caption", "alt", "link-alt", "header", "title", "subtitle", "img-alt")


def read_directive(fence: Fence, at: Context) -> None:
    for option in SHOWN_OPTIONS:
        if option in fence.options:
            read_line(*fence.options[option], at)
    READERS.get(fence.name, read_prose)(fence, at)


def read_prose(fence: Fence, at: Context) -> None:
    if fence.name not in UNTITLED:
        read_line(fence.argument, fence.line, at)
    read_blocks(fence.body, fence.body_line, at, read_directive)


def read_rule(fence: Fence, at: Context) -> None:
    status = fence.option("status", "house")
    if status not in STATUSES:
        at.report(fence.line, f"the status must be one of {', '.join(STATUSES)}, not {status!r}")
    at.page.rules.append(Rule(at.place(fence.line), fence.argument, status))
    at.cursor.under_rule = True
    read_prose(fence, replace(at, in_rule=True))


def read_example(fence: Fence, at: Context) -> None:
    name = example_name(fence.argument)
    if at.example:
        at.report(fence.line, "an example cannot hold another; close the first one before this")
    elif any(unit.name == name for unit in at.page.units):
        at.report(fence.line, "another example on this page has this title; give each its own")
    unit = at.new_unit(name, fence.line)
    if at.cursor.under_rule:
        at.page.rules[-1].has_example = True
    read_prose(fence, replace(at, example=unit, in_rule=False))
    if (
        unit.runnable
        and not unit.code
        and not unit.tables
        and not any(c.target for c in unit.claims)
    ):
        at.report(fence.line, "nothing in this example is checked; add its Python or a claim")


def read_tab(fence: Fence, at: Context) -> None:
    if named := re.fullmatch(r"(rank|rating) edition", tidy(fence.argument).lower()):
        at = replace(at, edition=named[1])
        if fence.option("sync", at.edition) != at.edition:
            at.report(fence.options["sync"][1], f"in this tab, write `:sync: {at.edition}`")
    read_prose(fence, at)


def read_code_directive(fence: Fence, at: Context) -> None:
    language = "pycon" if fence.name == "doctest" else fence.argument
    read_code(language, fence.body, fence.body_line, at)


def read_toctree(fence: Fence, at: Context) -> None:
    at.page.has_toctree = True
    for index, entry in enumerate(fence.body.split("\n")):
        prose.read_words(entry.rpartition("<")[0], fence.body_line + index, at)


def read_include(fence: Fence, at: Context) -> None:
    here = at.place(fence.line)
    folder = at.root if fence.argument.startswith("/") else at.page.path.parent
    path = Path(folder, fence.argument.lstrip("/")).resolve()
    if unknown := set(fence.options) - {"heading-offset", "relative-docs", "relative-images"}:
        raise Unreadable(here, f"include takes a whole Markdown file; remove :{min(unknown)}:")
    if not path.is_file():
        others = [each.name for each in path.parent.glob("*")]
        raise Unreadable(here, f"there is no file {fence.argument}{nearest(path.name, others)}")
    if path in (at.page.path.resolve(), *at.including):
        raise Unreadable(here, f"including {fence.argument} here makes a loop; remove the include")
    if len(at.page.includes) >= limits.INCLUDES:
        raise Unreadable(here, f"the page is over the limit of {limits.INCLUDES} includes")
    at.page.includes.append(path)
    part = Source(path, source.read(path))
    at.page.saved[path] = part.text
    inside = replace(at, source=part, including=(*at.including, path))
    read_blocks(part.markdown, 1, inside, read_directive)


def refuse(fence: Fence, at: Context) -> None:
    if fence.name == "eval-rst" and not at.page.strict:
        return  # The manual's autodoc. The audit of the doctree catches any example in it.
    raise Unreadable(
        at.place(fence.line),
        f"what {{{fence.name}}} shows cannot be checked; write it in Markdown, or if it is Python,"
        f" {USE_A_FENCE}",
    )


READERS: dict[str, DirectiveReader] = {
    "rule": read_rule,
    "example": read_example,
    "tab-item": read_tab,
    "facts": read_facts,
    "toctree": read_toctree,
    "include": read_include,
    **dict.fromkeys(["code-block", "code", "sourcecode", "doctest"], read_code_directive),
    **dict.fromkeys(["literalinclude", "testcode", "testoutput", "testsetup"], refuse),
    **dict.fromkeys(["raw", "eval-rst", "only"], refuse),
}
