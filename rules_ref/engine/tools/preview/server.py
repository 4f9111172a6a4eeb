"""The preview's pages over HTTP, each with the script that keeps it and its box up to date."""

import json
import zlib
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import socket
from urllib.parse import parse_qs, urlsplit

from rules_ref.engine.locations import CONF
from rules_ref.engine.tools.preview.session import Session

LOOPBACK = "127.0.0.1"
FILES = {
    "/_preview/box.js": "text/javascript",
    "/_preview/box.css": "text/css",
}
NOT_BUILT = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Not built</title>'
    b'<meta name="viewport" content="width=device-width">'
    b'<meta name="color-scheme" content="light dark">'
    b'<p class="not-built">This page is not built. It will show here as soon as it can be.</p>'
)
ADDED = """
<link rel="stylesheet" href="/_preview/box.css">
<script src="/_preview/box.js" data-version="{version}"></script>
"""


class Server(ThreadingHTTPServer):
    session: Session

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser drops its connections whenever it reloads."""


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request: socket, address: tuple[str, int], server: Server) -> None:
        self.session = server.session
        super().__init__(request, address, server, directory=self.session.out)

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        file = self.file_at(address.path)
        if self.headers["Service-Worker"]:
            # A built site was once served here, and its offline copy is asking for an update.
            self.send((CONF / "worker/retire.js").read_bytes(), "text/javascript")
        elif address.path in FILES:
            name = address.path.removeprefix("/_preview/")
            self.send((CONF / "preview" / name).read_bytes(), FILES[address.path])
        elif address.path == "/_preview/state":
            self.send_state(self.file_at(parse_qs(address.query).get("page", ["/"])[0]))
        elif file.suffix == ".html":
            page = self.page_in(file)
            self.send(page + ADDED.format(version=self.version_of(page)).encode(), "text/html")
        else:
            super().do_GET()

    def file_at(self, path: str) -> Path:
        return Path(self.translate_path(path), "index.html" if path.endswith("/") else "")

    def page_in(self, file: Path) -> bytes:
        with suppress(OSError):
            return file.read_bytes()
        return NOT_BUILT

    def version_of(self, page: bytes) -> str:
        """A picture or a style can change while the page stays the same."""
        return f"{zlib.crc32(page)}-{self.session.finished_workers}"

    def send_state(self, file: Path) -> None:
        address = file.relative_to(self.directory).as_posix()
        self.session.open_page = address.removesuffix(".html")
        view = self.session.view
        state = {
            "version": self.version_of(self.page_in(file)),
            "busy": view.busy,
            "verdict": view.verdict,
            "items": view.items_html(address),
        }
        self.send(json.dumps(state).encode(), "application/json")

    def send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for findings."""
