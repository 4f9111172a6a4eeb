"""The service worker, with the list of everything that it keeps."""

import hashlib
import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from rules_ref.extension.site import site_of
from rules_ref.locations import CONF

WORKER = "worker.js"
#: What Sphinx and the theme add for features that the site does without.
UNUSED_SCRIPTS = ("doctools.js", "sphinx_highlight.js", "documentation_options.js")
UNUSED = (
    *UNUSED_SCRIPTS, "searchtools.js", "language_data.js", "*-stemmer.js", "*.map", "basic.css",
    "debug.css", "skeleton.css", "file.png", "minus.png", "plus.png",
)  # fmt: skip


def fill_context(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["script_files"] = [
        script
        for script in context["script_files"]
        if not str(script.filename).endswith(UNUSED_SCRIPTS)
    ]
    context["worker"] = None if site_of(app).preview else WORKER  # A kept copy would be stale.


def write_worker(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html" or site_of(app).preview:
        return
    out = Path(app.outdir)
    for pattern in UNUSED:
        for unused in (out / "_static").rglob(pattern):
            unused.unlink()
    files = sorted(each for each in out.rglob("*") if each.is_file() and each.name[0] != ".")
    names = [quote(each.relative_to(out).as_posix()) for each in files]
    digest = hashlib.sha256(json.dumps(names).encode())
    for each in files:
        digest.update(each.read_bytes())
    build = json.dumps({"version": digest.hexdigest()[:16], "files": names})
    script = (CONF / "worker" / WORKER).read_text(encoding="utf-8")
    (out / WORKER).write_text(f"const BUILD = {build};\n{script}", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", fill_context, priority=900)
    app.connect("build-finished", write_worker, priority=900)
