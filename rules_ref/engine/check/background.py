"""Work done in another process while this one gets on with Sphinx."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules_ref.engine.check.failures import explain_with_origin
from rules_ref.engine.process import Child
from rules_ref.errors import RulesError

T = TypeVar("T")


def result_of(work: Callable[..., T], *arguments: Any) -> Iterator[T | RulesError]:
    try:
        yield work(*arguments)
    except Exception as error:
        yield RulesError(explain_with_origin(error))


class Background(Generic[T]):
    def __init__(
        self,
        work: Callable[..., T],
        *arguments: Any,
        optional: bool = False,
        seconds: float | None = None,
    ) -> None:
        """Optional work is dropped at exit if nobody asked for it. It cannot start processes."""
        self.seconds = seconds
        self.child = Child(result_of, work, *arguments, daemon=optional)

    @property
    def result(self) -> T:
        """Raises RulesError if the work failed, or is not done `seconds` from now."""
        if isinstance(self.sent, RulesError):
            raise self.sent
        return self.sent

    @cached_property
    def sent(self) -> T | RulesError:
        with closing(self.child):
            try:
                sent: T | RulesError = self.child.receive(self.seconds)
            except TimeoutError as error:
                return RulesError(str(error))
            except EOFError:
                return RulesError("this ended Python itself; the rules must not exit")
        return sent
