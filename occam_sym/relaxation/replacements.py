"""The library lemmas that may stand in for a function. A new bound needs only its lemma and a line here."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bound:
    """The `part`-th conjunct of a library lemma, which bounds a function from below (-1) or above (1).

    `case` is settled first, because the lemma's other premises follow from it.
    """

    lemma: str
    side: int
    name: str
    part: int = 0
    case: str = ""


_TAYLOR, _PADE = "a Taylor bound on {}", "a Padé bound on {}"
CLASSIC = (
    *("pinsker", "refined_pinsker", "refined_pinsker_above", "kl_sub_gamma", "log_bernstein"),
    *("kl_inv_pinsker", "kl_inv_refined", "kl_inv_sub_gamma"),
    *("chernoff", "chernoff_above", "inverse_below_kl_inv", "max_below_sum"),
)

# The bounds on each function, with the names that the lemmas give its arguments.
BOUNDS: dict[str, tuple[str, list[Bound]]] = {
    "kl": (
        "q p",
        [
            Bound("kl_at_no_errors", -1, "kl at q = 0", case="And(q == 0, q < p)"),
            Bound("pinsker", -1, "Pinsker's inequality", case="q < p"),
            Bound("pinsker", -1, "Pinsker's inequality", case="p < q"),
            Bound("refined_pinsker", -1, "refined Pinsker", case="q < p"),
            Bound("refined_pinsker_above", -1, "refined Pinsker", case="p < q"),
            Bound("kl_sub_gamma", -1, "the sub-gamma bound on kl", case="q < p"),
            Bound("refined_pinsker_mirror", -1, "refined Pinsker, mirrored", case="p < q"),
            Bound("kl_sub_gamma_mirror", -1, "the sub-gamma bound on kl, mirrored", case="p < q"),
            Bound("kl_bernstein", -1, "Bernstein's bound on kl", case="q < p"),
            Bound("kl_bernstein", -1, "Bernstein's bound on kl", case="p < q"),
            Bound("kl_below_chi_squared", 1, "kl is at most chi-squared"),
        ],
    ),
    "kl_inv": (
        "q c",
        [
            Bound("kl_inv_pinsker", 1, "Pinsker's inequality"),
            Bound("kl_inv_refined", 1, "refined Pinsker"),
            Bound("kl_inv_sub_gamma", 1, "the sub-gamma bound on kl"),
        ],
    ),
    "Bin": (
        "m k p",
        [
            Bound("chernoff", 1, "the Chernoff bound", case="k < m*p"),
            Bound("chernoff_above", -1, "the Chernoff bound", case="m*p < k + 1"),
        ],
    ),
    "Bin_inv": ("m k d", [Bound("inverse_below_kl_inv", 1, "the Chernoff bound")]),
    "log": (
        "x",
        [
            Bound("log_tangent", 1, "the tangent of log"),
            Bound("log_tangent", -1, "the tangent of log", 1),
            Bound("log_bernstein", -1, "Bernstein's Padé bound on log"),
            Bound("log_pade_above", 1, _PADE),
            Bound("log_pade", -1, _PADE),
            Bound("log_pade", 1, _PADE, 1),
            Bound("log_taylor", 1, _TAYLOR),
            Bound("log_taylor", -1, _TAYLOR, 1),
            Bound("entropy_taylor", -1, _TAYLOR),
            Bound("entropy_taylor", -1, _TAYLOR, 1),
            Bound("log_trapezoid", 1, "the trapezoid bound on log"),
            Bound("log_beside_zero", -1, "the sign of log"),
            Bound("log_beside_zero", 1, "the sign of log", 1),
        ],
    ),
    "exp": (
        "x",
        [
            Bound("exp_tangent", -1, "the tangent of exp"),
            Bound("exp_tangent_reversed", 1, "the tangent of exp"),
            Bound("exp_quadratic", -1, _TAYLOR),
            Bound("exp_quadratic", 1, _TAYLOR, 1),
            Bound("exp_pade", -1, _PADE),
            Bound("exp_bernstein", 1, "Bernstein's Padé bound on exp"),
        ],
    ),
    "cosh": (
        "x",
        [Bound("cosh_taylor", -1, _TAYLOR), Bound("cosh_gaussian", 1, "the Gaussian bound on cosh")],
    ),
    "abs": ("x", [Bound("abs_above", -1, ""), Bound("abs_above", -1, "", 1)]),
    "min": ("x y", [Bound("min_below", 1, ""), Bound("min_below", 1, "", 1)]),
    "max": (
        "x y",
        [
            Bound("max_below_sum", 1, "the sum for the larger"),
            Bound("max_above", -1, ""),
            Bound("max_above", -1, "", 1),
        ],
    ),
    "floor": ("x", [Bound("floor", 1, "dropping the rounding", 1), Bound("floor", -1, "rounding by 1", 2)]),
    "ceil": ("x", [Bound("ceil", -1, "dropping the rounding", 1), Bound("ceil", 1, "rounding by 1", 2)]),
}
