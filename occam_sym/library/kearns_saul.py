"""Pinsker with the best constant for a given p (Ordentlich and Weinberger), and its dual (Kearns and Saul).

With u = 1 - 2q, the entropy is even in u and convex in u squared.
"""

from occam_sym.library.entry import lemma


def _slope(x: str) -> str:
    return f"(log(1 + {x}) - log(1 - {x}))"


def _entropy(x: str) -> str:
    return f"((1 + {x})*log(1 + {x}) + (1 - {x})*log(1 - {x}))"


_INSIDE = "0 < v, v < 1"
_ABOVE = f"{_entropy('u')} - {_entropy('v')} >= {_slope('v')}/(2*v)*(u**2 - v**2)"
_SLOW = f"{_slope('x')} <= 2*x/(1 - x**2)"
_EVERYWHERE = ("log_odds_below_slope; for x := (_, Reals)",)
_ODDS = "log((1 - p)/p)"
_COIN = "(1 - p + p*exp(t))"
_TILTED = f"(p*exp(t)/{_COIN})"

ENTRIES = [
    lemma("log_odds_below_slope", "0 <= x, x < 1", _SLOW),
    lemma("entropy_before", f"{_INSIDE}, 0 < u, u <= v", _ABOVE, *_EVERYWHERE),
    lemma("entropy_after", f"{_INSIDE}, v <= u, u < 1", _ABOVE, *_EVERYWHERE),
    lemma("entropy_at_the_middle", _INSIDE, f"2*{_entropy('v')} <= v*{_slope('v')}", *_EVERYWHERE),
    lemma(
        "entropy_above_parabola",
        f"{_INSIDE}, -1 < u, u < 1",
        _ABOVE,
        *(f"entropy_{side}; u := {u}" for side in ("before", "after") for u in ("u", "-u")),
        "entropy_at_the_middle",
        "Or(u < 0, u == 0, u > 0)",
    ),
    lemma(
        "ordentlich_weinberger",
        "0 < p, p < 1/2, 0 < q, q < 1",
        f"(1 - 2*p)*kl(q, p) >= (q - p)**2*{_ODDS}",
        "entropy_above_parabola; u := 1 - 2*q; v := 1 - 2*p",
    ),
    lemma(
        "kearns_saul_from",
        "0 < p, p < 1/2, a > 0, m == t*q - k, (1 - 2*p)*k >= (q - p)**2*a",
        "m - t*p <= (1 - 2*p)*t**2/(4*a)",
        "(2*a*(q - p) - (1 - 2*p)*t)**2 >= 0",
    ),
    lemma(
        "coin_moment_dual",
        f"0 < p, p < 1, q == {_TILTED}",
        f"And(0 < q, q < 1, log({_COIN}) == t*q - kl(q, p))",
        f"{_COIN} > 0",
        "And(0 < q, q < 1)",
        f"log(q) == log(p) + t - log({_COIN})",
        f"1 - q == (1 - p)/{_COIN}",
        f"log(1 - q) == log(1 - p) - log({_COIN})",
    ),
    lemma(
        "kearns_saul",
        "0 < p, p < 1/2",
        f"log({_COIN}) - t*p <= (1 - 2*p)*t**2/(4*{_ODDS})",
        f"coin_moment_dual; q := {_TILTED}",
        f"ordentlich_weinberger; q := {_TILTED}",
        f"{_ODDS} > 0",
        f"kearns_saul_from; q := {_TILTED}; k := kl({_TILTED}, p); a := {_ODDS}; m := log({_COIN})",
    ),
    lemma(
        "kearns_saul_at",
        f"0 < p, p < 1/2, x == {_COIN}",
        f"4*{_ODDS}*(log(x) - t*p) <= (1 - 2*p)*t**2",
        "kearns_saul",
        f"{_ODDS} > 0",
        on="log(x); log(p); exp(t)",
        level=4,
    ),
]
