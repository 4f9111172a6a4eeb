"""Child processes, and the time limit on an author's code.

A child cannot change its parent's rules, hang it or end it, and its sets always come out in the
same order.
"""

import io
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, redirect_stdout, suppress
from functools import cached_property
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from types import ModuleType
from typing import Any, NoReturn, Self

from rules_ref.engine import opened
from rules_ref.errors import RulesError

#: Seconds for one step: a line of an example, a claim, a figure or an import of the rules. They are
#: seconds of work or of sleep, and never of waiting for a processor, so load changes no verdict.
TIME_LIMIT: float = 20
_POLL_SECONDS = 0.2
_ANSWER_SECONDS = 2
_SEED = "PYTHONHASHSEED"

#: In a child, its end of the pipe.
_parent: Connection
#: In a child whose parent is recording, what it has read, and what it has told of that.
_reads: opened.Reads = {}
_told: opened.Reads = {}


class ChildError(RulesError):
    """A child ran past the time limit, ended Python, or raised an exception."""

    def __init__(self, message: str, lines: Iterable[tuple[str, int | None]] = ()) -> None:
        super().__init__(message)
        #: The files and lines that it was running, outermost first, if they are known.
        self.lines = list(lines)


class Child:
    """A process that runs `work(*arguments)`.

    Iterate over it for what a generator yields, or take `result` for what a function returns.
    If `limited`, it may take `TIME_LIMIT` between one message and the next, has no terminal, and
    can start no child of its own. `method` is a start method of `multiprocessing`: "spawn" for a
    Python that has imported nothing, or "fork" for arguments that cannot be pickled.
    """

    def __init__(
        self, work: Callable[..., Any], *arguments: Any, limited: bool = True, method: str = ""
    ) -> None:
        if method not in multiprocessing.get_all_start_methods():
            method = start_method()
        context: Any = multiprocessing.get_context(method)
        if method == "forkserver":
            context.set_forkserver_preload(["rules_ref.engine.check.parsers"])
        self.limit = TIME_LIMIT if limited else float("inf")
        self.pipe, theirs = context.Pipe()
        given = self.pipe, theirs, work, arguments, bool(opened.watchers)
        self._process = context.Process(target=_serve, args=given, daemon=limited)
        #: What it had read by its last message, if it was started while `opened.recording`.
        self.reads: opened.Reads = {}
        #: The processor time that it had used by its last message.
        self._used = 0.0
        self._finished = False
        seed = os.environ.get(_SEED, "random")
        os.environ[_SEED] = "0"
        try:
            with opened.paused():  # A fork server makes files of its own.
                self._process.start()
        finally:
            os.environ[_SEED] = seed
        theirs.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        try:
            self._wait()
            used, message = self._receive()
        except (EOFError, ConnectionError) as error:
            raise ChildError("this ended Python itself; it must not exit") from error
        if used - self._used > self.limit:
            raise _too_slow(self.limit)
        self._used = used
        self._finished = isinstance(message, StopIteration)
        # Ctrl-C reaches both processes, but Python can lose it here, in the middle of an import.
        if isinstance(message, StopIteration | ChildError | KeyboardInterrupt):
            raise message
        return message

    @property
    def result(self) -> Any:
        """What the function returned. Raises ChildError each time, if it did not return."""
        if isinstance(self._result, ChildError):
            raise self._result
        return self._result

    @cached_property
    def _result(self) -> Any:
        with self:
            try:
                (result,) = self
            except ChildError as error:
                return error
        return result

    def _receive(self) -> tuple[float, Any]:
        used, message, reads = self.pipe.recv()
        self.reads |= reads
        opened.add(reads)
        return used, message

    def _wait(self) -> None:
        """Wait for a message, for as long as the child is within its limit."""
        slept = before = 0.0
        while not self.pipe.poll(_POLL_SECONDS):
            import psutil  # Slow to import, and most children have answered by now.

            with suppress(psutil.NoSuchProcess):  # The pipe will say so.
                child = psutil.Process(self._process.pid)
                used = sum(child.cpu_times()[:2])
                asleep = used == before
                if sys.platform == "linux":  # It alone tells sleep from being kept waiting.
                    threads = [psutil.Process(thread.id) for thread in child.threads()]
                    asleep = all(each.status() == psutil.STATUS_SLEEPING for each in threads)
                if asleep:
                    slept += _POLL_SECONDS
                before = used
                if used - self._used + slept > self.limit:
                    raise self._interrupt()

    def _interrupt(self) -> ChildError:
        """Have the child say where it is. It cannot on Windows, or from inside one long call."""
        answer = None
        if sys.platform != "win32":
            os.kill(self._process.pid, signal.SIGUSR1)
            if self.pipe.poll(_ANSWER_SECONDS):
                _, answer = self._receive()
        return answer if isinstance(answer, ChildError) else _too_slow(self.limit)

    def close(self) -> None:
        """End the child, and any that it has started."""
        if not self._finished and self._process.is_alive():
            import psutil

            with suppress(psutil.NoSuchProcess):
                child = psutil.Process(self._process.pid)
                child.suspend()  # So that it starts no more.
                for descendant in child.children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        descendant.kill()
        self._process.kill()
        self._process.join()
        self.pipe.close()


