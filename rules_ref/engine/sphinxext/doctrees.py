"""Remembering each page's doctree, as it is just before Sphinx takes note of it.

Labels, titles, terms and rulings are collected afresh from there, and every link is resolved and
every page written afresh. So nothing that one page shows of another is ever remembered.
"""

import pickle
from collections.abc import Callable

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.transforms.references import SphinxDomains

from rules_ref.engine import opened, store
from rules_ref.engine.sphinxext.site import site_of

#: What a document has that is of this run, and not of its page.
_OF_THE_RUN = {"settings", "reporter", "transformer", "_document"}


def read_or_recall(text: str, document: nodes.document, parse: Callable[[], None]) -> None:
    """Fill a document, and leave it only the transforms that note it or come after those."""
    env: BuildEnvironment = document.settings.env
    site, name, transformer = site_of(env), env.docname, document.transformer
    page, python = site.pages[name], env.domains.python_domain.data
    settings = page.level, page.game, page.in_manual, page.usual_status
    key = site.outline, name, text, page.saved, settings, repr(python)
    later = [t for t in transformer.transforms if t[0] >= f"{SphinxDomains.default_priority}"]
    if found := store.recall(key):
        state, notes, objects, env.metadata[name], env.included[name] = found
        vars(document).update(state)
        document[:] = list(document.children)  # To be their parent.
        site.book.notes += notes
        python.update(objects)
        transformer.transforms = later
        return
    site.first.append(name)
    if not store.is_used():
        parse()
        return
    noted, before = len(site.book.notes), _unkept(env)
    with opened.recording(authors=False) as reads:
        parse()
        document.current_source = document.current_line = None
        transformer.transforms = [each for each in transformer.transforms if each not in later]
        transformer.apply_transforms()
    transformer.transforms, transformer.sorted = later, False
    if _unkept(env) == before:
        state = {part: each for part, each in vars(document).items() if part not in _OF_THE_RUN}
        of_the_page = env.metadata[name], env.included[name]
        objects = python if repr(python) != key[-1] else {}
        store.keep(key, [state, site.book.notes[noted:], objects, *of_the_page], reads)


def _unkept(env: BuildEnvironment) -> tuple[int, bytes]:
    """A page that adds to these, as a warning or a numbered equation does, is read each time."""
    domains = [data for name, data in env.domaindata.items() if name != "py"]
    return len(site_of(env).warnings), pickle.dumps(domains)
