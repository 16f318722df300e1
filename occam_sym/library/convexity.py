"""Jensen's inequality for convex functions, for the root and for exp, and the inequality of Paley and Zygmund."""

from occam_sym.library.entry import BY_SHAPE, Entry, lemma
from occam_sym.library.notation import each, has_mean, mean

_F, _FF, _ROOT = mean("F[x]"), mean("F[x]**2"), mean("sqrt(F[x])")
_WEIGHTED, _OF_EXP = mean("W[x]*F[x]"), mean("W[x]*exp(F[x])")
_WEIGHTS = f"{has_mean('W[x]')}, {mean('W[x]')} == 1, {each('W[x] >= 0')}"
_TILTED, _UNIT = mean("W[x]*exp(t*F[x])"), "And(0 <= F[x], F[x] <= 1)"
_MEAN = "Sum(F[y], (y, D))"
_MIXED = "t*u + (1 - t)*v"
_LEFT_SLOPES = "(F[m] - F[u])/(m - u), (u, Where((u, Reals), u < m))"
_DISTANCE = "Sup(abs(F[j] - G[j]), (j, a, b))"


def _exps(name: str) -> str:
    return f"Sum(exp({name}[i]), (i, a, b))"


def _curved(sign: str, minus: str = "") -> str:
    chord = f"{minus}F[{_MIXED}] {sign} t*{minus}F[u] + (1 - t)*{minus}F[v]"
    return (
        f"ForAll((u, Reals), ForAll((v, Reals), ForAll((t, Reals), Implies(And(0 <= t, t <= 1), {chord}))))"
    )


def _line(slope: str, sign: str = ">=", minus: str = "") -> str:
    return f"ForAll((y, Reals), {minus}F[y] {sign} {minus}F[m] + {slope}*(y - m))"


def _paley_zygmund(name: str, sign: str) -> list[Entry]:
    event = f"Indicator(F[x] {sign} c)"
    setting = f"Probability(D), {has_mean('F[x]')}, {has_mean('F[x]**2')}"
    chance = f"Pr(F[x] {sign} t*{_MEAN}, (x, D))"
    return [
        lemma(
            f"{name}_at",
            f"{setting}, 0 <= c, c <= {_F}",
            f"({_F} - c)**2 <= {_FF}*Pr(F[x] {sign} c, (x, D))",
            has_mean(event),
            has_mean(f"{event}*F[x]"),
            each(f"F[x] <= c + {event}*F[x]"),
            f"{_F} <= {mean(f'c + {event}*F[x]')}",
            f"{_F} - c <= {mean(f'{event}*F[x]')}",
            each(f"({event}*F[x])**2 == F[x]**2*{event}"),
            f"cauchy_schwarz; F[x] := F[x]**2; G[x] := {event}; H[x] := {event}*F[x]",
            f"{mean(f'{event}*F[x]')}**2 <= {_FF}*{mean(event)}",
        ),
        lemma(
            name,
            f"{setting}, {_F} >= 0, 0 <= t, t <= 1",
            f"(1 - t)**2*{_F}**2 <= {_FF}*{chance}",
            f"{name}_at; c := t*{_MEAN}",
            on=chance,
            level=BY_SHAPE,
        ),
    ]


