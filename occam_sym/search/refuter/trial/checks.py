"""A clause that an instance may break: the points at which it is tried, and whether it holds there."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import Clause, is_only_an_index, symbol_key, values_matching
from occam_sym.search.refuter.trial.domains import all_hold, own_size
from occam_sym.search.refuter.trial.floats import NO_VALUE, Unsupported
from occam_sym.search.refuter.trial.model import CircularValue
from occam_sym.terms.signature import FREE_FUNCTIONS, INEQUALITIES
from occam_sym.terms.term import REALS, Term, apply, subterms, var

Binding = dict[str, float]
Points = Callable[[bool], Sequence[float]]  # given whether to be thorough

_LONGEST_RANGE = 12
_MOST_HINTS = 3
MOST_POINTS = {False: 64, True: 600}


class Check:
    def __init__(self, clause: Clause, evaluator: Evaluator, claim: Term, others: Sequence[Clause]) -> None:
        self.clause, self.evaluator, self.model = clause, evaluator, evaluator.model
        self.core = evaluator.of(clause.core, clause.bound)
        self.guards = [evaluator.of(guard, clause.bound) for guard in clause.guards]
        self.cost = own_size(clause.core) + 4 * len(self.guards) + 10
        reals = [name for name, domain in clause.variables if domain is REALS]
        functions = [
            evaluator.model.symbol(symbol_key(t)) for t in subterms(clause.core) if t.op in FREE_FUNCTIONS
        ]
        self._is_of_tables = not any(symbol.is_smooth for symbol in functions)
        # A table that meets the clause where it is used can be extended to all points, if no variable is left out.
        self.is_sampled = (not self._is_of_tables and clause.is_universal) or any(
            not is_only_an_index(name, clause.core) and not self._is_an_argument(name) for name in reals
        )
        # Two clauses may not extend together: a smooth function with a steep slope cannot stay positive.
        points = {name for name in reals if not is_only_an_index(name, clause.core)}
        shaped = {symbol_key(t) for t in subterms(clause.core) if t.op in FREE_FUNCTIONS and points & t.free}
        bounds = [c for c in others if c.is_universal and c.core.op != "==" and shaped & c.symbols]
        self.is_joint = clause in bounds and len(bounds) > 1
        self._levels = [self._level(n, claim) for n in range(len(clause.variables))]

    def _is_an_argument(self, name: str) -> bool:
        return any(t.op in FREE_FUNCTIONS and name in t.free for t in subterms(self.clause.core))

    def _level(self, n: int, claim: Term) -> tuple[str, Points, list[Callable[[], bool]]]:
        clause, evaluator = self.clause, self.evaluator
        name, domain = clause.variables[n]
        outer = frozenset(earlier for earlier, _ in clause.variables[:n])
        later = clause.bound - outer - {name}
        limits = [guard for guard in clause.guards if name in guard.free and not guard.free & later]
        if domain.op not in ("reals", "range"):
            space = evaluator.space(domain, outer)
            return name, lambda _: [x for x, _ in space()], [evaluator.of(g, clause.bound) for g in limits]
        if domain.op == "range":
            limits += [apply("Integer", var(name)), var(name) >= domain.args[0], var(name) <= domain.args[1]]
        hints = [var(name)] * (name in claim.free)
        if domain is REALS and not is_only_an_index(name, clause.core):
            hints += islice(dict.fromkeys(values_matching(name, clause.core, claim)), _MOST_HINTS)
        parts = [clause.core, *clause.guards]
        many = evaluator.sample_points(name, limits, parts, outer, hints)
        few = evaluator.sample_points(name, limits, parts, outer, hints, are_few=self._is_of_tables)
        is_integer = apply("Integer", var(name)) in limits
        is_a_recurrence = domain is REALS and _links_neighbours(name, clause.core)
        ends = [evaluator.of(end, outer) for end in domain.args]

        def points(is_thorough: bool) -> Sequence[float]:
            if ends and (last := ends[1]()) - (first := ends[0]()) < _LONGEST_RANGE:
                return [float(x) for x in range(round(first), round(last) + 1)]
            found = many() if is_thorough and self.is_sampled else few()
            if not (is_thorough and found and (is_integer or is_a_recurrence)):
                return found
            # A recurrence links each index to the next, so none may be skipped.
            if max(found) - min(found) >= _LONGEST_RANGE:
                self.model.is_sampled |= is_a_recurrence
                return found
            whole = [float(x) for x in range(round(min(found)), round(max(found)) + 1)]
            return whole if is_integer else sorted({*whole, *found})

        return name, points, [evaluator.of(limit, clause.bound) for limit in limits]

    def bindings(self, is_thorough: bool) -> list[Binding]:
        found = list(islice(self._bindings(0, {}, is_thorough), MOST_POINTS[is_thorough] + 1))
        self.model.is_sampled |= is_thorough and (
            self.is_sampled or self.is_joint or len(found) > MOST_POINTS[True]
        )
        return found

    def _bindings(self, depth: int, outer: Binding, is_thorough: bool) -> Iterator[Binding]:
        if depth == len(self._levels):
            yield outer
            return
        name, points, limits = self._levels[depth]
        for x in points(is_thorough):
            binding = {**outer, name: x}
            self.model.bound.update(binding)
            self.model.spend(12 + 4 * len(limits))
            try:
                if not all_hold(limits):
                    continue
            except NO_VALUE:
                continue
            yield from self._bindings(depth + 1, binding, is_thorough)

    def applies(self, binding: Binding) -> bool:
        self.model.bound.update(binding)
        return all_hold(self.guards)

    def holds(self, binding: Binding) -> bool:
        """A fact about all reals counts as met at a point where it is undefined."""
        self.model.spend(self.cost)
        try:
            return not self.applies(binding) or bool(self.core())
        except Unsupported:
            raise
        except NO_VALUE as error:
            # The clause may well be defined here, so a failure on this instance is not sure.
            self.model.is_sampled |= isinstance(error, OverflowError | CircularValue)
            return self.clause.is_universal and not (isinstance(error, OverflowError) and self._has_a_bound())

    def _has_a_bound(self) -> bool:
        """Whether the clause is an inequality whose larger side has a value, so that the smaller side overflowed."""
        core = self.clause.core
        if core.op not in INEQUALITIES:
            return False
        try:
            self.evaluator.of(core.args[core.op[0] == "<"], self.clause.bound)()
        except NO_VALUE:
            return False
        return True


def _links_neighbours(name: str, core: Term) -> bool:
    """Whether the clause relates two members of one family, as `a[t + 1] <= a[t]` does."""
    members = {term for term in subterms(core) if term.op == "item" and name in term.free}
    return is_only_an_index(name, core) and len({term.name for term in members}) < len(members)
