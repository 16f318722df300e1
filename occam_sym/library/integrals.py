"""Improper integrals, substitution, the tails of the normal law, and a sum against an integral."""

from occam_sym.kernel.axioms.notation import alike, sums_to, tends
from occam_sym.library.entry import Entry, lemma
from occam_sym.library.limits import because, grows, of_growing

_RAY, _LEFT_RAY = "Where((y, Line), a <= y)", "Where((y, Line), y <= b)"
_POINT = "Indicator(And(a <= x, x <= a))*(G[a] - F[a])"
_RISES = f"ForAll((t, {_RAY}), And(F[t] >= 0, {sums_to('F[x]', 'x, Interval(a, t)', 'G[t] - G[a]')}))"
_LIMIT = tends("G[x]", "c", "Reals")
_OVER_RAY = f"Sum(F[x], (x, {_RAY}))"
_BELL = "exp(-t**2/2)/sqrt(2*pi)"
_CHANGED = "Indicator(Holds(P, x))*(abs(Derivative(G[y], y, x))*F[G[x]])"
_WIDE, _NARROW = "Indicator(And(a <= x, x <= d))*F[x]", "Indicator(And(b <= x, x <= c))*F[x]"
_FROM_B = "Where((y, Line), b <= y)"
_IN_TWO = "Indicator(And(a <= x, x <= b))*F[x] + Indicator(b < x)*F[x]"
_BOTH_SIZES = f"abs(Indicator(And(a <= x, x <= b))*F[x]) + abs({_NARROW})"
_STEPS = "ForAll((i, a, oo), ForAll((x, Interval(i - 1 + 0, i + 0)), F[i] <= G[x]))"
_BEFORE = "Where((y, Line), c <= y)"
_BELOW_RAY = (
    f"Integer(a), c == a - 1, Integrable(G[x], (x, {_BEFORE})), ForAll((x, {_BEFORE}), G[x] >= 0), {_STEPS}"
)
_UP_TO_B = "F[x], (x, Interval(a, b))"


def _on_line(first: str, second: str) -> str:
    return alike(first, "x, Line", second, "x, Line")


def _where(condition: str, body: str = "F[x]") -> str:
    return f"Indicator({condition})*{body}"


def _without(point: str, before: str, after: str) -> tuple[str, ...]:
    return (
        f"ForAll((x, Line), Implies(x != {point}, {_where(before)} == {_where(after)}))",
        f"but_for_a_point; a := {point}; F[x] := {_where(before)}; G[x] := {_where(after)}",
        _on_line(_where(before), _where(after)),
    )


def _partial(last: str) -> str:
    return f"Sum(A[s], (s, c, {last}))"


def _in_the_end(start: str, statement: str) -> tuple[str, ...]:
    return f"eventually_real; a := {start}", *because(f"x >= {start}", statement, "Reals")


def _against_integral(name: str, sign: str) -> list[Entry]:
    """Each term is compared with the integrand over its own unit step. The steps are shifted by s."""

    def up_to(end: str) -> str:
        return f"Sum(G[x], (x, Interval(a - 1 + s, {end} + s)))"

    def slack(end: str) -> str:
        return f"{'-' * (sign == '>=')}({up_to(end)} - Sum(F[i], (i, a, {end})))"

    whole = "Integrable(G[x], (x, Interval(a - 1 + s, b + s)))"
    step = "G[x], (x, Interval(n - 1 + s, n + s))"
    terms = f"ForAll((i, a, b), ForAll((x, Interval(i - 1 + s, i + s)), F[i] {sign} G[x]))"
    return [
        lemma(
            f"{name}_step",
            f"Integer(a), Integer(n), a <= n, n <= b, {whole},"
            f" ForAll((x, Interval(n - 1 + s, n + s)), F[n] {sign} G[x])",
            f"{slack('n')} >= {slack('(n - 1)')}",
            "integrable_within; F[x] := G[x]; a := a - 1 + s; d := b + s; b := a - 1 + s; c := n + s",
            "integrable_within; F[x] := G[x]; a := a - 1 + s; d := b + s; b := n - 1 + s; c := n + s",
            f"And(Integrable({step}), Integrable(G[x], (x, Interval(a - 1 + s, n + s))))",
            "integral_split; F[x] := G[x]; a := a - 1 + s; b := n - 1 + s; c := n + s",
            "integral_of_a_constant; a := n - 1 + s; b := n + s; c := F[n]",
            "Integrable(F[n], (x, Interval(n - 1 + s, n + s)))",
            "Sum(F[n], (x, Interval(n - 1 + s, n + s))) == F[n]",
            f"Sum(F[n], (x, Interval(n - 1 + s, n + s))) {sign} Sum({step})",
            "sum_last; b := n",
        ),
        lemma(
            name,
            f"Integer(a), Integer(b), a <= b + 1, {whole}, {terms}",
            f"Sum(F[i], (i, a, b)) {sign} {up_to('b')}",
            f"{name}_step; for n := (_, a, b)",
            f"ForAll((n, a - 1 + 1, b), {slack('n')} >= {slack('(n - 1)')})",
            "integral_of_no_length; F[x] := G[x]; a := a - 1 + s",
            f"{slack('(a - 1)')} == 0",
            f"rises_by_steps; a := a - 1; G[n] := {slack('n')}",
        ),
    ]


