"""rules-ref serve"""

import argparse
import signal
import threading
from contextlib import ExitStack, suppress

from rules_ref.engine import opened
from rules_ref.engine.cli import check
from rules_ref.engine.tools.preview.server import Handler, Server
from rules_ref.engine.tools.preview.session import Session
from rules_ref.errors import RulesError

_LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_book(parser)
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any free one"
    )


def _listen_on(port: int) -> Server:
    try:
        return Server((_LOOPBACK, port), Handler)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", "there is no such port")
        raise RulesError(f"cannot use port {port}: {cause}; name another with --port") from error


def run(options: argparse.Namespace) -> int:
    path = check.book_folder(options.path).resolve()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        server = stack.enter_context(_listen_on(options.port))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        scratch = stack.enter_context(opened.scratch())
        print(f"Open http://{_LOOPBACK}:{server.server_port}/ (Ctrl-C stops)", flush=True)
        server.session = Session(path, options.checks, scratch)
        stack.callback(server.session.stop)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        stack.callback(server.shutdown)
        server.session.run()
    return 0
