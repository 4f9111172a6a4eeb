"""Outlining each finding where it stands on the page.

Sphinx's lines are out by a few in code, list tables and footnotes, so a line is found by its words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docutils import nodes

from rules_ref.engine.parse.findings import WAITING, Finding, Place
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.typography import plain
from rules_ref.engine.tools.preview.status import anchor_for

_OUTLINED = "finding"
#: How far from its true line Sphinx may put something, nearest first.
_DRIFT = sorted(range(-6, 7), key=abs)
#: What the author types and the reader does not see: roles, targets and addresses.
_UNSEEN = re.compile(r"\{[\w-]+\}|<[^`]*>(?=`)|\]\([^)]*\)")


class _ShownLine(NamedTuple):
    """A line of a paragraph, a heading or a block of code, or a row of a table."""

    block: nodes.Element
    number: int
    words: set[str]


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text))


def _blocks_in(parent: nodes.Element) -> Iterator[nodes.Element]:
    for child in parent.children:
        if not isinstance(child, nodes.Element) or isinstance(child, nodes.Invisible | nodes.raw):
            continue
        if isinstance(child, nodes.row | nodes.TextElement) and child.astext():
            yield child
        elif "gathered" not in child["classes"]:
            yield from _blocks_in(child)


def _place_of(node: nodes.Element) -> Place:
    """Where Sphinx says that a node starts. It knows the line of a table, but not of a row."""
    if isinstance(node, nodes.row):
        table = node.parent.parent.parent
        below = node.parent.index(node) + 2 if isinstance(node.parent, nodes.tbody) else 0
        return _place_of(table).down(below)
    if node.parent and not (node.source and node.line):
        return _place_of(node.parent)
    return Place(Path(node.source or ""), node.line or 1)


def _line_at(place: Place, source: str, lines: dict[Place, list[_ShownLine]]) -> _ShownLine | None:
    typed = _words_in(_UNSEEN.sub(" ", source))

    def likeness(line: _ShownLine) -> float:
        return len(typed & line.words) / (len(typed | line.words) or 1)

    near = [line for drift in _DRIFT for line in lines[place.down(drift)]]
    return max(near, key=likeness, default=None)


def _texts_on(line: _ShownLine) -> Iterator[nodes.Text]:
    """MyST makes each line end in a paragraph a piece of text of its own."""
    number = 0
    for text in line.block.findall(nodes.Text):
        if number <= line.number <= number + text.count("\n"):
            yield text
        number += text.count("\n")


def _outline_words(text: nodes.Text, words: str) -> bool:
    """Outline these words, if they are in this text."""
    match = re.search(rf"(?<!\w){re.escape(plain(words))}(?!\w)", plain(text))
    if match:
        start, end = match.span()
        outlined = nodes.inline("", text[start:end], classes=[_OUTLINED])
        parent = text.parent
        at = [each is text for each in parent.children].index(True)  # Two texts can be equal.
        parent[at : at + 1] = [nodes.Text(text[:start]), outlined, nodes.Text(text[end:])]
    return bool(match)


def _outline_fault(finding: Finding, line: _ShownLine) -> None:
    """Outline the least that is sure to hold the fault."""
    block = line.block
    if isinstance(block, nodes.literal_block):
        block["highlight_args"] = {"hl_lines": [line.number + 1]}
    elif finding.words and not (isinstance(block, nodes.row) and finding.edits):
        texts = [
            t for t in _texts_on(line) if not {"claim", "accounted"} & set(t.parent.attributes)
        ]
        found = [text for text in texts if _outline_words(text, finding.words)]
        if found:
            return
    # A wrong claim has its outline already.
    if not any("claim-failed" in text.parent["classes"] for text in _texts_on(line)):
        block["classes"].append(_OUTLINED)


def outline(doctree: nodes.document, findings: list[Finding], page: Page) -> None:
    lines: dict[Place, list[_ShownLine]] = defaultdict(list)
    for block in _blocks_in(doctree) if findings else ():
        texts = [block.astext()] if isinstance(block, nodes.row) else block.astext().split("\n")
        for number, text in enumerate(texts):
            lines[_place_of(block).down(number)].append(_ShownLine(block, number, _words_in(text)))
    sources = {path: re.split(r"\r\n?|\n", text) for path, text in page.saved.items()}
    for finding in sorted(set(findings)):
        place = finding.place
        line = _line_at(place, "".join(sources[place.path][place.line - 1 : place.line]), lines)
        if not line:
            continue
        if anchor_for(place) not in line.block["ids"]:
            line.block["ids"].append(anchor_for(place))
        if finding.kind == WAITING:
            line.block["classes"].append("waiting")
        else:
            _outline_fault(finding, line)
