"""rules-ref serve"""

import argparse
import gc
import signal
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from rules_ref.engine.cli import check
from rules_ref.engine.tools.preview.server import LOOPBACK, Handler, Server
from rules_ref.engine.tools.preview.session import Session
from rules_ref.errors import RulesError

LOOK_SECONDS = 0.03


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_book(parser)
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any free one"
    )


def listen_on(port: int) -> Server:
    try:
        return Server((LOOPBACK, port), Handler)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", "there is no such port")
        raise RulesError(f"cannot use port {port}: {cause}; name another with --port") from error


def watch(session: Session) -> None:
    """Look for saved files, and print each verdict, until Ctrl-C."""
    printed = None
    while True:
        time.sleep(LOOK_SECONDS)
        session.look()
        view = session.view
        if view is not printed and not view.busy:
            printed = view
            for finding in sorted(view.findings):
                print(finding)
            print(f"{time.strftime('%X')} {view.verdict}.", flush=True)


def run(options: argparse.Namespace) -> int:
    root = check.book_folder(options.path).resolve()
    gc.set_threshold(100_000)  # Unlike the other commands, this runs for hours.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        server = stack.enter_context(listen_on(options.port))
        out = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        print(f"Open http://{LOOPBACK}:{server.server_port}/ (Ctrl-C stops)", flush=True)
        server.session = Session(root, options.checks, out)
        stack.callback(server.session.stop_worker)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        stack.callback(server.shutdown)
        watch(server.session)
    return 0
