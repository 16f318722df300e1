"""Calling the subject in a process of its own, so that it may raise, hang, print or crash."""

import math
import os
import pickle
import reprlib
import signal
import sys
import warnings
from numbers import Real
from typing import Any, NamedTuple

from occam_sym.audit.inputs import Case
from occam_sym.audit.subject import Subject
from occam_sym.errors import InputError
from occam_sym.processes import Child, Ended, answers
from occam_sym.reference._exact import Exact, exact

_LOADING_SECONDS = 30.0
_GRACE_SECONDS = 0.25
_LONGEST_MESSAGE = 160
_HAS_ALARM = hasattr(signal, "setitimer")


class Fault(NamedTuple):
    """The call gave no number."""

    kind: str
    detail: str


Outcome = float | Exact | Fault
HANG = Fault("hang", "does not return in time")


class _OutOfTime(BaseException):
    """Not an Exception, so that the subject's own handlers let it through."""


class Worker:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._child: Child | None = None

    def start(self) -> Child:
        try:
            child = self._child = Child(_Caller(self._subject), _silence, own_group=True)
        except (pickle.PicklingError, TypeError) as error:
            advice = "name it as FILE.py:FUNCTION"
            raise InputError(f"the function cannot be sent to another process ({error}): {advice}") from None
        trouble = self._reply(child, None, _LOADING_SECONDS)
        if isinstance(trouble, Fault):
            trouble = InputError(f"loading it {trouble.detail}", str(self._subject.function))
        if trouble is not None:
            raise trouble
        return child

    def call(self, case: Case, seconds: float) -> Outcome:
        outcome: Outcome = self._reply(self._child or self.start(), (case, seconds), seconds + _GRACE_SECONDS)
        return outcome

    def stop(self) -> None:
        if self._child is not None:
            self._child.stop()
            self._child = None

    def _reply(self, child: Child, request: tuple[Case, float] | None, seconds: float) -> Any:
        child.ask(request, wall_seconds=seconds)
        if not isinstance(reply := answers([child])[child], Ended):
            return reply
        self._child = None
        return Fault("crash", "ends the process") if reply.crash else HANG


class _Caller:
    """Serves requests in the child process. A request of None loads the function, and every later one calls it."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def __call__(self, request: tuple[Case, float] | None) -> Outcome | InputError | None:
        if request is not None:
            return self._call(*request)
        try:
            self._function = self._subject.loaded()
        except InputError as error:
            return error
        return None

    def _call(self, case: Case, seconds: float) -> Outcome:
        try:
            try:
                _alarm(seconds)
                return _outcome(self._function(case))
            finally:
                _alarm(0)
        except _OutOfTime:  # cheaper than being killed and loading the subject again
            return HANG
        except BaseException as error:
            name = type(error).__name__
            return Fault(
                name, f"raises {name}: {' '.join(str(error).split())}"[:_LONGEST_MESSAGE].rstrip(": ")
            )


def _silence() -> None:
    void = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(void, descriptor)
    sys.stdout = sys.stderr = os.fdopen(void, "w", errors="replace")
    warnings.simplefilter("ignore")
    if _HAS_ALARM:
        signal.signal(signal.SIGALRM, _interrupt)


def _interrupt(*_: object) -> None:
    raise _OutOfTime


def _alarm(seconds: float) -> None:
    if _HAS_ALARM:
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _outcome(result: Any) -> Outcome:
    """The one number in a scalar, array, tensor or list."""
    value = result.tolist() if hasattr(result, "tolist") else result
    while isinstance(value, list | tuple) and len(value) == 1:
        value = value[0].tolist() if hasattr(value[0], "tolist") else value[0]
    if isinstance(value, float):
        return float(value)
    if not isinstance(value, str) and (number := exact(value)) is not None:
        return number
    if isinstance(value, Real) and not math.isfinite(value):
        return float(value)
    advice = "; choose one with --call" if isinstance(value, list | tuple | dict) else ""
    return Fault("not a number", f"returns {reprlib.repr(value)}, which is not one real number{advice}")
