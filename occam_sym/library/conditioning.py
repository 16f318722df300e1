"""Conditional means given a random variable Y: taking out what is known, and the tower rule."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, given, integrable, measurable, random

LAW = f"Given({random('Y[s]')}, s)"
_KNOWN = measurable("W[s]", "Y[s]")
_NEXT, _WEIGHTED = given("X[s]", "Y[s]"), given("W[s]*X[s]", "Y[s]")
_BOTH = f"{_KNOWN}, {integrable('W[s]*X[s]')}"


def same_means(one: str, other: str) -> tuple[str, str]:
    return always(f"{one} == {other}"), f"sum_congruent; D := Sample; F[s] := {one}; G[s] := {other}"


def _total(last: str, term: str = "X[i, s]") -> str:
    return f"Sum({term}, (i, 1, {last}))"


def _adds_up(last: str) -> str:
    square = f"{_total(last)}**2"
    return f"And({integrable(square)}, {expect(square)} == {_total(last, expect('X[i, s]**2'))})"


_DIFFERENCES = (
    f"Integer(m), m >= 0, ForAll((n, 1, m), ForAll((i, 1, n - 1), {measurable('X[i, s]', 'Y[n, s]')})), "
    f"ForAll((i, 1, m), And({integrable('X[i, s]**2')}, {always(given('X[i, s]', 'Y[i, s]') + ' == 0')}))"
)

ENTRIES = [
    lemma("taking_out", _KNOWN, f"{_WEIGHTED} == W[s]*{_NEXT}"),
    lemma(
        "total_mean",
        integrable("X[s]"),
        f"And({integrable(_NEXT)}, {expect(_NEXT)} == {expect('X[s]')})",
        *same_means("1*X[s]", "X[s]"),
        *same_means(f"1*{_NEXT}", _NEXT),
        "tower; G[y] := 1",
    ),
    lemma(
        "weighted_tower",
        _BOTH,
        f"And({integrable(f'W[s]*{_NEXT}')}, {expect(f'W[s]*{_NEXT}')} == {expect('W[s]*X[s]')})",
        "total_mean; X[s] := W[s]*X[s]",
        "taking_out; for s := Sample",
        f"sum_congruent; D := Sample; F[s] := {_WEIGHTED}; G[s] := W[s]*{_NEXT}",
    ),
    lemma(
        "weighted_value",
        f"{_BOTH}, {always(f'{_NEXT} == V[s]')}",
        f"And({integrable('W[s]*V[s]')}, {expect('W[s]*X[s]')} == {expect('W[s]*V[s]')})",
        "weighted_tower",
        *same_means(f"W[s]*{_NEXT}", "W[s]*V[s]"),
    ),
    *(
        lemma(
            name,
            f"{_BOTH}, {integrable('W[s]*V[s]')}, {always('W[s] >= 0')}, {always(f'{_NEXT} {sign} V[s]')}",
            f"{expect('W[s]*X[s]')} {sign} {expect('W[s]*V[s]')}",
            "weighted_tower",
            always(f"{small} <= {large}"),
            f"sum_monotone; D := Sample; F[s] := {small}; G[s] := {large}",
        )
        for name, sign, small, large in (
            ("weighted_below", "<=", f"W[s]*{_NEXT}", "W[s]*V[s]"),
            ("weighted_above", ">=", "W[s]*V[s]", f"W[s]*{_NEXT}"),
        )
    ),
    lemma(
        "product_converges_given",
        f"{_KNOWN}, {integrable('X[s]')}",
        f"Integrable(W[r]*X[r], (r, {LAW}))",
        "given_converges",
        f"sum_scale; D := (_, {LAW}); c := W[s]; F[r] := X[r]",
        f"ForAll((r, {LAW}), W[r]*X[r] == W[s]*X[r])",
        f"sum_congruent; D := (_, {LAW}); F[r] := W[r]*X[r]; G[r] := W[s]*X[r]",
    ),
    lemma("shrunk_size", "w >= 0, x >= 0, x <= 1, y == w*x", "abs(y) <= w"),
    lemma(
        "shrinking_step",
        f"{_KNOWN}, {integrable('W[s]')}, {integrable('X[s]')}, {always('And(W[s] >= 0, X[s] >= 0)')}, "
        + always(f"{_NEXT} <= 1"),
        f"And({integrable('W[s]*X[s]')}, {expect('W[s]*X[s]')} <= {expect('W[s]')})",
        "taking_out; for s := Sample",
        always(f"{_NEXT} >= 0"),
        f"shrunk_size; w := W[s]; x := {_NEXT}; y := {_WEIGHTED}; for s := Sample",
        always(f"abs({_WEIGHTED}) <= W[s]"),
        f"sum_dominated; D := Sample; F[s] := {_WEIGHTED}; G[s] := W[s]",
        "product_converges_given; for s := Sample",
        always(f"And(W[s]*X[s] >= 0, Integrable(W[r]*X[r], (r, {LAW})))"),
        "tower_converges; X[s] := W[s]*X[s]",
        integrable("W[s]*X[s]"),
        *same_means("W[s]*1", "W[s]"),
        "weighted_below; V[s] := 1",
    ),
    lemma(
        "square_of_total",
        f"{integrable('W[s]**2')}, {integrable('X[s]**2')}, {_KNOWN}, {always(f'{_NEXT} == 0')}",
        f"And({integrable('(W[s] + X[s])**2')},"
        f" {expect('(W[s] + X[s])**2')} == {expect('W[s]**2')} + {expect('X[s]**2')})",
        always("abs(W[s]*X[s]) <= W[s]**2 + X[s]**2"),
        "sum_add; D := Sample; F[s] := W[s]**2; G[s] := X[s]**2",
        "sum_dominated; D := Sample; F[s] := W[s]*X[s]; G[s] := W[s]**2 + X[s]**2",
        integrable("W[s]*X[s]"),
        "weighted_value; V[s] := 0",
        f"{expect('W[s]*X[s]')} == 0",
    ),
    lemma(
        "martingale_variance_step",
        f"{_DIFFERENCES}, Integer(n), 1 <= n, n <= m, {_adds_up('n - 1')}",
        _adds_up("n"),
        f"And({measurable(_total('n - 1'), 'Y[n, s]')}, {integrable('X[n, s]**2')})",
        always(f"{given('X[n, s]', 'Y[n, s]')} == 0"),
        f"square_of_total; W[s] := {_total('n - 1')}; X[s] := X[n, s]; Y[s] := Y[n, s]",
        "sum_last; a := 1; b := n; F[i] := X[i, s]; for s := Sample",
        *same_means(f"{_total('n')}**2", f"({_total('n - 1')} + X[n, s])**2"),
        f"sum_last; a := 1; b := n; F[i] := {expect('X[i, s]**2')}",
    ),
    lemma(
        "martingale_variance",
        _DIFFERENCES,
        _adds_up("m"),
        _adds_up("0"),
        "martingale_variance_step; for n := (1, m)",
        f"ForAll((n, 1, m), Implies({_adds_up('n - 1')}, {_adds_up('n')}))",
        f"induction_up_to; Holds(P, n) := {_adds_up('n')}",
    ),
]
