"""Divergences between two distributions, given by their densities P and Q over any domain.

Where P is 0, so is the term P*log(P/Q), whatever value the logarithm has.
"""

from occam_sym.library.entry import BY_SHAPE, Entry, lemma
from occam_sym.library.notation import each, every_rate, has_mean, mean

_TERM, _GAP, _ROOT = "P[x]*log(P[x]/Q[x])", "abs(P[x] - Q[x])", "sqrt(P[x]*Q[x])"
_KL, _DISTANCE, _AFFINITY = mean(_TERM), mean(_GAP), mean(_ROOT)
_DENSITIES = ", ".join(f"{each(f'{p} >= 0')}, {has_mean(p)}, {mean(p)} == 1" for p in ("P[x]", "Q[x]"))
_FINITE = f"{_DENSITIES}, {each('Implies(P[x] > 0, Q[x] > 0)')}, {has_mean(_TERM)}"
_POINT = "p >= 0, q >= 0, Implies(p > 0, q > 0)"
_GUARDED = f"Piecewise(({_TERM}, P[x] > 0), (0, True))"
_MOMENT, _ANY_DISTANCE = mean("Q[x]*exp(F[x])"), mean("abs(G[x])")
# W is the chance that a test says yes, such as the indicator of an event.
_IS_A_TEST, _YES_P, _YES_Q = each("And(0 <= W[x], W[x] <= 1)"), mean("W[x]*P[x]"), mean("W[x]*Q[x]")
_SQUARED_GAP, _CHI = "(sqrt(P[x]) - sqrt(Q[x]))**2", "Piecewise(((P[x] - Q[x])**2/Q[x], Q[x] > 0), (0, True))"
_OVERLAP = mean("min(P[x], Q[x])")
_EXCESS = "(p*log(p/q) - p + q)"
_AT_EACH_POINT = "p := P[x]; q := Q[x]; for x := (_, D)"
_RATES = "z <= a*t + b/t"
_SIDES = "W[x]*(P[x]*log(u) + P[x] - u*Q[x]) + (1 - W[x])*(P[x]*log(v) + P[x] - v*Q[x])"


def _summed(small: str, large: str) -> tuple[str, ...]:
    return (
        each(f"{small} <= {large}"),
        has_mean(large),
        f"sum_monotone; F[x] := {small}; G[x] := {large}",
    )


def _at_a_point(name: str, premises: str, claim: str, *steps: str) -> list[Entry]:
    """The `steps` are for a point where p and q are positive."""
    return [
        lemma(f"{name}_inside", f"p > 0, q > 0, {premises}", claim, *steps),
        lemma(f"{name}_outside", f"p == 0, q >= 0, {premises}", claim),
        lemma(name, f"{_POINT}, {premises}", claim, f"{name}_inside", f"{name}_outside"),
    ]


