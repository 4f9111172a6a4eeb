"""Joins the modules in conf/scripts, since a page opened from a file may import none."""

import re
import zlib
from pathlib import Path

from sphinx.application import Sphinx

from rules_ref.engine.locations import CONF

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.*)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?\w+ (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(//.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def joined(entry: str, **made: str) -> str:
    """A module and all that it imports, each in its own scope. `made` has any with no file."""
    done: dict[str, str] = {}

    def add(path: Path) -> str:
        if path.stem not in done:
            text = made.get(path.stem) or _COMMENT.sub("", path.read_text(encoding="utf-8"))
            text = _IMPORT.sub(
                lambda line: f"const {line[1]} = {add(path.parent / line[2])};", text
            )
            names = ", ".join(name for _, name in _EXPORT.findall(text))
            body = _EXPORT.sub(r"\1", text)
            done[path.stem] = f"const ${path.stem} = (() => {{\n{body}return {{{names}}};\n}})();\n"
        return f"${path.stem}"

    add(CONF / "scripts" / entry)
    return f'"use strict";\n{{\n{"".join(done.values())}}}\n'


def write_script(app: Sphinx, name: str, script: str) -> str:
    """Gives an address that changes with the script, so that no browser runs a stale one."""
    Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)
    Path(app.outdir, "_static", name).write_text(script, encoding="utf-8")
    return f"_static/{name}?v={zlib.crc32(script.encode()):x}"
