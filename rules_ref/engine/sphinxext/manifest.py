"""The manifest and the icons that let a phone install the book, from its own name and colour."""

import json
import re
import unicodedata
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from sphinx.application import Sphinx

from rules_ref.engine.sphinxext.accents import LIGHT_CONTRAST, LIGHT_PAPER, book_accent, readable
from rules_ref.engine.sphinxext.navigation import book_title
from rules_ref.engine.sphinxext.site import site_of

#: For a browser's tab, for a home screen, and for the screen that shows while the book opens.
_ICON_SIZES = (48, 192, 512)
_PAPER = "#fbf6ea"
_MINOR_WORDS = {"a", "an", "and", "in", "of", "the"}


def _initials(title: str) -> str:
    """Up to two. Pillow's own font has only unaccented Latin letters."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    words = [word for word in re.findall(r"\w[\w']*", plain) if word.lower() not in _MINOR_WORDS]
    return "".join(word[0].upper() for word in words[:2])


def _draw_icon(letters: str, colour: str) -> Image.Image:
    """A hexagon small enough to survive a phone's round mask."""
    size = max(_ICON_SIZES)
    middle = size / 2
    icon = Image.new("RGB", (size, size), colour)
    pen = ImageDraw.Draw(icon)
    pen.regular_polygon((middle, middle, size * 0.39), n_sides=6, rotation=30, fill=_PAPER)
    font = ImageFont.load_default(size * 0.3)
    pen.text((middle, middle), letters, colour, font, anchor="mm", stroke_width=size // 100)
    return icon


def _write_manifest(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = Path(app.outdir, "_static")
    title = book_title(app.env)
    colour = readable(book_accent(site_of(app).book.games_in_use), LIGHT_PAPER, LIGHT_CONTRAST)
    icon = _draw_icon(_initials(title), colour)
    icons = []
    for size in _ICON_SIZES:
        name = f"icon-{size}.png"
        icon.resize((size, size)).quantize(16).save(static / name)
        icons.append(
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        )
    manifest = {
        "name": title,
        "start_url": "../index.html",
        "scope": "../",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": colour,
        "icons": icons,
    }
    (static / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write_manifest)
