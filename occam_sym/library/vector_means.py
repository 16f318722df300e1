"""Jensen's inequality for the Euclidean norm, the norm of a sum with random signs, and the mean of a maximum."""

from occam_sym.library.conditioning import same_means
from occam_sym.library.entry import BY_SHAPE, lemma
from occam_sym.library.notation import always, each, expect, has_mean, integrable, mean
from occam_sym.library.signs import SIGNS, each_index


def _entries(term: str) -> str:
    return f"Sum({term}, (k, 1, d))"


def _each_entry(statement: str) -> str:
    return f"ForAll((k, 1, d), {statement})"


_MEAN = "Sum(G[k, y], (y, D))"
_SQUARES, _OF_MEANS = _entries("G[k, x]**2"), _entries(f"{_MEAN}**2")
_VECTOR = f"Integer(d), {_each_entry(has_mean('G[k, x]'))}"
_INNER, _LENGTH = _entries("V[k]*G[k, x]"), f"sqrt({_entries('V[k]**2')})"
_SIGNED, _WEIGHTS = "Sum(X[i, s]*A[i], (i, 1, m))", "Sum(A[i]**2, (i, 1, m))"
_SIGNED_ENTRY = "Sum(X[i, s]*A[i, k], (i, 1, m))**2"
_SIGNED_NORM, _ALL_SQUARES = _entries(_SIGNED_ENTRY), f"Sum({_entries('A[i, k]**2')}, (i, 1, m))"
_LARGEST, _TOTAL = "Sup(X[h, x], (h, C))", "Sum(X[h, x], (h, C))"

