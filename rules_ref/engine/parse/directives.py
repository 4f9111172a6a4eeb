"""What each directive means to the checker. One that is not listed holds ordinary prose."""

from dataclasses import replace
from pathlib import Path

from rules_ref.engine.parse import limits, prose, rules, source, withdrawn
from rules_ref.engine.parse.blocks import DirectiveReader, read_blocks, read_line, read_source
from rules_ref.engine.parse.code import USE_A_FENCE, read_code
from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.fences import Fence
from rules_ref.engine.parse.findings import nearest
from rules_ref.engine.parse.markup import CODE_DIRECTIVES, STATUSES, example_name
from rules_ref.engine.parse.model import Claim, Page, Rule
from rules_ref.engine.parse.privacy import why_private
from rules_ref.engine.parse.source import Source, UnreadableFile
from rules_ref.engine.parse.tables import read_facts
from rules_ref.engine.parse.typography import tidy

#: Directives whose argument is a setting or a file, not a title.
_UNTITLED = (
    "grid", "image", "figure", "div", "container", "card-carousel", "button-ref", "button-link",
    "odds", "calculator", "terms",
)  # fmt: skip
#: Options whose value the reader sees.
_SHOWN_OPTIONS = ("caption", "alt", "link-alt", "header", "title", "subtitle", "img-alt")
#: Directives that show what cannot be checked.
REFUSED = ("literalinclude", "testcode", "testoutput", "testsetup", "raw", "only")


def read_directive(fence: Fence, at: Context) -> None:
    for option in _SHOWN_OPTIONS:
        if option in fence.options:
            read_line(*fence.options[option], at)
    _READERS.get(fence.name, _read_prose)(fence, at)


def _read_prose(fence: Fence, at: Context) -> None:
    if fence.name not in _UNTITLED:
        read_line(fence.argument, fence.line, at)
    read_blocks(fence.body, fence.body_line, at, read_directive)


def _read_rule(fence: Fence, at: Context) -> None:
    status = fence.option("status", at.page.usual_status)
    if status and status not in STATUSES:
        at.report(fence.line, f"the status must be one of {', '.join(STATUSES)}, not {status!r}")
    rule = Rule(at.place(fence.line), fence.argument, status, fence.option("id"))
    at.page.rules.append(rule)
    at.cursor.under_rule = True
    names, line = fence.options.get("overrides", ("", 0))
    rule.overrides = {name.lstrip("#"): at.place(line) for name in names.replace(",", " ").split()}
    at = replace(at, in_rule=True)
    if withdrawn.WHEN in fence.options:
        words, line = fence.options[withdrawn.WHEN]
        body = at.source.start_of(fence.body_line)
        withdrawn.report(Claim(at.place(line), withdrawn.WHEN, words, start=body), at)
    _read_prose(fence, at)
    rules.read_properties(rule, at)


def _read_terms(fence: Fence, at: Context) -> None:
    if fence.argument in at.game_files.games:
        at = replace(at, game=fence.argument)
    _read_prose(fence, at)


def _read_list_table(fence: Fence, at: Context) -> None:
    _read_prose(fence, replace(at, in_list_table=True))


def _read_example(fence: Fence, at: Context) -> None:
    name = example_name(fence.argument)
    if at.example:
        at.report(fence.line, "an example cannot hold another; close the first one before this")
    elif any(unit.name == name for unit in at.page.units):
        at.report(fence.line, "another example on this page has this title; give each its own")
    unit = at.new_unit(name, fence.line)
    if at.cursor.under_rule:
        at.page.rules[-1].has_example = True
    at.cursor.story = ""
    _read_prose(fence, replace(at, example=unit, in_rule=False))
    if unit.runnable and not (unit.asserts or unit.code or at.page.lenient):
        at.report(fence.line, "nothing in this example is checked; add its Python or a claim")


def _read_tab(fence: Fence, at: Context) -> None:
    titled, synced = at.edition_named(tidy(fence.argument)), fence.option("sync")
    if titled and synced not in ("", titled):
        at.report(fence.options["sync"][1], f"in this tab, write `:sync: {titled}`")
    _read_prose(fence, replace(at, edition=titled or at.edition_named(synced) or at.edition))


def _read_code_directive(fence: Fence, at: Context) -> None:
    language = "pycon" if fence.name == "doctest" else fence.argument
    read_code(language, fence.body, fence.body_line, at)


def _read_toctree(fence: Fence, at: Context) -> None:
    at.page.has_toctree = True
    for index, entry in enumerate(fence.body.split("\n")):
        prose.read_words(entry.rpartition("<")[0], fence.body_line + index, at)


def included_file(address: str, page: Page, site_root: Path) -> Path:
    folder = site_root if address.startswith("/") else page.path.parent
    return Path(folder, address.lstrip("/")).resolve()


def _read_include(fence: Fence, at: Context) -> None:
    here = at.place(fence.line)
    path = included_file(fence.argument, at.page, at.site_root)
    if reason := why_private(path, at.site_root):
        at.refuse(fence.line, f"{fence.argument} {reason}, so it is left out; mend or remove this")
        return
    unknown = set(fence.options) - {"heading-offset", "relative-docs", "relative-images"}
    if unknown:
        raise UnreadableFile(here, f"include takes a whole Markdown file; remove :{min(unknown)}:")
    if not path.is_file():
        others = [each.name for each in path.parent.glob("*")]
        raise UnreadableFile(here, f"there is no file {fence.argument}{nearest(path.name, others)}")
    if path in (at.page.path.resolve(), *at.including):
        raise UnreadableFile(
            here, f"including {fence.argument} here makes a loop; remove the include"
        )
    if len(at.page.includes) >= limits.INCLUDES:
        raise UnreadableFile(here, f"the page is over the limit of {limits.INCLUDES} includes")
    at.page.includes.append(path)
    part = Source(path, source.read(path), lenient=at.page.lenient)
    at.page.saved[path] = part.text
    read_source(replace(at, source=part, including=(*at.including, path)), read_directive)


def _refuse(fence: Fence, at: Context) -> None:
    if fence.name == "eval-rst" and not at.page.strict:
        return  # The manual's autodoc. The audit of the doctree catches any example in it.
    at.refuse(
        fence.line,
        f"{{{fence.name}}} cannot be checked, so it is left out; write it in Markdown, or if it is"
        f" Python, {USE_A_FENCE}",
    )


_READERS: dict[str, DirectiveReader] = {
    "rule": _read_rule,
    "example": _read_example,
    "terms": _read_terms,
    "list-table": _read_list_table,
    "tab-item": _read_tab,
    "facts": read_facts,
    "toctree": _read_toctree,
    "include": _read_include,
    **dict.fromkeys(CODE_DIRECTIVES, _read_code_directive),
    **dict.fromkeys([*REFUSED, "eval-rst"], _refuse),
}