ENTRIES = [
    lemma("integral_of_a_constant", "a <= b", sums_to("c", "x, Interval(a, b)", "c*(b - a)")),
    lemma(
        "changed_at_a_point",
        "Integrable(F[x], (x, Line)), ForAll((x, Line), Implies(x != a, F[x] == G[x]))",
        sums_to("G[x]", "x, Line", "Sum(F[x], (x, Line))"),
        "integral_of_a_point; c := G[a] - F[a]",
        "interval; b := a; F[x] := G[a] - F[a]",
        sums_to(_POINT, "x, Line", "0"),
        f"sum_add; D := Line; G[x] := {_POINT}",
        f"ForAll((x, Line), Implies(x == a, G[x] == F[x] + {_POINT}))",
        f"ForAll((x, Line), G[x] == F[x] + {_POINT})",
        f"sum_congruent; D := Line; F[x] := G[x]; G[x] := F[x] + {_POINT}",
    ),
    lemma(
        "but_for_a_point",
        "ForAll((x, Line), Implies(x != a, F[x] == G[x]))",
        _on_line("F[x]", "G[x]"),
        "changed_at_a_point",
        "changed_at_a_point; F[x] := G[x]; G[x] := F[x]",
        "ForAll((x, Line), Implies(x != a, G[x] == F[x]))",
        "sum_divergent; D := Line",
        "sum_divergent; D := Line; F[x] := G[x]",
    ),
    lemma(
        "inside_interval",
        "",
        alike("F[x]", "x, Interval(a, b)", _where("And(a < x, x < b)"), "x, Line"),
        "interval",
        *_without("a", "And(a <= x, x <= b)", "And(a < x, x <= b)"),
        *_without("b", "And(a < x, x <= b)", "And(a < x, x < b)"),
    ),
    lemma(
        "inside_ray",
        "",
        alike("F[x]", f"x, {_RAY}", _where("a < x"), "x, Line"),
        "sum_where; D := Line; Holds(P, y) := a <= y",
        *_without("a", "a <= x", "a < x"),
    ),
    lemma(
        "inside_left_ray",
        "",
        alike("F[x]", f"x, {_LEFT_RAY}", _where("x < b"), "x, Line"),
        "sum_where; D := Line; Holds(P, y) := y <= b",
        *_without("b", "x <= b", "x < b"),
    ),
    lemma(
        "inside_line",
        "",
        _on_line("F[x]", _where("True")),
        f"ForAll((x, Line), F[x] == {_where('True')})",
        f"sum_congruent; D := Line; G[x] := {_where('True')}",
    ),
    lemma(
        "equal_inside",
        "ForAll((x, Line), Implies(Holds(P, x), F[x] == G[x]))",
        _on_line(_where("Holds(P, x)"), _where("Holds(P, x)", "G[x]")),
        f"ForAll((x, Line), {_where('Holds(P, x)')} == {_where('Holds(P, x)', 'G[x]')})",
        f"sum_congruent; D := Line; F[x] := {_where('Holds(P, x)')}; G[x] := {_where('Holds(P, x)', 'G[x]')}",
    ),
    lemma(
        "substituted",
        "ForAll((x, Line), Implies(Holds(P, x), And(Differentiable(G[y], y, x), Holds(Q, G[x]), H[G[x]] == x))),"
        " ForAll((x, Line), Implies(Holds(Q, x), And(Holds(P, H[x]), G[H[x]] == x))),"
        " ForAll((x, Line), Implies(Holds(P, x), abs(Derivative(G[y], y, x))*F[G[x]] == K[x]))",
        _on_line(_where("Holds(Q, x)"), _where("Holds(P, x)", "K[x]")),
        "change_of_variable",
        f"ForAll((x, Line), {_CHANGED} == {_where('Holds(P, x)', 'K[x]')})",
        f"sum_congruent; D := Line; F[x] := {_CHANGED}; G[x] := {_where('Holds(P, x)', 'K[x]')}",
    ),
    lemma(
        "line_in_halves",
        f"a == b, Integrable(F[x], (x, {_LEFT_RAY})), Integrable(F[x], (x, {_RAY}))",
        sums_to("F[x]", "x, Line", f"Sum(F[x], (x, {_LEFT_RAY})) + {_OVER_RAY}"),
        "inside_left_ray",
        "sum_where; D := Line; Holds(P, y) := a <= y",
        f"sum_add; D := Line; F[x] := {_where('x < b')}; G[x] := {_where('a <= x')}",
        f"ForAll((x, Line), F[x] == {_where('x < b')} + {_where('a <= x')})",
        f"sum_congruent; D := Line; G[x] := {_where('x < b')} + {_where('a <= x')}",
    ),
    lemma(
        "integrable_within",
        "a <= b, c <= d, Integrable(F[x], (x, Interval(a, d)))",
        "Integrable(F[x], (x, Interval(b, c)))",
        "interval; b := d",
        "interval; a := b; b := c",
        f"sum_absolute; D := Line; F[x] := {_WIDE}",
        f"ForAll((x, Line), abs({_NARROW}) <= abs({_WIDE}))",
        f"sum_dominated; D := Line; F[x] := {_NARROW}; G[x] := abs({_WIDE})",
    ),
    lemma(
        "integral_of_no_length",
        "",
        "Sum(F[x], (x, Interval(a, a))) == 0",
        "integral_of_a_point; c := F[a]",
        "ForAll((x, Interval(a, a)), F[x] == F[a])",
        "sum_congruent; D := (_, Interval(a, a)); G[x] := F[a]",
    ),
    lemma(
        "antiderivative_rises",
        f"{_RISES}, a <= b, b <= z",
        "G[z] >= G[b]",
        sums_to("F[x]", "x, Interval(a, z)", "G[z] - G[a]"),
        "Sum(F[x], (x, Interval(a, b))) == G[b] - G[a]",
        "integral_split; c := z",
        "ForAll((x, Interval(b, z)), F[x] >= 0)",
        "sum_nonnegative; D := (_, Interval(b, z))",
    ),
    lemma(
        "antiderivative_below_limit",
        f"{_RISES}, {_LIMIT}, a <= b",
        "c >= G[b]",
        "antiderivative_rises; for z := (_, Reals)",
        *_in_the_end("b", "G[x] >= G[b]"),
        "limit_at_least; D := Reals; F[x] := G[x]; z := G[b]",
    ),
    lemma(
        "integral_to_limit",
        f"{_RISES}, {_LIMIT}",
        sums_to("F[x]", f"x, {_RAY}", "c - G[a]"),
        f"antiderivative_below_limit; for b := (_, {_RAY})",
        f"ForAll((b, {_RAY}), c >= G[b])",
        f"ForAll((b, {_RAY}), And(F[b] >= 0, Integrable({_UP_TO_B}), Sum({_UP_TO_B}) <= c - G[a]))",
        "improper_integral; c := c - G[a]",
        f"And(Integrable(F[x], (x, {_RAY})), {_OVER_RAY} <= c - G[a])",
        f"ForAll((x, {_RAY}), F[x] >= 0)",
        f"ray_above_interval; for b := (_, {_RAY})",
        f"ForAll((b, {_RAY}), Sum(F[x], (x, Interval(a, b))) <= {_OVER_RAY})",
        f"ForAll((b, {_RAY}), G[b] <= {_OVER_RAY} + G[a])",
        *_in_the_end("a", f"G[x] <= {_OVER_RAY} + G[a]"),
        f"limit_at_most; D := Reals; F[x] := G[x]; z := {_OVER_RAY} + G[a]",
    ),
    lemma(
        "normal_tail_by_density",
        "a > 0",
        "NormalCDF(-a) <= exp(-a**2/2)/(a*sqrt(2*pi))",
        "Phi; x := a",
        sums_to(f"t/a*({_BELL})", f"t, {_RAY}", "exp(-a**2/2)/(a*sqrt(2*pi))"),
        f"ForAll((t, {_RAY}), {_BELL} <= t/a*({_BELL}))",
        f"sum_monotone; D := (_, {_RAY}); F[t] := {_BELL}; G[t] := t/a*({_BELL})",
    ),
    *of_growing(
        "limit_normal_tail",
        "NormalCDF(-y)",
        "1/e",
        "y > 0",
        "normal_tail_by_density; a := y",
        "exp(-y**2/2) <= 1",
        "sqrt(2*pi) >= 1",
        "exp(-y**2/2)/(y*sqrt(2*pi)) <= 1/y",
    ),
    lemma(
        "limit_normal_mass",
        grows("G[x]"),
        tends("NormalCDF(G[x])", "1"),
        "limit_normal_tail",
        tends("NormalCDF(-G[x])", "0"),
        "Phi_mirror; x := G[x]; for x := (_, D)",
        *because("G[x] > 0", "abs(NormalCDF(G[x]) - 1) <= abs(NormalCDF(-G[x]) - 0)"),
        "limit_squeeze; F[x] := NormalCDF(G[x]); c := 1; G[x] := NormalCDF(-G[x]); d := 0",
    ),
    lemma(
        "mills_ratio",
        "x != 0",
        "And(Implies(x < 0, -x*NormalCDF(x) <= exp(-x**2/2)/sqrt(2*pi)),"
        " Implies(x > 0, x*(1 - NormalCDF(x)) <= exp(-x**2/2)/sqrt(2*pi)))",
        "normal_tail_by_density; a := x",
        "normal_tail_by_density; a := -x",
        "Phi_mirror",
        on="NormalCDF(x)",
        level=2,
    ),
    lemma(
        "normal_tail_above",
        "a > 0",
        "NormalCDF(-a) >= a/(1 + a**2)*exp(-a**2/2)/sqrt(2*pi)",
        "Phi; x := a",
        sums_to(
            f"(1 + 1/t**2)*a**2/(1 + a**2)*({_BELL})", f"t, {_RAY}", "a/(1 + a**2)*exp(-a**2/2)/sqrt(2*pi)"
        ),
        f"ForAll((t, {_RAY}), (1 + 1/t**2)*a**2/(1 + a**2)*({_BELL}) <= {_BELL})",
        f"sum_monotone; D := (_, {_RAY}); F[t] := (1 + 1/t**2)*a**2/(1 + a**2)*({_BELL}); G[t] := {_BELL}",
    ),
    lemma(
        "mills_ratio_reversed",
        "x != 0",
        "And(Implies(x < 0, (1 + x**2)*NormalCDF(x) >= -x*exp(-x**2/2)/sqrt(2*pi)),"
        " Implies(x > 0, (1 + x**2)*(1 - NormalCDF(x)) >= x*exp(-x**2/2)/sqrt(2*pi)))",
        "normal_tail_above; a := x",
        "normal_tail_above; a := -x",
        "Phi_mirror",
        on="NormalCDF(x)",
        level=3,
    ),
    lemma(
        "normal_tail_by_half",
        "a >= 0",
        "NormalCDF(-a) <= exp(-a**2/2)/2",
        "Phi; x := a",
        sums_to("exp(-a**2/2)*exp(-(t - a)**2/2)/sqrt(2*pi)", f"t, {_RAY}", "exp(-a**2/2)/2"),
        f"ForAll((t, {_RAY}), exp(-t**2/2) <= exp(-a**2/2 - (t - a)**2/2))",
        f"ForAll((t, {_RAY}), {_BELL} <= exp(-a**2/2)*exp(-(t - a)**2/2)/sqrt(2*pi))",
        f"sum_monotone; D := (_, {_RAY}); F[t] := {_BELL}; G[t] := exp(-a**2/2)*exp(-(t - a)**2/2)/sqrt(2*pi)",
    ),
    lemma(
        "normal_tails",
        "",
        "And(Implies(x <= 0, NormalCDF(x) <= exp(-x**2/2)/2), Implies(x >= 0, 1 - NormalCDF(x) <= exp(-x**2/2)/2))",
        "normal_tail_by_half; a := x",
        "normal_tail_by_half; a := -x",
        "Phi_mirror",
        on="NormalCDF(x)",
        level=2,
    ),
    lemma(
        "scaled_gamma_integral",
        "x > 0, ForAll((t, Line), Implies(t > 0, F[t] == c*(t**(x - 1)*exp(-t))))",
        sums_to("F[t]", "t, Where((y, Line), 0 <= y)", "c*GammaFunction(x)"),
        "Gamma",
        "sum_scale; D := (_, Where((y, Line), 0 <= y)); F[t] := t**(x - 1)*exp(-t)",
        "inside_ray; a := 0",
        "inside_ray; a := 0; F[t] := c*(t**(x - 1)*exp(-t))",
        "ForAll((t, Line), Indicator(0 < t)*F[t] == Indicator(0 < t)*(c*(t**(x - 1)*exp(-t))))",
        "sum_congruent; D := Line; F[t] := Indicator(0 < t)*F[t]; G[t] := Indicator(0 < t)*(c*(t**(x - 1)*exp(-t)))",
    ),
    lemma(
        "sum_first",
        "Integer(a), Integer(b), a <= b",
        "Sum(F[i], (i, a, b)) == F[a] + Sum(F[i], (i, a + 1, b))",
        "sum_split; b := a; c := b",
    ),
    lemma(
        "interval_and_ray",
        f"a <= b, Integrable({_UP_TO_B}), Integrable(F[x], (x, {_FROM_B}))",
        sums_to("F[x]", f"x, {_RAY}", f"Sum({_UP_TO_B}) + Sum(F[x], (x, {_FROM_B}))"),
        "interval",
        "inside_ray; a := b",
        "sum_where; D := Line; Holds(P, y) := a <= y",
        f"sum_add; D := Line; F[x] := {_where('And(a <= x, x <= b)')}; G[x] := {_where('b < x')}",
        f"ForAll((x, Line), {_where('a <= x')} == {_IN_TWO})",
        f"sum_congruent; D := Line; F[x] := {_where('a <= x')}; G[x] := {_IN_TWO}",
    ),
    lemma(
        "two_intervals",
        f"a <= b, b <= c, Integrable({_UP_TO_B}), Integrable(F[x], (x, Interval(b, c)))",
        sums_to("F[x]", "x, Interval(a, c)", f"Sum({_UP_TO_B}) + Sum(F[x], (x, Interval(b, c)))"),
        "interval",
        "interval; a := b; b := c",
        "interval; b := c",
        f"sum_absolute; D := Line; F[x] := {_where('And(a <= x, x <= b)')}",
        f"sum_absolute; D := Line; F[x] := {_NARROW}",
        f"sum_add; D := Line; F[x] := abs({_where('And(a <= x, x <= b)')}); G[x] := abs({_NARROW})",
        f"ForAll((x, Line), abs({_where('And(a <= x, x <= c)')}) <= {_BOTH_SIZES})",
        f"sum_dominated; D := Line; F[x] := {_where('And(a <= x, x <= c)')}; G[x] := {_BOTH_SIZES}",
        "Integrable(F[x], (x, Interval(a, c)))",
        "integral_split",
    ),
    lemma(
        "integrable_in_ray",
        f"a <= b, Integrable(F[x], (x, {_RAY}))",
        f"And(Integrable({_UP_TO_B}), Integrable(F[x], (x, {_FROM_B})))",
        "interval",
        "sum_where; D := Line; Holds(P, y) := a <= y",
        "sum_where; D := Line; Holds(P, y) := b <= y",
        f"sum_absolute; D := Line; F[x] := {_where('a <= x')}",
        *(
            step
            for body in (_where("And(a <= x, x <= b)"), _where("b <= x"))
            for step in (
                f"ForAll((x, Line), abs({body}) <= abs({_where('a <= x')}))",
                f"sum_dominated; D := Line; F[x] := {body}; G[x] := abs({_where('a <= x')})",
            )
        ),
    ),
    *_against_integral("sum_below_integral", "<="),
    *_against_integral("sum_above_integral", ">="),
    lemma(
        "potential_step",
        "Holds(P, u), w >= 0, v == u + w,"
        " ForAll((u, Reals), ForAll((v, Reals), Implies(And(Holds(P, u), u <= v), (v - u)*H[v] <= G[v] - G[u])))",
        "w*H[v] <= G[v] - G[u]",
    ),
    lemma(
        "sum_below_potential",
        "Integer(a), Integer(b), Integer(c), c <= a, a <= b + 1,"
        f" ForAll((t, a, b), F[t] == A[t]*H[{_partial('t')}]), ForAll((t, a, b), A[t] >= 0),"
        f" ForAll((t, a, b), Holds(P, {_partial('t - 1')})),"
        " ForAll((u, Reals), ForAll((v, Reals), Implies(And(Holds(P, u), u <= v), (v - u)*H[v] <= G[v] - G[u])))",
        f"Sum(F[t], (t, a, b)) <= G[{_partial('b')}] - G[{_partial('a - 1')}]",
        "sum_last; F[s] := A[s]; a := c; b := t; for t := (_, a, b)",
        f"ForAll((t, a, b), {_partial('t')} == {_partial('t - 1')} + A[t])",
        f"potential_step; u := {_partial('t - 1')}; v := {_partial('t')}; w := A[t]; for t := (_, a, b)",
        f"ForAll((t, a, b), A[t]*H[{_partial('t')}] <= G[{_partial('t')}] - G[{_partial('t - 1')}])",
        f"ForAll((t, a + 0, b), F[t] <= G[{_partial('t')}] - G[{_partial('t - 1')}])",
        f"sum_below_telescope; n := 0; G[t] := G[{_partial('t')}]",
    ),
    lemma(
        "series_first",
        "Integer(a), Integrable(F[i], (i, a + 1, oo))",
        sums_to("F[i]", "i, a, oo", "F[a] + Sum(F[i], (i, a + 1, oo))"),
        "series_split; b := a",
    ),
    lemma(
        "sum_below_ray",
        f"{_BELOW_RAY}, Integer(n), n >= a",
        f"Sum(F[i], (i, a, n)) <= Sum(G[x], (x, {_BEFORE}))",
        "integrable_in_ray; F[x] := G[x]; a := c; b := n + 0",
        "Integrable(G[x], (x, Interval(c, n + 0)))",
        "integrable_within; F[x] := G[x]; a := c; d := n + 0; b := a - 1 + 0; c := n + 0",
        "Integrable(G[x], (x, Interval(a - 1 + 0, n + 0)))",
        "ForAll((i, a, n), ForAll((x, Interval(i - 1 + 0, i + 0)), F[i] <= G[x]))",
        "sum_below_integral; b := n; s := 0",
        "ray_above_interval; F[x] := G[x]; a := c; b := n + 0",
        "Sum(G[x], (x, Interval(a - 1 + 0, n + 0))) == Sum(G[x], (x, Interval(c, n + 0)))",
    ),
    lemma(
        "series_below_ray",
        f"{_BELOW_RAY}, ForAll((i, a, oo), F[i] >= 0)",
        f"And(Integrable(F[i], (i, a, oo)), Sum(F[i], (i, a, oo)) <= Sum(G[x], (x, {_BEFORE})))",
        "sum_below_ray; for n := (_, a, oo)",
        f"ForAll((n, a, oo), And(F[n] >= 0, Sum(F[i], (i, a, n)) <= Sum(G[x], (x, {_BEFORE}))))",
        f"series_bounded; c := Sum(G[x], (x, {_BEFORE}))",
    ),
]
