"""The moment generating function of a sum of independent terms is the product of those of the terms."""

from occam_sym.library.entry import Entry, lemma
from occam_sym.library.notation import always, expect, integrable, total

_TERM = "G[i, X[i, s]]"
_FACTOR, _WHOLE = f"exp({_TERM})", "exp(L[s])"
_FACTORS, _MEANS = (f"Product({term}, (i, 1, m))" for term in (_FACTOR, expect(_FACTOR)))
_SUM = (
    f"Integer(m), m >= 1, Independent(Random(X[i, s], s), (i, 1, m)), {always(f'L[s] == {total(_TERM)}')}, "
    f"ForAll((i, 1, m), {integrable(_FACTOR)})"
)


def _by_factors(name: str, relation: str, factor: str, whole: str, *steps: str) -> Entry:
    """The `steps` show that `whole` is the product of the `factor`s."""
    comparison = "product_congruent" if relation == "==" else "product_monotone"
    return lemma(
        name,
        f"{_SUM}, ForAll((i, 1, m), {expect(_FACTOR)} {relation} {factor})",
        f"{expect(_WHOLE)} {relation} {whole}",
        "moment_of_independent_sum",
        f"ForAll((i, 1, m), {expect(_FACTOR)} >= 0)",
        *steps,
        f"{comparison}; a := 1; b := m; F[i] := {expect(_FACTOR)}; G[i] := {factor}",
        f"{_MEANS} {relation} Product({factor}, (i, 1, m))",
    )


_POWER = (
    f"{expect(_FACTOR.replace('i', '1'))} >= 0",
    "c >= 0",
    "product_of_constant; a := 1; b := m",
    "Product(c, (i, 1, m)) == c**m",
)

_PAIR = "exp(F[X[s]])", "exp(G[Y[s]])"
_TILT = "exp(c*(X[s] - u))"

ENTRIES = [
    lemma(
        "shifted_moment",
        f"{integrable(_TILT)}, {expect(_TILT)} <= exp(c**2*v/2), {always('F[s] == c*X[s] + k')}",
        f"And({integrable('exp(F[s])')}, {expect('exp(F[s])')} <= exp(k + c*u + c**2*v/2))",
        f"sum_scale; D := Sample; c := exp(k + c*u); F[s] := {_TILT}",
        always(f"exp(F[s]) == exp(k + c*u)*{_TILT}"),
        f"sum_congruent; D := Sample; F[s] := exp(F[s]); G[s] := exp(k + c*u)*{_TILT}",
        f"exp(k + c*u)*{expect(_TILT)} <= exp(k + c*u + c**2*v/2)",
    ),
    lemma(
        "moment_of_independent_sum",
        _SUM,
        f"And({integrable(_WHOLE)}, {expect(_WHOLE)} == {_MEANS})",
        "family_product; a := 1; b := m; F[i, x] := exp(G[i, x])",
        f"product_of_exps; a := 1; b := m; F[i] := {_TERM}; for s := Sample",
        always(f"{_WHOLE} == {_FACTORS}"),
        f"sum_congruent; D := Sample; F[s] := {_WHOLE}; G[s] := {_FACTORS}",
    ),
    lemma(
        "moment_of_a_pair",
        f"Independent(Random(X[s], s), Random(Y[s], s)), {always('L[s] == F[X[s]] + G[Y[s]]')}, "
        + ", ".join(
            f"{integrable(factor)}, {expect(factor)} <= exp({k})"
            for factor, k in zip(_PAIR, "ab", strict=True)
        ),
        f"{expect(_WHOLE)} <= exp(a + b)",
        "independent_product; F[x] := exp(F[x]); G[x] := exp(G[x])",
        always(f"{_WHOLE} == {'*'.join(_PAIR)}"),
        f"sum_congruent; D := Sample; F[s] := {_WHOLE}; G[s] := {'*'.join(_PAIR)}",
        *(f"{expect(factor)} >= 0" for factor in _PAIR),
        f"{'*'.join(map(expect, _PAIR))} <= exp(a + b)",
    ),
    _by_factors("moment_is_a_power", "==", "c", "c**m", *_POWER),
    _by_factors("moment_below_a_power", "<=", "c", "c**m", *_POWER),
    *(
        _by_factors(
            name, sign, "exp(K[i])", f"exp({total('K[i]')})", "product_of_exps; a := 1; b := m; F[i] := K[i]"
        )
        for name, sign in (("moment_is_an_exponential", "=="), ("moment_below_an_exponential", "<="))
    ),
]
