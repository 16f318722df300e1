"""The variances of independent variables add up."""

from occam_sym.library.entry import BY_SHAPE, lemma
from occam_sym.library.notation import always, expect, integrable


def _total(last: str, term: str = "X[i, s]") -> str:
    return f"Sum({term}, (i, 1, {last}))"


def _second_moment(last: str) -> str:
    mean, square = expect("X[i, s]"), f"{_total(last)}**2"
    value = f"{_total(last, expect('X[i, s]**2'))} + {_total(last, mean)}**2 - {_total(last, mean + '**2')}"
    return f"And({integrable(square)}, {expect(square)} == {value})"


_FAMILY = (
    "Integer(m), m >= 0, Independent(Random(X[i, s], s), (i, 1, m)), "
    f"ForAll((i, 1, m), And({integrable('X[i, s]')}, {integrable('X[i, s]**2')}))"
)
_BEFORE = _total("n - 1")
_EXPANDED = f"({_BEFORE}**2 + 2*({_BEFORE}*X[n, s])) + X[n, s]**2"

ENTRIES = [
    lemma(
        "second_moment_step",
        f"{_FAMILY}, Integer(n), 1 <= n, n <= m, {_second_moment('n - 1')}",
        _second_moment("n"),
        "family_groups; a := 1; b := m; F[i, x] := x",
        f"And({integrable(_BEFORE)}, {integrable('X[n, s]')}, {integrable('X[n, s]**2')})",
        f"{expect(_BEFORE)} == {_total('n - 1', expect('X[i, s]'))}",
        f"independent_product; X[s] := {_BEFORE}; Y[s] := X[n, s]; F[x] := x; G[x] := x",
        f"sum_scale; D := Sample; c := 2; F[s] := {_BEFORE}*X[n, s]",
        f"sum_add; D := Sample; F[s] := {_BEFORE}**2; G[s] := 2*({_BEFORE}*X[n, s])",
        f"sum_add; D := Sample; F[s] := {_BEFORE}**2 + 2*({_BEFORE}*X[n, s]); G[s] := X[n, s]**2",
        "sum_last; a := 1; b := n; F[i] := X[i, s]; for s := Sample",
        always(f"{_total('n')}**2 == {_EXPANDED}"),
        f"sum_congruent; D := Sample; F[s] := {_total('n')}**2; G[s] := {_EXPANDED}",
        *(
            f"sum_last; a := 1; b := n; F[i] := {term}"
            for term in (expect("X[i, s]"), expect("X[i, s]") + "**2", expect("X[i, s]**2"))
        ),
    ),
    lemma(
        "variance_of_sum",
        _FAMILY,
        _second_moment("m"),
        _second_moment("0"),
        "second_moment_step; for n := (1, m)",
        f"ForAll((n, 1, m), Implies({_second_moment('n - 1')}, {_second_moment('n')}))",
        f"induction_up_to; Holds(P, n) := {_second_moment('n')}",
        on=expect(f"{_total('m')}**2"),
        level=BY_SHAPE,
    ),
]
