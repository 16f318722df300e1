"""Sums, means, quantifiers, suprema, derivatives and the notions of probability, on an instance."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from occam_sym.search.refuter.trial import calculus
from occam_sym.search.refuter.trial.clauses import (
    EXISTENCE,
    is_only_an_index,
    plain_domain,
    shape_of,
    symbol_key,
)
from occam_sym.search.refuter.trial.domains import Domains, all_hold, ends_of, own_size, scaled
from occam_sym.search.refuter.trial.evaluation import Bound, Closure
from occam_sym.search.refuter.trial.far_values import far_limit
from occam_sym.search.refuter.trial.floats import (
    NO_VALUE,
    Coded,
    ball_of,
    coded,
    flattened,
    order,
    total,
    value_or_none,
    whole,
)
from occam_sym.search.refuter.trial.model import Space
from occam_sym.search.refuter.trial.outcomes import are_independent, binomial_masses, law_of
from occam_sym.terms.binding import body_at, fresh
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import INFINITY, REALS, Term, all_of, apply, subterms, var

_GRID = (-30.0, -4.0, -1.0, -0.2, 0.0, 0.02, 0.2, 0.5, 1.0, 2.0, 5.0, 30.0, 1e-4, 1e3)
_ROUGH = ("min", "max", "abs", "Indicator", "Piecewise", "floor", "ceil")
_MOST_INTEGERS, _COST_OF_A_BALL = 40, 100


class Evaluator(Domains):
    def _binder(self, term: Term, bound: Bound) -> Closure:
        make = _RULES.get(term.op)
        if make is None:
            return (lambda: True) if term.op in EXISTENCE else super()._binder(term, bound)
        run, memo, values, names = make(self, term, bound), self.model.memo, self.model.bound, sorted(bound)

        def remembered() -> Any:
            key = (run, *[values[name] for name in names]) if names else run
            if key not in memo:
                memo[key] = run()
            return memo[key]

        return remembered

    @contextmanager
    def _function_of(self, name: str, body: Term, bound: Bound) -> Iterator[calculus.Function]:
        model, run, cost = self.model, self.of(body, bound | {name}), own_size(body) + 6
        outer, recorded_uses, model.records_uses = model.bound.get(name, 0.0), model.records_uses, False

        def at(x: float) -> Any:
            model.spend(cost)
            model.bound[name] = x
            return run()

        try:
            yield at
        finally:
            model.bound[name], model.records_uses = outer, recorded_uses

    def _numerical(self, binder: Term, bound: Bound, method: Callable[..., Any], *parts: Closure) -> Closure:
        def run() -> float:
            arguments = [part() for part in parts]
            with self._function_of(binder.args[0].name, binder.args[2], bound) as f:
                value, error = method(f, *arguments)
            if abs(value) <= error:
                self.model.is_zero_uncertain |= error > 0
                return 0.0
            self.model.error = max(self.model.error, error / abs(value))
            return float(value)

        return run

    def _integral(self, term: Term, bound: Bound) -> Closure:
        variable, domain, body = term.args
        body = apply("Indicator", body) if term.op == "Pr" else body
        if domain.op == "where" and plain_domain(variable, domain)[0] is REALS:
            restricted = apply("Piecewise", body, body_at(domain, variable), 0, Term("True"))
            return self._integral(apply("integral", variable, domain.args[1], restricted), bound)
        if domain.op in ("interval", "reals", "from"):
            whole_term = apply("integral", variable, domain, body)
            ends = [self.of(end, bound) for end in domain.args or (-INFINITY, INFINITY)]
            if domain.op == "from":
                return self._numerical(whole_term, bound, calculus.series, lambda: whole(ends[0]()))
            is_rough = any(part.op in _ROUGH and variable.name in part.free for part in subterms(body))
            method = calculus.rough_integral if is_rough else calculus.integral
            return self._numerical(whole_term, bound, method, *ends)
        points, each = self.space(domain, bound), self.mapped(variable.name, body, bound)
        if domain.op == "range":
            return lambda: total(each(points()))

        def run() -> float:
            space = points()
            return total([x * mass for x, (_, mass) in zip(each(space), space, strict=True)])

        return run

    def points(self, binder: Term, bound: Bound) -> Callable[[], Space]:
        """The points at which a quantifier or a supremum is evaluated."""
        variable, body = binder.args[0], binder.args[2]
        if variable.name in binder.args[1].free:
            variable = fresh(variable.name, binder.free | body.free)
            body = body_at(binder, variable)
        domain, limits = plain_domain(variable, binder.args[1])
        if domain is not REALS:
            return self.space(binder.args[1], bound)
        name, model = variable.name, self.model
        guards = body.args[0].args if body.op == "Implies" and body.args[0].op == "And" else body.args[:1]
        guards = guards if body.op == "Implies" else body.args if body.op == "And" else ()
        known = [*limits, *(guard for guard in guards if not guard.free - {name} - binder.free)]
        candidates = self.sample_points(name, known, [body], bound)
        meets = self.mapped(name, all_of(limits), bound)
        is_integer = apply("Integer", variable) in known
        is_faithful = not is_integer and is_only_an_index(name, body)

        def run() -> Space:
            points = candidates()
            if is_integer and points and max(points) - min(points) <= _MOST_INTEGERS:
                points = [float(n) for n in range(whole(min(points)), whole(max(points)) + 1)]
            model.is_sampled |= not is_faithful and not (is_integer and len(ends_of(name, known)) > 1)
            space = [(x, 1.0) for x in points]
            return [point for point, is_met in zip(space, meets(space), strict=True) if is_met]

        return run

    def _folded(self, term: Term, bound: Bound) -> Closure:
        fold = _FOLDS[term.op]
        points, each = self.points(term, bound), self.mapped(term.args[0].name, term.args[2], bound)
        return lambda: fold(each(points()))

    def _vector(self, term: Term, bound: Bound) -> Closure:
        points, each = self.space(term.args[1], bound), self.mapped(term.args[0].name, term.args[2], bound)
        return lambda: coded(each(space := points()), int(space[0][0]) if space else 1)

    def _extremum(self, term: Term, bound: Bound) -> Closure:
        """Optimise a body that formulas give. With an unknown function, take the best of the few known points."""
        variable, body = term.args[0], term.args[2]
        domain, limits = plain_domain(variable, term.args[1])
        name, model = variable.name, self.model
        moving = [t for t in subterms(body, *limits) if t.op in FREE_FUNCTIONS and name in t.free]
        is_concrete = all(model.symbol(symbol_key(t), t.name).is_concrete for t in moving)
        if (
            domain is not REALS
            or not is_concrete
            or apply("Integer", variable) in limits
            or name in term.free
        ):
            return self._folded(term, bound)
        sign, shape = 1 if term.op == "Sup" else -1, shape_of(name, [body, *limits])
        candidates, inside = self.sample_points(name, limits, [body], bound), self._into(name, limits, bound)

        def search(f: calculus.Function) -> calculus.Estimate:
            starts = candidates()
            like = starts[0]

            def tried(entries: list[float]) -> tuple[float, list[float]]:
                x = inside(_shaped(iter(entries), like))
                return sign * f(x), flattened([x])

            flat = [flattened([x]) for x in starts]
            size = len(flat[0])
            flat += [[x] * size for x in (_GRID if not shape else (0.0, 1.0, -1.0))]
            flat += [[float(n == k) for n in range(size)] for k in range(size) if shape]
            value, error = calculus.maximum(tried, flat)
            return sign * value, error

        return self._numerical(term, bound, search)

    def _into(self, name: str, limits: list[Term], bound: Bound) -> calculus.Function:
        """Moves a point into the domain: a number to the end that it has passed, and a vector along its ray."""
        inner, model = bound | {name}, self.model
        tests = [self.of(limit, inner) for limit in limits]
        cost = sum(map(own_size, limits))
        sides = [
            (test, self.of(limit.args[0], inner), self.of(limit.args[1], inner), ends_of(name, [limit]))
            for limit, test in zip(limits, tests, strict=True)
            if limit.op in RELATIONS
        ]

        def moved(x: float) -> float:
            model.bound[name] = x
            for test, left, right, ends in sides:
                model.spend(cost)
                if value_or_none(test):
                    continue
                if ends and type(x) is not Coded:
                    end = self.of(ends[0], bound)()
                    model.bound[name] = end
                    if not test():
                        model.bound[name] = end + math.copysign(1e-9 * (abs(end) or 1), end - x)
                else:

                    def gap(
                        factor: float, x: float = x, left: Closure = left, right: Closure = right
                    ) -> float:
                        model.spend(cost + 20)
                        model.bound[name] = scaled(x, factor)
                        return total([left(), -right()])

                    calculus.root(gap, 1.0, -0.3, lambda size: size == 0)
                x = model.bound[name]
            if not all_hold(tests):
                raise ValueError("outside the domain")
            return x

        return moved

    def _member(self, term: Term, bound: Bound) -> Closure:
        x = term.args[0]
        domain, limits = plain_domain(x, term.args[1])
        if domain.op == "range":
            domain, limits = REALS, [apply("Integer", x), x >= domain.args[0], x <= domain.args[1], *limits]
        meets = self.of(all_of(limits), bound)
        if domain is REALS:
            return meets
        value, points = self.of(x, bound), self.space(domain, bound)
        return lambda: any(order(value(), point) == 0 for point, _ in points()) and meets()

    def _derivative(self, term: Term, bound: Bound) -> Closure:
        return self._numerical(term.args[0], bound, calculus.derivative, self.of(term.args[1], bound))

    def _limit(self, term: Term, bound: Bound) -> Closure:
        """An unknown function is known at only a few points, which say nothing of its limit."""
        binder = term if term.op == "Limit" else term.args[0]
        if any(t.op in FREE_FUNCTIONS and binder.args[0].name in t.free for t in subterms(binder.args[2])):
            return super()._binder(term, bound)
        ends = term.args[1:] if term.op == "LimitAt" else ()
        name, body = binder.args[0].name, binder.args[2]
        if body.op == "integral" and body.args[1].op == "range" and body.args[1].args[1].name == name:
            series = body.with_args([body.args[0], apply("from", body.args[1].args[0]), body.args[2]])
            if name not in series.free:
                return self.of(series, bound)
        others = {other: self.of(var(other), bound) for other in sorted(body.free - {name})}

        def limit(f: calculus.Function, *point: float) -> calculus.Estimate:
            with suppress(*NO_VALUE):
                self.model.spend(_COST_OF_A_BALL * body.size)
                values = {other: ball_of(value()) for other, value in others.items()}
                found = far_limit(body, name, values, *map(ball_of, point))
                return found, 1e-7 * abs(found)
            return calculus.limit(f, *point)

        return self._numerical(binder, bound, limit, *(self.of(end, bound) for end in ends))

    def _column(self, variable: Term, bound: Bound) -> Closure:
        points = self.space(variable.args[1], bound)
        each = self.mapped(variable.args[0].name, variable.args[2], bound)
        return lambda: [round(x, 9) for x in each(points())]

    def _independent(self, term: Term, bound: Bound) -> Closure:
        points = self.space(term.args[-1].args[1], bound)
        if term.op == "Independent":
            first, second = (self.of(member, bound) for member in term.args)
            return lambda: are_independent([first(), second()], points())
        indices = self.points(term, bound)
        each: Any = self.mapped(term.args[0].name, term.args[2], bound)
        return lambda: are_independent(each(indices()), points())

    def _measurable(self, term: Term, bound: Bound) -> Closure:
        values, conditions = (self.of(member, bound) for member in term.args)
        return lambda: len(set(zip(seen := conditions(), values(), strict=True))) == len(set(seen))

    def _binomial(self, term: Term, bound: Bound) -> Closure:
        column, trials, rate = (self.of(arg, bound) for arg in term.args)
        points = self.space(term.args[0].args[1], bound)

        def run() -> bool:
            law, masses = law_of(column(), points()), binomial_masses(whole(trials()), rate())
            return all(order(law[k], mass) == 0 for k, mass in enumerate(masses))

        return run

    def _expect_given(self, term: Term, bound: Bound) -> Closure:
        variable, condition, outcome = term.args
        points, each = (
            self.space(variable.args[1], bound),
            self.mapped(variable.args[0].name, variable.args[2], bound),
        )
        conditions, seen = self.of(condition, bound), self.of(body_at(condition, outcome), bound)

        def run() -> float:
            y = round(seen(), 9)
            alike = [point for point, other in zip(points(), conditions(), strict=True) if other == y]
            weighted = [x * mass for x, (_, mass) in zip(each(alike), alike, strict=True)]
            return total(weighted) / sum(mass for _, mass in alike)

        return run


def _shaped(entries: Iterator[float], like: float) -> float:
    if type(like) is Coded:
        return coded([_shaped(entries, x) for x in like.entries], like.first)
    return next(entries)


_FOLDS: dict[str, Callable[[list[float]], Any]] = {
    "Product": math.prod,
    "ForAll": all,
    "Exists": any,
    "Sup": max,
    "Inf": min,
}

_RULES: dict[str, Callable[[Evaluator, Term, Bound], Closure]] = {
    **dict.fromkeys(["integral", "Pr"], Evaluator._integral),
    **dict.fromkeys(["Product", "ForAll", "Exists"], Evaluator._folded),
    **dict.fromkeys(["Sup", "Inf"], Evaluator._extremum),
    **dict.fromkeys(["Independent", "IndependentFamily"], Evaluator._independent),
    "Vector": Evaluator._vector,
    "In": Evaluator._member,
    "Derivative": Evaluator._derivative,
    **dict.fromkeys(["Limit", "LimitAt"], Evaluator._limit),
    "random": Evaluator._column,
    "Binomial": Evaluator._binomial,
    "Measurable": Evaluator._measurable,
    "ExpectGiven": Evaluator._expect_given,
}
