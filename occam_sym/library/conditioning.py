"""Means given a random variable Y: what is known comes out, and the mean of such a mean is the plain one."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, given, integrable, measurable, random

LAW = f"Given({random('Y[s]')}, s)"
_KNOWN = measurable("W[s]", "Y[s]")
_NEXT, _WEIGHTED = given("X[s]", "Y[s]"), given("W[s]*X[s]", "Y[s]")
_BOTH = f"{_KNOWN}, {integrable('W[s]*X[s]')}"


def same_means(one: str, other: str) -> tuple[str, str]:
    return always(f"{one} == {other}"), f"sum_congruent; D := Sample; F[s] := {one}; G[s] := {other}"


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
]
