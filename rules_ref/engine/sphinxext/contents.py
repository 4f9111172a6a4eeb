"""The tree of a site's pages, as the sidebar shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from urllib.parse import quote

from rules_ref.engine.parse.book import FRONT_PAGE

#: In a book with more pages and no toctree, the sidebar opens only the part that is being read.
LONGEST_SIDEBAR = 40


@dataclass
class Contents:
    """Every page's title, and the pages right under it."""

    titles: dict[str, str]
    children: dict[str, list[str]]
    #: True if the order is an author's toctree, and not worked out from the files.
    is_written: bool

    def _under(self, name: str) -> Iterator[str]:
        for child in self.children.get(name, []):
            yield child
            yield from self._under(child)

    @cached_property
    def order(self) -> list[str]:
        return [FRONT_PAGE, *self._under(FRONT_PAGE)]

    def _leading_to(self, name: str) -> set[str]:
        for parent, children in self.children.items():
            if name in children:
                return {name, *self._leading_to(parent)}
        return {name}

    def html(self, top: str, page: str, sections: str = "") -> str:
        """The list of the pages under `top`, as `page` shows it, with that page's sections."""
        is_long = not self.is_written and len(self.titles) > LONGEST_SIDEBAR
        opened = self._leading_to(page) if is_long else self.children

        def as_list(parent: str, level: int) -> str:
            items = ""
            for name in self.children.get(parent, []):
                here, inner = (' aria-current="page"', sections) if name == page else ("", "")
                inner += as_list(name, level + 1) if name in opened else ""
                link = f'<a class="reference" href="{address_of(name, page)}"{here}>'
                link += f"{escape(self.titles[name])}</a>"
                items += f'<li class="toctree-l{level}">{link}{inner}</li>'
            return f"<ul>{items}</ul>" if items else ""

        return as_list(top, 1) or sections


def address_of(name: str, seen_from: str) -> str:
    return f"{'../' * seen_from.count('/')}{quote(name)}.html"
