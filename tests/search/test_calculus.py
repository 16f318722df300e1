"""Limits, integrals and orders in plain text and from SymPy."""

import json

import pytest
import sympy

from occam_sym import prove
from occam_sym.checking.decide import decide
from occam_sym.errors import InputError
from occam_sym.kernel import certificate
from occam_sym.kernel.legibility import check_legible
from occam_sym.library.hints import read_hint
from occam_sym.search.refuter.trial import trial
from occam_sym.syntax import read_problem, show
from tests.sweeps import sampled

# Each claim has `#` for a value: the right one, and then a wrong one.
CLAIMS = [
    ("Limit((1 - x/n)**n, (n, 1, oo)) == #", [], "exp(-x)", "exp(x)"),
    ("Limit(sqrt(x**2 + x) - x, x, oo) == #", [], "1/2", "0"),
    ("Limit((1 - cos(x))/x**2, x, 0) == #", [], "1/2", "1"),
    ("Limit(n*q**n, (n, 1, oo)) == 0", ["0 < q < #"], "1", "2"),
    ("Limit(x/log(x), x, oo) == #", [], "oo", "-oo"),
    ("Limit(abs(x)/x, x, 0#) == 1", [], ", 1", ""),
    ("Limit((-1)**n/#, (n, 1, oo)) == 0", [], "n", "2"),
    ("Limit(2*f[n] + 1/n, (n, 1, oo)) == #", ["Limit(f[n], (n, 1, oo)) == c"], "2*c", "c"),
    ("Eventually((n, 1, oo), n**2 # exp(n/100))", [], "<=", ">="),
    ("IsBigO(3*n**2 + n, #, (n, 1, oo))", [], "n**2", "n"),
    ("Integral(x*exp(-(x - m)**2/2), (x, -oo, oo)) == #", [], "m*sqrt(2*pi)", "0"),
    ("Integral(log(1/u), (u, 0, 1)) == #", [], "1", "0"),
    ("Integral(x**(-a), (x, 1, oo)) == 1/(a - 1)", ["a > #"], "1", "0"),
    ("Integral(x**n*exp(-x), (x, 0, oo)) == #", ["Integer(n)", "n >= 0"], "factorial(n)", "factorial(n + 1)"),
    ("Sum(1/k**a, (k, 1, oo)) <= #/(a - 1)", ["a > 1"], "a", "1"),
    ("Derivative(Derivative(log(x), x), x) == #/x**2", ["x > 0"], "-1", "1"),
]


def problem(claim, assumptions, value):
    return read_problem(claim.replace("#", value), [text.replace("#", value) for text in assumptions])


@pytest.mark.parametrize(("claim", "assumptions", "right", "wrong"), sampled(CLAIMS, every=3, spread=True))
def test_only_the_right_value_is_proved(claim, assumptions, right, wrong):
    assert decide(problem(claim, assumptions, right), 5).verdict == "proved"
    unguided = decide(problem(claim, assumptions, wrong), 0.5, refute=False, guidance=False)
    assert unguided.verdict != "proved"


@pytest.mark.parametrize(("claim", "assumptions", "right", "wrong"), CLAIMS)
def test_a_claim_prints_as_it_reads(claim, assumptions, right, wrong):
    stated = problem(claim, assumptions, right)
    check_legible(stated)
    assert read_problem(show(stated.claim)).claim is read_problem(claim.replace("#", right)).claim


def test_the_proof_of_a_limit_is_replayed():
    stored = json.loads(json.dumps(decide(read_problem("Limit(sin(x)/x, x, 0) == 1")).proof))
    assert "Limit" in show(certificate.replay(stored).conclusion)


def test_a_limit_from_sympy_keeps_its_side():
    x = sympy.Symbol("x", real=True)
    for side, is_proved in (("+", True), ("-", False), ("+-", False)):
        claim = sympy.Eq(sympy.Limit(abs(x) / x, x, 0, side), 1, evaluate=False)
        assert (prove(claim, timeout=1).verdict == "proved") == is_proved


@pytest.mark.parametrize(
    "text",
    ["Limit(x, (x, 1, 5)) == 0", "Limit(x, x, 0, 2) == 0", "Limit(x, x) == 0", "IsBigO(n, n)", "HasLimit(x)"],
)
def test_a_malformed_limit_is_bad_input(text):
    with pytest.raises(InputError):
        read_problem(text)


@pytest.mark.parametrize(
    ("claim", "assumptions"),
    [
        ("Integral(min(1, c*exp(-m*t)), (t, 0, oo)) == (1 + log(c))/m", ["c >= 1", "m > 0"]),
        ("Integral(exp(-(x - m)**2/(2*s**2)), (x, -oo, oo)) == s*sqrt(2*pi)", ["s > 0"]),
        ("Integral(exp(t*x)*exp(-r*x), (x, 0, oo)) == 1/(r - t)", ["t < r"]),
        ("Derivative(Derivative(log(1 + exp(c*x)), x), x) == c**2*exp(c*x)/(1 + exp(c*x))**2", []),
        ("Limit((x**a - 1)/a, a, 0) == log(x)", ["x > 0"]),
    ],
)
def test_trial_blames_no_true_claim_for_its_own_numerical_error(claim, assumptions):
    trials = [trial(read_problem(claim, assumptions), seed=seed) for seed in range(6)]
    assert not any(found.failure for found in trials)
    assert any(found.tested for found in trials)


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("kearns_saul", "log(1 - p + p*exp(s)) - s*p <= (1 - 2*p)*s**2/(4*log((1 - p)/p))"),
        ("ordentlich_weinberger", "kl(q, p) >= log((1 - p)/p)/(1 - 2*p)*(p - q)**2"),
    ],
)
def test_the_best_constants_for_a_coin_are_proved_by_name(name, claim):
    problem = read_problem(claim, ["0 < p", "p < 1/2", "0 < q", "q < 1"])
    assert decide(problem, hints=[read_hint(name)]).verdict == "proved"
