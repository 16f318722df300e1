import os
import subprocess
import sys
from fractions import Fraction
from itertools import product
from math import comb, log

import pytest

from occam_sym.search.refuter import find_point, find_witness
from occam_sym.syntax import read_problem
from tests.cases import invented_false, load, problem_of
from tests.sweeps import sampled

CASES = {case["id"]: case for case in load("claims") + load("probability")}


def refute(problem, efforts=(1, 10)):
    return next(filter(None, (find_witness(problem, effort) for effort in efforts)), None)


@pytest.mark.parametrize("name", sampled(CASES, every=3))
def test_the_false_cases_and_no_others_are_refuted(name):
    case = CASES[name]
    if case["truth"]:
        assert find_witness(problem_of(case), 1) is None
        assert find_point(problem_of(case), 1) is not None
    else:
        assert refute(problem_of(case)) is not None


@pytest.mark.parametrize(("every", "most_missed"), [(8, 2), pytest.param(2, 8, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_nearly_all_invented_false_claims_are_refuted(every, most_missed):
    """benchmarks/refuter.py tries them all."""
    missed = [line for line, problem in list(invented_false())[::every] if refute(problem) is None]
    assert len(missed) <= most_missed, missed


def test_the_corollary_as_printed_has_a_small_counterexample_that_checks_by_hand():
    found = refute(problem_of(CASES["occam-kl-as-printed-pr"]))
    m, delta, w, e = (Fraction(found.witness[name]) for name in ("m", "delta", "w(h)", "e(h)"))
    assert len(found.witness) == 4
    assert m <= 5
    assert max(x.denominator for x in (delta, w, e)) <= 20

    def kl(q):
        return sum(a * log(a / b) for a, b in ((q, e), (1 - q, 1 - e)) if a)

    bad = [k for k in range(int(m) + 1) if kl(k / m) >= log(1 / (w * delta)) / m]
    chance = sum(comb(int(m), k) * e**k * (1 - e) ** (m - k) for k in bad)
    assert chance > delta
    assert found.sides == (str(chance), str(delta))


def test_hypotheses_err_independently_unless_the_witness_gives_a_joint_law():
    found = refute(problem_of(CASES["occam-prior-forgotten-pr"]))
    m, delta = int(found.witness["m"]), Fraction(found.witness["delta"])
    rates = [Fraction(found.witness[name]) for name in ("e(h1)", "e(h2)")]
    masses = [[comb(m, k) * e**k * (1 - e) ** (m - k) for k in range(m + 1)] for e in rates]
    chance = sum(
        masses[0][j] * masses[1][k]
        for j, k in product(range(m + 1), repeat=2)
        if min(sum(masses[0][: j + 1]), sum(masses[1][: k + 1])) < delta
    )
    assert found.sides[0] == str(chance)

    laws = ["j ~ Bernoulli(1/2)", "k ~ Bernoulli(1/2)"]
    assert refute(read_problem("Pr(j == k) > 0", random=laws)).witness == {
        "Pr(And(j == 0, k == 1))": "1/2",
        "Pr(And(j == 1, k == 0))": "1/2",
    }
    assert refute(read_problem("Pr(j == k) > 0", ["Independent(j, k)"], random=laws)) is None


@pytest.mark.parametrize(
    ("problem", "witness", "sides"),
    [
        (("x**2 != 2", ["x > 0"]), {"x": "sqrt(2)"}, ("2.00000", "2")),
        (("x/E > log(x)",), {"x": "E"}, ("1.00000", "1.00000")),
        (("log(n) <= 1000", [], ["n"]), {"n": "1e435"}, ("1001.62", "1000.00")),
        (("kl(1, p) < 5", ["p <= 0"]), {"p": "0"}, ("oo", "5")),
        (("exp(1) <= 2.718281828",), {}, ("2.71828182846", "2.71828182800")),
        (("0 <= x <= 1", ["x == 2"]), {"x": "2"}, ("2", "1")),
        (("Sum(1, h) <= 2",), {"Sum(1, h)": "3"}, ("3", "2")),
    ],
)
def test_how_a_witness_reads(problem, witness, sides):
    found = refute(read_problem(*problem))
    assert (found.witness, found.sides) == (witness, sides)


@pytest.mark.parametrize(
    "problem",
    [
        ("x/x == 1",),
        ("sqrt(x)**2 == x",),
        ("x < 0", ["log(x) > 0", "x < 1"]),
        ("Pr(1/k > 0) < 0", [], [], ["k ~ Binomial(m, p)"]),
        ("Sum(1/i, (i, 1, oo)) < 0",),
        ("9**9**9**9 < 0",),
        ("w(h) <= 1", ["w(h) >= 0", "Sum(w(h), h) <= 1"]),
        ("Expect(X*Y) == Expect(X)*Expect(Y)", ["Independent(X, Y)"], [], ["X", "Y"]),
        ("Expect(ExpectGiven(X, Y)) == Expect(X)", [], [], ["X", "Y"]),
        ("Expect(X) >= 0", ["Always(X >= 0)"], [], ["X"]),
        ("Sum(x[i], (i, 1, n)) >= 0", ["x[i] >= i**2"], ["n"]),
        ("Expect(f(h), h, Q)**2 <= Expect(f(h)**2, h, Q)",),
    ],
    ids=lambda problem: problem[0],
)
def test_what_is_true_or_undefined_is_not_refuted(problem):
    assert refute(read_problem(*problem), (1, 2)) is None


def test_contradictory_assumptions_have_no_point():
    assert find_point(read_problem("x > 0", ["x > 1", "x**2 < 1"]), 1) is None
    assert find_point(read_problem("1 > 0"), 1) == {}


def test_a_deadline_that_has_passed_ends_the_search():
    assert find_witness(read_problem("x > 0"), 10**6, deadline=0) is None


def test_every_process_finds_the_same_witness():
    script = (
        "from tests.cases import load, problem_of; from occam_sym.search.refuter import find_witness;"
        "cases = [c for c in load('claims')[50:80] + load('probability')[16:] if not c['truth']];"
        "print([(r := find_witness(problem_of(c), 1)) and r.witness for c in cases])"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1
