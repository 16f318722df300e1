"""The mpmath inverses, the Arb enclosures and the safe floats, held together."""

from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from occam_sym import InputError, floats, reference
from tests.cases import load

SEEDED = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def _scaled(least, most):
    return st.floats(least, most).map(lambda power: 10.0**power)


def agree(name, *arguments, **named):
    """At 25 digits the enclosure is about 1e-31 wide, so the mpmath value needs 35 to lie inside it."""
    enclosure = getattr(reference, name)(*arguments, **named, digits=25)
    with mpmath.workdps(40):
        value = getattr(reference.mp, name)(*arguments, **named)
        slack = 1 + mpmath.mpf(10) ** -39
        assert enclosure.lo / slack <= value <= enclosure.hi * slack
        safe = getattr(floats, name)(*arguments, **named)
        assert safe <= value * slack if name.endswith("lower") else safe >= value / slack


@pytest.mark.parametrize("case", load("hard_inverses"), ids=lambda case: f"{case['m']}-{case['k']}")
def test_the_hard_inverses(case):
    with mpmath.workdps(32):
        value = reference.mp.bin_inv(case["m"], case["k"], case["delta"], bits=case["bits"])
        assert abs(value / mpmath.mpf(case["bin_inv"]) - 1) < 1e-29


@SEEDED
@given(
    name=st.sampled_from(["bin_inv", "bin_inv_lower"]),
    m=st.integers(1, 20) | _scaled(0, 15).map(int),
    share=st.sampled_from([0, 1, 0.5]) | _scaled(-12, 0),
    is_mirrored=st.booleans(),
    delta=st.sampled_from([0, 1, "0.5", "0.05", 1 - 2**-53, "1e-5000"]) | _scaled(-300, 0) | st.floats(0, 1),
    bits=st.just(0) | _scaled(-3, 7),
)
def test_the_binomial_inverses_agree(name, m, share, is_mirrored, delta, bits):
    k = int(m * share)
    agree(name, m, m - k if is_mirrored else k, delta, bits=bits)


@SEEDED
@given(
    name=st.sampled_from(["kl_inv", "kl_inv_lower"]),
    q=st.sampled_from([0, 1, "1/3", "1e-400", 1 - Fraction(1, 10**60)]) | _scaled(-30, 0) | st.floats(0, 1),
    c=st.sampled_from([0, "inf", "1e-300"]) | _scaled(-40, 4),
)
def test_the_kl_inverses_agree(name, q, c):
    agree(name, q, c)


def test_the_result_has_the_precision_of_the_caller():
    enclosure = reference.bin_inv(10**9, 10**8, "0.05", digits=110)
    for digits in (5, 15, 100):
        with mpmath.workdps(digits):
            value = reference.mp.bin_inv(10**9, 10**8, "0.05")
            assert type(value) is mpmath.mpf
            assert value == +enclosure.mid
            assert mpmath.mp.dps == digits


def test_a_bad_argument_is_named():
    with pytest.raises(InputError, match="k = 11"):
        reference.mp.bin_inv(10, 11, 0.05)
    with pytest.raises(InputError, match="q = 2"):
        reference.mp.kl_inv(2, 1)
