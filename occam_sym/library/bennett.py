"""Bennett's inequality for losses in [0, 1], as a bound on their mean: Chernoff's method at the rate log(1 + u)."""

from occam_sym.library.convex_order import losses
from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, integrable

_X = "X[i, s]"
_AVERAGE = f"Sum({_X}, (i, 1, m))/m"
_TILTED = f"exp(t*(p - {_X}))"
_SETTING = f"{losses(_X, _X, 'p')}, v > 0, ForAll((i, 1, m), {expect(f'({_X} - p)**2')} <= v), d > 0"
_RADIUS = "(v*g + log(1/d)/m)/t"
_ENOUGH = "(1 + u)*log(1 + u) - u >= log(1/d)/(m*v)"


def _fails(radius: str, risk: str = "d") -> str:
    return f"Pr(p > {_AVERAGE} + {radius}, (s, Sample)) <= {risk}"


ENTRIES = [
    lemma(
        "bennett_moment",
        f"{always('And(0 <= Y[s], Y[s] <= 1)')}, {expect('Y[s]')} == p, p <= 1, "
        f"{expect('(Y[s] - p)**2')} <= v, 0 < t, g == exp(t) - 1 - t",
        f"And({integrable('exp(t*(p - Y[s]))')}, {expect('exp(t*(p - Y[s]))')} <= exp(v*g))",
        "g >= 0",
        "exp_parabola; x := p - Y[s]; for s := (_, Sample)",
        always("exp(t*(p - Y[s])) <= 1 + t*(p - Y[s]) + (Y[s] - p)**2*g"),
        "sum_monotone; D := (_, Sample); F[s] := exp(t*(p - Y[s])); G[s] := 1 + t*(p - Y[s]) + (Y[s] - p)**2*g",
        f"{expect('exp(t*(p - Y[s]))')} <= 1 + v*g",
        "exp_tangent; x := v*g",
    ),
    lemma(
        "bennett_at_rate",
        f"{_SETTING}, 0 < t, g == exp(t) - 1 - t, {_RADIUS} <= r",
        _fails("r"),
        "mean_of_losses",
        f"bennett_moment; Y[s] := {_X}; for i := (_, 1, m)",
        f"ForAll((i, 1, m), {integrable(_TILTED)})",
        f"ForAll((i, 1, m), {expect(_TILTED)} <= exp(v*g))",
        "chernoff_bound; g := v*g",
        _fails(_RADIUS),
        f"event_inclusion; D := (_, Sample); Holds(P, s) := p > {_AVERAGE} + r; "
        f"Holds(Q, s) := p > {_AVERAGE} + {_RADIUS}",
    ),
    lemma(
        "bennett_rate",
        f"m >= 1, v > 0, 0 < d, d < 1, u >= 0, {_ENOUGH}, t == log(1 + u), g == u - log(1 + u)",
        f"And(0 < t, g == exp(t) - 1 - t, {_RADIUS} <= v*u)",
        "log(1/d)/(m*v) > 0",
        "u > 0",
        "t > 0",
        "v*g + log(1/d)/m <= v*u*t",
    ),
    lemma(
        "bennett_below_one",
        f"{_SETTING}, d < 1, u >= 0, {_ENOUGH}, t == log(1 + u), g == u - log(1 + u)",
        _fails("v*u"),
        "bennett_rate",
        "bennett_at_rate; r := v*u",
    ),
    lemma(
        "bennett_bound",
        f"{_SETTING}, d <= 1, u >= 0, {_ENOUGH}",
        _fails("v*u"),
        "bennett_below_one; t := log(1 + u); g := u - log(1 + u)",
        f"Implies(d < 1, {_fails('v*u')})",
        f"probability_range; D := (_, Sample); Holds(P, s) := p > {_AVERAGE} + v*u",
        _fails("v*u", "1"),
    ),
]