# Where there is no fork, a module among the arguments goes by its name.
ForkingPickler.register(ModuleType, lambda module: (import_module, (module.__name__,)))


def start_method() -> str:
    """A fork is quickest, but keeps this process's hash seed, and is safe on Linux alone."""
    if "RULES_REF_START_METHOD" in os.environ:
        return os.environ["RULES_REF_START_METHOD"]
    if sys.platform == "linux" and not sys.flags.hash_randomization:
        return "fork"
    return "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"


def before_forking(fill_caches: Callable[[], object]) -> None:
    """Do here, once, what every forked child would do. If it fails, they will, and say why."""
    if sys.platform != "linux" or start_method() != "fork":
        return
    with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
        usual = signal.signal(signal.SIGALRM, lambda *_: sys.exit())
        signal.setitimer(signal.ITIMER_REAL, TIME_LIMIT)  # By the clock: no verdict rests on it.
        try:
            with opened.recording(opened.imported):
                fill_caches()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, usual)


def is_limited() -> bool:
    """Whether this process is a child with a time limit."""
    return multiprocessing.current_process().daemon


def parent_pipe() -> Connection:
    """In a child, where to receive what its parent gives to `child.pipe.send`."""
    return _parent


def lines_of(error: BaseException) -> list[tuple[str, int | None]]:
    """The files and lines that an exception came through, outermost first."""
    lines = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    return lines + error.lines if isinstance(error, ChildError) else lines


def _serve(
    parents_end: Connection, pipe: Connection, work: Any, arguments: Any, records: bool
) -> None:
    global _parent, _reads, _told
    _parent, _reads, _told = pipe, dict(opened.imported) if records else {}, {}
    opened.start_afresh()
    parents_end.close()  # Or a send would wait for ever once the parent is gone.
    _end_with_the_parent()
    if is_limited():
        _prepare_child()
    recording = opened.recording(_reads, authors=is_limited()) if records else nullcontext()
    with suppress(ConnectionError), recording:
        try:
            result = work(*arguments)
            for message in result if isinstance(result, Iterator) else [result]:
                send(message)
            send(StopIteration())
        except KeyboardInterrupt as interrupt:
            send(interrupt)
        except Exception as error:
            kind = "" if isinstance(error, RulesError) else f"this raises {type(error).__name__}: "
            send(ChildError(f"{kind}{error}", lines_of(error)))


def _end_with_the_parent() -> None:
    """A parent that is killed cannot close its children, but the system closes its pipes."""
    parent: Any = multiprocessing.parent_process()

    def watch() -> None:
        parent.join()
        os._exit(1)

    if sys.platform == "linux" and parent.is_alive():  # SIGIO ends even one endless call.
        import fcntl

        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    else:
        threading.Thread(target=watch, daemon=True).start()


def send(message: object) -> None:
    """From a child to its parent."""
    news = dict(_reads.items() - _told.items())
    _told.update(news)
    _parent.send((time.process_time(), message, news))


def _too_slow(limit: float) -> ChildError:
    advice = "look for an endless loop, or for too many cases"
    return ChildError(f"this was still running after {limit:g} seconds; {advice}")


def _raise_too_slow(*_: object) -> NoReturn:
    raise _too_slow(TIME_LIMIT)


class _NoInput(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise EOFError("an example cannot wait for input; write the value in the example")

    readline = read


def _prepare_child() -> None:
    """Ready this process to run an author's code."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdin, sys.stdout, sys.stderr = _NoInput(), io.StringIO(), io.StringIO()
    sys.modules["readline"] = None  # type: ignore[assignment]  # doctest would load it, slowly.
    sys.dont_write_bytecode = True  # Checking leaves nothing beside the pages.
    random.seed(0)  # Nothing passes or fails by chance.
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, _raise_too_slow)
