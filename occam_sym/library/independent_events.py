"""The chance that all of some independent events happen, as when a maximum stays below a level."""

from occam_sym.library.entry import BY_SHAPE, Entry, lemma
from occam_sym.library.notation import always, chance, expect

_FAMILY = "Integer(m), m >= 1, Independent(Random(X[i, s], s), (i, 1, m))"


def _all(last: str, event: str) -> str:
    return f"ForAll((i, 1, {last}), {event})"


def _product(term: str, last: str = "m") -> str:
    return f"Product({term}, (i, 1, {last}))"


def _chance(event: str) -> str:
    return f"Pr({event}, (s, Sample))"


def _all_happen(name: str, relation: str) -> list[Entry]:
    """For the events that each variable has this `relation` to a number c."""
    plain, last, drawn = (f"{value} {relation} c" for value in ("F[i]", "F[n]", "X[i, s]"))
    together, apart = f"Indicator({_all('m', drawn)})", _product(f"Indicator({drawn})")

    def factors(end: str) -> str:
        return f"Indicator({_all(end, plain)}) == {_product(f'Indicator({plain})', end)}"

    return [
        lemma(
            f"{name}_step",
            f"Integer(n), n >= 1, {factors('n - 1')}",
            factors("n"),
            f"Implies(And({_all('n - 1', plain)}, {last}), {_all('n', 'Or(i <= n - 1, i == n)')})",
            f"Equivalent({_all('n', plain)}, And({_all('n - 1', plain)}, {last}))",
            f"product_last; a := 1; b := n; F[i] := Indicator({plain})",
            *(f"indicator; Holds(P) := {event}" for event in (_all("n", plain), _all("n - 1", plain), last)),
        ),
        lemma(
            f"{name}_factors",
            "Integer(m), m >= 0",
            factors("m"),
            _all("0", "False"),
            _all("0", plain),
            f"indicator; Holds(P) := {_all('0', plain)}",
            f"range_empty; a := 1; b := 0; F[i] := Indicator({plain})",
            factors("0"),
            f"{name}_step; for n := (1, m)",
            f"ForAll((n, 1, m), Implies({factors('n - 1')}, {factors('n')}))",
            f"induction_up_to; Holds(P, n) := {factors('n')}",
        ),
        lemma(
            name,
            _FAMILY,
            f"{_chance(_all('m', drawn))} == {_product(_chance(drawn))}",
            f"{name}_factors; F[i] := X[i, s]; for s := Sample",
            always(f"{together} == {apart}"),
            f"sum_congruent; D := Sample; F[s] := {together}; G[s] := {apart}",
            _all("m", f"Integrable(Indicator({drawn}), (s, Sample))"),
            f"family_product; a := 1; b := m; F[i, x] := Indicator(x {relation} c)",
            f"{expect(together)} == {_product(expect(f'Indicator({drawn})'))}",
            on=_chance(_all("m", drawn)),
            level=BY_SHAPE,
        ),
    ]


def _of_an_extreme(name: str, whole: str, each: str, of_all: str, *steps: str) -> Entry:
    """The `steps` show that the event `whole` is that of `each` at every index."""
    return lemma(
        name,
        _FAMILY,
        f"{_chance(whole)} == {_product(_chance(each))}",
        *(f"{step}; for s := Sample" for step in steps),
        always(f"Equivalent({whole}, {_all('m', each)})"),
        f"event_inclusion; D := Sample; Holds(P, s) := {whole}; Holds(Q, s) := {_all('m', each)}",
        f"event_inclusion; D := Sample; Holds(Q, s) := {whole}; Holds(P, s) := {_all('m', each)}",
        of_all,
        on=_chance(whole),
        level=BY_SHAPE,
    )


_SOME = "Exists((i, 1, m), X[i, s] == c)"

ENTRIES = [
    *_all_happen("all_equal", "=="),
    *_all_happen("all_at_most", "<="),
    *_all_happen("all_different", "!="),
    lemma(
        "some_of_independent",
        _FAMILY,
        f"{_chance(_SOME)} == 1 - {_product('1 - ' + _chance('X[i, s] == c'))}",
        "all_different",
        f"complement; D := Sample; Holds(P, s) := {_SOME}",
        "exists; D := (1, m); Holds(P, i) := X[i, s] == c; for s := Sample",
        always(f"Equivalent({_all('m', 'Not(X[i, s] == c)')}, {_all('m', 'X[i, s] != c')})"),
        always(f"Equivalent(Not({_SOME}), {_all('m', 'X[i, s] != c')})"),
        f"event_inclusion; D := Sample; Holds(P, s) := Not({_SOME}); Holds(Q, s) := {_all('m', 'X[i, s] != c')}",
        f"event_inclusion; D := Sample; Holds(Q, s) := Not({_SOME}); Holds(P, s) := {_all('m', 'X[i, s] != c')}",
        _all("m", f"{_chance('X[i, s] != c')} == 1 - {_chance('X[i, s] == c')}"),
        f"product_congruent; a := 1; b := m; F[i] := {_chance('X[i, s] != c')}; G[i] := 1 - {_chance('X[i, s] == c')}",
        on=_chance(_SOME),
        level=BY_SHAPE,
    ),
    lemma(
        "inclusion_exclusion",
        "Probability(D)",
        f"{chance('Or(F[x] == a, G[x] == b)')} == "
        f"{chance('F[x] == a')} + {chance('G[x] == b')} - {chance('And(F[x] == a, G[x] == b)')}",
        on=chance("Or(F[x] == a, G[x] == b)"),
        level=BY_SHAPE,
    ),
    lemma(
        "either_of_independent",
        "Independent(Random(X[s], s), Random(Y[s], s))",
        f"{_chance('Or(X[s] == a, Y[s] == b)')} == 1 - (1 - {_chance('X[s] == a')})*(1 - {_chance('Y[s] == b')})",
        "inclusion_exclusion; D := Sample; F[s] := X[s]; G[s] := Y[s]",
        "independent_product; F[x] := Indicator(x == a); G[x] := Indicator(x == b)",
        f"{_chance('And(X[s] == a, Y[s] == b)')} == {expect('Indicator(X[s] == a)*Indicator(Y[s] == b)')}",
        f"{_chance('And(X[s] == a, Y[s] == b)')} == {_chance('X[s] == a')}*{_chance('Y[s] == b')}",
        on=_chance("Or(X[s] == a, Y[s] == b)"),
        level=BY_SHAPE,
    ),
    _of_an_extreme(
        "largest_of_independent",
        "Sup(X[i, s], (i, 1, m)) <= c",
        "X[i, s] <= c",
        "all_at_most",
        "sup_of_range; a := 1; b := m; F[i] := X[i, s]",
        "sup; D := (1, m); F[i] := X[i, s]",
    ),
]
