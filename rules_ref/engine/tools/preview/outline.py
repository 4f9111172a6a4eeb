"""Outlining each finding where it stands on the page.

Sphinx's line numbers can be out by a few, so a finding's line is found by its words.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes

from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.typography import plain
from rules_ref.engine.tools.preview.view import anchor_for

OUTLINED = "finding"
#: How far from its true line Sphinx may put something, nearest first.
DRIFT = sorted(range(-6, 7), key=abs)
#: What the author types and the reader does not see: roles, targets and addresses.
UNSEEN = re.compile(r"\{[\w-]+\}|<[^`]*>(?=`)|\]\([^)]*\)")


@dataclass
class Line:
    """A line of a paragraph, a heading or a block of code, or a row of a table."""

    block: nodes.Element
    index: int
    words: set[str]


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text))


def blocks_in(parent: nodes.Element) -> list[nodes.Element]:
    blocks: list[nodes.Element] = []
    for child in parent.children:
        if not isinstance(child, nodes.Element) or isinstance(child, nodes.Invisible | nodes.raw):
            continue
        if isinstance(child, nodes.row) or (
            isinstance(child, nodes.TextElement) and child.astext()
        ):
            blocks.append(child)
        elif "gathered" not in child["classes"]:
            blocks += blocks_in(child)
    return blocks


def place_of(node: nodes.Element) -> Place:
    """Where Sphinx says that a node starts. It knows the line of a table, but not of a row."""
    if isinstance(node, nodes.row):
        table = node.parent.parent.parent
        below = node.parent.index(node) + 2 if isinstance(node.parent, nodes.tbody) else 0
        return place_of(table).down(below)
    if node.parent and not (node.source and node.line):
        return place_of(node.parent)
    return Place(Path(node.source or ""), node.line or 1)


def lines_of(doctree: nodes.document) -> dict[Place, list[Line]]:
    lines = defaultdict(list)
    for block in blocks_in(doctree):
        start = place_of(block)
        texts = [block.astext()] if isinstance(block, nodes.row) else block.astext().split("\n")
        for index, text in enumerate(texts):
            lines[start.down(index)].append(Line(block, index, words_in(text)))
    return lines


def line_at(place: Place, source: str, lines: dict[Place, list[Line]]) -> Line | None:
    typed = words_in(UNSEEN.sub(" ", source))

    def likeness(line: Line) -> float:
        return len(typed & line.words) / (len(typed | line.words) or 1)

    near = []
    for drift in DRIFT:
        near += lines.get(place.down(drift), [])
    return max(near, key=likeness, default=None)


def texts_on(line: Line) -> list[nodes.Text]:
    """MyST makes each line end in a paragraph a piece of text of its own."""
    texts = []
    index = 0
    for text in line.block.findall(nodes.Text):
        if index <= line.index <= index + text.count("\n"):
            texts.append(text)
        index += text.count("\n")
    return texts


def outline_words(texts: list[nodes.Text], words: str) -> bool:
    pattern = re.compile(rf"(?<!\w){re.escape(plain(words))}(?!\w)")
    found = False
    for text in texts:
        pieces: list[nodes.Node] = []
        done = 0
        for match in pattern.finditer(plain(text)):
            pieces.append(nodes.Text(text[done : match.start()]))
            pieces.append(nodes.inline("", text[match.start() : match.end()], classes=[OUTLINED]))
            done = match.end()
        if pieces:
            parent = text.parent
            at = [each is text for each in parent.children].index(True)  # Two texts can be equal.
            parent[at : at + 1] = [*pieces, nodes.Text(text[done:])]
            found = True
    return found


def cell_of(finding: Finding, row: nodes.row, saved: str) -> nodes.Element:
    """The cell that `update` would rewrite, since others in its row may read the same."""
    start = finding.edits[0].start
    before = saved[saved.rfind("\n", 0, start) + 1 : start]
    column = before.lstrip(" \t>").removeprefix("|").count("|")
    cells = list(row.findall(nodes.entry))
    return cells[column] if column < len(cells) else row


def outline_one(finding: Finding, line: Line, saved: str) -> None:
    """Outline the least that is sure to hold the fault."""
    block = line.block
    if isinstance(block, nodes.literal_block):
        block["highlight_args"] = {"hl_lines": [line.index + 1]}
        block["classes"].append(OUTLINED)
        return
    texts = texts_on(line)
    failed = [text.parent for text in texts if "claim-failed" in text.parent["classes"]]
    if any(plain(finding.words) in ("", plain(claim.astext())) for claim in failed):
        return  # A wrong claim has its outline already.
    if isinstance(block, nodes.row) and finding.edits:
        cell_of(finding, block, saved)["classes"].append(OUTLINED)
        return
    unmarked = [text for text in texts if not {"claim", "accounted"} & set(text.parent.attributes)]
    if finding.words and outline_words(unmarked, finding.words):
        return
    if not (finding.words and outline_words(texts, finding.words)):
        block["classes"].append(OUTLINED)


def outline(doctree: nodes.document, findings: list[Finding], page: Page) -> None:
    if not findings:
        return
    lines = lines_of(doctree)
    sources = {path: re.split(r"\r\n?|\n", text) for path, text in page.saved.items()}
    for finding in sorted(set(findings)):
        place = finding.place
        source = "".join(sources[place.path][place.line - 1 : place.line])
        line = line_at(place, source, lines)
        if line:
            outline_one(finding, line, page.saved[place.path])
            if anchor_for(place) not in line.block["ids"]:
                line.block["ids"].append(anchor_for(place))
