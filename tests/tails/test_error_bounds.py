"""Each part of the float kernel stays within the error that docs/error-bound.md allows it."""

import math
import random

import pytest
from flint import arb, ctx

from occam_sym.balls.beta import Beta
from occam_sym.balls.unit import Split
from occam_sym.tails.hazard import hazard
from occam_sym.tails.rounding import MOST_EXCESS, NO_RESULT, U, safe_side
from occam_sym.tails.stirling import stirling_error


@pytest.fixture(autouse=True)
def high_precision():
    with ctx.workprec(300):
        yield


@pytest.mark.parametrize(
    ("name", "argument"),
    [
        ("log", lambda x: 10 ** (320 * x - 300)),
        ("log", lambda x: 1 - x**20 / 2),
        ("log1p", lambda x: 1.5 * x - 0.5),
        ("log1p", lambda x: 10 ** (60 * x - 40)),
        ("exp", lambda x: -700 * x**4),
        ("expm1", lambda x: -40 * x**20),
        ("expm1", lambda x: x**4),
    ],
)
def test_this_machines_libm_is_as_good_as_the_bound_assumes(name, argument):
    rng = random.Random(0)
    for x in (argument(rng.random()) for _ in range(3000)):
        truth = getattr(arb(x), name)()
        assert abs(getattr(math, name)(x) - truth) <= 4 * U * abs(truth), x


def test_stirling_error():
    for n in [*range(1, 200), 10**4, 10**9, 2**53]:
        truth = arb(n + 1).lgamma() - (2 * arb.pi() * n).log() / 2 - n * (arb(n).log() - 1)
        assert abs(stirling_error(float(n)) - truth) < U / 2


@pytest.mark.parametrize("tolerance", [2 * U, 1e-9])
def test_hazard_is_within_its_own_bound(tolerance):
    rng = random.Random(0)
    for _ in range(600):
        a, b = (int(2 ** (rng.random() * rng.choice([6, 16, 52]))) for _ in range(2))
        deviation = math.sqrt(a * b / (a + b))
        lead = min(deviation * rng.choice([0.1, 1.5, 30]) * rng.random() - 0.5, a / 2)
        value, error = hazard(float(a), float(b), lead, a - lead, tolerance)
        law, at = Beta(a + b - 1, b - 1, 120), Split.of((b + arb(lead)) / (a + b))
        truth = law.density(at) * at.p * at.rest / law.tail(at)
        assert abs(truth / value - 1) < 1.01 * error + error**2, (a, b, lead)
        assert error / value < 3 * tolerance + MOST_EXCESS / 2  # small enough to be of use


def test_a_loose_or_tiny_enclosure_is_not_vouched_for():
    for value, error in [(0.5, 1e-13), (0.5, math.nan), (math.nan, 0.0), (1e-300, 0.0)]:
        assert safe_side(value, error, upward=True) == NO_RESULT
    assert safe_side(0.5, 0.0, upward=False) < 0.5 < safe_side(0.5, 0.0, upward=True)
