"""Progress messages from a running tool to whoever waits for it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

logger = logging.getLogger("aitools")


@dataclass(frozen=True, slots=True)
class Status:
    """A step began or ended. Both messages of a step carry the same `step` number."""

    tool: str
    step: int
    parent: int | None
    message: str
    state: Literal["running", "done", "failed"] = "running"
    result: str | None = None


type StatusListener = Callable[[Status], object]


@dataclass(slots=True)
class Step:
    """A step in progress. Set `result` to say how it ended."""

    result: str | None = None


class StatusChannel:
    """Numbers the steps of one caller and hands them to its listener."""

    def __init__(self, listener: StatusListener) -> None:
        self._listener = listener
        self.numbers = count(1)

    def send(self, status: Status) -> None:
        try:
            self._listener(status)
        except Exception:
            logger.exception("A status listener failed.")


_enclosing = ContextVar[tuple[StatusChannel, int] | None]("enclosing_step", default=None)


class AiToolStatusPublisher:
    """Publishes the steps of one tool call. Safe to use from any thread."""

    __slots__ = ("_channel", "_lock", "_open", "_tool")

    def __init__(self, tool: str, channel: StatusChannel | None) -> None:
        self._tool = tool
        self._channel = channel
        self._open: list[tuple[Status, int]] = []
        self._lock = threading.Lock()

    def update(self, message: str) -> None:
        """Begin a step."""
        self._begin(message)

    def complete(self, message: str, result: str | None = None) -> None:
        """End the step that `update` began with the same message."""
        with self._lock:
            alike = [(status, thread) for status, thread in self._open if status.message == message]
        own = [entry for entry in alike if entry[1] == threading.get_ident()] or alike
        self._end(own[-1][0] if own else self._begin(message), "done", result)

    @contextmanager
    def step(self, message: str) -> Iterator[Step]:
        """A step that lasts for the block, and is marked as failed if the block raises."""
        step, began = Step(), self._begin(message)
        if self._channel is None or began is None:
            yield step
            return
        token = _enclosing.set((self._channel, began.step))
        try:
            yield step
        except BaseException:
            self._end(began, "failed", step.result)
            raise
        else:
            self._end(began, "done", step.result)
        finally:
            _enclosing.reset(token)

    def close(self, *, ok: bool) -> None:
        """End what the tool left open, and silence a tool that outlives its deadline."""
        while self._open:
            self._end(self._open[-1][0], "done" if ok else "failed", None)
        self._channel = None

    def _begin(self, message: str) -> Status | None:
        if (channel := self._channel) is None:
            return None
        enclosing = _enclosing.get()
        parent = enclosing[1] if enclosing and enclosing[0] is channel else None
        with self._lock:
            status = Status(self._tool, next(channel.numbers), parent, message)
            self._open.append((status, threading.get_ident()))
        channel.send(status)
        return status

    def _end(self, began: Status | None, state: Literal["done", "failed"], result: str | None) -> None:
        with self._lock:
            was_open = any(status is began for status, _ in self._open)
            self._open = [entry for entry in self._open if entry[0] is not began]
        if was_open and began and (channel := self._channel):
            channel.send(replace(began, state=state, result=result))
