"""Reading a table of facts, cell by cell."""

import re

from rules_ref.pages import prose
from rules_ref.pages.blocks import parser
from rules_ref.pages.context import Context
from rules_ref.pages.fences import Fence
from rules_ref.pages.model import Claim, Facts


def read_facts(fence: Fence, at: Context) -> None:
    rows: list[list[Claim]] = []
    line = fence.body_line
    for token in parser().parse(fence.body):
        if token.type == "tr_open" and token.map:
            line = fence.body_line + token.map[0]
            rows.append([])
        elif token.type == "inline" and rows:
            if len(rows) == 1:
                prose.read_inline(token.children or [], line, at)
            text = token.content.strip("*_")
            match = at.source.find(re.escape(text), line) if len(rows) > 1 else None
            rows[-1].append(Claim(at.place(line), "n", text, start=match.start() if match else 0))
        elif token.level == 0 and not token.type.startswith("table"):
            stray = fence.body_line + (token.map or [0])[0]
            at.report(stray, "facts holds one table alone; remove any blank line or text in it")
            return
    if len(rows) < 2 or len(rows[0]) < 2:
        at.report(fence.line, "facts holds a Markdown table of two or more columns")
        return
    table = Facts(at.place(fence.line), fence.argument, tuple(map(tuple, rows)))
    at.unit_for(fence.line, lines=line - fence.line + 1).tables.append(table)