ENTRIES = [
    lemma(
        "terms_converge",
        f"{has_mean(_entries('G[k, x]'))}, {each(_each_entry('G[k, x] >= 0'))}",
        _each_entry(has_mean("G[k, x]")),
        "sum_above_term; D := (1, d); F[k] := G[k, x]; for x := (_, D)",
        _each_entry(each(f"abs(G[k, x]) <= {_entries('G[k, x]')}")),
        f"sum_dominated; F[x] := G[k, x]; G[x] := {_entries('G[k, x]')}; for k := (1, d)",
    ),
    lemma(
        "inner_product_with_mean",
        f"{_VECTOR}, {has_mean(f'sqrt({_SQUARES})')}",
        f"{_entries(f'V[k]*{_MEAN}')} <= {_LENGTH}*{mean(f'sqrt({_SQUARES})')}",
        has_mean(_INNER),
        f"{mean(_INNER)} == {_entries(f'V[k]*{_MEAN}')}",
        each(f"{_INNER} <= {_LENGTH}*sqrt({_SQUARES})"),
        f"sum_scale; c := {_LENGTH}; F[x] := sqrt({_SQUARES})",
        f"sum_monotone; F[x] := {_INNER}; G[x] := {_LENGTH}*sqrt({_SQUARES})",
    ),
    lemma("root_below", "x >= 0, c >= 0, x <= sqrt(x)*c", "sqrt(x) <= c"),
    lemma(
        "norm_of_mean",
        f"{_VECTOR}, {has_mean(f'sqrt({_SQUARES})')}",
        f"sqrt({_OF_MEANS}) <= {mean(f'sqrt({_SQUARES})')}",
        f"inner_product_with_mean; V[k] := {_MEAN}",
        f"{_entries(f'{_MEAN}*{_MEAN}')} == {_OF_MEANS}",
        f"And({_OF_MEANS} >= 0, {mean(f'sqrt({_SQUARES})')} >= 0)",
        f"root_below; x := {_OF_MEANS}; c := {mean(f'sqrt({_SQUARES})')}",
        on=_OF_MEANS,
        level=BY_SHAPE,
    ),
    lemma(
        "square_norm_of_mean",
        f"Probability(D), {_VECTOR}, {has_mean(_SQUARES)}",
        f"{_OF_MEANS} <= {mean(_SQUARES)}",
        _each_entry(has_mean("G[k, x]**2")),
        _each_entry(f"{_MEAN}**2 <= {mean('G[k, x]**2')}"),
        f"{mean(_SQUARES)} == {_entries(mean('G[k, x]**2'))}",
        on=_OF_MEANS,
        level=BY_SHAPE,
    ),
    lemma(
        "signs_square",
        SIGNS,
        f"And({integrable(_SIGNED + '**2')}, {expect(_SIGNED + '**2')} == {_WEIGHTS})",
        "family_map; a := 1; b := m; F[i, x] := x*A[i]",
        each_index(always("(X[i, s]*A[i])**2 == A[i]**2")),
        each_index(f"And({integrable('X[i, s]*A[i]')}, {integrable('(X[i, s]*A[i])**2')})"),
        each_index(f"{expect('X[i, s]*A[i]')} == 0"),
        each_index(f"{expect('(X[i, s]*A[i])**2')} == A[i]**2"),
        "variance_of_sum; X[i, s] := X[i, s]*A[i]",
        f"Sum({expect('(X[i, s]*A[i])**2')}, (i, 1, m)) == {_WEIGHTS}",
        *(f"Sum({expect('X[i, s]*A[i]')}{power}, (i, 1, m)) == 0" for power in ("", "**2")),
        on=expect(_SIGNED + "**2"),
        level=BY_SHAPE,
    ),
    lemma(
        "signs_size",
        SIGNS,
        f"{expect(f'abs({_SIGNED})')} <= sqrt({_WEIGHTS})",
        "signs_square",
        f"mean_of_root; D := Sample; F[s] := {_SIGNED}**2",
        *same_means(f"abs({_SIGNED})", f"sqrt({_SIGNED}**2)"),
        on=expect(f"abs({_SIGNED})"),
        level=BY_SHAPE,
    ),
    lemma(
        "signs_square_norm",
        f"{SIGNS}, Integer(d)",
        f"And({integrable(_SIGNED_NORM)}, {expect(_SIGNED_NORM)} == {_ALL_SQUARES})",
        "signs_square; A[i] := A[i, k]; for k := (1, d)",
        _each_entry(integrable(_SIGNED_ENTRY)),
        _each_entry(f"{expect(_SIGNED_ENTRY)} == Sum(A[i, k]**2, (i, 1, m))"),
        f"mean_of_finite_sum; D := Sample; C := (1, d); X[k, s] := {_SIGNED_ENTRY}",
        f"And({integrable(_SIGNED_NORM)}, {expect(_SIGNED_NORM)} == {_entries(expect(_SIGNED_ENTRY))})",
        f"{_entries(expect(_SIGNED_ENTRY))} == {_entries('Sum(A[i, k]**2, (i, 1, m))')}",
        f"{_entries('Sum(A[i, k]**2, (i, 1, m))')} == {_ALL_SQUARES}",
        on=expect(_SIGNED_NORM),
        level=BY_SHAPE,
    ),
    lemma(
        "signs_norm",
        f"{SIGNS}, Integer(d)",
        f"{expect(f'sqrt({_SIGNED_NORM})')} <= sqrt({_ALL_SQUARES})",
        "signs_square_norm",
        always(f"{_SIGNED_NORM} >= 0"),
        f"mean_of_root; D := Sample; F[s] := {_SIGNED_NORM}",
        on=expect(f"sqrt({_SIGNED_NORM})"),
        level=BY_SHAPE,
    ),
    lemma("square_within", "x >= 0, sqrt(x) <= r", "And(x <= r**2, r >= 0)"),
    lemma(
        "signs_norm_in_ball",
        f"{SIGNS}, Integer(d), m >= 1, ForAll((i, 1, m), sqrt({_entries('A[i, k]**2')}) <= r)",
        f"{expect(f'sqrt({_SIGNED_NORM})')} <= r*sqrt(m)",
        "signs_norm",
        f"ForAll((i, 1, m), {_entries('A[i, k]**2')} >= 0)",
        f"square_within; x := {_entries('A[i, k]**2')}; for i := (1, m)",
        f"ForAll((i, 1, m), And({_entries('A[i, k]**2')} <= r**2, r >= 0))",
        f"sqrt({_entries('A[1, k]**2')}) <= r",
        "r >= 0",
        f"{_ALL_SQUARES} <= m*r**2",
        f"sqrt({_ALL_SQUARES}) <= r*sqrt(m)",
    ),
    lemma(
        "mean_of_largest",
        f"Countable(C), Integrable(1, (h, C)), ForAll((h, C), And({has_mean('X[h, x]')}, {each('X[h, x] >= 0')})), "
        f"{each('Has' + _LARGEST)}, {has_mean(_LARGEST)}",
        f"{mean(_LARGEST)} <= Sum({mean('X[h, x]')}, (h, C))",
        "mean_of_finite_sum",
        each(f"{_LARGEST} <= {_TOTAL}"),
        f"sum_monotone; F[x] := {_LARGEST}; G[x] := {_TOTAL}",
        on=f"{mean(_LARGEST)}; Sum({mean('X[h, x]')}, (h, C))",
        level=BY_SHAPE,
    ),
]
