"""The preview's pages over HTTP, each with the script that keeps it and its box up to date."""

import json
import sys
import zlib
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import socket
from urllib.parse import parse_qs, urlsplit

from rules_ref.engine.locations import CONF
from rules_ref.engine.tools.preview.session import Session

_BOX_FILES = {"/_preview/box.js": "text/javascript", "/_preview/box.css": "text/css"}
_NOT_BUILT = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Not built</title>'
    b'<meta name="viewport" content="width=device-width">'
    b'<meta name="color-scheme" content="light dark">'
    b'<p class="not-built">This page is not built. It will show here as soon as it can be.</p>'
)
_BOX = """
<link rel="stylesheet" href="/_preview/box.css">
<script src="/_preview/box.js" data-version="{version}"></script>
"""


class Server(ThreadingHTTPServer):
    # On Windows this would let a second preview take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    session: Session

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser drops its connections whenever it reloads."""


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request: socket, address: tuple[str, int], server: Server) -> None:
        self.session = server.session
        super().__init__(request, address, server, directory=self.session.sites[0])

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        name = self._name_at(address.path)
        if self.headers["Service-Worker"]:
            # A built site was once served here, and its offline copy is asking for an update.
            self._send((CONF / "worker/retire.js").read_bytes(), "text/javascript")
        elif address.path in _BOX_FILES:
            self._send((CONF / "preview" / Path(name).name).read_bytes(), _BOX_FILES[address.path])
        elif address.path == "/_preview/state":
            self._send_state(self._name_at(parse_qs(address.query).get("page", ["/"])[0]))
        elif not name.endswith(".html") and (site := self._site_with(name)):
            self.directory = str(site)
            super().do_GET()
        else:
            page, code = self._page(name)
            self._send(page + _BOX.format(version=self._version(page)).encode(), "text/html", code)

    def _name_at(self, path: str) -> str:
        file = Path(self.translate_path(path), "index.html" if path.endswith("/") else "")
        return file.relative_to(self.directory).as_posix()

    def _site_with(self, name: str) -> Path | None:
        return next((site for site in self.session.sites if (site / name).exists()), None)

    def _page(self, name: str) -> tuple[bytes, HTTPStatus]:
        if page := self._newest(name):
            return page, HTTPStatus.OK
        is_a_page = name in self.session.status.addresses.values()
        return (not is_a_page and self._newest("404.html")) or _NOT_BUILT, HTTPStatus.NOT_FOUND

    def _newest(self, name: str) -> bytes:
        """Never one that Sphinx is still writing, which could not run the script that reloads."""
        for site in reversed(self.session.sites):
            with suppress(OSError):
                if b"</html>" in (page := (site / name).read_bytes()):
                    return page
        return b""

    def _version(self, page: bytes) -> str:
        """A picture or a style can change while the page stays the same."""
        return f"{zlib.crc32(page)}-{self.session.assets}"

    def _send_state(self, name: str) -> None:
        self.session.open_page = name.removesuffix(".html")
        status = self.session.status
        state = {
            "version": self._version(self._page(name)[0]),
            "busy": status.busy,
            "verdict": status.verdict,
            "items": status.items_html(name),
        }
        self._send(json.dumps(state).encode(), "application/json")

    def _send(self, content: bytes, kind: str, code: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for findings."""
