"""Jobs in a pool of child processes, with limits on time and memory. Whatever breaks is `unknown`."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from occam_sym.checking.result import Result
from occam_sym.clock import MOST_CROWDING, cpu_seconds
from occam_sym.errors import InputError
from occam_sym.processes import Child, Ended, answers

T = TypeVar("T")

MEMORY_LIMIT = 2 * 2**30  # bytes that a worker may take beyond what it starts with
MAX_TIMEOUT = 86_400
_LOOKAHEAD = 1000  # finished jobs that may wait for an earlier one
_is_worker = False


@dataclass(frozen=True)
class Job(Generic[T]):
    """`function(*args)`, all picklable. It should end by itself within `timeout` seconds of CPU time."""

    function: Callable[..., T]
    args: tuple[Any, ...]
    timeout: float

    @property
    def hard_limit(self) -> float:
        return 1.25 * cpu_seconds(self.timeout) + 2


def checked_timeout(timeout: float) -> float:
    if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"timeout = {timeout!r}, but it must be above 0 and at most {MAX_TIMEOUT:,} seconds")
    return timeout


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Workers:
    """Up to `processes` workers, started when needed and kept until `close`."""

    def __init__(self, processes: int | None = None, memory_limit: int = MEMORY_LIMIT) -> None:
        self._processes, self._memory_limit = processes or available_cores(), memory_limit
        self._idle: list[Child] = []
        self._owner = os.getpid()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    def run(self, jobs: Iterable[Job[T]]) -> Iterator[T | Result | InputError]:
        """For each job in order: its value, or the `InputError` it raised, or an `unknown` that says what broke."""
        if _is_worker:  # the limits of the job that asks hold for these too
            yield from map(_outcome, jobs)
            return
        waiting, started, given = iter(jobs), 0, 0
        busy: dict[Child, int] = {}
        finished: dict[int, Any] = {}
        try:
            while True:
                while (
                    len(busy) < self._processes
                    and len(finished) < _LOOKAHEAD
                    and (job := next(waiting, None))
                ):
                    worker = self._take()
                    busy[worker], started = started, started + 1
                    # The wall clock is for a worker that has stalled.
                    worker.ask(job, cpu_seconds=job.hard_limit, wall_seconds=MOST_CROWDING * job.hard_limit)
                if given in finished:
                    yield finished.pop(given)
                    given += 1
                elif busy:
                    for worker, outcome in answers(busy).items():
                        finished[busy.pop(worker)] = self._released(worker, outcome)
                else:
                    return
        finally:
            for worker in busy:
                worker.stop()

    def _take(self) -> Child:
        if self._owner != os.getpid():  # the caller has forked, and these are its parent's
            self._idle, self._owner = [], os.getpid()
        with suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.stop()
            return worker
        return Child(_outcome, partial(_prepare, self._memory_limit))

    def _released(self, worker: Child, outcome: Any) -> Any:
        if not isinstance(outcome, Ended):
            self._idle.append(worker)
            return outcome
        if outcome.crash:
            return _unknown(f"the search crashed ({outcome.crash}), perhaps for want of memory")
        return _unknown("the search was stopped at its time limit")


def _unknown(reason: str) -> Result:
    return Result("unknown", reason=reason)


def _outcome(job: Job[T]) -> T | Result | InputError:
    try:
        return job.function(*job.args)
    except InputError as error:
        return error
    except MemoryError:
        return _unknown("the search ran out of memory")
    except Exception as error:
        return _unknown(
            f"the search failed with an internal error: {type(error).__name__}: {str(error)[:200]}"
        )


def _prepare(memory_limit: int) -> None:
    global _is_worker
    _is_worker = True
    with suppress(OSError):  # a program with no console has neither
        os.dup2(2, 1)  # FLINT prints its last words on standard output, which may be JSON
    sys.stdout = sys.stderr
    if z3 := sys.modules.get("z3"):  # a fork inherits the caller's own settings
        z3.reset_params()
    _limit_memory(memory_limit)
    gc.freeze()  # a search makes many terms and few cycles
    gc.set_threshold(50_000)
    gc.enable()


def _limit_memory(extra: int) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):  # no /proc, or a lower limit is set already
            size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (size + extra, resource.getrlimit(resource.RLIMIT_AS)[1]))
