"""Jensen's inequality under a posterior R, for Catoni's expression and for kl. X and Y are losses in [0, 1]."""

from occam_sym.library.entry import lemma
from occam_sym.library.moments import dual, kl_below
from occam_sym.library.notation import each, every_rate, has_mean, mean
from occam_sym.library.posteriors import DENSITY, LOSSES

_Q, _P, _U = mean("R[x]*X[x]"), mean("R[x]*Y[x]"), mean("R[x]*U[x]")
_SETTING = f"{DENSITY}, m > 0, {LOSSES}, {has_mean('R[x]*U[x]')}"
_ABOVE_DUAL = each(f"U[x] >= m*{dual('X[x]', 'Y[x]')}")
_HAVE_MEANS = ("posterior_mean; F[x] := X[x]; a := 0; b := 1", "posterior_mean; F[x] := Y[x]; a := 0; b := 1")
_SHRUNK = f"m*{kl_below('a*X[x]', 'a*Y[x]')}"

ENTRIES = [
    # The dual is convex, so it lies above its tangent at the means.
    lemma(
        "dual_tangent",
        f"m > 0, 0 <= y, y <= 1, g > 0, r > 0, u >= m*{dual('x', 'y')}",
        "r*u/m >= -t*(r*x) + (1 - log(g) - 1/g)*r + (1 - exp(-t))/g*(r*y)",
        "1 - y + y*exp(-t) > 0",
        "log(1 - y + y*exp(-t)) <= log(g) + (1 - y + y*exp(-t))/g - 1",
        "u/m >= -t*x + 1 - log(g) - 1/g + (1 - exp(-t))/g*y",
    ),
    lemma(
        "dual_of_means_at",
        f"{_SETTING}, {_ABOVE_DUAL}, {has_mean('R[x]*X[x]')}, {has_mean('R[x]*Y[x]')}, g > 0",
        f"{_U}/m >= -t*{_Q} + 1 - log(g) - 1/g + (1 - exp(-t))/g*{_P}",
        "dual_tangent; y := Y[x]; r := R[x]; u := U[x]; x := X[x]; for x := (_, D)",
        "sum_monotone; G[x] := R[x]*U[x]/m; "
        "F[x] := -t*(R[x]*X[x]) + (1 - log(g) - 1/g)*R[x] + (1 - exp(-t))/g*(R[x]*Y[x])",
    ),
    lemma(
        "dual_of_means",
        f"{_SETTING}, {_ABOVE_DUAL}",
        f"And({has_mean('R[x]*X[x]')}, {has_mean('R[x]*Y[x]')}, 1 - {_P} + {_P}*exp(-t) > 0, {_U} >= m*{dual(_Q, _P)})",
        *_HAVE_MEANS,
        f"1 - {_P} + {_P}*exp(-t) > 0",
        f"dual_of_means_at; g := 1 - {_P} + {_P}*exp(-t)",
    ),
    # kl is above every dual, and a bound on every dual is a bound on kl.
    lemma(
        "kl_inv_of_dual",
        f"0 <= q, q <= 1, 0 <= p, p <= 1, c > 0, {every_rate('c >= ' + dual('q'))}",
        "p <= kl_inv(q, c)",
        every_rate("1 - p + p*exp(-t) > 0"),
        "exp_order; x := -t*q - c; y := log(1 - p + p*exp(-t)); for t := (_, Reals)",
        every_rate("1 - p + p*exp(-t) >= exp(-t*q - c)"),
        "catoni_to_kl_inv",
    ),
    lemma(
        "kl_inv_of_duals",
        f"{_SETTING}, c > 0, {_U} <= m*c, {every_rate(_ABOVE_DUAL)}",
        f"{_P} <= kl_inv({_Q}, c)",
        *_HAVE_MEANS,
        "dual_of_means; for t := (_, Reals)",
        every_rate(f"c >= {dual(_Q, _P)}"),
        f"kl_inv_of_dual; p := {_P}; q := {_Q}",
    ),
    lemma(
        "kl_inv_of_shrunk",
        "0 < a, a < 1, 0 <= q, q <= 1, c > 0, u == a*p, v == a*q, u <= kl_inv(v, c)",
        "a*p <= kl_inv(q, c)",
        "kl_inv_monotone; q := v; r := q; d := c",
    ),
    lemma(
        "kl_jensen",
        f"{DENSITY}, m > 0, {LOSSES}, 0 < a, a < 1, "
        f"{has_mean(f'R[x]*({_SHRUNK})')}, c > 0, {mean(f'R[x]*({_SHRUNK})')} <= m*c",
        f"a*{_P} <= kl_inv({_Q}, c)",
        *_HAVE_MEANS,
        f"And({mean('R[x]*(a*X[x])')} == a*{_Q}, {mean('R[x]*(a*Y[x])')} == a*{_P})",
        "kl_below_dual; q := a*X[x]; p := a*Y[x]; for x := (_, D); for t := (_, Reals)",
        every_rate(each(f"{_SHRUNK} >= m*{dual('a*X[x]', '(a*Y[x])')}")),
        f"kl_inv_of_duals; U[x] := {_SHRUNK}; X[x] := a*X[x]; Y[x] := a*Y[x]",
        f"kl_inv_of_shrunk; p := {_P}; q := {_Q}; u := {mean('R[x]*(a*Y[x])')}; v := {mean('R[x]*(a*X[x])')}",
    ),
]
