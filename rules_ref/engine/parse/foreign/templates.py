"""Liquid's tags, kramdown's attributes and Obsidian's block names, replaced before parsing.

Lines are neither added nor removed, so that every message still names the right one.
"""

import re
from collections.abc import Callable
from urllib.parse import quote

from rules_ref.engine.parse.findings import Edit, edited
from rules_ref.engine.parse.front_matter import Settings
from rules_ref.engine.parse.scanning import find_outside_code

_TEMPLATE = (
    r"(?P<contents>^(?:1\.|[-*]) .*\n *\{:\s*toc\s*\})"
    r"|(?P<attributes>\{:[^{}\n]*\}|(?<= )\{#[\w-]+\} *$)"
    r"|(?<!\S)(?P<block>\^(?!\d{1,3}\b)[A-Za-z\d-]+) *$"
    r"|\$\$(?=[^$]+\$\$)|^=== \".*|^--8<--.*"  # Mathematics, and MkDocs' tabs and includes.
    r"|\{%-?\s*(?P<tag>\w+)(?P<arguments>[^%\n]*?)-?%\}"
    r"|\{\{-?\s*(?P<value>[^{}\n]*?)\s*-?\}\}"
)
_LEFT_OUT, _AS_TYPED = "is left out", "is shown as typed, and not followed"


def without_templates(text: str, settings: Settings, note: Callable[[int, str], None]) -> str:
    """The page with what words and anchors they hold. `note` is told of each that loses more."""
    edits = []
    for found in find_outside_code(_TEMPLATE, text):
        markdown, loss = _as_markdown(found, settings)
        edits.append(Edit(*found.span(), markdown))
        if loss:
            note(text.count("\n", 0, found.end()) + 1, f"{found[0].splitlines()[-1]} {loss}")
    return edited(text, edits)


def _as_markdown(found: re.Match[str], settings: Settings) -> tuple[str, str]:
    """What stands in its place, and what that loses."""
    if found["contents"]:
        return "\n", _LEFT_OUT
    if found["block"]:
        return f'<a id="{found["block"]}"></a>', ""
    if found["attributes"]:
        anchor = re.search(r"#([\w-]+)", found[0])
        loss = _LEFT_OUT if re.search(r"[.=]", found[0]) else ""
        return (f'<a id="{anchor[1]}"></a>' if anchor else ""), loss
    if found["tag"]:
        return _tag_as_markdown(found)
    name = found["value"] or ""
    address = re.fullmatch(r"""["'](.*)["']\s*\|\s*(\w+_url|prepend: *site\.\w+)""", name)
    if address:
        return quote(address[1], safe="/#%"), ""
    if name in ("site.baseurl", "site.url", "site.github.url"):
        return "", ""
    if name.startswith("page.") and name.removeprefix("page.") in settings:
        return " ".join(str(settings[name.removeprefix("page.")]).split()), ""
    return found[0], _AS_TYPED


def _tag_as_markdown(tag: re.Match[str]) -> tuple[str, str]:
    name, arguments = tag.group("tag", "arguments")
    if name in ("link", "post_url"):
        return "/" + quote(arguments.strip()), ""
    if name.startswith("include"):
        return tag[0], _AS_TYPED
    if name.startswith("end") or name == "raw":
        return "", ""
    titles = re.findall(r'\b(?:title|caption)="([^"]+)"', arguments)
    addresses = re.findall(r'\b(?:url|src)="(http[^"]+)"', arguments)
    words = [f"**{title}**" for title in titles] + addresses
    return " ".join(words), f"{_LEFT_OUT}; any text after it is shown"
