"""{terms}: one game's part of the glossary, as a definition list."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from rules_ref.extension.arguments import game_of
from rules_ref.extension.site import site_of
from rules_ref.pages.typography import slug, tidy


class TermsDirective(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        game = game_of(self)
        terms = nodes.container(is_div=True, classes=["terms"])
        self.state.nested_parse(self.content, self.content_offset, terms)
        definitions = site_of(self.env).terms.setdefault(game, {})
        for item in terms.findall(nodes.definition_list_item):
            heading = item[0].astext()
            # "attack value (AV)" defines both spellings.
            spellings = [tidy(each) for each in re.split(r"[(),]", heading) if each.strip()]
            item["term"] = game
            item.children[0]["ids"] = [f"term-{game}-{slug(spellings[0])}"]  # type: ignore[index]
            definition = f"{heading}: {' '.join(item[-1].astext().split())}"
            definitions.update(dict.fromkeys(spellings, definition))
        return [terms]


def setup(app: Sphinx) -> None:
    app.add_directive("terms", TermsDirective)
