"""Lets logic be written once, as coroutines, and serve sync and async callers alike.

Such a coroutine suspends only inside `Runtime.in_thread` and `Runtime.on_loop`. For a sync caller
these two block instead, so `Runtime.wait` finishes the coroutine in one step with no event loop.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from queue import Empty, SimpleQueue
from typing import Any

# Most calls end within this time, and waiting for them costs less than waking the event loop.
_BRIEF_WAIT_SECONDS = 0.0002
_IDLE_WORKER_SECONDS = 30


class DeadlineExceeded(TimeoutError):
    """The time given to `in_thread` or `on_loop` ran out."""


class Cancellation:
    """Tells blocking work that nobody waits for it any more."""

    __slots__ = ("_callbacks", "_lock", "cancelled")

    def __init__(self) -> None:
        self.cancelled = False
        self._callbacks: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    def cancel(self) -> None:
        with self._lock:
            self.cancelled = True
            while self._callbacks:
                self._callbacks.pop()()

    @contextmanager
    def calling(self, stop: Callable[[], object]) -> Iterator[None]:
        """Call `stop`, which must not block, on cancellation during the block, and never after it."""
        with self._lock:
            if self.cancelled:
                raise CancelledError
            self._callbacks.append(stop)
        try:
            yield
        finally:
            with self._lock, suppress(ValueError):
                self._callbacks.remove(stop)


_blocking = ContextVar("blocking", default=False)
_callers_loop = ContextVar[asyncio.AbstractEventLoop | None]("callers_loop", default=None)
_cancellation = ContextVar[Cancellation | None]("cancellation", default=None)


def current_cancellation() -> Cancellation:
    """The cancellation of the `in_thread` call that runs this code."""
    return _cancellation.get() or Cancellation()


class _Workers:
    """Daemon threads on demand. Unlike an executor's, a stuck one blocks neither others nor exit."""

    def __init__(self) -> None:
        self._idle: list[SimpleQueue[Callable[[], None]]] = []

    def start(self, job: Callable[[], None]) -> None:
        try:
            inbox = self._idle.pop()
        except IndexError:
            inbox = SimpleQueue()
            threading.Thread(target=self._serve, args=[inbox], name="aitools-worker", daemon=True).start()
        inbox.put(job)

    def _serve(self, inbox: SimpleQueue[Callable[[], None]]) -> None:
        while True:
            try:
                inbox.get(timeout=_IDLE_WORKER_SECONDS)()
            except Empty:
                with suppress(ValueError):  # already taken, so a job is on its way
                    self._idle.remove(inbox)
                    return
            else:
                self._idle.append(inbox)


class Runtime:
    """The threads and the background event loop of one application, each started on first use."""

    def __init__(self) -> None:
        self._workers = _Workers()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def wait[T](self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine for a sync caller, on the caller's thread."""
        token = _blocking.set(True)
        try:
            coroutine.send(None)
        except StopIteration as finished:
            result: T = finished.value
            return result
        finally:
            _blocking.reset(token)
        coroutine.close()
        raise RuntimeError("A coroutine suspended outside Runtime.in_thread and Runtime.on_loop.")

    async def in_thread[T](self, function: Callable[[], T], seconds: float | None = None) -> T:
        """Run blocking work, and cancel it when the caller leaves or `seconds` pass."""
        blocking = _blocking.get()
        if blocking and seconds is None:
            return function()
        cancellation, context, future = Cancellation(), copy_context(), Future[T]()
        context.run(_cancellation.set, cancellation)
        context.run(_blocking.set, False)
        if not blocking:
            context.run(_callers_loop.set, asyncio.get_running_loop())

        def job() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(context.run(function))
                except BaseException as error:
                    future.set_exception(error)

        self._workers.start(job)
        try:
            if blocking:
                with current_cancellation().calling(cancellation.cancel):
                    finished = _finishes(future, seconds)
            else:
                finished = _finishes(future, _BRIEF_WAIT_SECONDS)
                if not finished:
                    return await _within(seconds, asyncio.wrap_future(future))
            if not finished:
                raise DeadlineExceeded
            return future.result()
        finally:
            if not future.done():
                cancellation.cancel()

    async def on_loop[T](self, coroutine: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
        """Run a coroutine that needs an event loop, and cancel it likewise."""
        if not _blocking.get():
            if seconds is None:
                return await coroutine
            task = asyncio.Task(coroutine, eager_start=True)  # no timer unless it suspends
            return task.result() if task.done() else await _within(seconds, task)
        context = copy_context()
        context.run(_blocking.set, False)
        context.run(_callers_loop.set, None)
        loop = _callers_loop.get() or self._background_loop()
        if loop is _running_loop():
            coroutine.close()
            raise RuntimeError("A sync call would block its own event loop: await the async form instead.")
        future = context.run(asyncio.run_coroutine_threadsafe, self.on_loop(coroutine, seconds), loop)
        try:
            with current_cancellation().calling(future.cancel):
                return future.result()
        finally:
            future.cancel()

    @property
    def on_background_loop(self) -> bool:
        """Whether this code runs on our own loop, where the application's connections must not go."""
        return self._loop is not None and self._loop is _running_loop()

    def close(self) -> None:
        with self._lock:
            loop, self._loop = self._loop, None
        if loop is not None:
            loop.call_soon_threadsafe(loop.stop)

    def _background_loop(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=[self._loop], name="aitools-loop", daemon=True).start()
            return self._loop


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    with asyncio.Runner(loop_factory=lambda: loop):
        asyncio.set_event_loop(loop)
        loop.run_forever()


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _finishes(future: Future[Any], seconds: float | None) -> bool:
    try:
        future.exception(seconds)
    except TimeoutError:
        return False
    return True


async def _within[T](seconds: float | None, future: asyncio.Future[T]) -> T:
    deadline = asyncio.timeout(seconds)
    try:
        async with deadline:
            return await future
    except TimeoutError:
        if deadline.expired():
            raise DeadlineExceeded from None
        raise
