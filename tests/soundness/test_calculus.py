"""The rules and axioms of calculus against mpmath, on seeded random functions."""

import math
import random
from itertools import product

import mpmath
import pytest

from occam_sym.kernel.axioms import axiom
from occam_sym.kernel.calculus import Derivative, antiderivative, differentiate
from occam_sym.syntax.schemas import parse_schema, parse_symbol
from occam_sym.terms.binding import substitute
from occam_sym.terms.term import REALS, TRUE, Term, apply, conjuncts, var
from tests.soundness.floating import GRID, Model

OF_LIMITS = ["eventually", "limit", "limit_continuous", "falls_to_limit"]
SHAPES = [
    *(
        f"{name}(#)"
        for name in ("exp", "log", "log2", "sqrt", "sin", "cos", "sinh", "cosh", "tanh", "NormalCDF")
    ),
    *("(# + #)", "(# - #)", "(#*#)", "(#/#)", "(-#)", "(#)**2", "(#)**(-3)", "(#)**(1/3)", "(#)**(#)"),
    *("Sum(i*#, (i, 1, 3))", "Sum((#)**i, (i, 0, 2))", "Derivative(#*y**2 + sqrt(y), y, #)"),
]
FAR = [10.0**k for k in range(2, 13)]
x = var("x")


class Fine(Model):
    """With no tolerance in a sign, and with a fine grid for the reals."""

    def of(self, term, at=None):
        if term.op == "!=":
            return self.of(term.args[0], at) != self.of(term.args[1], at)
        value = super().of(term, at)
        if isinstance(value, complex | mpmath.mpc) or abs(value) > 1e12:
            raise ArithmeticError
        return value

    def _item(self, term, at):
        raise AssertionError("every function has a formula")

    def points(self, domain, at):
        return [n / 97 for n in range(-200, 200)] if domain is REALS else super().points(domain, at)


def function(rng, depth):
    if not depth:
        return rng.choice(["x", "x", "x", "a", "2", "(x - 1)"])
    first, *rest = rng.choice(SHAPES).split("#")
    return first + "".join(function(rng, rng.randrange(depth)) + text for text in rest)


def is_close(a, b):
    return abs(a - b) <= 1e-6 * (1 + abs(a) + abs(b))


def test_the_table_gives_the_slope_wherever_it_says_that_a_function_is_smooth():
    rng, counted = random.Random(1), 0
    for _ in range(400):
        f, point = parse_schema(function(rng, 3)), rng.choice([-1.3, -0.4, 0.3, 0.8, 1.7])
        smooth, claim = differentiate(Term("random", [x, REALS, f]), var("t")).conclusion.args
        model = Fine(0, t=mpmath.mpf(point), a=rng.choice([-1.5, 0.7]))
        try:
            is_smooth = model.of(smooth)
            sides = [model.of(side) for side in claim.args[1].args] if is_smooth else []
        except ArithmeticError:  # a part without x has no value, or all is too large
            continue
        assert not sides or is_close(*sides), f
        counted += bool(sides)
    assert counted > 200


def test_an_antiderivative_gives_the_integral_wherever_the_premises_hold():
    rng, counted, refused = random.Random(2), 0, 0
    for _ in range(90):
        g = parse_schema(function(rng, 2))
        a, b = var("u"), var("v")
        low, high = sorted(rng.sample([-1.5, -0.5, 0.25, 0.75, 1.5, 2], 2))
        is_wrong = rng.random() < 0.2
        f = Derivative(g, x).slope + is_wrong * x**2
        premises, claim = antiderivative(Term("integral", [x, apply("interval", a, b), f]), g).conclusion.args
        model = Fine(0, u=low, v=high, a=0.7)
        try:
            if not model.of(premises):
                refused += 1
                continue
            sides = [model.of(side) for side in claim.args[1].args]
        except ArithmeticError:
            continue
        assert not is_wrong
        assert is_close(*sides), g
        counted += 1
    assert counted > 40
    assert refused > 10


def instance(name, **values):
    statement = axiom(name).conclusion
    return substitute(statement, dict(parse_symbol(*text.split(" := ")) for text in values.values()))


def outcomes(statement, models):
    premises, conclusion = statement.args if statement.op == "Implies" else (TRUE, statement)
    return {bool(model.of(conclusion)) for model in models if all(map(model.of, conjuncts(premises)))}