ENTRIES = [
    lemma(
        "squares_positive",
        f"Countable(D), {has_mean('F[x]**2')}, Not({each('F[x] == 0')})",
        f"{_FF} > 0",
        "sum_above_term; F[x] := F[x]**2",
        f"Implies({_FF} <= 0, {each('F[x] == 0')})",
    ),
    lemma(
        "above_every_part",
        "ForAll((t, Reals), Implies(And(t > 0, t < 1), a >= (1 - t)*b))",
        "a >= b",
        *(
            f"for_this_real; Holds(P, t) := Implies(And(t > 0, t < 1), a >= (1 - t)*b); y := {t}"
            for t in ("1/2", "(b - a)/(2*b)")
        ),
    ),
    lemma(
        "tangents_to_chord",
        "0 < a, a <= x, x <= b, x*u >= v*(x + z*(a - x)), x*w >= v*(x + z*(b - x))",
        "(b - a)*v <= (b - x)*u + (x - a)*w",
        "(b - x)*(x*u) + (x - a)*(x*w) >= (b - x)*(v*(x + z*(a - x))) + (x - a)*(v*(x + z*(b - x)))",
    ),
    lemma("bernoulli_concave", "x > 0, 0 <= z, z <= 1", "x**z <= 1 + z*(x - 1)"),
    lemma("bernoulli_convex", "x > 0, z >= 1", "x**z >= 1 + z*(x - 1)"),
    *(
        lemma(
            f"power_{shape}",
            f"x > 0, y > 0, {powers}",
            f"x*y**z {sign} x**z*(x + z*(y - x))",
            f"bernoulli_{shape}; x := y/x",
            "y**z == x**z*(y/x)**z",
            f"x**z*(y/x)**z {sign} x**z*(1 + z*(y/x - 1))",
            on="x**z; y**z",
            level=3,
        )
        for shape, powers, sign in (("concave", "0 <= z, z <= 1", "<="), ("convex", "z >= 1", ">="))
    ),
    lemma(
        "power_below_chord",
        "0 < a, a <= x, x <= b, z >= 1",
        "(b - a)*x**z <= (b - x)*a**z + (x - a)*b**z",
        "power_convex; y := a",
        "power_convex; y := b",
        "tangents_to_chord; u := a**z; v := x**z; w := b**z",
        on="x**z; a**z; b**z",
        level=4,
    ),
    lemma(
        "power_of_bounded_ratio",
        "y > 0, exp(-y) <= x, x <= exp(y), z >= 1",
        "(exp(y) - exp(-y))*x**z <= (exp(y) - x)*exp(-y*z) + (x - exp(-y))*exp(y*z)",
        "power_below_chord; a := exp(-y); b := exp(y)",
        on="x**z; exp(y)",
        level=4,
    ),
    lemma("chord_between", f"{_curved('<=')}, 0 <= t, t <= 1", f"F[{_MIXED}] <= t*F[u] + (1 - t)*F[v]"),
    lemma(
        "slopes_rise",
        f"{_curved('<=')}, u < m, m < v",
        "(F[m] - F[u])/(m - u) <= (F[v] - F[m])/(v - m)",
        "chord_between; t := (v - m)/(v - u)",
        "F[m] <= (v - m)/(v - u)*F[u] + (1 - (v - m)/(v - u))*F[v]",
    ),
    lemma(
        "left_slopes_below",
        f"{_curved('<=')}, m < v",
        f"And(HasSup({_LEFT_SLOPES}), Sup({_LEFT_SLOPES}) <= (F[v] - F[m])/(v - m))",
        "slopes_rise; for u := (_, Where((u, Reals), u < m))",
        "ForAll((u, Where((u, Reals), u < m)), (F[m] - F[u])/(m - u) <= (F[v] - F[m])/(v - m))",
        "has_point; D := (_, Where((u, Reals), u < m)); y := m - 1",
        "sup_bounded; D := (_, Where((u, Reals), u < m)); F[u] := (F[m] - F[u])/(m - u); c := (F[v] - F[m])/(v - m)",
        f"HasSup({_LEFT_SLOPES})",
        "sup_least; D := (_, Where((u, Reals), u < m)); F[u] := (F[m] - F[u])/(m - u); c := (F[v] - F[m])/(v - m)",
    ),
    lemma(
        "line_of_slopes",
        "ForAll((y, Reals), Implies(y < m, (F[m] - F[y])/(m - y) <= s)),"
        " ForAll((y, Reals), Implies(m < y, s <= (F[y] - F[m])/(y - m)))",
        f"Exists((s, Reals), {_line('s')})",
        *(f"ForAll((y, Reals), Implies(y {sign} m, F[y] >= F[m] + s*(y - m)))" for sign in ("<", ">", "==")),
        _line("s"),
        f"some_real; y := s; Holds(P, s) := {_line('s')}",
    ),
    lemma(
        "supporting_line",
        _curved("<="),
        f"Exists((s, Reals), {_line('s')})",
        "left_slopes_below; v := m + 1",
        f"HasSup({_LEFT_SLOPES})",
        "sup_above; D := (_, Where((u, Reals), u < m)); F[u] := (F[m] - F[u])/(m - u)",
        f"ForAll((y, Reals), Implies(y < m, (F[m] - F[y])/(m - y) <= Sup({_LEFT_SLOPES})))",
        "left_slopes_below; for v := (_, Reals)",
        f"ForAll((y, Reals), Implies(m < y, Sup({_LEFT_SLOPES}) <= (F[y] - F[m])/(y - m)))",
        f"line_of_slopes; s := Sup({_LEFT_SLOPES})",
    ),
    lemma(
        "line_mirrored",
        _line("s", ">=", "-"),
        f"Exists((s, Reals), {_line('s', '<=')})",
        _line("(-s)", "<="),
        f"some_real; y := -s; Holds(P, s) := {_line('s', '<=')}",
    ),
    lemma(
        "line_above",
        _curved(">="),
        f"Exists((s, Reals), {_line('s', '<=')})",
        _curved("<=", "-"),
        "supporting_line; F[y] := -F[y]",
        f"Exists((s, Reals), {_line('s', '>=', '-')})",
        "line_mirrored; for s := (_, Reals)",
        f"from_some_point; D := Reals; Holds(P, s) := {_line('s', '>=', '-')};"
        f" Holds(Q) := Exists((s, Reals), {_line('s', '<=')})",
    ),
    lemma(
        "mean_of_root",
        f"Probability(D), {has_mean('F[x]')}, {each('F[x] >= 0')}",
        f"And({has_mean('sqrt(F[x])')}, {_ROOT} <= sqrt({_F}))",
        has_mean("1 + F[x]"),
        each("abs(sqrt(F[x])) <= 1 + F[x]"),
        "sum_dominated; F[x] := sqrt(F[x]); G[x] := 1 + F[x]",
        has_mean("sqrt(F[x])"),
        "mean_constant; c := 1",
        each("sqrt(F[x])**2 == F[x]*1"),
        "cauchy_schwarz_roots; G[x] := 1; H[x] := sqrt(F[x])",
        on=_ROOT,
        level=BY_SHAPE,
    ),
    lemma(
        "weighted_exp_at",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*exp(F[x])')}",
        f"{_OF_EXP} >= exp(c)*(1 - c + {_WEIGHTED})",
        "exp_convex; x := c; y := F[z]; for z := (_, D)",
        each("exp(c)*(1 - c)*W[x] + exp(c)*(W[x]*F[x]) <= W[x]*exp(F[x])"),
        "sum_monotone; F[x] := exp(c)*(1 - c)*W[x] + exp(c)*(W[x]*F[x]); G[x] := W[x]*exp(F[x])",
    ),
    lemma(
        "weighted_exp",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*exp(F[x])')}",
        f"And({_OF_EXP} > 0, {_OF_EXP} >= exp({_WEIGHTED}), log({_OF_EXP}) >= {_WEIGHTED})",
        f"weighted_exp_at; c := {_WEIGHTED}",
        f"{_OF_EXP} >= exp({_WEIGHTED})",
        f"log_beyond; x := {_OF_EXP}; c := {_WEIGHTED}",
        on=_OF_EXP,
        level=BY_SHAPE,
    ),
    lemma(
        "weighted_chord",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*exp(t*F[x])')}, {each(_UNIT)}",
        f"And(0 <= {_WEIGHTED}, {_WEIGHTED} <= 1, {_TILTED} <= 1 - {_WEIGHTED} + {_WEIGHTED}*exp(t))",
        "exp_below_chord; a := 0; b := 1; x := F[z]; for z := (_, D)",
        each("W[x]*exp(t*F[x]) <= W[x] + (exp(t) - 1)*(W[x]*F[x])"),
        "sum_monotone; F[x] := W[x]*exp(t*F[x]); G[x] := W[x] + (exp(t) - 1)*(W[x]*F[x])",
        f"0 <= {_WEIGHTED}",
        f"{_WEIGHTED} <= {mean('W[x]')}",
    ),
    lemma(
        "weighted_hoeffding",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*exp(t*F[x])')}, {each(_UNIT)}, {_TILTED} > 0",
        f"And(log({_TILTED}) <= t*{_WEIGHTED} + t**2/8, log({_TILTED}) <= (exp(t) - 1)*{_WEIGHTED}, "
        f"{_TILTED} <= exp(t*{_WEIGHTED} + t**2/8))",
        "weighted_chord",
        f"coin_log_moment_up; p := {_WEIGHTED}",
        f"coin_log_moment_down; p := {_WEIGHTED}",
        f"log_rises; x := {_TILTED}; y := 1 - {_WEIGHTED} + {_WEIGHTED}*exp(t)",
        f"log_tangent; x := {_TILTED}",
        f"exp_rises; x := log({_TILTED}); y := t*{_WEIGHTED} + t**2/8",
        on=_TILTED,
        level=BY_SHAPE,
    ),
    lemma(
        "weighted_second_order",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*F[x]**2')}, {has_mean('W[x]*exp(t*F[x])')}, "
        f"{each('t*F[x] <= 0')}, {_TILTED} > 0",
        f"log({_TILTED}) <= t*{_WEIGHTED} + t**2/2*{mean('W[x]*F[x]**2')}",
        "exp_quadratic; x := t*F[z]; for z := (_, D)",
        each("exp(t*F[x]) <= 1 + t*F[x] + t**2/2*F[x]**2"),
        each("W[x]*exp(t*F[x]) <= W[x] + t*(W[x]*F[x]) + t**2/2*(W[x]*F[x]**2)"),
        "sum_monotone; F[x] := W[x]*exp(t*F[x]); G[x] := W[x] + t*(W[x]*F[x]) + t**2/2*(W[x]*F[x]**2)",
        f"log_tangent; x := {_TILTED}",
        on=f"{_TILTED}; {mean('W[x]*F[x]**2')}",
        level=BY_SHAPE,
    ),
    lemma(
        "log_sum_exp_shifted",
        "Integer(a), Integer(b), a <= b, ForAll((i, a, b), F[i] <= G[i] + c)",
        f"log({_exps('F')}) <= log({_exps('G')}) + c",
        "ForAll((i, a, b), exp(F[i]) <= exp(G[i] + c))",
        f"{_exps('F')} <= exp(c)*{_exps('G')}",
        f"log_rises; x := {_exps('F')}; y := exp(c)*{_exps('G')}",
    ),
    lemma(
        "log_sum_exp_lipschitz",
        "Integer(a), Integer(b), a <= b",
        f"abs(log({_exps('F')}) - log({_exps('G')})) <= {_DISTANCE}",
        f"ForAll((i, a, b), abs(F[i] - G[i]) <= {_DISTANCE})",
        f"log_sum_exp_shifted; c := {_DISTANCE}",
        f"log_sum_exp_shifted; c := {_DISTANCE}; F[i] := G[i]; G[i] := F[i]",
        f"ForAll((i, a, b), F[i] <= G[i] + {_DISTANCE})",
        f"ForAll((i, a, b), G[i] <= F[i] + {_DISTANCE})",
        on=f"{_DISTANCE}; {_exps('F')}",
        level=BY_SHAPE,
    ),
    *(
        lemma(
            f"sum_by_{extremum.lower()}",
            f"{has_mean('F[x]')}, {has_mean('1')}, Has{extremum}(F[y], (y, D))",
            f"{_F} {sign} {extremum}(F[y], (y, D))*{mean('1')}",
            each(f"F[x] {sign} {extremum}(F[y], (y, D))*1"),
            f"{_F} {sign} {mean(f'{extremum}(F[y], (y, D))*1')}",
            on=f"{extremum}(F[y], (y, D)); {_F}",
            level=BY_SHAPE,
        )
        for extremum, sign in (("Sup", "<="), ("Inf", ">="))
    ),
    *_paley_zygmund("paley_zygmund", ">"),
    *_paley_zygmund("paley_zygmund_weak", ">="),
]
