"""A place in a page for HTML that is made from the rules when the page is written."""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from rules_ref.engine.check.failures import explain_with_origin

logger = logging.getLogger(__name__)


def visitors(make: Callable[[Any, HTML5Translator], str]) -> tuple[Any, None]:
    def visit(translator: HTML5Translator, node: nodes.Element) -> None:
        try:
            translator.body.append(make(node, translator))
        except Exception as error:  # A figure may be made wrongly.
            why = explain_with_origin(error)
            logger.warning(f"cannot make this from the rules: {why}", location=node)
        raise nodes.SkipNode

    return visit, None
