"""The layer-cake formula: the mean of a nonnegative variable is the integral or the sum of its tail."""

from occam_sym.library.entry import BY_SHAPE, Entry, lemma
from occam_sym.library.notation import chance, each, has_mean, mean

_RAY = "Where((y, Line), 0 <= y)"
_POINT = "Indicator(And(z <= t, t <= z))"


def _sums_to(body: str, domain: str, value: str) -> str:
    return f"And(Integrable({body}, (t, {domain})), Sum({body}, (t, {domain})) == {value})"


def _same_terms(domain: str, one: str, other: str) -> tuple[str, str]:
    return (
        f"ForAll((t, {domain}), {one} == {other})",
        f"sum_congruent; D := (_, {domain}); F[t] := {one}; G[t] := {other}",
    )


def _of_tail(
    name: str, relation: str, weight: str, domain: str, value: str, premise: str, layer: str
) -> Entry:
    """`layer` is the lemma that sums the weights below one value z. It is `value` there."""
    event, total = f"X[x] {relation} t", value.replace("z", "X[x]")
    step, tail = f"{weight}Indicator({event})", f"{weight}{chance(event)}"
    return lemma(
        name,
        f"Probability(D), {each(premise.replace('z', 'X[x]'))}, {has_mean(total)}",
        _sums_to(tail, domain, mean(total)),
        f"{layer}; z := X[x]; for x := (_, D)",
        each(_sums_to(step, domain, total)),
        each(f"ForAll((t, {domain}), abs({step}) == {step})"),
        f"sum_congruent; D := (_, {domain}); F[t] := abs({step}); G[t] := {step}; for x := (_, D)",
        each(f"Sum(abs({step}), (t, {domain})) == {total}"),
        f"sum_congruent; F[x] := Sum(abs({step}), (t, {domain})); G[x] := {total}",
        f"sum_congruent; F[x] := Sum({step}, (t, {domain})); G[x] := {total}",
        has_mean(f"Sum(abs({step}), (t, {domain}))"),
        f"sum_exchange; C := (_, {domain}); F[x, t] := {step}",
        _sums_to(mean(step), domain, mean(total)),
        *_same_terms(domain, tail, mean(step)),
        on=f"Sum({tail}, (t, {domain}))",
        level=BY_SHAPE,
    )


def _layers(name: str, weight: str, value: str) -> list[Entry]:
    return [
        lemma(
            f"{name}_layers",
            "z >= 0",
            f"And({_sums_to(f'{weight}Indicator(z >= t)', _RAY, value)}, "
            f"{_sums_to(f'{weight}Indicator(z > t)', _RAY, value)})",
            _sums_to(f"{weight}1", "Interval(0, z)", value),
            f"layers_up_to; G[t] := {weight}1",
            *_same_terms(_RAY, f"{weight}Indicator(z >= t)", f"({weight}1)*Indicator(z >= t)"),
            *_same_terms(_RAY, f"{weight}Indicator(z > t)", f"({weight}1)*Indicator(z > t)"),
        ),
        _of_tail(f"{name}_by_tail", ">", weight, _RAY, value, "z >= 0", f"{name}_layers"),
        _of_tail(f"{name}_by_closed_tail", ">=", weight, _RAY, value, "z >= 0", f"{name}_layers"),
    ]


_CLOSED, _OPEN = (f"Indicator(0 <= t)*(G[t]*Indicator(z {sign} t))" for sign in (">=", ">"))
_WITHIN, _UP_TO = "Indicator(And(0 <= t, t <= z))*G[t]", "Sum(G[t], (t, Interval(0, z)))"

ENTRIES = [
    lemma(
        "layers_up_to",
        "z >= 0, Integrable(G[t], (t, Interval(0, z)))",
        f"And({_sums_to('G[t]*Indicator(z >= t)', _RAY, _UP_TO)}, {_sums_to('G[t]*Indicator(z > t)', _RAY, _UP_TO)})",
        "interval; a := 0; b := z; F[t] := G[t]",
        *_same_terms("Line", _CLOSED, _WITHIN),
        "sum_where; D := Line; Holds(P, y) := 0 <= y; F[t] := G[t]*Indicator(z >= t)",
        "integral_of_a_point; a := z; c := -G[z]",
        "interval; a := z; b := z; F[t] := -G[z]",
        f"sum_add; D := Line; F[t] := {_WITHIN}; G[t] := {_POINT}*-G[z]",
        "ForAll((t, Line), Implies(t == z, G[t] == G[z]))",
        *_same_terms("Line", _OPEN, f"{_WITHIN} + {_POINT}*-G[z]"),
        "sum_where; D := Line; Holds(P, y) := 0 <= y; F[t] := G[t]*Indicator(z > t)",
    ),
    *_layers("mean", "", "z"),
    *(
        lemma(
            f"mean_below_{tail}",
            f"Probability(D), {each('X[x] >= 0')}, {has_mean('X[x]')}, "
            f"ForAll((t, {_RAY}), {chance(f'X[x] {relation} t')} <= G[t]), Integrable(G[t], (t, {_RAY}))",
            f"{mean('X[x]')} <= Sum(G[t], (t, {_RAY}))",
            f"mean_by_{tail}",
            f"sum_monotone; D := (_, {_RAY}); F[t] := {chance(f'X[x] {relation} t')}",
        )
        for tail, relation in (("tail", ">"), ("closed_tail", ">="))
    ),
    *_layers("square", "2*t*", "z**2"),
    *_layers("half_square", "t*", "z**2/2"),
    *(
        entry
        for name, relation, first, last in (("count", ">=", 1, "z"), ("count_beyond", ">", 0, "z - 1"))
        for entry in (
            lemma(
                f"{name}_layers",
                "Integer(z), z >= 0",
                _sums_to(f"Indicator(z {relation} t)", f"{first}, oo", "z"),
                f"ForAll((t, {first}, oo), Or(In(t, Range({first}, {last})), Indicator(z {relation} t) == 0))",
                f"sum_support; C := ({first}, oo); D := ({first}, {last}); F[t] := Indicator(z {relation} t)",
                f"ForAll((t, {first}, {last}), Or(In(t, Range({first}, oo)), Indicator(z {relation} t) == 0))",
                *_same_terms(f"{first}, {last}", f"Indicator(z {relation} t)", "1"),
                _sums_to(f"Indicator(z {relation} t)", f"{first}, {last}", "z"),
                f"Sum(Indicator(z {relation} t), (t, {first}, oo)) == "
                f"Sum(Indicator(z {relation} t), (t, {first}, {last}))",
                f"And(Countable(Range({first}, oo)), Countable(Range({first}, {last})))",
                f"sum_of_ones; a := {first}; b := {last}",
                f"range_finite; a := {first}; b := {last}; F[t] := Indicator(z {relation} t)",
            ),
            _of_tail(
                f"{name}_by_tail",
                relation,
                "",
                f"{first}, oo",
                "z",
                "And(Integer(z), z >= 0)",
                f"{name}_layers",
            ),
        )
    ),
]