class Far(Model):
    """The variable x runs far beyond every threshold n, and an error e is small but above the tolerance."""

    def table(self, binder, at):
        name, domain, body = binder.args[0].name, *binder.args[1:]
        points = {"n": [*GRID, *FAR[:5]], "e": [1, 1e-2, 1e-4]}.get(
            name, [*GRID, *FAR, *(y + 1 for y in FAR)]
        )
        points = self.points(domain, at) if name == "x" and domain.op == "range" else points
        return [(point, self.of(body, {**at, name: mpmath.mpf(point)})) for point in points]

    def last_values(self, binder, at):
        """None in a domain with an upper bound."""
        points = [FAR[-2], FAR[-1], FAR[-1] + 1] * (binder.args[1].op != "range")
        return [self.of(binder.args[2], {**at, binder.args[0].name: mpmath.mpf(y)}) for y in points]

    def _Eventually(self, term, at):
        return bool(values := self.last_values(term, at)) and all(values)

    def _HasLimit(self, term, at):
        return bool(values := self.last_values(term, at)) and max(values) - min(values) < 1e-8

    def _Limit(self, term, at):
        return [0, *self.last_values(term, at)][-1]


LIMITING = [
    "1/(1 + x**2)",
    "2 + 1/(1 + abs(x))",
    "2 - 1/(1 + abs(x))",
    "sin(x)",
    "x",
    "sin(x)/(1 + abs(x))",
    "2",
]


@pytest.mark.parametrize("domain", ["Reals", "(1, 3)"])
def test_the_definitions_of_limits_agree_with_values_far_out(domain):
    for f, c in product(LIMITING, (0, 2)):
        given = {"D": f"D := {domain}", "F": f"F[x] := {f}", "P": f"Holds(P, x) := {f} > c"}
        for name in ("eventually", "limit"):
            assert outcomes(instance(name, **given), [Far(0, c=c)]) == {True}, (name, f, c)


def test_the_axioms_of_limits_hold_far_out():
    models = [Far(0, c=0), Far(0, c=2)]
    for name, g in (
        ("limit_continuous", "exp(y)"),
        ("limit_continuous", "y**3 - y"),
        ("falls_to_limit", "y"),
    ):
        given = [{"D": "D := Reals", "F": f"F[x] := {f}", "G": f"G[y] := {g}"} for f in LIMITING]
        assert set().union(*(outcomes(instance(name, **one), models) for one in given)) == {True}


class Pieces(Model):
    """An integral over the line, split where an indicator of these tests jumps."""

    def _integral(self, term, at):
        x, domain, body = term.args
        if domain.op != "line":
            return super()._integral(term, at)
        is_met, rest = body.args[0], body.args[1]
        return mpmath.quad(
            lambda t: self.of(rest, {**at, x.name: t}) if self.of(is_met, {**at, x.name: t}) else 0,
            [-math.inf, -1, 0, 1, 2, 4, math.inf],
        )


@pytest.mark.parametrize(
    ("g", "h", "p", "q", "expected"),
    [
        ("x**2", "sqrt(x)", "x > 0", "x > 0", {True}),
        ("x**2", "sqrt(x)", "And(1 < x, x < 2)", "And(1 < x, x < 4)", {True}),
        ("1/x", "1/x", "x > 1", "And(0 < x, x < 1)", {True}),
        ("1 - x", "1 - x", "x > 0", "x < 1", {True}),
        ("x**2", "sqrt(x)", "x != 0", "x > 0", set()),
        ("2*x", "x/2", "x > 1", "x > 0", set()),
    ],
)
def test_a_change_of_variable_keeps_the_integral_if_it_is_one_to_one(g, h, p, q, expected):
    statement = instance(
        "change_of_variable",
        F="F[x] := (1 + x)*exp(-x**2)",
        G=f"G[x] := {g}",
        H=f"H[x] := {h}",
        P=f"Holds(P, x) := {p}",
        Q=f"Holds(Q, x) := {q}",
    )
    assert outcomes(statement, [Pieces(0)]) == expected


def test_gamma_is_eulers_integral():
    assert outcomes(axiom("Gamma").conclusion, [Model(0, x=a) for a in (-1, 1, 1.5, 2.25, 4)]) == {True}
