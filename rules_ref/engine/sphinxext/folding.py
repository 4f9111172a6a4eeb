"""What a player need not read is folded away: Python, and the notes on a rule's sources."""

from docutils import nodes
from sphinx_design.dropdown import dropdown_main, dropdown_title
from sphinx_design.shared import create_component

from rules_ref.engine.parse.markup import PYTHON


def is_python(node: nodes.Node) -> bool:
    return isinstance(node, nodes.literal_block) and node.get("language", "").lower() in PYTHON


def fold_python(parent: nodes.Element) -> None:
    """Move a node's blocks of Python, wherever they stand in it, into a dropdown at its end."""
    blocks = []
    for block in list(filter(is_python, parent.findall(nodes.literal_block))):
        has_a_caption = block.parent.get("literal_block")
        if not block.get("folded"):  # A rule may hold an example.
            block["folded"] = True
            blocks.append(block.parent if has_a_caption else block)
            blocks[-1].parent.remove(blocks[-1])
    if blocks:
        parent += create_component(
            "dropdown",
            children=[nodes.rubric("", "In Python"), *blocks],
            opened=False,
            type="dropdown",
            has_title=True,
            icon=None,
            chevron=None,
            container_classes=["python"],
            title_classes=[],
            body_classes=[],
        )


def fold_note(note: nodes.Element) -> None:
    """Leave only a ruling's mark and title in view, until they are tapped."""
    title, *body = note.children
    assert isinstance(title, nodes.Element)
    citation = title.children[0].next_node(nodes.reference)
    if citation:  # A tap on the mark must open the note, so its link moves inside.
        citation.parent.replace(citation, citation.children)
        citation[:] = [nodes.Text("Where this comes from")]
        body.append(nodes.paragraph("", "", citation))
    summary = dropdown_title("", "", *title.children, classes=title["classes"])
    note.replace_self(dropdown_main("", summary, *body))
