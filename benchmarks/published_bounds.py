"""Derive published bounds with `occam_sym.derive`, and compare each with the formula that its source prints.

A case passes if every step is proved, the value is at most the published one (and equal to it, unless the source
rounds a constant up), and the proof is written as LaTeX. Run: python -m benchmarks.published_bounds
"""

import sys
import time
from math import ceil, log, pi, sqrt

from occam_sym import InputError, bounds, derive, floats

M, Q, DELTA = 1000, 0.1, 0.05
USUAL = {"m": M, "q": Q, "delta": DELTA}


def successive_elimination():
    """Even-Dar, Mannor and Mansour (2006): every one of n arms, at every time."""
    bound = derive.hoeffding().two_sided().union(("a", 1, "n")).union("m", weights="1/(2*m**2)")
    return bound, bound.floats(**USUAL, n=10), Q + sqrt(log(4 * 10 * M**2 / DELTA) / (2 * M))


def linear_occam():
    """McAllester, A PAC-Bayesian Tutorial with a Dropout Bound (2013), Theorem 1."""
    bound = derive.chernoff_kl().union().relax("(q + b*c)/(1 - 1/(2*b))", assume="b > 1/2")
    return bound, bound.floats(**USUAL, nats=20, b=3), (Q + 3 * (20 + log(1 / DELTA)) / M) / (1 - 1 / 6)


def sub_exponential():
    """Wainwright, High-Dimensional Statistics (2019), Proposition 2.9, for an average in its Gaussian regime."""
    bound = derive.chernoff("exp(nu**2*t**2/2)", ["nu > 0", "b > 0", "t < 1/b"])
    return bound, bound.floats(**USUAL, nu=2, b=4), Q + sqrt(2 * 4 * log(1 / DELTA) / M)


def grid_of_priors():
    """Dziugaite and Roy (2017): PAC-Bayes-kl for a sequence of priors, here with Maurer's 2 sqrt(m)."""
    bound = bounds.get("pac-bayes-kl").union(("j", 1, "oo"), weights="6/(pi**2*j**2)")
    cost = (30 + log(pi**2 * 7**2 / 6) + log(2 * sqrt(M) / DELTA)) / M
    return bound, bound.floats(**USUAL, kl=30, j=7), floats.kl_inv(Q, cost)


def uniform_convergence():
    """Shalev-Shwartz and Ben-David, Understanding Machine Learning (2014), Corollary 4.6."""
    bound = derive.hoeffding().two_sided().union(("j", 1, "H"))
    size = bound.sample_size("eps").subs({"eps": 0.01, "H": 500, "delta": DELTA})
    return bound, ceil(size), ceil(log(2 * 500 / DELTA) / (2 * 0.01**2))


CASES = [successive_elimination, linear_occam, sub_exponential, grid_of_priors, uniform_convergence]


def outcome(case):
    try:
        bound, found, published = case()
        bound.latex(proof=True)
    except (InputError, TypeError) as error:
        return f"failed: {error}"
    return "derived" if abs(found / published - 1) < 1e-9 else f"failed: {found}, but published {published}"


def main():
    derived = 0
    cases = [case for case in CASES if case.__name__ in sys.argv[1:] or len(sys.argv) == 1]
    for case in cases:
        start, result = time.process_time(), outcome(case)
        derived += result == "derived"
        print(f"{case.__name__:26}{time.process_time() - start:5.1f} s  {result}", flush=True)
    print(f"{derived} of {len(cases)}")


if __name__ == "__main__":
    main()
