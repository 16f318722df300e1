"""Child processes that answer requests within a time limit, and can be killed whatever they are doing.

A child is forked on Linux, so that what the caller has imported is paid for once. Forking is unsafe on macOS and
beside threads, and Windows has none: there loky starts a fresh interpreter, which unlike that of `multiprocessing`
does not run the caller's script again.

A child ends itself when a request has had its CPU time, and when its parent has gone.
"""

import faulthandler
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

_HAS_CPU_TIMER = hasattr(signal, "SIGPROF")  # without it, the parent watches the child's CPU time
_WATCH_SECONDS = 0.1
_START_SECONDS = 60.0  # for a fresh interpreter to import what its first request needs
_ORPHAN_SECONDS = 5.0
_PARENTS_ENDS: set[Connection] = set()  # which a forked child must not hold open
_starting = threading.Lock()


class Ended(NamedTuple):
    """The child gave no answer, and is gone. With no `crash`, it was stopped at its time limit."""

    crash: str = ""


class Child:
    """A process that calls `prepare` once, and then `answer` on each request.

    With `own_group`, it is out of the terminal's reach, and the processes that it starts are killed with it.
    """

    def __init__(
        self, answer: Callable[[Any], Any], prepare: Callable[[], None], *, own_group: bool = False
    ) -> None:
        self._own_group, self._deadline, self._cpu_deadline = own_group, math.inf, math.inf
        forks = may_fork()
        self._start_seconds = 0.0 if forks else _START_SECONDS
        self.connection, far_end = multiprocessing.Pipe()
        lifeline, self._lifeline = multiprocessing.Pipe(duplex=False)
        _PARENTS_ENDS.update([self.connection, self._lifeline])
        try:
            self._process = _started((answer, prepare, far_end, lifeline, own_group), forks)
        except BaseException:
            self._close()
            raise
        finally:
            far_end.close()
            lifeline.close()

    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def ask(self, request: Any, *, wall_seconds: float, cpu_seconds: float = 0) -> None:
        """`answers` gives the answer. A `cpu_seconds` of 0 is no limit."""
        wall_seconds, self._start_seconds = wall_seconds + self._start_seconds, 0.0
        self._deadline = time.monotonic() + wall_seconds
        is_watched = cpu_seconds and not _HAS_CPU_TIMER
        with suppress(OSError):  # it has died, which reading from it will show
            self.connection.send((request, wall_seconds, 0 if is_watched else cpu_seconds))
        self._cpu_deadline = self._cpu_time() + cpu_seconds if is_watched else math.inf

    def stop(self) -> None:
        if self.connection.closed:
            return
        if sys.platform == "win32":
            self._process.kill()
        else:
            if self._own_group:
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            if self.is_alive():
                with suppress(ProcessLookupError):
                    os.kill(self._process.pid, signal.SIGKILL)
        self._process.join()
        self._close()

    def _close(self) -> None:
        for end in (self.connection, self._lifeline):
            end.close()
            _PARENTS_ENDS.discard(end)

    def _cpu_time(self) -> float:
        import psutil

        try:
            return float(sum(psutil.Process(self._process.pid).cpu_times()[:2]))
        except psutil.Error:  # it has died
            return 0.0

    def _patience(self) -> float:
        left = max(self._deadline - time.monotonic(), 0)
        return left if self._cpu_deadline == math.inf else min(left, _WATCH_SECONDS)

    def _is_overdue(self) -> bool:
        is_watched = self._cpu_deadline < math.inf
        return time.monotonic() >= self._deadline or (is_watched and self._cpu_time() >= self._cpu_deadline)

    def _receive(self) -> Any:
        with suppress(EOFError, OSError):
            return self.connection.recv()
        self._process.join(1)
        self.stop()
        code = self._process.exitcode or 0
        if sys.platform != "win32" and code < 0:
            return Ended() if code == -signal.SIGPROF else Ended(signal.strsignal(-code) or f"signal {-code}")
        return Ended(f"exit status {code}")


def answers(busy: Collection[Child]) -> dict[Child, Any]:
    """Wait until some of these children have answered or `Ended`."""
    found: dict[Child, Any] = {}
    while not found:
        ready = wait([child.connection for child in busy], min(child._patience() for child in busy))
        for child in busy:
            if child.connection in ready:
                found[child] = child._receive()
            elif child._is_overdue():
                child.stop()
                found[child] = Ended()
    return found


def may_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _started(arguments: tuple[Any, ...], forks: bool) -> Any:
    if forks:
        process: Any = multiprocessing.get_context("fork").Process(target=_serve, args=arguments, daemon=True)
        with _interrupts_held(), _allowed_children(), warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # about the idle threads of BLAS
            process.start()
        return process
    from loky.backend.process import LokyProcess

    process = LokyProcess(target=_serve, args=arguments, daemon=True)
    with _starting, _interrupts_held(), _allowed_children(), _safe_path():
        process.start()
    return process


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """The child inherits this, so Ctrl-C cannot reach it even as it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _allowed_children() -> Iterator[None]:
    """A worker of the caller's own pool may have no children, lest they outlive it. Ours cannot."""
    caller = multiprocessing.current_process()
    was_daemon, caller.daemon = caller.daemon, False
    try:
        yield
    finally:
        caller.daemon = was_daemon


@contextmanager
def _safe_path() -> Iterator[None]:
    """Otherwise a fresh interpreter would run a `random.py` that lies beside a paper, in place of Python's."""
    is_ours = "PYTHONSAFEPATH" not in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "occam-sym")
    try:
        yield
    finally:
        if is_ours:
            del os.environ["PYTHONSAFEPATH"]


def _serve(
    answer: Callable[[Any], Any],
    prepare: Callable[[], None],
    connection: Connection,
    lifeline: Connection,
    own_group: bool,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for inherited in _PARENTS_ENDS:
        inherited.close()
    if os.environ.get("PYTHONSAFEPATH") == "occam-sym":
        del os.environ["PYTHONSAFEPATH"]
    if own_group and sys.platform != "win32":
        os.setsid()
    multiprocessing.current_process().daemon = False  # an audited function may have a pool of its own
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, ConnectionError), open(os.devnull, "w") as void:
        request, wall_seconds, cpu_seconds = connection.recv()
        prepare()  # after the imports that the first request brings
        while True:
            with _exit_after(wall_seconds + _ORPHAN_SECONDS, cpu_seconds, void):
                outcome = answer(request)
            connection.send(outcome)
            request, wall_seconds, cpu_seconds = connection.recv()


def _exit_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


@contextmanager
def _exit_after(wall_seconds: float, cpu_seconds: float, void: Any) -> Iterator[None]:
    """Even deep in a C call that lets no other thread run, and even as an orphan."""
    if cpu_seconds and sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        yield
        signal.setitimer(signal.ITIMER_PROF, 0)
    else:
        faulthandler.dump_traceback_later(wall_seconds, exit=True, file=void)
        yield
        faulthandler.cancel_dump_traceback_later()