ENTRIES = [
    lemma(
        "best_rate_inside",
        f"a > 0, b >= 0, z > 0, {every_rate(_RATES)}",
        "z**2 <= 4*a*b",
        f"for_this_real; Holds(P, t) := Implies(t > 0, {_RATES}); y := z/(2*a)",
    ),
    lemma(
        "best_rate_at_infinity",
        f"a == 0, b >= 0, z > 0, {every_rate(_RATES)}",
        "False",
        f"for_this_real; Holds(P, t) := Implies(t > 0, {_RATES}); y := (2*b + 1)/z",
    ),
    lemma(
        "best_rate",
        f"a >= 0, b >= 0, {every_rate(_RATES)}",
        "z <= 2*sqrt(a*b)",
        "best_rate_inside",
        "best_rate_at_infinity",
        "Or(z <= 0, z**2 <= 4*a*b)",
    ),
    lemma(
        "guarded_terms",
        each("P[x] >= 0"),
        f"And({mean(_GUARDED)} == {_KL}, Equivalent({has_mean(_GUARDED)}, {has_mean(_TERM)}))",
        f"piecewise; x := {_TERM}; y := 0; Holds(P) := P[x] > 0; for x := (_, D)",
        each(f"{_GUARDED} == {_TERM}"),
        f"sum_congruent; F[x] := {_GUARDED}; G[x] := {_TERM}",
    ),
    lemma(
        "weighted_positive",
        f"{each('And(P[x] >= 0, F[x] > 0)')}, {mean('P[x]')} == 1, {has_mean('P[x]*F[x]')}",
        f"{mean('P[x]*F[x]')} > 0",
        each("Or(P[x]*F[x] > 0, And(P[x]*F[x] == 0, P[x] == 0))"),
        f"{mean('P[x]*F[x]')} >= 0",
        "sum_vanishing; F[x] := P[x]*F[x]; G[x] := P[x]",
    ),
    *_at_a_point("density_tangent", "u > 0", "p*log(p/q) >= p*log(u) + p - u*q", "log(u*q/p) <= u*q/p - 1"),
    lemma(
        "gibbs",
        _FINITE,
        f"{_KL} >= 0",
        f"density_tangent; u := 1; {_AT_EACH_POINT}",
        *_summed("P[x] - Q[x]", _TERM),
        on=_KL,
        level=BY_SHAPE,
    ),
    lemma("pinsker_ratio", "x > 0", "x*log(x) - x + 1 >= 3*(x - 1)**2/(2*x + 4)"),
    lemma("below_mean_of_two", "t > 0, u > 0, z**2 <= u*v", "abs(z) <= (t*u + v/t)/2"),
    *_at_a_point(
        "pinsker_term",
        "t > 0",
        f"abs(p - q) <= (t*(2*p + 4*q)/3 + {_EXCESS}/t)/2",
        "pinsker_ratio; x := p/q",
        f"(p - q)**2 <= (2*p + 4*q)/3*{_EXCESS}",
        f"below_mean_of_two; z := p - q; u := (2*p + 4*q)/3; v := {_EXCESS}",
    ),
    lemma(
        "pinsker_at_rate",
        f"{_FINITE}, t > 0",
        f"{_DISTANCE} <= t + {_KL}/2/t",
        f"pinsker_term; {_AT_EACH_POINT}",
        *_summed(_GAP, f"(t*(2*P[x] + 4*Q[x])/3 + ({_TERM} - P[x] + Q[x])/t)/2"),
    ),
    lemma(
        "pinsker_inequality",
        _FINITE,
        f"{_DISTANCE} <= sqrt(2*{_KL})",
        "gibbs",
        "pinsker_at_rate; for t := (_, Reals)",
        every_rate(f"{_DISTANCE} <= 1*t + {_KL}/2/t"),
        f"best_rate; a := 1; b := {_KL}/2; z := {_DISTANCE}",
        on=f"{_KL}; {_ANY_DISTANCE}",
        level=BY_SHAPE,
    ),
    *_at_a_point(
        "young_for_densities",
        "z > 0",
        "p*f <= p*log(p/q) + p*log(z) + q*exp(f)/z - p",
        "density_tangent; u := exp(f)/z",
    ),
    lemma(
        "donsker_varadhan_at",
        f"{_FINITE}, {has_mean('P[x]*F[x]')}, {has_mean('Q[x]*exp(F[x])')}, z > 0",
        f"{mean('P[x]*F[x]')} <= {_KL} + log(z) + {_MOMENT}/z - 1",
        f"young_for_densities; f := F[x]; {_AT_EACH_POINT}",
        *_summed("P[x]*F[x]", f"{_TERM} + P[x]*log(z) + Q[x]*exp(F[x])/z - P[x]"),
    ),
    lemma(
        "donsker_varadhan",
        f"{_FINITE}, {has_mean('P[x]*F[x]')}, {has_mean('Q[x]*exp(F[x])')}",
        f"{mean('P[x]*F[x]')} <= {_KL} + log({_MOMENT})",
        "weighted_positive; P[x] := Q[x]; F[x] := exp(F[x])",
        f"{_MOMENT} > 0",
        f"donsker_varadhan_at; z := {_MOMENT}",
        on=f"{_KL}; {_MOMENT}",
        level=BY_SHAPE,
    ),
    lemma("affinity_term", "p >= 0, q >= 0", "And(abs(sqrt(p*q)) <= (p + q)/2, sqrt(p*q) >= 0)"),
    lemma(
        "affinity_range",
        _DENSITIES,
        f"And({has_mean(_ROOT)}, {_AFFINITY} >= 0, {_AFFINITY} <= 1)",
        f"affinity_term; {_AT_EACH_POINT}",
        f"sum_dominated; F[x] := {_ROOT}; G[x] := (P[x] + Q[x])/2",
        has_mean(_ROOT),
        *_summed(_ROOT, "(P[x] + Q[x])/2"),
    ),
    lemma(
        "le_cam_term",
        "p >= 0, q >= 0, t > 0",
        "abs(p - q) <= (t*(p + q + 2*sqrt(p*q)) + (p + q - 2*sqrt(p*q))/t)/2",
        "below_mean_of_two; z := p - q; u := p + q + 2*sqrt(p*q); v := p + q - 2*sqrt(p*q)",
    ),
    lemma(
        "le_cam_at_rate",
        f"{_DENSITIES}, {has_mean(_ROOT)}, t > 0",
        f"{_DISTANCE} <= (1 + {_AFFINITY})*t + (1 - {_AFFINITY})/t",
        f"le_cam_term; {_AT_EACH_POINT}",
        *_summed(_GAP, f"(t*(P[x] + Q[x] + 2*{_ROOT}) + (P[x] + Q[x] - 2*{_ROOT})/t)/2"),
    ),
    lemma(
        "le_cam",
        _DENSITIES,
        f"And({_AFFINITY} >= 0, {_AFFINITY} <= 1, {_DISTANCE} <= 2*sqrt((1 + {_AFFINITY})*(1 - {_AFFINITY})))",
        "affinity_range",
        has_mean(_ROOT),
        "le_cam_at_rate; for t := (_, Reals)",
        every_rate(f"{_DISTANCE} <= (1 + {_AFFINITY})*t + (1 - {_AFFINITY})/t"),
        f"best_rate; a := 1 + {_AFFINITY}; b := 1 - {_AFFINITY}; z := {_DISTANCE}",
        on=f"{_DISTANCE}; {mean('(sqrt(G[x]) - sqrt(H[x]))**2')}",
        level=BY_SHAPE,
    ),
    *_at_a_point(
        "affinity_tangent",
        "z > 0",
        "p*(1 + log(z)) - p*log(p/q)/2 <= z*sqrt(p*q)",
        "log(z*sqrt(q)/sqrt(p)) <= z*sqrt(q)/sqrt(p) - 1",
    ),
    lemma(
        "affinity_above_at",
        f"{_FINITE}, {has_mean(_ROOT)}, z > 0",
        f"1 + log(z) - {_KL}/2 <= z*{_AFFINITY}",
        f"affinity_tangent; {_AT_EACH_POINT}",
        *_summed(f"P[x]*(1 + log(z)) - {_TERM}/2", f"z*{_ROOT}"),
    ),
    lemma(
        "distance_by_affinity",
        "k >= 0, a <= 1, 1 <= exp(k/2)*a, z <= 2*sqrt((1 + a)*(1 - a))",
        "And(z <= 2*sqrt(1 - exp(-k)), z <= 2 - exp(-k))",
        "a > 0",
        "a**2 >= exp(-k)",
        "(1 + a)*(1 - a) <= 1 - exp(-k)",
        "z <= 2*sqrt(1 - exp(-k))",
    ),
    lemma(
        "bretagnolle_huber_inequality",
        _FINITE,
        f"And({_DISTANCE} <= 2*sqrt(1 - exp(-{_KL})), {_DISTANCE} <= 2 - exp(-{_KL}))",
        "gibbs",
        "affinity_range",
        "le_cam",
        has_mean(_ROOT),
        f"affinity_above_at; z := exp({_KL}/2)",
        f"1 <= exp({_KL}/2)*{_AFFINITY}",
        f"distance_by_affinity; k := {_KL}; a := {_AFFINITY}; z := {_DISTANCE}",
        on=f"{_KL}; {_ANY_DISTANCE}",
        level=BY_SHAPE,
    ),
    lemma(
        "processed_term",
        f"{_POINT}, u > 0, v > 0, 0 <= w, w <= 1",
        "w*(p*log(u) + p - u*q) + (1 - w)*(p*log(v) + p - v*q) <= p*log(p/q)",
        "density_tangent",
        "density_tangent; u := v",
    ),
    lemma(
        "data_processing_at",
        f"{_FINITE}, {_IS_A_TEST}, u > 0, v > 0, a == {mean('W[x]*P[x]')}, b == {mean('W[x]*Q[x]')}",
        f"a*log(u) + a - u*b + (1 - a)*log(v) + 1 - a - v*(1 - b) <= {_KL}",
        "integrable_product; F[x] := P[x]; G[x] := W[x]; c := 1",
        "integrable_product; F[x] := Q[x]; G[x] := W[x]; c := 1",
        f"And({has_mean('W[x]*P[x]')}, {has_mean('W[x]*Q[x]')})",
        f"processed_term; w := W[x]; {_AT_EACH_POINT}",
        *_summed(_SIDES, _TERM),
    ),
    lemma(
        "data_processing_inside",
        f"{_FINITE}, {_IS_A_TEST}, a == {mean('W[x]*P[x]')}, b == {mean('W[x]*Q[x]')}, "
        "0 < a, a < 1, 0 < b, b < 1",
        f"kl(a, b) <= {_KL}",
        "data_processing_at; u := a/b; v := (1 - a)/(1 - b)",
        "kl; q := a; p := b",
    ),
    lemma(
        "test_chances",
        f"{each('P[x] >= 0')}, {has_mean('P[x]')}, {mean('P[x]')} == 1, {_IS_A_TEST}",
        f"And({has_mean('W[x]*P[x]')}, 0 <= {_YES_P}, {_YES_P} <= 1)",
        "integrable_product; F[x] := P[x]; G[x] := W[x]; c := 1",
        has_mean("W[x]*P[x]"),
        *_summed("W[x]*P[x]", "P[x]"),
    ),
    lemma(
        "test_is_continuous",
        f"{_FINITE}, {_IS_A_TEST}, {_YES_Q} == 0",
        f"{_YES_P} == 0",
        "test_chances; P[x] := Q[x]",
        each("Or(W[x]*Q[x] > 0, And(W[x]*Q[x] == 0, W[x]*P[x] == 0))"),
        "sum_vanishing; F[x] := W[x]*Q[x]; G[x] := W[x]*P[x]",
    ),
    lemma(
        "test_divergence_is_finite",
        f"{_FINITE}, {_IS_A_TEST}",
        f"And(0 <= {_YES_P}, {_YES_P} <= 1, 0 <= {_YES_Q}, {_YES_Q} <= 1, "
        f"Or(And({_YES_Q} > 0, {_YES_Q} < 1), {_YES_P} == {_YES_Q}))",
        "test_chances",
        "test_chances; P[x] := Q[x]",
        f"And({has_mean('W[x]*P[x]')}, {has_mean('W[x]*Q[x]')})",
        each("And(0 <= 1 - W[x], 1 - W[x] <= 1)"),
        *(f"{mean(f'(1 - W[x])*{p}')} == 1 - {mean(f'W[x]*{p}')}" for p in ("P[x]", "Q[x]")),
        "test_is_continuous",
        "test_is_continuous; W[x] := 1 - W[x]",
    ),
    lemma(
        "below_by_limit",
        "ForAll((t, Reals), Implies(t > 0, a - t*b <= k)), b > 0",
        "a <= k",
        "for_this_real; Holds(P, t) := Implies(t > 0, a - t*b <= k); y := (a - k)/(2*b)",
    ),
    *(
        lemma(
            name,
            f"{_FINITE}, {_IS_A_TEST}, a == {_YES_P}, b == {_YES_Q}, a == {edge}, 0 < b, b < 1",
            f"kl(a, b) <= {_KL}",
            f"data_processing_at; {tilts}; for t := (_, Reals)",
            f"kl(a, b) == -log({chance})",
            every_rate(f"-log({chance}) - t*(1 - ({chance})) <= {_KL}"),
            f"below_by_limit; a := -log({chance}); b := 1 - ({chance}); k := {_KL}",
        )
        for name, edge, chance, tilts in (
            ("data_processing_never", 0, "1 - b", "u := t; v := 1/(1 - b)"),
            ("data_processing_always", 1, "b", "u := 1/b; v := t"),
        )
    ),
    lemma(
        "data_processing",
        f"{_FINITE}, {_IS_A_TEST}",
        f"kl({_YES_P}, {_YES_Q}) <= {_KL}",
        "test_divergence_is_finite",
        "gibbs",
        f"kl_same; q := {_YES_P}; p := {_YES_Q}",
        *(f"data_processing_{case}; a := {_YES_P}; b := {_YES_Q}" for case in ("inside", "never", "always")),
    ),
    lemma(
        "sum_has_point",
        f"{mean('F[x]')} == 1",
        "Exists((x, D), True)",
        "exists; Holds(P, x) := True",
        f"Implies({each('Not(True)')}, {each('F[x] == 0')})",
        "sum_congruent; G[x] := 0",
        "sum_zero",
    ),
    lemma(
        "hellinger_affinity",
        _DENSITIES,
        f"And({has_mean(_SQUARED_GAP)}, {mean(_SQUARED_GAP)} == 2 - 2*{_AFFINITY})",
        "affinity_range",
        each(f"{_SQUARED_GAP} == P[x] + Q[x] - 2*{_ROOT}"),
        f"And({has_mean(f'P[x] + Q[x] - 2*{_ROOT}')}, {mean(f'P[x] + Q[x] - 2*{_ROOT}')} == 2 - 2*{_AFFINITY})",
        f"sum_congruent; F[x] := {_SQUARED_GAP}; G[x] := P[x] + Q[x] - 2*{_ROOT}",
        on=mean(_SQUARED_GAP),
        level=BY_SHAPE,
    ),
    *(
        lemma(
            name,
            _FINITE,
            f"And(2 - 2*{_AFFINITY} <= {_KL}, exp(-{_KL}/2) <= {_AFFINITY})",
            "affinity_range",
            "affinity_above_at; z := 1",
            f"affinity_above_at; z := exp({_KL}/2)",
            f"1 <= exp({_KL}/2)*{_AFFINITY}",
            on=f"{_KL}; {other}",
            level=BY_SHAPE,
        )
        for name, other in (
            ("affinity_above", _AFFINITY),
            ("hellinger_below", mean("(sqrt(G[x]) - sqrt(H[x]))**2")),
        )
    ),
    lemma(
        "chi_square_term",
        f"{_POINT}, z > 0, Implies(q > 0, c == (p - q)**2/q), Implies(Not(q > 0), c == 0)",
        "p*log(p/q) <= p*log(z) - p + (c + 2*p - q)/z",
        "Implies(p > 0, log(p/q) <= log(z) - 1 + p/q/z)",
        "Implies(q > 0, c + 2*p - q == p*(p/q))",
        "Or(p > 0, And(p == 0, q > 0), And(p == 0, q == 0))",
    ),
    lemma(
        "chi_square_above_at",
        f"{_FINITE}, {has_mean(_CHI)}, z > 0",
        f"{_KL} <= log(z) - 1 + ({mean(_CHI)} + 1)/z",
        "piecewise; x := (P[x] - Q[x])**2/Q[x]; y := 0; Holds(P) := Q[x] > 0; for x := (_, D)",
        f"chi_square_term; c := {_CHI}; {_AT_EACH_POINT}",
        *_summed(_TERM, f"P[x]*log(z) - P[x] + ({_CHI} + 2*P[x] - Q[x])/z"),
    ),
    lemma(
        "chi_square_above",
        f"{_FINITE}, {has_mean(_CHI)}",
        f"{_KL} <= log(1 + {mean(_CHI)})",
        f"{mean(_CHI)} >= 0",
        f"chi_square_above_at; z := 1 + {mean(_CHI)}",
        on=f"{_KL}; {mean(_CHI)}",
        level=BY_SHAPE,
    ),
    lemma(
        "overlap_of_densities",
        _DENSITIES,
        f"And({_OVERLAP} == 1 - {_DISTANCE}/2, {_OVERLAP} >= {_AFFINITY}**2/2)",
        "le_cam",
        each(f"min(P[x], Q[x]) == (P[x] + Q[x] - {_GAP})/2"),
        f"sum_congruent; F[x] := min(P[x], Q[x]); G[x] := (P[x] + Q[x] - {_GAP})/2",
        f"{_OVERLAP} == 1 - {_DISTANCE}/2",
        f"sqrt((1 + {_AFFINITY})*(1 - {_AFFINITY})) <= 1 - {_AFFINITY}**2/2",
        on=_OVERLAP,
        level=BY_SHAPE,
    ),
    lemma("gap_term", "a <= w, w <= b", "w*p - w*q - (a + b)/2*(p - q) <= (b - a)/2*abs(p - q)"),
    lemma(
        "mean_gap",
        f"{_DENSITIES}, {each('And(a <= W[x], W[x] <= b)')}",
        f"And({has_mean('W[x]*P[x]')}, {_YES_P} - {_YES_Q} <= (b - a)/2*{_DISTANCE})",
        each("abs(W[x]) <= abs(a) + abs(b)"),
        *(f"integrable_product; F[x] := {p}; G[x] := W[x]; c := abs(a) + abs(b)" for p in ("P[x]", "Q[x]")),
        f"And({has_mean('W[x]*P[x]')}, {has_mean('W[x]*Q[x]')})",
        f"gap_term; w := W[x]; {_AT_EACH_POINT}",
        *_summed("W[x]*P[x] - W[x]*Q[x] - (a + b)/2*(P[x] - Q[x])", f"(b - a)/2*{_GAP}"),
    ),
    lemma(
        "distance_range",
        _DENSITIES,
        f"And({has_mean(_GAP)}, {_DISTANCE} >= 0, {_DISTANCE} <= 2, {_DISTANCE} == {mean('abs(Q[x] - P[x])')})",
        *_summed(_GAP, "P[x] + Q[x]"),
    ),
]
