"""The audit: sweep the inputs, climb to the deepest undercut, and shrink one example of each fault."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from sys import float_info
from typing import Any

from occam_sym.audit.findings import Audit, Finding
from occam_sym.audit.grading import GRADES, Trial, judged
from occam_sym.audit.inputs import Case, Domain, Seeded
from occam_sym.audit.neighbours import complexity, nearby, simpler
from occam_sym.audit.subject import Subject
from occam_sym.audit.targets import Target, target_named
from occam_sym.audit.worker import HANG, Worker
from occam_sym.errors import InputError

CASES = 5000
SECONDS = 18.0
TIMEOUT = 5.0
_MOST_BITS = 10**7
_LONGEST_WAIT = 10**6
_CLIMBING_SHARE = 0.1
# Shares of the time at which each phase must end. The rest is for confirming a hang.
_SWEEP_ENDS, _CLIMB_ENDS, _SHRINK_ENDS = 0.5, 0.58, 0.7


def audit(
    function: Callable[..., Any] | str,
    against: str,
    *,
    call: str | None = None,
    domain: Domain | None = None,
    cases: int = CASES,
    seed: int = 0,
    seconds: float = SECONDS,
    timeout: float = TIMEOUT,
    on_trial: Callable[[], None] = lambda: None,
) -> Audit:
    """The same arguments give the same audit, unless `seconds` cuts it short."""
    for name, value in {"cases": cases, "seconds": seconds, "timeout": timeout}.items():
        if not 0 < value <= _LONGEST_WAIT:
            raise InputError(f"{name} = {value}, but it must be above 0 and at most {_LONGEST_WAIT}")
    target = target_named(against)
    subject = Subject(function, target.family.names, call)
    domain = replace(domain or Domain(), max_bits=_MOST_BITS if subject.takes_bits else 0)
    worker = Worker(subject)
    try:
        worker.start()
        search = _Search(worker, target, domain, seconds, timeout, on_trial)
        complete = search.sweep(target.family.cases(domain, cases, seed))
        search.climb(int(cases * _CLIMBING_SHARE), seed)
        return search.shrunk(complete)
    finally:
        worker.stop()


class _Search:
    def __init__(
        self,
        worker: Worker,
        target: Target,
        domain: Domain,
        seconds: float,
        timeout: float,
        on_trial: Callable[[], None],
    ) -> None:
        self._worker, self._target, self._domain, self._on_trial = worker, target, domain, on_trial
        self._started, self._seconds, self._timeout = time.monotonic(), seconds, timeout
        self._trials: dict[tuple[float, ...], Trial] = {}
        self._durations: list[float] = []
        self._first_hang: Trial | None = None

    def sweep(self, cases: Iterable[Case]) -> bool:
        for case in cases:
            if self._trials and self._past(_SWEEP_ENDS):
                return False
            self._trial(case)
        return True

    def climb(self, steps: int, seed: int) -> None:
        source, best = Seeded(seed), self._deepest()
        for _ in range(steps):
            if best is None or self._past(_CLIMB_ENDS):
                return
            case = nearby(best.case, source)
            if self._domain.holds(case):
                best = max(best, self._trial(case), key=_depth)

    def shrunk(self, complete: bool) -> Audit:
        for example in self._simplest_of_each_kind():
            self._shrink(example, lambda other, start: other.kind == start.kind)
        if deepest := self._deepest():
            deepest = self._shrink(deepest, lambda other, start: _depth(other) >= _depth(start, 0.99))
        # Shrinking tries new inputs, and what they show counts too.
        counts = Counter(trial.kind for trial in self._trials.values())
        findings = [Finding(self._confirmed(t), counts[t.kind]) for t in self._simplest_of_each_kind()]
        if (found := self._deepest()) and (deepest is None or _depth(deepest) < _depth(found, 0.9)):
            deepest = found
        tried = len(self._trials)
        return Audit(self._target, self._domain, tried, complete, findings, deepest, self._loosest())

    def _simplest_of_each_kind(self) -> list[Trial]:
        failures = sorted((trial for trial in self._trials.values() if trial.grade != "none"), key=_rank)
        return sorted({trial.kind: trial for trial in reversed(failures)}.values(), key=_rank)

    def _shrink(self, start: Trial, keeps: Callable[[Trial, Trial], bool]) -> Trial:
        trial, candidates = start, simpler(start.case)
        while (case := next(candidates, None)) and not self._past(_SHRINK_ENDS):
            promising = self._domain.holds(case) and complexity(case) < complexity(trial.case)
            if promising and keeps(other := self._trial(case), start):
                trial, candidates = other, simpler(case)
        return trial

    def _trial(self, case: Case) -> Trial:
        key = tuple(case.values())
        if key not in self._trials:
            before = time.monotonic()
            outcome = self._worker.call(case, self._patience())
            if outcome != HANG and len(self._durations) < 100:
                self._durations.append(time.monotonic() - before)
            self._trials[key] = judged(self._target, case, outcome)
            if outcome == HANG and self._first_hang is None:
                self._first_hang = self._trials[key]
            self._on_trial()
        return self._trials[key]

    def _patience(self) -> float:
        """The timeout for a call. It shrinks once one hang is certain, or hangs would use up all the time."""
        if self._first_hang is None:
            return self._timeout
        return min(0.01 + 20 * statistics.median(self._durations or [0.0]), self._timeout)

    def _confirmed(self, trial: Trial) -> Trial:
        """Try a hang again with the full timeout, so that no merely slow call is reported as a hang."""
        if trial.outcome != HANG or self._first_hang is None or trial is self._first_hang:
            return trial
        if (
            self._past(1 - self._timeout / self._seconds)
            or self._worker.call(trial.case, self._timeout) != HANG
        ):
            return self._first_hang
        return trial

    def _deepest(self) -> Trial | None:
        return max(
            (trial for trial in self._trials.values() if trial.shortfall > 0), key=_depth, default=None
        )

    def _loosest(self) -> Trial | None:
        safe = (trial for trial in self._trials.values() if trial.shortfall < 0 and not _is_subnormal(trial))
        return min(safe, key=lambda trial: trial.shortfall, default=None)

    def _past(self, share: float) -> bool:
        return time.monotonic() - self._started > share * self._seconds


def _rank(trial: Trial) -> tuple[int, tuple[float, ...]]:
    return -GRADES.index(trial.grade), complexity(trial.case)


def _depth(trial: Trial, share: float = 1.0) -> tuple[int, bool, float]:
    """The sort key of the deepest shortfall. Within a grade, a realistic level ranks above a level near 1."""
    grade = GRADES.index(trial.grade) if trial.shortfall > 0 else 0
    return grade, trial.case.get("delta", 0) <= 0.1, share * trial.shortfall


def _is_subnormal(trial: Trial) -> bool:
    """Whether the function returned a subnormal float, which has too few digits to be tight."""
    return isinstance(trial.outcome, float) and 0 < trial.outcome < float_info.min
