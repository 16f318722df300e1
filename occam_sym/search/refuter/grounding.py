"""A problem about functions, classes and measures, unrolled over a small finite shape into one about numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product as combinations

from flint import fmpq

from occam_sym.balls.evaluate import SAMPLE_WORK, enclose
from occam_sym.balls.scope import key_of
from occam_sym.kernel.witness import Index, instance
from occam_sym.search.refuter.counts import Coupling
from occam_sym.search.refuter.exact import term_of
from occam_sym.terms.binding import replace
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import BINDERS, EXTREMA, FREE_FUNCTIONS
from occam_sym.terms.term import (
    OUTCOME,
    SAMPLE,
    TRUE,
    Term,
    all_of,
    any_of,
    apply,
    as_term,
    equal,
    is_outcome,
    product,
    subterms,
    total,
    var,
)

_MOST_NODES = 6000
_MOST_OUTCOMES = 64
_NOT_UNROLLED = {
    *("set", "space", "interval", "line", "where", "Vector", "Entry", "Derivative", "Differentiable"),
    *("Limit", "LimitAt", "HasLimit", "Eventually"),
    *EXTREMA,
    *EXTREMA.values(),
}
_UNLISTED = as_term(-1) / 2

Row = tuple[str, Index]  # a table, and its indices but for the outcome
Bindings = Mapping[Term, Term]


class NoModel(Exception):
    """The problem cannot be unrolled over this shape."""


@dataclass(frozen=True)
class Shape:
    size: int = 1  # of the class, and of each measure's support
    lengths: tuple[tuple[str, int], ...] = ()  # the values of the variables that count or index something
    coupling: Coupling = "independent"
    alike: bool = (
        False  # whether a function is the same at every index, which leaves few values to search for
    )


@dataclass(frozen=True)
class Count:
    """A variable with a binomial law. It stays a function of the outcome, so that m can be searched for."""

    symbol: Term
    trials: Term
    rate: Term


@dataclass
class Ground:
    shape: Shape
    claim: Term = TRUE
    assumptions: list[Term] = field(default_factory=list)
    integers: set[str] = field(default_factory=set)
    cells: dict[str, dict[Index, Term]] = field(default_factory=dict)  # each table's entries, as variables
    masses: dict[str, dict[Index, list[Term]]] = field(default_factory=dict)
    counts: dict[Row, Count] = field(default_factory=dict)


def is_plain(term: Term) -> bool:
    """Whether it is about numbers alone."""
    if "is plain" not in term.memo:
        abstract = term.op in (*FREE_FUNCTIONS, "class", "measure", "reals", "In")
        term.memo["is plain"] = not abstract and all(map(is_plain, term.args))
    plain: bool = term.memo["is plain"]
    return plain


def can_unroll(problem: Problem) -> bool:
    return not any(term.op in _NOT_UNROLLED for term in subterms(*problem.terms()))


def lengths_in(problem: Problem) -> list[str]:
    """The variables that need a value before anything can be unrolled."""
    terms = [instance(problem.claim), *problem.terms()]
    names: set[str] = set()
    for term in subterms(*terms):
        if term.op in (*FREE_FUNCTIONS, "measure"):
            names |= term.free
        elif term.op in BINDERS and not is_plain(term.args[2]):
            names |= term.args[1].free
    free = {name for term in (terms[0], *problem.assumptions) for name in term.free}
    return sorted(names & free)


def ground(problem: Problem, shape: Shape) -> Ground:
    # A first pass finds which indices are used, and which random variables are to be independent.
    survey = _Unroller(problem, shape, None)
    survey.run()
    return _Unroller(problem, shape, survey).run()


class _Unroller:
    def __init__(self, problem: Problem, shape: Shape, survey: "_Unroller | None") -> None:
        self.problem, self.shape, self.survey = problem, shape, survey
        self.found = Ground(shape, integers=set(problem.integers))
        self.laws = {key_of(law.variable) for law in problem.laws}
        self.nodes = 0
        self.indices: set[fmpq] = set()
        self.random_rows: list[Row] = []
        self.coordinate: dict[Row, int] = survey.coordinate if survey else {}
        axes = len(set(self.coordinate.values()))
        values = min(shape.size, 3) if axes else shape.size
        if values ** max(axes, 1) > _MOST_OUTCOMES and not self.laws:
            raise NoModel
        self.axes = [range(values if survey else 1)] * (1 if self.laws else max(axes, 1))
        self.outcomes = list(combinations(*self.axes))

    def run(self) -> Ground:
        given = {var(name): as_term(value) for name, value in self.shape.lengths}
        claim, assumptions = instance(self.problem.claim), list(self.problem.assumptions)
        while claim.op == "Implies":
            premise, claim = claim.args
            assumptions.append(premise)
        self.found.claim = self.of(claim, given)
        for assumption in assumptions:
            self.found.assumptions.append(self.of(assumption, given, assumed=True))
        for law in self.problem.laws:
            for points in combinations(*(self._points(domain, given) for _, domain in law.indices)):
                at = {**given, **dict(zip((index for index, _ in law.indices), points, strict=True))}
                row = key_of(law.variable), self._index(law.variable.args[:-1], at)
                count = Count(*(self.of(part, at) for part in (law.variable, law.trials, law.rate)))
                self.found.counts[row] = count
                in_range = [
                    apply("Integer", count.trials),
                    count.trials >= 1,
                    count.rate >= 0,
                    count.rate <= 1,
                ]
                self.found.assumptions += in_range
        return self.found

    def of(self, term: Term, at: Bindings, assumed: bool = False) -> Term:
        if is_plain(term):
            self._grow(term.size)
            return replace(term, at) if any(v.name in term.free for v in at) else term
        self._grow(1)
        match term.op:
            case "call" | "item":
                return self._cell(term, at)
            case "Independent" | "IndependentFamily":
                return self._independence(term, at, assumed)
            case "Measurable":
                return self._measurable(term, at)
            case "ExpectGiven":
                return self._expect_given(term, at)
            case "In":
                x, domain = self.of(term.args[0], at), term.args[1]
                ends = [
                    apply(op, x, self.of(end, at)) for op, end in zip((">=", "<="), domain.args, strict=False)
                ]
                return all_of([apply("Integer", x), *ends] if ends else [])
            case "ForAll" | "Exists" | "Integrable" | "integral" | "Product" | "Pr":
                return self._binder(term, at, assumed)
            case "Probability" | "Countable" | "Binomial" | "holds":
                return TRUE  # for the kernel to judge
        return term.with_args([self.of(a, at, assumed and term.op == "And") for a in term.args])

    def _grow(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > _MOST_NODES:
            raise NoModel

    def _number(self, term: Term, at: Bindings) -> fmpq:
        try:
            value = enclose(self.of(term, at), work=SAMPLE_WORK)
        except ArithmeticError:
            raise NoModel from None
        if type(value) is not fmpq:
            raise NoModel
        return value

    def _index(self, args: tuple[Term, ...], at: Bindings) -> Index:
        numbers = [self._number(arg, at) for arg in args]
        self.indices.update(numbers)
        return tuple(x if self.survey is None or x in self.survey.indices else None for x in numbers)

    def _cell(self, term: Term, at: Bindings) -> Term:
        key, is_random = key_of(term), is_outcome(term.args[-1])
        index = self._index(term.args[: len(term.args) - is_random], at)
        if key in self.laws:
            return Term("call", [OUTCOME], f"{key} {index}")
        label = f"{key} {'' if self.shape.alike else index}"
        cells = self.found.cells.setdefault(key, {})
        if not is_random or self.laws:  # beside laws, any other random variable is taken to be constant
            return cells.setdefault((*index, *[None] * is_random), self._variable(term, label))
        self.random_rows.append((key, index))
        axis = self.coordinate.get((key, index), 0 if None in index and self.coordinate else None)
        if (*index, fmpq(1)) not in cells:
            for n, outcome in enumerate(self.outcomes, 1):
                seen = outcome if axis is None or not self.survey else outcome[axis]
                cells[*index, fmpq(n)] = self._variable(term, f"{label} {seen}")
        return cells[*index, self._number(term.args[-1], at)]

    def _variable(self, symbol: Term, name: str) -> Term:
        if symbol.name in self.problem.integers:
            self.found.integers.add(name)
        return var(name)

    def _points(self, domain: Term, at: Bindings) -> list[Term]:
        if domain.op == "reals":
            listed = sorted(self.survey.indices) if self.survey else []
            points = [listed[0] - 1, *listed] if listed else []
            return [*map(term_of, points), _UNLISTED] if self.survey else []
        if domain.op in ("range", "from"):
            first, *ends = (self._number(end, at) for end in domain.args)
            last = ends[0] if ends else first + self.shape.size - 1
            if first.q != 1 or last.q != 1:
                raise NoModel
            self._grow(max(int(last - first), 0))
            return [as_term(i) for i in range(int(first), int(last) + 1)]
        return [as_term(n + 1) for n in range(len(self.outcomes) if domain is SAMPLE else self.shape.size)]

    def _masses(self, measure: Term, at: Bindings) -> list[Term]:
        index = self._index(measure.args, at)
        known = self.found.masses.setdefault(key_of(measure), {})
        if index not in known:
            axes = self.axes if measure is SAMPLE else [range(self.shape.size)]
            shares = [
                self._shares(f"{key_of(measure)} {index} {0 if self.shape.alike else n}", len(axis))
                for n, axis in enumerate(axes)
            ]
            known[index] = [product(row) for row in combinations(*shares)]
        return known[index]

    def _shares(self, label: str, count: int) -> list[Term]:
        free = [var(f"{label} {n}") for n in range(count - 1)]
        self.found.assumptions += [*(share > 0 for share in free), total(free) < 1]
        return [*free, 1 - total(free) if free else as_term(1)]

    def _binder(self, term: Term, at: Bindings, assumed: bool) -> Term:
        variable, domain, body = term.args
        if domain is SAMPLE and self.laws:
            inner = self.of(body, at, assumed and term.op == "ForAll")
            is_idle = term.op == "ForAll" and variable.name not in inner.free
            return inner if is_idle else term.with_args([variable, domain, inner])
        points = self._points(domain, at)
        bodies = [self.of(body, {**at, variable: x}, assumed and term.op == "ForAll") for x in points]
        if term.op in ("integral", "Integrable") and domain.op == "from" and self.survey:
            self._vanishing(body)
        if term.op == "Pr":
            bodies = [apply("Indicator", event) for event in bodies]
        if domain.op == "measure":
            masses = self._masses(domain, at)
            if term.op in ("integral", "Pr"):
                bodies = [apply("mul", mass, x) for mass, x in zip(masses, bodies, strict=True)]
        if term.op == "Integrable":
            return TRUE
        return {"ForAll": all_of, "Exists": any_of, "Product": product}.get(term.op, total)(bodies)

    def _vanishing(self, body: Term) -> None:
        """A sequence that is summed for ever is 0 past its listed terms."""
        for part in subterms(body):
            if part.op == "item" and len(part.args) == 1:
                self.found.assumptions.append(equal(self._cell(part.with_args([_UNLISTED]), {}), 0))

    def _members(self, term: Term, at: Bindings) -> Iterator[tuple[Term, Bindings]]:
        if term.op == "Independent":
            yield from ((member, at) for member in term.args)
        else:
            index, domain, member = term.args
            yield from ((member, {**at, index: x}) for x in self._points(domain, at))

    def _values(self, member: Term, at: Bindings) -> list[Term]:
        outcome, domain, body = member.args
        return [self.of(body, {**at, outcome: x}) for x in self._points(domain, at)]

    def _independence(self, term: Term, at: Bindings, assumed: bool) -> Term:
        members = list(self._members(term, at))
        if assumed:  # each member gets a coordinate of the outcome to itself
            for member, where in members:
                self.random_rows = []
                self._values(member, where)
                axis = len(set(self.coordinate.values()))
                for row in self.random_rows if self.survey is None else ():
                    self.coordinate.setdefault(row, axis)
            if not self.laws:
                self._masses(SAMPLE, at)
            return TRUE
        if self.laws or not members:
            return term.with_args([self.of(a, at) for a in term.args]) if term.op == "Independent" else TRUE
        masses = self._masses(SAMPLE, at)
        columns = [self._values(*member) for member in members]
        events = [[equal(x, column[0]) for x in column] for column in columns]
        together = [all_of(row) for row in zip(*events, strict=True)]
        return equal(_chance(masses, together), product(_chance(masses, event) for event in events))

    def _measurable(self, term: Term, at: Bindings) -> Term:
        if self.laws:
            return TRUE  # for the kernel to judge
        self._masses(SAMPLE, at)
        rows = list(zip(*(self._values(member, at) for member in term.args), strict=True))
        self._grow(len(rows) ** 2)
        pairs = ((row, other) for n, row in enumerate(rows) for other in rows[:n])
        return all_of(apply("Implies", equal(y, z), equal(w, x)) for (w, y), (x, z) in pairs)

    def _expect_given(self, term: Term, at: Bindings) -> Term:
        if self.laws:
            return term.with_args([self.of(a, at) for a in term.args])
        values, conditions = (self._values(member, at) for member in term.args[:2])
        seen = conditions[int(self._number(term.args[2], at)) - 1]
        masses, alike = self._masses(SAMPLE, at), [equal(y, seen) for y in conditions]
        return _chance([mass * x for mass, x in zip(masses, values, strict=True)], alike) / _chance(
            masses, alike
        )


def _chance(masses: list[Term], events: list[Term]) -> Term:
    return total(mass * apply("Indicator", event) for mass, event in zip(masses, events, strict=True))
