"""The table of derivatives, the mean value theorem, and the fundamental theorem of calculus."""

from occam_sym.kernel.ring import constant, small_exponent
from occam_sym.kernel.theorem import Rejected, require, rule
from occam_sym.terms.binding import body_at, fresh, replace
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import (
    ONE,
    PI,
    REALS,
    TRUE,
    ZERO,
    Term,
    all_of,
    any_of,
    apply,
    equal,
    product,
    total,
)

_TABLE = {"add", "neg", "mul", "div", "pow", "exp", "log", "log2", "sqrt", "Bin"}
_TABLE |= {"sin", "cos", "sinh", "cosh", "tanh", "Phi"}


class Derivative:
    """The derivative of `term` in `x`. It is right where `smooth` holds; `continuous` is enough at an end.

    With `of_unknowns`, a part that is not in the table keeps its `Derivative`, and must be `Differentiable`.
    """

    def __init__(self, term: Term, x: Term, of_unknowns: bool = False) -> None:
        self._x, self._of_unknowns = x, of_unknowns
        self._done: dict[Term, Term] = {x: ONE}
        self._conditions: list[tuple[Term, Term]] = []
        self.slope = self._of(term)
        self.smooth = all_of(dict.fromkeys(inside for inside, _ in self._conditions))
        self.continuous = all_of(dict.fromkeys(at_end for _, at_end in self._conditions))

    def _of(self, term: Term) -> Term:
        if self._x.name not in term.free:
            return ZERO
        if term not in self._done:
            self._done[term] = self._chain_rule(term)
        return self._done[term]

    def _chain_rule(self, term: Term) -> Term:
        moving = [i for i, arg in enumerate(term.args) if self._x.name in arg.free]
        if term.op == "integral" and term.args[1].op == "range" and moving == [2]:
            return self._of_finite_sum(term)
        if term.op == "Derivative" and (slope := self._of_derivative(*term.args)) is not None:
            return slope
        if self._of_unknowns and (term.op not in _TABLE or (term.op == "Bin" and moving != [2])):
            return self._of_unknown(term, moving)
        return total([product([self._partial(term, i), self._of(term.args[i])]) for i in moving])

    def _of_finite_sum(self, term: Term) -> Term:
        i, domain = fresh(term.args[0].name, term.free), term.args[1]
        each = Derivative(body_at(term, i), self._x, self._of_unknowns)
        if each.smooth is not TRUE:
            self._needs(*(Term("ForAll", [i, domain, part]) for part in (each.smooth, each.continuous)))
        return Term("integral", [i, domain, each.slope])

    def _of_derivative(self, function: Term, point: Term) -> Term | None:
        """The table holds on an open set, so its slope can be differentiated in place of the derivative."""
        y, domain, body = function.args
        try:
            require(domain is REALS, "not a function over the reals")
            inner = Derivative(body, y)
        except Rejected:
            return None
        self._of(replace(body, {y: point}))  # what the inner conditions compare must move continuously
        self._needs(replace(inner.smooth, {y: point}))
        return self._of(replace(inner.slope, {y: point}))

    def _of_unknown(self, term: Term, moving: list[int]) -> Term:
        """An unknown function of one moving argument obeys the chain rule."""
        function, point = Term("random", [self._x, REALS, term]), self._x
        if term.op in FREE_FUNCTIONS and len(moving) == 1:
            y, point = fresh("y", term.free), term.args[moving[0]]
            outer = term.with_args(y if i in moving else arg for i, arg in enumerate(term.args))
            function = Term("random", [y, REALS, outer])
        self._needs(apply("Differentiable", function, point))
        return product([apply("Derivative", function, point), self._of(point)])

    def _needs(self, inside: Term, at_end: Term | None = None) -> None:
        self._conditions.append((inside, inside if at_end is None else at_end))

    def _partial(self, term: Term, i: int) -> Term:
        u = term.args[0]
        match term.op:
            case "add":
                return ONE
            case "neg":
                return -ONE
            case "mul":
                return product(term.args[:i] + term.args[i + 1 :])
            case "div":
                v = term.args[1]
                if not constant(v):
                    self._needs(apply("!=", v, 0))
                return -(u / v / v) if i else 1 / v
            case "pow" if (n := small_exponent(term)) is not None:
                if n < 0:
                    self._needs(apply("!=", u, 0))
                return n * u ** (n - 1) if n else ZERO
            case "pow":
                self._needs(u > 0)
                return term * apply("log", u) if i else term.args[1] * term / u
            case "exp":
                return term
            case "log":
                self._needs(u > 0)
                return 1 / u
            case "sqrt":
                self._needs(u > 0, u >= 0)
                return 1 / (2 * term)
            case "log2":
                self._needs(u > 0)
                return 1 / (u * apply("log", 2))
            case "sin" | "sinh" | "cosh":
                return apply({"sin": "cos", "sinh": "cosh", "cosh": "sinh"}[term.op], u)
            case "cos":
                return -apply("sin", u)
            case "tanh":
                return 1 - term**2
            case "Phi":
                return apply("exp", -(u**2) / 2) / apply("sqrt", 2 * PI)
            case "Bin" if i == 2:
                m, k, p = term.args
                counts = [apply("Integer", m), apply("Integer", k), k >= 0, k < m]
                self._needs(all_of([*counts, p > 0, p < 1]), all_of([*counts, p >= 0, p <= 1]))
                return -((m - k) * apply("binomial", m, k) * p**k * (1 - p) ** (m - k - 1))
        raise Rejected(f"no derivative is known for {term.op}")


