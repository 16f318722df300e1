"""Derive published bounds with `occam_sym.derive`, and compare each with the formula that its source prints.

A case passes if every step is proved, its value is the published formula's, and its proof is written as LaTeX.
A model recalled the formulas, so they are model-labelled. Run: python -m benchmarks.published_bounds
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


def lucb():
    """Kalyanakrishnan, Tewari, Auer and Stone (2012): every arm, every round t, and every count of pulls up to t."""
    one = derive.hoeffding().union(("m", 1, "t")).union(("a", 1, "n"))
    bound = one.union(("t", 1, "oo"), weights="4/(5*t**3)")
    return bound, bound.floats(**USUAL, n=10, t=5000), Q + sqrt(log(1.25 * 10 * 5000**4 / DELTA) / (2 * M))


def relative_deviation():
    """Bousquet, Boucheron and Lugosi, Introduction to Statistical Learning Theory (2004), after Theorem 7."""
    claim = "Pr(p - q >= eps*sqrt(p)) <= 4*S*exp(-m*eps**2/4)"
    exact = derive.tail(claim, ["eps > 0", "S >= 1", "p > 0"], cite="Vapnik and Chervonenkis").invert()
    bound = exact.relax("q + 2*sqrt(q*log(4*S/delta)/m) + 4*log(4*S/delta)/m")
    cost = log(4 * 50 / DELTA) / M
    return bound, bound.floats(**USUAL, S=50), Q + 2 * sqrt(Q * cost) + 4 * cost


def empirical_bernstein_stopping():
    """The weights of Mnih, Szepesvari and Audibert (2008), on Maurer and Pontil's inequality."""
    bound = bounds.get("empirical-bernstein").two_sided().union("m", weights="1/(11*m**(11/10))")
    cost = log(4 * 11 * M**1.1 / DELTA)
    published = Q + sqrt(0.02 * cost / M) + 7 * cost / (3 * (M - 1))
    return bound, bound.floats(**USUAL, sample_variance=0.01), published


def structural_risk():
    """Shalev-Shwartz and Ben-David (2014), Theorem 7.4, for a sequence of finite classes."""
    one_class = derive.hoeffding().two_sided().union(("j", 1, "H"))
    bound = one_class.union(("n", 1, "oo"), weights="6/(pi**2*n**2)")
    return bound, bound.floats(**USUAL, H=500, n=3), Q + sqrt(log(2 * 500 * pi**2 * 9 / 6 / DELTA) / (2 * M))


def square_root_scale():
    """Okamoto (1958): the square roots of the two rates are within sqrt(log(1/delta)/m)."""
    bound = derive.binomial().relax("(sqrt(q) + sqrt(c))**2")
    return bound, bound.floats(m=M, k=100, delta=DELTA), (sqrt(Q) + sqrt(log(1 / DELTA) / M)) ** 2


def states_and_actions():
    """Azar, Osband and Munos (2017): Bernstein's bound for every state, action and number of visits."""
    one = bounds.get("bernstein").two_sided()
    bound = one.union(("x", 1, "S")).union(("a", 1, "A")).union(("m", 1, "T"))
    cost = log(2 * 20 * 4 * 10**6 / DELTA) / M
    return (
        bound,
        bound.floats(**USUAL, variance=0.05, S=20, A=4, T=10**6),
        Q + sqrt(0.1 * cost) + 2 * cost / 3,
    )


def finite_class_with_sample_variance():
    """Maurer and Pontil (2009), Corollary 5."""
    bound = bounds.get("empirical-bernstein").union(weights="1/H", assume=["H >= 1", "Sum(1, h) <= H"])
    cost = log(2 * 300 / DELTA)
    published = Q + sqrt(0.02 * cost / M) + 7 * cost / (3 * (M - 1))
    return bound, bound.floats(**USUAL, sample_variance=0.01, H=300), published


def bernstein_sample_size():
    """The sample size that Bernstein's two-sided tail asks for (Boucheron, Lugosi and Massart 2013, section 2.8)."""
    claim = "Pr(abs(p - q) >= eps) <= 2*exp(-m*eps**2/(2*v + 2*eps/3))"
    bound = derive.tail(claim, ["eps > 0", "v > 0"], cite="Bernstein").invert()
    size = bound.sample_size("gap").subs({"gap": 0.01, "v": 0.05, "delta": DELTA})
    return bound, ceil(size), ceil((0.1 + 0.02 / 3) * log(2 / DELTA) / 0.01**2)


def multiplicative_lower_limit():
    """The multiplicative Chernoff bound on the upper tail, solved for the mean."""
    claim = "Pr(q >= (1 + eps)*p) <= exp(-m*p*eps**2/(2 + eps))"
    bound, cost = derive.tail(claim, ["eps > 0", "p > 0"], cite="Chernoff").invert(), log(1 / DELTA) / M
    return bound, bound.floats(**USUAL), Q + cost / 2 - sqrt(2 * Q * cost + cost**2 / 4)


def decision_trees():
    """Seldin's lecture notes: Occam's razor for binary trees of depth d(h)."""
    weight = "2**-(d(h) + 1)*2**-(2**d(h))"
    bound = derive.hoeffding().union(weights=weight, assume=f"Sum({weight}, h) <= 1")
    return bound, bound.floats(**USUAL, d=5), Q + sqrt(log(2**6 * 2**32 / DELTA) / (2 * M))


CASES = [
    successive_elimination,
    linear_occam,
    sub_exponential,
    grid_of_priors,
    uniform_convergence,
    lucb,
    relative_deviation,
    empirical_bernstein_stopping,
    structural_risk,
    square_root_scale,
    states_and_actions,
    finite_class_with_sample_variance,
    bernstein_sample_size,
    multiplicative_lower_limit,
    decision_trees,
]


def outcome(case):
    try:
        bound, found, published = case()
        bound.latex(proof=True)
    except InputError as error:
        return f"failed: {error}"
    return "derived" if abs(found / published - 1) < 1e-9 else f"failed: {found}, but published {published}"


def main():
    derived = 0
    cases = [case for case in CASES if case.__name__ in sys.argv[1:] or len(sys.argv) == 1]
    for case in cases:
        start, result = time.process_time(), outcome(case)
        derived += result == "derived"
        print(f"{case.__name__:34}{time.process_time() - start:5.1f} s  {result}", flush=True)
    print(f"{derived} of {len(cases)}")


if __name__ == "__main__":
    main()
