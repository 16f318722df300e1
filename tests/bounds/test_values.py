import math
import re
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

from occam_sym import InputError, bounds
from occam_sym.bounds.rewriting import smallest_size
from tests.cases import load


def _scaled(least, most):
    return st.floats(least, most).map(lambda power: 10.0**power)


_LEVEL = st.sampled_from(["0.05", 1, 0.5, "1e-400", "1/3", 1 - 2**-53]) | _scaled(-300, 0)
_SIZE = st.sampled_from([0, "0.1", 10**7, 1e-300]) | _scaled(-3, 6)
_COUNT = st.sampled_from([1, 2, 49, 10**9]) | _scaled(0, 12).map(int)


@st.composite
def inputs_of(draw, bound):
    m = max(draw(_COUNT), smallest_size(bound))
    m = m % 10**4 + 1 if bound.root else m

    def up_to(most):
        return draw(st.sampled_from([0, most, min(1, most)]) | st.integers(0, most))

    kept = up_to(m - 1) if "kept" in bound.setting.inputs else 0
    weight = draw(st.sampled_from(["bits", "nats", "prior"]))
    pool = {
        "m": m,
        "k": 0 if bound.guarantee.guards else up_to(m - kept),
        "kept": kept,
        "q": draw(st.sampled_from([0, 1, "0.1", 1e-200]) | st.floats(0, 1)),
        "delta": draw(_LEVEL),
        "delta2": draw(_LEVEL),
        weight if "prior" in bound.setting.inputs else "bits": draw(_LEVEL if weight == "prior" else _SIZE),
        "kl": draw(_SIZE),
        "draws": draw(_COUNT),
        "variance": draw(_scaled(-9, 0)),
        "B": draw(_scaled(-9, 3)),
        "sample_variance": draw(st.sampled_from([0, "1/2"]) | _scaled(-9, -1)),
        "excess": draw(st.sampled_from([0, "1/4"]) | st.floats(0, 0.25)),
        "shortfall": draw(st.sampled_from([0, "1/4"]) | st.floats(0, 0.25)),
        "population": m + draw(st.just(0) | _COUNT),
    }
    if "losses" in bound.setting.inputs:
        del pool["m"]
        pool["losses"] = draw(
            st.lists(st.sampled_from([0.0, 1.0]) | st.floats(0, 1), min_size=1, max_size=60)
        )
    if draw(st.booleans()):
        pool["t"], pool["mu"] = draw(st.floats(1e-6, 1.999)), draw(st.floats(0.25, 0.75))
    for name in {"hypotheses", "choices"} & bound.setting.inputs.keys():
        pool[name] = draw(_COUNT | st.just("7**5000"))
    return {name: pool[name] for name in bound.takes(pool)}