@rule("nnnns")
def mean_value(f: Term, x: Term, a: Term, b: Term, relation: str) -> Term:
    """`f` at b is `>=` (or `>`) `f` at a, if its derivative in `x` is `>= 0` (or `> 0`) between them."""
    require(x.op == "var" and x.name not in a.free | b.free, "mean_value: the ends depend on the variable")
    require(relation in (">=", ">"), "mean_value: unknown relation")
    derivative = Derivative(f, x)
    rising = all_of([derivative.smooth, apply(relation, derivative.slope, 0)])
    premises = [
        a < b,
        replace(derivative.continuous, {x: a}),
        replace(derivative.continuous, {x: b}),
        Term("ForAll", [x, REALS, apply("Implies", all_of([a < x, x < b]), rising)]),
    ]
    return apply("Implies", all_of(premises), apply(relation, replace(f, {x: b}), replace(f, {x: a})))


@rule("rn")
def differentiate(function: Term, point: Term) -> Term:
    """Where `function` is smooth, it is differentiable, and its derivative is the one of the table."""
    require(function.args[1] is REALS, "differentiate: not a function over the reals")
    x, _, f = function.args
    derivative = Derivative(f, x, of_unknowns=True)
    smooth, slope = (replace(part, {x: point}) for part in (derivative.smooth, derivative.slope))
    value = equal(apply("Derivative", function, point), slope)
    return apply("Implies", smooth, all_of([apply("Differentiable", function, point), value]))


@rule("nn")
def antiderivative(integral: Term, g: Term) -> Term:
    """An integral over an interval is the rise of `g`, a term in its variable whose derivative is the integrand."""
    require(integral.op == "integral" and integral.args[1].op == "interval", "antiderivative: no interval")
    x, interval, f = integral.args
    require(x.name not in interval.free, "antiderivative: the ends depend on the variable")
    (a, b), derivative = interval.args, Derivative(g, x, of_unknowns=True)

    def inside(formula: Term) -> Term:
        return Term("ForAll", [x, REALS, apply("Implies", all_of([a < x, x < b]), formula)])

    converges = Term("Integrable", integral.args)
    premises = [
        a <= b,
        replace(derivative.continuous, {x: a}),
        replace(derivative.continuous, {x: b}),
        inside(all_of([derivative.smooth, equal(derivative.slope, f)])),
        any_of([converges, inside(f >= 0), inside(f <= 0)]),
    ]
    rise = replace(g, {x: b}) - replace(g, {x: a})
    return apply("Implies", all_of(premises), all_of([converges, equal(integral, rise)]))
