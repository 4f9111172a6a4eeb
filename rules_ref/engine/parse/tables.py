"""Reading tables: the headings that a cell stands under, and a table of facts, cell by cell."""

import re
from dataclasses import replace

from markdown_it.token import Token

from rules_ref.engine.parse import prose
from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.dialect import parser
from rules_ref.engine.parse.fences import Fence
from rules_ref.engine.parse.model import Claim, Facts


class Grid:
    """Follows the tokens of some blocks through any table in them."""

    def __init__(self, at: Context) -> None:
        self.at = at
        self.rows: list[list[str]] = []
        self.in_headword = False
        self.headword = ""

    def context_for(self, token: Token) -> Context:
        """In a cell, a context that knows the cell's row and column."""
        opens_item = self.at.in_list_table and token.type == "list_item_open"
        is_headword, self.in_headword = self.in_headword, token.type == "dt_open"
        if is_headword:
            self.headword = prose.visible(token.children or [])
            return self.at
        if token.type == "table_close":
            self.rows = []
        elif token.type == "tr_open" or (opens_item and token.level == 1):
            self.rows.append([])
        elif token.type in ("th_open", "td_open") or (opens_item and token.level == 3):
            self.rows[-1].append("")
        if token.type == "dl_close":
            self.headword = ""
        if token.type != "inline":
            return self.at
        if not (self.rows and self.rows[-1]):
            return replace(self.at, headings=(self.headword, ""))
        heading, row = self.rows[0], self.rows[-1]
        row[-1] = prose.visible(token.children or [])
        if row is heading or len(row) == 1:
            return replace(self.at, edition=self._edition_of(row[-1]))
        column = "".join(heading[len(row) - 1 : len(row)])
        return replace(self.at, headings=(row[0], column), edition=self._edition_of(column, row[0]))

    def _edition_of(self, *headings: str) -> str:
        """A heading such as "Rank" is an edition's only beside the names of the others."""
        editions = self.at.editions
        bare = {heading.strip().lower() for heading in self.rows[0]} & set(editions)
        for heading in headings:
            named = self.at.edition_named(heading)
            if named and (len(bare) > 1 or heading.strip().lower() != named):
                return named
        return self.at.edition


def read_facts(fence: Fence, at: Context) -> None:
    rows: list[list[Claim]] = []
    line = fence.body_line
    for token in parser().parse(fence.body):
        if token.type == "tr_open" and token.map:
            line = fence.body_line + token.map[0]
            if rows and _cells_in(at.source.line(line)) > len(rows[0]):
                at.report(line, "this row has more cells than the heading; the last is not shown")
            rows.append([])
        elif token.type == "inline" and rows:
            text = prose.visible(token.children or [])
            if len(rows) == 1 and not _is_a_key(token, len(rows[0]), at.source.line(line)):
                prose.read_inline(token.children or [], line, at)
            # It is 0 for a heading, and for a cell whose text is broken up by markup.
            start = at.source.find(text, line) if len(rows) > 1 else 0
            rows[-1].append(Claim(at.place(line), "n", text, start=start or 0))
        elif token.level == 0 and not token.type.startswith("table"):
            stray = fence.body_line + (token.map or [0])[0]
            at.report(stray, "facts holds one table alone; remove any blank line or text in it")
            return
    if len(rows) < 2 or len(rows[0]) < 2:
        at.report(fence.line, "facts holds a Markdown table of two or more columns")
        return
    table = Facts(at.place(fence.line), fence.argument, tuple(map(tuple, rows)), at.edition)
    at.unit_for(fence.line, lines=line - fence.line + 1).tables.append(table)


def _is_a_key(heading: Token, column: int, line: str) -> bool:
    """Whether a heading must name an entry of the rules, so that its numbers are checked."""
    if not column or any(each.type == "myst_role" for each in heading.children or []):
        return False
    return _cells_in(line) > 2 or bool(re.fullmatch(r"[\d\s+−–*-]+(or \w+)?", heading.content))


def _cells_in(line: str) -> int:
    return len(re.split(r"(?<!\\)\|", line.strip(" \t>").strip("| \t")))
