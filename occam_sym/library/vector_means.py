"""Jensen's inequality for the Euclidean norm, and the mean of a maximum against the sum of the means."""

from occam_sym.library.entry import BY_SHAPE, lemma
from occam_sym.library.notation import each, has_mean, mean


def _entries(term: str) -> str:
    return f"Sum({term}, (k, 1, d))"


def _each_entry(statement: str) -> str:
    return f"ForAll((k, 1, d), {statement})"


_MEAN = "Sum(G[k, y], (y, D))"
_SQUARES, _OF_MEANS = _entries("G[k, x]**2"), _entries(f"{_MEAN}**2")
_VECTOR = f"Integer(d), {_each_entry(has_mean('G[k, x]'))}"
_INNER, _LENGTH = _entries("V[k]*G[k, x]"), f"sqrt({_entries('V[k]**2')})"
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
