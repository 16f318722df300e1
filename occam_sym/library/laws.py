"""The sums and integrals behind the moments of the Poisson, exponential and normal laws."""

from occam_sym.library.entry import Entry, lemma

_RAY = "Where((y, Line), 0 <= y)"
_BELL = "exp(-x**2/2)/sqrt(2*pi)"
_RIGHT, _LEFT, _MIDDLE = (
    f"Indicator({side})*({_BELL})" for side in ("0 <= x", "x <= 0", "And(0 <= x, x <= 0)")
)


def _sums_to(body: str, limits: str, value: str) -> str:
    return f"And(Integrable({body}, ({limits})), Sum({body}, ({limits})) == {value})"


def _on_line(body: str, value: str) -> str:
    return _sums_to(body, "x, Line", value)


def _same_terms(domain: str, one: str, other: str) -> tuple[str, str]:
    return (
        f"ForAll((x, {domain}), {one} == {other})",
        f"sum_congruent; D := (_, {domain}); F[x] := {one}; G[x] := {other}",
    )


def _poisson(name: str, weight: str, drop: int, value: str) -> Entry:
    """The first terms are 0, and the rest are those of the exponential series."""
    term, moved = (f"{weight.replace('x', x)}*r**{x}/factorial({x})" for x in ("x", f"(x + {drop})"))
    plain = f"r**{drop}*(r**x/factorial(x))"
    return lemma(
        name,
        "r > 0",
        _sums_to(term, "x, 0, oo", value),
        "exponential_series; x := r",
        f"sum_scale; D := (0, oo); c := r**{drop}; F[x] := r**x/factorial(x)",
        *_same_terms("0, oo", moved, plain),
        _sums_to(moved, f"x, {drop} - {drop}, oo", value),
        f"series_shift; a := {drop}; n := {drop}; F[x] := {term}",
        _sums_to(term, f"x, {drop}, oo", value),
        f"from_here; a := {drop}; b := {drop - 1} + 1; F[x] := {term}",
        f"series_split; a := 0; b := {drop - 1}; F[x] := {term}",
        f"Sum({term}, (x, 0, {drop - 1})) == 0",
        f"Integrable({term}, (x, 0, oo))",
    )


def _decay(name: str, power: int, antiderivative: str, value: str) -> Entry:
    term, g = f"x**{power}*exp(-r*x)", f"-exp(-r*x)*({antiderivative})"
    at_b = g.replace("exp", "EXP").replace("x", "b").replace("EXP", "exp")
    at_0 = g.replace("exp", "EXP").replace("x", "0").replace("EXP", "exp")
    up_to_b = f"{term}, (x, Interval(0, b))"
    return lemma(
        name,
        "r > 0",
        _sums_to(term, f"x, {_RAY}", value),
        f"exp_above_cubic; x := r*b; for b := (_, {_RAY})",
        f"ForAll((b, {_RAY}), -({at_b})*(b - 0) <= 6/r**{power + 2})",
        f"ForAll((b, {_RAY}), And(Integrable({up_to_b}), Sum({up_to_b}) == {at_b} - ({at_0})))",
        f"integral_over_ray; a := 0; F[x] := {term}; G[x] := {g}; c := 6/r**{power + 2}",
    )


ENTRIES = [
    lemma(
        "from_here",
        "a == b, Integrable(F[x], (x, a, oo))",
        _sums_to("F[x]", "x, b, oo", "Sum(F[x], (x, a, oo))"),
        "sum_support; C := (a, oo); D := (b, oo)",
    ),
    _poisson("poisson_mean", "x", 1, "r*exp(r)"),
    _poisson("poisson_pairs", "x*(x - 1)", 2, "r**2*exp(r)"),
    lemma(
        "poisson_square",
        "r > 0",
        _sums_to("x**2*r**x/factorial(x)", "x, 0, oo", "(r**2 + r)*exp(r)"),
        "poisson_mean",
        "poisson_pairs",
        "sum_add; D := (0, oo); F[x] := x*r**x/factorial(x); G[x] := x*(x - 1)*r**x/factorial(x)",
        *_same_terms("0, oo", "x**2*r**x/factorial(x)", "x*r**x/factorial(x) + x*(x - 1)*r**x/factorial(x)"),
    ),
    lemma("exp_above_cubic", "x >= 0", "exp(x) >= 1 + x + x**2/2 + x**3/6"),
    _decay("exponential_mass", 0, "1/r", "1/r"),
    _decay("exponential_mean", 1, "x/r + 1/r**2", "1/r**2"),
    _decay("exponential_square", 2, "x**2/r + 2*x/r**2 + 2/r**3", "2/r**3"),
    lemma(
        "normal_halves",
        "",
        f"And({_on_line(_RIGHT, '1/2')}, {_on_line(_LEFT, '1/2')})",
        "Phi; x := 0",
        "Phi_of_zero; x := -0",
        "NormalCDF(-0) == 1/2",
        f"sum_where; D := Line; Holds(P, y) := 0 <= y; F[x] := {_BELL}",
        _on_line(_RIGHT, "1/2"),
        f"substitution; a := -1; b := 0; F[x] := {_LEFT}",
        *_same_terms("Line", "abs(-1)*(Indicator(-1*x + 0 <= 0)*(exp(-(-1*x + 0)**2/2)/sqrt(2*pi)))", _RIGHT),
    ),
    lemma(
        "normal_mass",
        "",
        _on_line(_BELL, "1"),
        "normal_halves",
        "integral_of_a_point; a := 0; c := 1/sqrt(2*pi)",
        "interval; a := 0; b := 0; F[x] := 1/sqrt(2*pi)",
        *_same_terms("Line", _MIDDLE, "Indicator(And(0 <= x, x <= 0))*(1/sqrt(2*pi))"),
        _on_line(_MIDDLE, "0"),
        _on_line(f"{_RIGHT} + {_LEFT} - {_MIDDLE}", "1"),
        *_same_terms("Line", _BELL, f"{_RIGHT} + {_LEFT} - {_MIDDLE}"),
    ),
    lemma(
        "normal_moment",
        "",
        _on_line(f"exp(t*x)*({_BELL})", "exp(t**2/2)"),
        "normal_mass",
        f"sum_scale; D := Line; c := exp(t**2/2); F[x] := {_BELL}",
        f"substitution; a := 1; b := t; F[x] := exp(t*x)*({_BELL})",
        *_same_terms(
            "Line", "abs(1)*(exp(t*(1*x + t))*(exp(-(1*x + t)**2/2)/sqrt(2*pi)))", f"exp(t**2/2)*({_BELL})"
        ),
    ),
]
