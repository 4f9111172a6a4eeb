"""The service worker, with the list of everything that it keeps."""

import hashlib
import json
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from rules_ref.engine.locations import CONF
from rules_ref.engine.sphinxext.pdf import PDF
from rules_ref.engine.sphinxext.site import site_of

logger = logging.getLogger(__name__)

WORKER = "worker.js"


def _report_clashes(app: Sphinx, env: BuildEnvironment) -> None:
    """A page's own name ends in .html, so only a folder can clash with a file of ours."""
    for docname in sorted(env.found_docs):
        folder, slash, _ = docname.partition("/")
        if slash and folder.casefold() in (WORKER, PDF):
            logger.warning(
                f"the site has a file of its own named {folder}; rename this page's folder",
                location=(docname, 1),
            )


def _fingerprint(content: bytes) -> str:
    """A hash, as worker.js makes it. Git may change line endings on the way to the host."""
    return hashlib.sha256(content.replace(b"\r", b"")).hexdigest()[:16]


def _stamp(file: Path) -> str:
    """A file's fingerprint. Some hosts add to a page as they serve it, so a page ends with it."""
    content = file.read_bytes()
    mark = _fingerprint(content)
    if file.suffix == ".html":
        ending = f'<template data-build="end-{mark}"></template></body>'
        file.write_bytes(ending.encode().join(content.rsplit(b"</body>", 1)))
    return mark


def _write_worker(app: Sphinx, error: Exception | None) -> None:
    out = Path(app.outdir)
    if error or app.builder.format != "html" or site_of(app).preview or (out / WORKER).is_dir():
        return
    files = {}
    for file in sorted(out.rglob("*")):
        if file.is_file() and not file.name.startswith("."):
            files[quote(file.relative_to(out).as_posix())] = _stamp(file)
    build = json.dumps({"version": _fingerprint(json.dumps(files).encode()), "files": files})
    script = (CONF / "worker" / WORKER).read_text(encoding="utf-8")
    (out / WORKER).write_text(f"const BUILD = {build};\n{script}", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _report_clashes)
    app.connect("build-finished", _write_worker, priority=900)  # After every other file is there.
