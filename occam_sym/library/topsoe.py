"""Topsøe's upper bound on the binary entropy, by a power of the variance.

The logarithm of the ratio of the sides falls towards p = 1/2. Its slope is bounded by a series in 1 - 2p up to 3/4,
and by tangents beyond that.
"""

from occam_sym.library.entry import lemma

_ENTROPY = "(-p*log(p) - (1 - p)*log(1 - p))"
_SLOPE = f"(1 - 2*p)*{_ENTROPY} <= 2*log(2)*p*(1 - p)*(log(1 - p) - log(p))"
_ODDS, _LACK = "(log(1 + x) - log(1 - x))", "((1 + x)*log(1 + x) + (1 - x)*log(1 - x))"
_ODDS_BELOW, _LACK_BELOW = "2*(x + x**3/3 + x**5/5 + x**7/7)", "(x**2 + x**4/6 + x**6/15)"
_LOG_TWO = "And(log(2) >= 693/1000, log(2) <= 694/1000)"

ENTRIES = [
    lemma("log_odds_series", "0 <= x, x < 1", f"{_ODDS} >= {_ODDS_BELOW}"),
    lemma("entropy_series", "0 <= x, x < 1", f"{_LACK} >= {_LACK_BELOW}"),
    lemma(
        "topsoe_polynomial",
        f"0 <= x, x <= 3/4, 693/1000 <= c, c <= 694/1000, a >= {_ODDS_BELOW}, b >= {_LACK_BELOW}",
        "x*(2*c - b) <= c*(1 - x**2)*a",
        f"x*(2*c - {_LACK_BELOW}) <= c*(1 - x**2)*{_ODDS_BELOW}",
        f"c*(1 - x**2)*{_ODDS_BELOW} <= c*(1 - x**2)*a",
        f"x*b >= x*{_LACK_BELOW}",
    ),
    lemma(
        "topsoe_middle",
        "1/8 <= p, p <= 1/2",
        _SLOPE,
        _LOG_TWO,
        "log_odds_series; x := 1 - 2*p",
        "entropy_series; x := 1 - 2*p",
        "topsoe_polynomial; x := 1 - 2*p; c := log(2); a := log(1 - p) - log(p); "
        f"b := 2*(log(2) - {_ENTROPY})",
    ),
    lemma(
        "topsoe_tangents",
        "0 < p, p <= 1/8, 693/1000 <= c, c <= 694/1000, a >= 3*c + 1 - 8*p, (1 - p)*b <= p",
        "(1 - 2*p)*(p*a + (1 - p)*b) <= 2*c*p*(1 - p)*(a - b)",
        "a*(2*c*(1 - p) - 1 + 2*p) >= (3*c + 1 - 8*p)*(2*c*(1 - p) - 1 + 2*p)",
        "(3*c + 1 - 8*p)*(2*c*(1 - p) - 1 + 2*p) >= 2*c*p + 1 - 2*p",
        "p*a*(2*c*(1 - p) - 1 + 2*p) >= p*(2*c*p + 1 - 2*p)",
        "(1 - p)*b*(2*c*p + 1 - 2*p) <= p*(2*c*p + 1 - 2*p)",
    ),
    lemma(
        "topsoe_end",
        "0 < p, p <= 1/8",
        _SLOPE,
        _LOG_TWO,
        "log_tangent; x := 8*p",
        "log_tangent; x := 1 - p",
        "topsoe_tangents; c := log(2); a := -log(p); b := -log(1 - p)",
    ),
    lemma("topsoe_slope", "0 < p, p <= 1/2", _SLOPE, "Or(p <= 1/8, p >= 1/8)", "topsoe_middle", "topsoe_end"),
    lemma("entropy_positive", "0 < p, p < 1", f"{_ENTROPY} > 0"),
    lemma(
        "topsoe_half",
        "0 < p, p < 1/2",
        f"2*log(2)*log({_ENTROPY}/log(2)) <= log(4*p*(1 - p))",
        "topsoe_slope; p := x",
        "entropy_positive; p := x",
        "entropy_positive",
        f"mean_value; F[x] := 2*log(2)*log({_ENTROPY.replace('p', 'x')}) - log(4*x*(1 - x)); a := p; b := 1/2",
    ),
    lemma(
        "topsoe_logs",
        "0 < p, p < 1",
        f"2*log(2)*log({_ENTROPY}/log(2)) <= log(4*p*(1 - p))",
        "Or(p < 1/2, p == 1/2, p > 1/2)",
        "entropy_positive",
        "topsoe_half",
        "topsoe_half; p := 1 - p",
    ),
    lemma(
        "topsoe",
        "0 < p, p < 1, y == 4*p*(1 - p), z*log(4) == 1",
        f"{_ENTROPY} <= log(2)*y**z",
        "entropy_positive",
        "topsoe_logs",
        f"log({_ENTROPY}/log(2)) <= z*log(y)",
        f"exp_rises; x := log({_ENTROPY}/log(2)); y := z*log(y)",
        on="log(p); y**z",
        level=4,
    ),
]
