"""Vajda's lower bound on kl by the distance v between its arguments.

Up to v = 3/4, Pinsker's bound is the larger. From there on, kl lies above a tangent plane, which is linear in the
smaller argument and so is least at one of its ends.
"""

from occam_sym.library.entry import lemma


def _bound(v: str) -> str:
    return f"log(1 + {v}) - log(1 - {v}) - 2*{v}/(1 + {v})"


_BOUND, _FAR = _bound("v"), "3/4 <= v, v < 1"
_INSIDE = "0 < p, p < 1, 0 < q, q < 1"
_PLANE = "-(p + v)*log(1 - v) - (1 - p - v)*log(4) + 1 - p/(1 - v) - (1 - p)/4"

ENTRIES = [
    lemma("vajda_near", "0 <= v, v <= 3/4", f"{_BOUND} <= 2*v**2"),
    lemma("vajda_last_end", _FAR, "log(1 + v) - 2*v/(1 + v) <= -v/4"),
    lemma(
        "vajda_first_end", _FAR, "(1 - v)*(log(1 - v) - log(4)) + 3/4 >= -v/4", "log_tangent; x := 4*(1 - v)"
    ),
    lemma(
        "line_above_ends",
        "0 <= x, x <= c, u <= a, u <= a + b*c",
        "u <= a + b*x",
        "Or(b >= 0, b < 0)",
    ),
    lemma(
        "vajda_plane",
        f"{_FAR}, 0 < p, p + v < 1",
        f"{_PLANE} >= -log(1 - v) - v/4",
        "vajda_first_end",
        "line_above_ends; x := p; c := 1 - v; u := -log(1 - v) - v/4; a := -v*log(1 - v) - (1 - v)*log(4) + 3/4; "
        "b := log(4) - log(1 - v) - 1/(1 - v) + 1/4",
    ),
    lemma(
        "vajda_far",
        f"{_FAR}, 0 < p, p + v < 1",
        f"kl(p + v, p) >= {_BOUND}",
        "density_tangent_inside; p := p + v; q := p; u := 1/(1 - v)",
        "density_tangent_inside; p := 1 - p - v; q := 1 - p; u := 1/4",
        f"kl(p + v, p) >= {_PLANE}",
        "vajda_plane",
        "vajda_last_end",
    ),
    lemma(
        "vajda_above",
        f"{_INSIDE}, q == p + v, v >= 0",
        f"kl(q, p) >= {_BOUND}",
        "Or(v <= 3/4, v >= 3/4)",
        "pinsker",
        "vajda_near",
        "vajda_far",
    ),
    lemma(
        "vajda",
        f"{_INSIDE}, x == 1 + abs(q - p)",
        f"kl(q, p) >= {_bound('(x - 1)')}",
        "Or(q == p + x - 1, p == q + x - 1)",
        "vajda_above; v := x - 1",
        "vajda_above; p := 1 - p; q := 1 - q; v := x - 1",
        "kl_mirror; r := 1 - q; s := 1 - p",
        on="kl(q, p); log(x)",
        level=4,
    ),
]
