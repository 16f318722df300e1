"""A failure in floats is evaluated again in exact or ball arithmetic, so that rounding is never taken for a slip."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq

from occam_sym.balls.evaluate import compiled
from occam_sym.balls.precision import working_precision
from occam_sym.balls.scope import VECTORS, Scope, key_of
from occam_sym.balls.values import OutOfReach, Value
from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.evaluation import ENTRIES
from occam_sym.search.refuter.trial.floats import Coded, TooMuchWork, ball_of, coded, rational, whole
from occam_sym.terms.linear_algebra import is_linear_algebra
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term, subterms

_WORK, _PRECISION = 60_000, 128
_NUMERICAL = ("from", "reals", "space")
_SMOOTH = ("num", "var", "item", "call", "add", "neg", "mul", "pow", "exp", "binomial", "integral", "range")


class Overlap(ArithmeticError):
    """The balls of two smooth sides overlap, so the gap that the floats showed was rounding error."""


def exact_truth(claim: Term, evaluator: Evaluator) -> bool | None:
    """The truth of `claim` on the current instance, or None if the balls cannot tell or it needs numerical methods."""
    if any(part.op in _NUMERICAL or is_linear_algebra(part) for part in subterms(claim)):
        return None
    try:
        with working_precision(_PRECISION):
            truth: bool | None = compiled(claim)(_BallScope(claim, evaluator))
    except (ArithmeticError, ValueError, TooMuchWork):
        return None
    if truth is None and claim.op in RELATIONS and all(part.op in _SMOOTH for part in subterms(*claim.args)):
        raise Overlap
    return truth


class _BallScope(Scope):
    """The instance, as `balls` reads a model."""

    def __init__(self, claim: Term, evaluator: Evaluator) -> None:
        super().__init__({VECTORS: self}, _WORK, careful=True)
        self.evaluator, self.model = evaluator, evaluator.model
        self.domains = {key_of(t): t for t in subterms(claim) if t.op in ("class", "set", "measure")}
        self.codes: dict[float, Coded] = {}

    def __missing__(self, key: str) -> Any:
        if not key.startswith("#"):
            return self.ball(self.model.symbol(key).values[()])
        function = _Function(self, key)
        return function.at(()) if key in self.domains and not self.domains[key].args else function

    def ball(self, x: float) -> Value:
        if type(x) is Coded:
            self.codes[x] = x
            return rational(x)
        return ball_of(x)

    def number(self, x: Value) -> float:
        return self.codes.get(found := float(x), found)

    def code(self, first: int, entries: Sequence[Value]) -> Value:
        return self.ball(coded([self.number(x) for x in entries], first))

    def entry(self, vector: Value, index: Value) -> Value:
        x, k = self.number(vector), float(index)
        if type(x) is Coded and 0 <= whole(k) - x.first < len(x.entries):
            return self.ball(x.entries[whole(k) - x.first])
        return self.ball(self.model.symbol(ENTRIES).values[x, k])


class _Function:
    def __init__(self, reading: _BallScope, key: str) -> None:
        self.reading, self.key = reading, key

    def at(self, arguments: Sequence[Value]) -> Any:
        reading, at = self.reading, tuple(map(self.reading.number, arguments))
        if self.key not in reading.domains:
            return reading.ball(reading.model.symbol(self.key).values[at])
        space = reading.evaluator.space_at(reading.domains[self.key], at)
        return [(reading.ball(x), reading.ball(mass)) for x, mass in space]

    def listed(self, place: int) -> list[fmpq]:
        raise OutOfReach("an instance has a value at every index")
