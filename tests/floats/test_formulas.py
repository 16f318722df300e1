"""`above` and `below`, against mpmath at high precision."""

import math
import re

import mpmath
import numpy as np
import pytest
import sympy

from occam_sym import InputError, floats, kl_inv, reference
from occam_sym.floats import _formulas

UNARY = ["log", "exp", "sqrt", "abs", "cosh", "sinh", "tanh", "floor", "ceil", "log2", "-"]
IN_MPMATH = {name: getattr(mpmath, name) for name in UNARY if hasattr(mpmath, name)}
IN_MPMATH |= {"log2": lambda x: mpmath.log(x, 2), "pi": mpmath.pi}
EDGES = [0.0, 1.0, -1.0, 2.0, 0.5, 1 + 2**-52, 1e-170, -1e-170, 5e-324, 1e160, 49.0, 1e-9]


def random_formula(random, depth):
    if depth == 0:
        return random.choice(["x", "y", "x", "y", "1", "2", "pi"])
    a, b = random_formula(random, depth - 1), random_formula(random, random.integers(depth))
    shapes = [f"({a} {sign} {b})" for sign in "+-*/"] * 3 + [f"min({a}, {b})", f"max({a}, {b})"]
    shapes += [f"({a})**2", f"({a})**3", f"({a})**-1", f"abs({a})**({b})", *(f"{f}({a})" for f in UNARY)]
    return random.choice(shapes)


def truth(formula, **values):
    """None where the formula has no real value, or one too large to compute."""

    def checked(function):
        def run(x):
            if not isinstance(x, mpmath.mpf | int | type(mpmath.pi)) or abs(x) > 1e200:
                raise ValueError
            if not mpmath.isfinite(result := function(x)) or isinstance(result, mpmath.mpc):
                raise ValueError
            return result

        return run

    names = {name: checked(f) for name, f in IN_MPMATH.items() if name != "pi"} | {"abs": checked(abs)}
    names |= {"pi": +mpmath.pi, "mpf": mpmath.mpf} | {name: mpmath.mpf(x) for name, x in values.items()}
    try:
        return eval(re.sub(r"\b(\d)\b", r"mpf(\1)", formula), names)
    except (ValueError, ZeroDivisionError, OverflowError):
        return None


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas_are_enclosed_tightly(seed):
    random, checked = np.random.default_rng(seed), 0
    with mpmath.workprec(3000):
        for _ in range(60):
            formula = f"{random_formula(random, 3)} + 0*x*y"
            for _ in range(3):
                x, y = (random.choice([*EDGES, *random.normal(size=30) * 3]).item() for _ in "xy")
                if "**(" in formula and max(abs(x), abs(y)) > 50:
                    continue
                try:
                    low, high = floats.below(formula, x=x, y=y), floats.above(formula, x=x, y=y)
                except InputError:
                    continue
                if (value := truth(formula, x=x, y=y)) is not None:
                    checked += 1
                    noise = abs(value) * mpmath.mpf(2) ** -2900 + mpmath.mpf(2) ** -2900
                    assert low - noise <= value <= high + noise, (formula, x, y)
                    assert not 1e-300 < abs(value) < 1e300 or high - low <= 2e-13 * abs(value), (
                        formula,
                        x,
                        y,
                    )
    assert checked > 100


def test_ordinary_bounds_need_no_reference(monkeypatch):
    monkeypatch.setattr(_formulas, "value_of", None)
    random = np.random.default_rng(0)
    m = random.integers(1, 10**7, 300)
    k = np.concatenate([[0, m[1]], random.integers(0, m[2:])])
    for formula, expected in {
        "k/m + sqrt(log(1/(0.05*2**-10**7))/(2*m))": k / m
        + np.sqrt((math.log(20) + 1e7 * math.log(2)) / (2 * m)),
        "kl_inv(k/m, log(20)/m)": floats.kl_inv(k / m, math.log(20) / m),
        "Bin_inv(m, k, 0.05)": floats.bin_inv(m, k, 0.05),
        "1 - Bin_inv(m, m - k, 0.05) + 1/m": floats.bin_inv_lower(m, k, 0.05) + 1 / m,
        "1 - exp(-k/m**2)": -np.expm1(-k / m**2),
        "kl(k/(9*m), 1/2)": [float(reference.kl(q, 0.5, digits=17).mid) for q in k / (9 * m)],
    }.items():
        low, high = floats.below(formula, m=m, k=k), floats.above(formula, m=m, k=k)
        assert np.all(low <= high)
        np.testing.assert_allclose([low, high], [expected, expected], rtol=2e-13)
        assert high[7] == floats.above(formula, m=int(m[7]), k=int(k[7]))


def test_the_inverses_are_enclosed():
    random = np.random.default_rng(1)
    for q, c in zip(random.random(20), 10 ** random.uniform(-9, 1, 20), strict=True):
        for formula, true in [
            ("kl_inv(q, c)", reference.kl_inv),
            ("1 - kl_inv(1 - q, c)", reference.kl_inv_lower),
        ]:
            assert floats.below(formula, q=q, c=c) <= true(q, c).lo
            assert floats.above(formula, q=q, c=c) >= true(q, c).hi


def test_cancellation_falls_back_on_the_reference():
    assert floats.above("sqrt(x + 1) - sqrt(x)", x=1e20) == pytest.approx(5e-11, rel=1e-15)
    assert floats.above("ceil(49*(1/m))", m=49) == 1
    assert floats.below("Sum(1/i, (i, 1, n))", n=[1, 2]).tolist() == [1, 1.5]
    assert floats.below("x", x="0.1") < floats.above("x", x="0.1") < 0.1 + 1e-16


def test_sympy_and_broadcasting():
    q, c = sympy.symbols("q c")
    table = floats.above(kl_inv(q, c) - q, q=[0, 0.5], c=[[0.1], [0.2], [0.3]])
    assert table.shape == (3, 2)
    assert table[1, 0] == pytest.approx(-math.expm1(-0.2))
    assert floats.above("x + 1", x=[]).shape == (0,)
    assert floats.below("pi") <= math.pi < floats.above("pi")


@pytest.mark.parametrize(
    ("formula", "values", "message"),
    [
        ("log(x)", {"x": [1, -1]}, "at index [1]: the formula has no value"),
        ("sqrt(x)", {"x": -1e-320}, "no value"),
        ("0*(1/x)", {"x": 0}, "no value"),
        ("kl_inv(q, 1)", {"q": 1 + 2**-52}, "no value"),
        ("kl(q, q - 1)", {"q": -1}, "no value"),
        ("1/x", {"x": math.inf}, "x = inf, but x must be a finite number"),
        ("1**x", {"x": [0, math.nan]}, "at index [1]: x = nan"),
        ("x + y", {"x": 1}, "no value is given for y"),
        ("x", {"x": 1, "z": 2}, "has no z"),
        ("x < 1", {"x": 1}, "a claim"),
        ("x + y", {"x": [1, 2], "y": [1, 2, 3]}, "do not broadcast"),
    ],
)
def test_bad_input_is_named(formula, values, message):
    with pytest.raises(InputError, match=re.escape(message)):
        floats.above(formula, **values)


def test_a_symbol_with_an_index_takes_the_value_of_its_name():
    assert floats.above("k(h)/m + q[m]", k=1, m=4, q=0.5) == floats.above("k/m + q", k=1, m=4, q=0.5)
    for formula in ("x[i] + x[j]", "Sum(x[i], (i, 1, 3))", "x[i] + x", "x[i + 1]"):
        with pytest.raises(InputError, match="x "):
            floats.above(formula, x=1)
