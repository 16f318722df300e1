"""Formulas for convex, smooth and Lipschitz functions, which meet such facts at every point.

Each such function is a paraboloid with one curvature in every direction. A Lipschitz or monotone one is a plane.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from occam_sym.search.refuter.trial.clauses import Clause, clauses_of, is_only_an_index, slot_of
from occam_sym.terms.binding import body_at, for_all
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import REALS, ZERO, Term, apply, equal, subterms, var

_POINT, _INDEX = var("#point"), var("#index")


class Shapes:
    def __init__(self, problem: Problem) -> None:
        clauses = [clause for fact in problem.assumptions for clause in clauses_of(fact)]
        bounds = [c for c in clauses if c.is_universal and c.core.op in ("<=", ">=")]
        self._gradients = {
            found[1].name: clause.core.args[0]
            for clause in bounds
            if len(clause.variables) == 2 and (found := _tangent(clause))
        }
        self._planes = {
            value.name for c in bounds if (value := _lipschitz(c) or _monotone(c) or self._steep(c))
        }
        self._curved: set[str] = set()
        self._is_possible = True
        self._curved |= {c.core.args[0].name for c in bounds if self.sufficient(c) and c.core.args[0].name}
        # Any other fact about every point of such a function would be met only where it is sampled.
        shaped = self._curved | self._gradients.keys()
        left = (clause for clause in clauses if clause.is_universal and not self.sufficient(clause))
        self._is_possible = not any(
            t.name in shaped and _is_at_every_point(t, c) for c in left for t in subterms(c.core)
        )
        self.has_smoothness = any(map(_is_of_smoothness, clauses))

    def sufficient(self, clause: Clause) -> list[Term]:
        """Facts that imply the clause, and that an instance meets exactly; none if there are none."""
        if not self._is_possible or not clause.is_universal or clause.core.op not in ("<=", ">="):
            return []
        if function := self._steep(clause):
            return [_with_slopes(clause.core, self._gradients.keys(), self._formula(function))]
        lipschitz = _lipschitz(clause)
        value = lipschitz or clause.core.args[0]
        indices = value.args[:-1] if value.op == "item" else ()
        family = [(var(name), domain) for name, domain in clause.variables if var(name) in indices]
        of_one = replace(clause, variables=tuple(v for v in clause.variables if var(v[0]) not in indices))
        ways = (
            [self._of_a_slope]
            if lipschitz
            else [self._of_a_tangent, self._of_a_chord, self._of_a_floor, self._of_an_order]
        )
        return [for_all(family, fact) for way in ways for fact in way(of_one)]

    def _steep(self, clause: Clause) -> Term | None:
        """The function, if the clause bounds its gradient at every point and says nothing else of that point."""
        slopes = [t for t in subterms(clause.core) if t.name in self._gradients and len(t.args) == 2]
        if len(clause.variables) != 1 or len({t.name for t in slopes}) != 1:
            return None
        function = self._gradients[slopes[0].name]
        bound = _with_slopes(clause.core, self._gradients.keys(), _Formula(function, is_a_plane=True))
        is_of_every_point = all(slot_of(t.args[0], clause.bound) for t in slopes)
        return function if is_of_every_point and clause.bound.isdisjoint(bound.free) else None

    def _of_an_order(self, clause: Clause) -> Iterator[Term]:
        if value := _monotone(clause):
            yield self._formula(value).definition
            yield apply(clause.core.op, self._formula(value).unknown("slope"), ZERO)

    def _formula(self, value: Term) -> "_Formula":
        return _Formula(value, value.name in self._planes)

    def _of_a_tangent(self, clause: Clause) -> Iterator[Term]:
        """The function lies above or below its tangents, perhaps by a squared distance, or has a subgradient."""
        if (found := _tangent(clause)) is None:
            return
        value, (start, gradient, index, bend) = clause.core.args[0], found
        formula = self._formula(value)
        yield formula.definition
        if len(clause.variables) == 1:
            indices = value.args[-1].args[1]
            slope = formula.slope(body_at(start.args[-1], index), index)
            yield Term("ForAll", [index, indices, equal(gradient, slope)])
        else:
            yield formula.with_gradient(gradient)
        limit = 2 * bend.args[0] if bend else ZERO
        yield apply(clause.core.op, formula.curvature, limit)
        if bend and clause.core.op == "<=":
            yield formula.curvature >= -limit  # "smooth" may also mean that the gradient is Lipschitz

    def _of_a_chord(self, clause: Clause) -> Iterator[Term]:
        value, chord = clause.core.args
        is_mixed = value.op == "item" and bool(value.args) and clause.bound <= value.args[-1].free
        is_a_chord = chord.op == "add" and all(p.args and p.args[-1].name == value.name for p in chord.args)
        if [domain for _, domain in clause.variables] == [REALS] * 3 and is_mixed and is_a_chord:
            yield self._formula(value).definition
            yield apply(clause.core.op, ZERO, self._formula(value).curvature)

    def _of_a_floor(self, clause: Clause) -> Iterator[Term]:
        """A paraboloid with a lower bound opens upwards, and its vertex meets the bound."""
        floor, value = clause.core.args[:: 1 if clause.core.op == "<=" else -1]
        is_a_floor = len(clause.variables) == 1 and not clause.guards and clause.bound.isdisjoint(floor.free)
        if not is_a_floor or value.name not in self._curved - self._planes or len(value.args) != 1:
            return
        if not slot_of(value.args[0], clause.bound):
            return
        formula = self._formula(value)
        yield formula.curvature >= 0
        if floor.name != value.name:
            yield formula.unknown("level") >= floor
        elif (point := floor.args[0]).op == "Vector":
            k, indices, entry = point.args
            yield Term("ForAll", [k, indices, equal(formula.unknown("centre", k), entry)])
        else:
            yield equal(formula.unknown("centre"), point)

    def _of_a_slope(self, clause: Clause) -> Iterator[Term]:
        """A plane is Lipschitz if its slope is small. A function with no other shape needs no formula."""
        value, bound = _lipschitz(clause), clause.core.args[1]
        if value and value.name in self._curved:
            formula = self._formula(value)
            yield (
                apply("sqrt", formula.total(lambda _, *k: formula.unknown("slope", *k) ** 2)) <= bound.args[0]
            )


class _Formula:
    def __init__(self, value: Term, is_a_plane: bool) -> None:
        self._value, self._is_a_plane = value, is_a_plane
        self.curvature = ZERO if is_a_plane else self.unknown("curvature")
        *member, argument = value.args
        self._indices = argument.args[1] if argument.op == "Vector" else None
        entries = self._indices and Term("Vector", [_INDEX, self._indices, apply("Entry", _POINT, _INDEX)])
        self._arguments = [*member, entries or _POINT]

    def unknown(self, part: str, *index: Term) -> Term:
        """A parameter of the function. Each member of a family, such as `f_t`, has its own."""
        name, args = f"{part} of {self._value.name}", (*self._value.args[:-1], *index)
        return Term("item", args, name) if args else var(name)

    def total(self, term: Callable[..., Term]) -> Term:
        """The sum of `term(entry, index)` over the entries of the point. A number is one entry, with no index."""
        if self._indices is None:
            return term(_POINT)
        return Term("integral", [_INDEX, self._indices, term(apply("Entry", _POINT, _INDEX), _INDEX)])

    def slope(self, entry: Term, *index: Term) -> Term:
        if self._is_a_plane:
            return self.unknown("slope", *index)
        return self.curvature * (entry - self.unknown("centre", *index))

    @property
    def definition(self) -> Term:
        if self._is_a_plane:
            rise = self.total(lambda entry, *k: self.unknown("slope", *k) * entry)
        else:
            rise = (
                self.curvature / 2 * self.total(lambda entry, *k: (entry - self.unknown("centre", *k)) ** 2)
            )
        head = self._value.with_args(self._arguments)
        return Term("ForAll", [_POINT, REALS, equal(head, rise + self.unknown("level"))])

    def with_gradient(self, gradient: Term) -> Term:
        """The definition of the unknown function that stands for the gradient."""
        if self._indices is None:
            return Term(
                "ForAll", [_POINT, REALS, equal(gradient.with_args(self._arguments), self.slope(_POINT))]
            )
        k = var("#axis")
        entry = equal(gradient.with_args([*self._arguments, k]), self.slope(apply("Entry", _POINT, k), k))
        return for_all([(_POINT, REALS), (k, self._indices)], entry)


def _is_at_every_point(value: Term, clause: Clause) -> bool:
    """Whether the clause speaks of the function at all points, and not only at those of a sequence."""
    reals = [name for name, domain in clause.variables if domain is REALS]
    return any(slot_of(a, reals) or not all(is_only_an_index(x, a) for x in reals) for a in value.args)


def addends(term: Term) -> list[Term]:
    return [part for arg in term.args for part in addends(arg)] if term.op == "add" else [term]


def _tangent(clause: Clause) -> tuple[Term, Term, Term, Term | None] | None:
    """The value at the point of contact, the gradient there with its index, and the quadratic term."""
    value, line = clause.core.args
    if value.op != "item" or not value.args or line.op != "add" or not slot_of(value.args[-1], clause.bound):
        return None
    start, slope, *bend = addends(line)
    is_of_vectors = value.args[-1].op == "Vector"
    product = slope.args[2] if is_of_vectors and slope.op == "integral" else slope
    if start.name != value.name or product.op != "mul" or len(product.args) != 2 or not _is_quadratic(bend):
        return None
    gradient, index = product.args[0], slope.args[0] if is_of_vectors else ZERO
    is_everywhere = gradient.op == "item" and len(gradient.args) == len(value.args) + is_of_vectors
    is_everywhere &= len(clause.variables) == 2 and bool(slot_of(start.args[-1], clause.bound))
    is_at_one_point = len(clause.variables) == 1 and is_of_vectors and start.args[-1].op == "Vector"
    is_at_one_point &= {name for name, _ in clause.variables}.isdisjoint(start.free | gradient.free)
    return (start, gradient, index, bend[0] if bend else None) if is_everywhere or is_at_one_point else None


def _is_quadratic(bend: Sequence[Term]) -> bool:
    """Whether there is at most one term, which is a coefficient times a square or a sum of squares."""
    squares = [term.args[1] if term.op == "mul" and len(term.args) == 2 else ZERO for term in bend]
    return len(bend) <= 1 and all((s.args[2] if s.op == "integral" else s).op == "pow" for s in squares)


def _is_of_smoothness(clause: Clause) -> bool:
    found = clause.is_universal and clause.core.op == "<=" and _tangent(clause)
    return bool(found and found[3])


def _lipschitz(clause: Clause) -> Term | None:
    """The value `f(x)`, if the clause bounds `|f(x) - f(y)|` by a multiple of the distance."""
    if not clause.is_universal or clause.core.op != "<=":
        return None
    change, bound = clause.core.args
    if change.op != "abs" or bound.op != "mul" or len(bound.args) != 2:
        return None
    value, *rest = addends(change.args[0])
    is_a_change = value.op == "item" and bool(value.args) and [t.op for t in rest] == ["neg"]
    is_a_change = (
        is_a_change and rest[0].args[0].name == value.name and bool(slot_of(value.args[-1], clause.bound))
    )
    return value if is_a_change and _is_a_distance(bound.args[1]) else None


def _monotone(clause: Clause) -> Term | None:
    """The value `f(y)`, if the clause compares it with `f(x)` wherever x is below y."""
    later, earlier = clause.core.args
    if later.op != "item" or later.name != earlier.name or len(later.args) != 1 or len(clause.variables) != 2:
        return None
    points = earlier.args[0], later.args[0]
    return (
        later
        if {p.name for p in points} == clause.bound and clause.guards == (points[0] <= points[1],)
        else None
    )


def _with_slopes(term: Term, gradients: Container[str], plane: _Formula) -> Term:
    if term.name in gradients and len(term.args) == 2:
        return plane.unknown("slope", term.args[1])
    return term.with_args([_with_slopes(arg, gradients, plane) for arg in term.args]) if term.args else term


def _is_a_distance(term: Term) -> bool:
    return term.op == "abs" or (term.op == "sqrt" and term.args[0].op == "integral")