@pytest.mark.parametrize("examples", [4, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", bounds.names())
def test_the_float_is_on_the_safe_side_of_the_certified_value_and_close_to_it(name, examples):
    bound = bounds.get(name)

    @settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    @given(inputs_of(bound))
    def check(inputs):
        for side in bound.sides:
            true, found = bound.value(side=side, digits=25, **inputs), bound.floats(side=side, **inputs)
            assert found >= true.lo if side == "upper" else found <= true.hi
            assert abs(found - true.mid) <= 1e-10 * true.hi + 1e-14

    check()


def _kl_inv(q, c):
    return optimize.brentq(
        lambda p: special.rel_entr([q, 1 - q], [p, 1 - p]).sum() - c, q, 1 - 1e-12, xtol=1e-15
    )


def _bin_inv(m, k, level):
    return special.betainccinv(k + 1, m - k, level)


def _maurer_pontil(level):
    return Q + math.sqrt(0.02 * math.log(2 / level) / M) + 7 * math.log(2 / level) / (3 * (M - 1))


def _split_kl(c):
    lower = optimize.brentq(
        lambda p: special.rel_entr([0.4, 0.6], [p, 1 - p]).sum() - c, 1e-9, 0.4, xtol=1e-15
    )
    return 0.5 + 0.5 * _kl_inv(0.02, c) - 0.5 * lower


def _betting(level):
    """In the usual form, with stakes: the wealth is the product of `1 + stake*(u - loss)`."""
    cushions = (1 + 32 * len(LOSSES) / (1 - math.log(level))) ** (np.arange(1, 17) / 32) / 16

    def surplus(u):
        stakes = 1 / (1 - u + cushions)
        return special.logsumexp(np.log1p(np.outer(stakes, u - LOSSES)).sum(axis=1)) + math.log(level / 16)

    return optimize.brentq(surplus, 0, 1, xtol=1e-15)


LOSSES = np.random.default_rng(0).beta(2, 20, 500)
M, K, Q, DELTA = 2000, 100, 0.05, 0.05
TEST, OCCAM = math.log(20) / M, (30 * math.log(2) + math.log(20)) / M
BAYES = (12 + math.log(2 * math.sqrt(M) / DELTA)) / M
BENNETT = optimize.brentq(lambda x: (0.04 + x) * math.log1p(x / 0.04) - x - TEST, 0, 1, xtol=1e-15)
WORKED = {
    "test-set": ({}, _bin_inv(M, K, DELTA)),
    "test-set-lower": ({}, special.betaincinv(K, M - K + 1, DELTA)),
    "test-set-two-sided": ({}, _bin_inv(M, K, DELTA / 2)),
    "test-set-kl": ({}, _kl_inv(Q, TEST)),
    "test-set-hoeffding": ({}, Q + math.sqrt(TEST / 2)),
    "chernoff-kl": ({}, _kl_inv(Q, TEST)),
    "hoeffding": ({}, Q + math.sqrt(TEST / 2)),
    "bennett": ({"variance": 0.04}, Q + BENNETT),
    "bernstein": ({"variance": 0.04}, Q + math.sqrt(0.08 * TEST) + 2 * TEST / 3),
    "finite-class": ({"hypotheses": 1000}, _bin_inv(M, K, DELTA / 1000)),
    "microchoice": ({"choices": "30*29*8"}, _bin_inv(M, K, DELTA / 6960)),
    "occam": ({"bits": 30}, _bin_inv(M, K, DELTA / 2**30)),
    "occam-kl": ({"prior": "2**-30"}, _kl_inv(Q, OCCAM)),
    "description-length": ({"bits": 30}, _kl_inv(Q, OCCAM)),
    "occam-kl-two-sided": ({"bits": 29}, _kl_inv(Q, OCCAM)),
    "occam-hoeffding": ({"nats": "30*log(2)"}, Q + math.sqrt(OCCAM / 2)),
    "occam-fast-rate": ({"bits": 30}, Q + math.sqrt(2 * Q * OCCAM) + 2 * OCCAM),
    "occam-zero-error": ({"bits": 30, "k": 0}, OCCAM),
    "sample-compression": ({"kept": 4}, _bin_inv(M - 4, K, DELTA * 6 / (25 * math.pi**2) / math.comb(M, 4))),
    "pac-bayes-kl": ({"kl": 12}, _kl_inv(Q, BAYES)),
    "mcallester": ({"kl": 12}, Q + math.sqrt(BAYES / 2)),
    "pac-bayes-quadratic": ({"kl": 12}, Q + BAYES + math.sqrt(BAYES**2 + 2 * Q * BAYES)),
    "pac-bayes-lambda": ({"kl": 12}, Q + BAYES + math.sqrt(BAYES**2 + 2 * Q * BAYES)),
    "catoni": ({"kl": 12, "B": 1}, math.expm1(-Q - 12 / M - TEST) / math.expm1(-1)),
    "anytime-kl": ({}, _kl_inv(Q, TEST + math.log(M * (M + 1)) / M)),
    "hoeffding-bentkus": ({}, min(_kl_inv(Q, TEST), _bin_inv(M, K, DELTA / math.e))),
    "empirical-bernstein": ({"sample_variance": 0.01}, _maurer_pontil(DELTA)),
    "occam-empirical-bernstein": ({"sample_variance": 0.01, "bits": 30}, _maurer_pontil(DELTA / 2**30)),
    "betting": ({"losses": LOSSES}, _betting(DELTA)),
    "occam-betting": ({"losses": LOSSES, "bits": 30}, _betting(DELTA / 2**30)),
    "split-kl": ({"excess": 0.01, "shortfall": 0.2}, _split_kl(math.log(2 / DELTA) / M)),
    "pac-bayes-split-kl": ({"excess": 0.01, "shortfall": 0.2, "kl": 12}, _split_kl(BAYES + math.log(2) / M)),
    "hypergeometric": (
        {"population": 5000},
        np.flatnonzero(stats.hypergeom.cdf(K, 5000, range(5001), M) > DELTA)[-1] / 5000,
    ),
    "monte-carlo": ({"kl": 12, "draws": M, "delta2": DELTA}, _kl_inv(_kl_inv(Q, TEST), BAYES)),
}


@pytest.mark.parametrize("name", bounds.names())
def test_the_value_is_that_of_the_textbook_formula(name):
    more, expected = WORKED[name]
    usual = {} if "losses" in more else {"m": M} if "excess" in more else {"m": M, "k": K}
    value = bounds.get(name).value(**{**usual, "delta": DELTA, **more}, digits=60)
    assert float(value.mid) == pytest.approx(expected, rel=1e-10)
    assert value.hi - value.lo < 1e-60


def test_the_published_monte_carlo_certificates():
    shape = re.compile(
        r"kl_inv\(kl_inv\((.*),log\(1/(.*)\)/(\d+)\),\((.*) \+ log\(2\*sqrt\((\d+)\)/(.*)\)\)/\5\)"
    )
    found = [(match, row) for row in load("published_values") if (match := shape.fullmatch(row["formula"]))]
    assert len(found) == 3
    for match, row in found:
        inputs = dict(zip(["q", "delta2", "draws", "kl", "m", "delta"], match.groups(), strict=True))
        low, high = bounds.get("monte-carlo").value(**inputs, digits=21).decimals()
        assert Fraction(low) <= Fraction(row["value"]) <= Fraction(high)


@pytest.mark.parametrize("name", ["occam", "occam-kl", "occam-hoeffding", "description-length"])
def test_ten_million_bits(name):
    inputs = {"m": 10**9, "k": 10**7, "delta": 0.05, "bits": 10**7}
    true = bounds.get(name).value(**inputs)
    assert 0.02 < true.hi <= bounds.get(name).floats(**inputs) < true.hi * (1 + 1e-13) < 0.07


def test_the_ends_of_the_range():
    occam = bounds.get("occam")
    assert occam.value(m=5, k=2, delta=1, prior=0).exact == occam.floats(m=5, k=2, delta=1, prior=0) == 1
    assert occam.value(m=100, k=2, delta=0.05, bits=10**7).hi == 1
    assert bounds.get("test-set-lower").floats(m=5, k=0, delta=0.05) == 0
    tiny = bounds.get("occam-kl-two-sided").value(side="lower", m=100, k=1, delta=1, bits=10**6, digits=10)
    assert 0 < tiny.lo < tiny.hi < tiny.lo * (1 + 1e-9) < mpmath.mpf(2) ** -(10**6)


def test_arrays_broadcast_and_agree_with_scalars():
    bound, bits = bounds.get("occam-kl"), np.array([[0.0], [50.0]])
    table = bound.floats(m=1000, k=[0, 10, 1000], delta="0.05", bits=bits)
    assert table.shape == (2, 3)
    assert table[1, 1] == bound.floats(m=1000, k=10, delta="0.05", bits=50)
    assert bound.floats(m=[], k=0, delta=0.05, bits=1).shape == (0,)


@pytest.mark.parametrize(
    ("name", "inputs", "message"),
    [
        ("occam", {"k": 11, "bits": 1}, "k = 11, but it must be a whole number from 0 to m"),
        ("occam", {"k": 0.5, "bits": 1}, "k = 0.5, but"),
        ("occam", {"bits": math.nan}, "bits = nan, but that is not a finite number"),
        ("occam", {"bits": "1/0"}, "bits = 1/0, but that has no value"),
        ("occam", {"bits": -1e-320}, "must be at least 0"),
        ("occam", {"bits": 1, "delta": "1.0000000000000000000001"}, "delta = 1.0000"),
        ("occam", {}, "needs prior, bits"),
        ("occam", {"bits": 1, "nats": 1}, "say the same thing"),
        ("occam-kl", {"prior": 0}, "above 0 for occam-kl"),
        ("occam-zero-error", {"bits": 1}, "k = 1, but it must be 0"),
        ("test-set", {"bits": 1}, "no use for bits"),
        ("catoni", {"kl": 1}, "needs B"),
        ("sample-compression", {"kept": 5, "k": 6}, "at most m - kept"),
    ],
)
def test_bad_inputs_are_named(name, inputs, message):
    for evaluate in (bounds.get(name).value, bounds.get(name).floats):
        with pytest.raises(InputError, match=re.escape(message)):
            evaluate(**{"m": 10, "k": 1, "delta": 0.05, **inputs})


def test_a_bad_element_is_named_by_its_index():
    with pytest.raises(InputError, match=r"at index \[1, 0\]: k = 11"):
        bounds.get("test-set").floats(m=10, k=np.array([[1], [11]]), delta=0.05)


@given(st.lists(st.integers(0, 6), max_size=40))
@settings(derandomize=True, database=None)
def test_kraft_agrees_with_the_exact_sum(lengths):
    assert bounds.kraft_holds(lengths) == (sum(Fraction(1, 2**n) for n in lengths) <= 1)


def test_kraft_sees_the_smallest_excess():
    assert bounds.kraft_holds({1: 1, 100: 2**99})
    assert not bounds.kraft_holds([1, 1, 10**12])
    with pytest.raises(InputError, match="not a length"):
        bounds.kraft_holds([1.5])
