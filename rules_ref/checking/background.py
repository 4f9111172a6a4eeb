"""Work done in another process while this one gets on with Sphinx."""

import multiprocessing
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from rules_ref.checking.failures import explain_with_origin
from rules_ref.errors import RulesError

T = TypeVar("T")

PROCESSES: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")


def send_result(pipe: Connection, work: Callable[..., Any], *arguments: Any) -> None:
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            result = work(*arguments)
        except Exception as error:
            result = RulesError(explain_with_origin(error, {}, ()))
        pipe.send(result)


class Background(Generic[T]):
    def __init__(self, work: Callable[..., T], *arguments: Any, optional: bool = False) -> None:
        """Optional work is dropped at exit if nobody asked for it. It cannot start processes."""
        self.pipe, theirs = PROCESSES.Pipe(duplex=False)
        self.process = PROCESSES.Process(
            target=send_result, args=(theirs, work, *arguments), daemon=optional
        )
        self.process.start()
        theirs.close()

    @cached_property
    def result(self) -> T:
        with self.pipe:
            result: T = self.pipe.recv()
        self.process.join()
        if isinstance(result, RulesError):
            raise result
        return result
