"""Points at which to try a statement before any proof of it is looked for. They prove nothing."""

from collections.abc import Collection, Sequence

from occam_sym.search.core.guide import Point, abstracted, holds_at
from occam_sym.search.core.session import Session
from occam_sym.search.refuter.sampling import Sampler
from occam_sym.terms.binding import bound_over
from occam_sym.terms.term import Term

_ENOUGH, _ATTEMPTS_A_POINT = 24, 4


class Samples:
    """One growing pool, from which each set of formulas takes the points that meet it."""

    def __init__(self, session: Session, formulas: Sequence[Term], integers: Collection[str]) -> None:
        self._session, self._integers = session, integers
        self._names = sorted({name for formula in formulas for name in abstracted(formula).free})
        self._pool: list[Point] = []
        self._truths: dict[Term, list[bool | None]] = {}
        self._sampled: set[tuple[int, frozenset[Term]]] = set()

    def meeting(self, formulas: Sequence[Term], enough: int = _ENOUGH) -> list[Point]:
        return [self._pool[i] for i in self._indices(formulas, enough)]

    def support(self, formulas: Sequence[Term], claim: Term) -> bool:
        """Whether some point meets the formulas, and none of those breaks `claim`."""
        truths = self._truths_of(claim)
        if any(truths[i] is False for i in self._indices(formulas, 0)):
            return False
        indices = self._indices(formulas, _ENOUGH)
        truths = self._truths_of(claim)
        return bool(indices) and not any(truths[i] is False for i in indices)

    def _indices(self, formulas: Sequence[Term], enough: int) -> list[int]:
        plain = [f for f in map(abstracted, formulas) if not bound_over(f)]
        columns = [self._truths_of(formula) for formula in plain]
        indices = [i for i in range(len(self._pool)) if all(column[i] for column in columns)]
        if len(indices) >= enough or (enough, frozenset(plain)) in self._sampled:
            return indices
        self._sampled.add((enough, frozenset(plain)))
        self._session.spent += enough
        declared = [f for f in plain if f.op == "Integer" and f.args[0].op == "var"]
        integers = {*self._integers, *(f.args[0].name for f in declared)}
        sampler = Sampler([f for f in plain if f not in declared], self._names, integers, len(self._pool))
        self._pool += sampler.points(enough, _ATTEMPTS_A_POINT * enough)
        return self._indices(formulas, 0)

    def _truths_of(self, formula: Term) -> list[bool | None]:
        truths, plain = self._truths.setdefault(formula, []), abstracted(formula)
        self._session.spent += (len(self._pool) - len(truths)) * plain.size / 1000
        truths += [holds_at(plain, point) for point in self._pool[len(truths) :]]
        return truths
