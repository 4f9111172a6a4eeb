"""Work in another process, in which sets always come out in the same order."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

SEED = "PYTHONHASHSEED"


def start_method() -> str:
    """A fork is quickest, but keeps this process's hash seed, and is safe on Linux alone."""
    if "RULES_REF_START_METHOD" in os.environ:
        return os.environ["RULES_REF_START_METHOD"]
    if sys.platform == "linux" and not sys.flags.hash_randomization:
        return "fork"
    if "forkserver" in multiprocessing.get_all_start_methods():
        return "forkserver"
    return "spawn"


def relay(
    parents_end: Connection, pipe: Connection, work: Callable[..., Iterable[Any]], *arguments: Any
) -> None:
    parents_end.close()  # Or a send would wait for ever once the parent is gone.
    with suppress(BrokenPipeError):
        try:
            for message in work(*arguments):
                pipe.send(message)
        except KeyboardInterrupt as interrupt:
            pipe.send(interrupt)


class Child:
    """A process that sends back each thing that `work(*arguments)` yields."""

    def __init__(
        self, work: Callable[..., Iterable[Any]], *arguments: Any, daemon: bool = False
    ) -> None:
        context: Any = multiprocessing.get_context(start_method())
        if start_method() == "forkserver":
            context.set_forkserver_preload(["rules_ref.engine.check.isolation"])
        self.pipe, theirs = context.Pipe(duplex=False)
        arguments = self.pipe, theirs, work, *arguments
        self.process = context.Process(target=relay, args=arguments, daemon=daemon)
        seed = os.environ.get(SEED)
        os.environ[SEED] = "0"
        try:
            self.process.start()
        finally:
            os.environ[SEED] = seed or "random"
        theirs.close()

    def receive(self, seconds: float | None) -> Any:
        """Raises TimeoutError if nothing comes in time, and EOFError if the process has ended."""
        try:
            if not self.pipe.poll(seconds):
                raise TimeoutError(still_running(seconds or 0))
            message = self.pipe.recv()
        except BrokenPipeError as error:  # As Windows says it.
            raise EOFError from error
        # Ctrl-C reaches both processes, but Python can lose it here, in the middle of an import.
        if isinstance(message, KeyboardInterrupt):
            raise message
        return message

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def still_running(seconds: float) -> str:
    return f"this was still running after {seconds:g} seconds; look for an endless loop"
