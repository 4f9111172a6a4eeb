"""The tree of a site's pages, as the sidebar shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from urllib.parse import quote

from rules_ref.engine.parse.book import FRONT_PAGE

#: In a book with more pages and no toctree, the sidebar opens only the part that is being read.
LONGEST_SIDEBAR = 40
#: Stands for the way to the top of the site, in a link that has no page yet.
UP = "<up>"


@dataclass
class Contents:
    """Every page's title, and the pages right under it."""

    titles: dict[str, str]
    children: dict[str, list[str]]
    #: True if the order is an author's toctree, and not worked out from the files.
    is_written: bool

    def under(self, name: str) -> Iterator[str]:
        for child in self.children.get(name, []):
            yield child
            yield from self.under(child)

    @cached_property
    def order(self) -> list[str]:
        return [FRONT_PAGE, *self.under(FRONT_PAGE)]

    @cached_property
    def items(self) -> dict[str, str]:
        """Each page's link, for any other to show."""
        return {
            name: f'<a class="reference" href="{UP}{quote(name)}.html">{escape(title)}</a>'
            for name, title in self.titles.items()
        }

    def leading_to(self, name: str) -> set[str]:
        for parent, children in self.children.items():
            if name in children:
                return {name, *self.leading_to(parent)}
        return {name}

    def as_list(self, top: str, opened: set[str], level: int = 1) -> str:
        items = []
        for name in self.children.get(top, []):
            inner = self.as_list(name, opened, level + 1) if name in opened else ""
            items.append(f'<li class="toctree-l{level}">{self.items[name]}{inner}</li>')
        return f"<ul>{''.join(items)}</ul>" if items else ""

    def html(self, top: str, page: str) -> str:
        """The list of the pages under `top`, as it is shown on `page`."""
        opened = set(self.children)
        if not self.is_written and len(self.titles) > LONGEST_SIDEBAR:
            opened = self.leading_to(page)
        here = f'href="{UP}{quote(page)}.html"'
        listed = self.as_list(top, opened).replace(here, f'{here} aria-current="page"')
        return listed.replace(UP, way_up(page))


def way_up(page: str) -> str:
    return "../" * page.count("/")
