"""The largest of finitely many random variables X[h]: its tail and its mean."""

from occam_sym.library.entry import BY_SHAPE, Entry, axiom_on, lemma
from occam_sym.library.notation import always, chance, each, every_rate, expect, has_mean, integrable, mean


def _every(statement: str) -> str:
    return f"ForAll((h, C), {statement})"


def _total(term: str) -> str:
    return f"Sum({term}, (h, C))"


def _each_one(statement: str) -> str:
    return f"ForAll((i, 1, m), {statement})"


def _has_moment(exponent: str, bound: str) -> str:
    return f"And({has_mean(f'exp({exponent})')}, {mean(f'exp({exponent})')} <= {bound})"


_FINITE = "Countable(C), Integrable(1, (h, C))"
_LARGEST, _EXISTS = "Sup(X[h, x], (h, C))", each("HasSup(X[h, x], (h, C))")
_TILTED = "exp(t*X[h, x])"
_SUB_GAUSSIAN = _every(f"And({has_mean(_TILTED)}, {mean(_TILTED)} <= exp(t**2*v/2))")
_FAMILY = f"Probability(D), {_FINITE}, N == {_total('1')}, N >= 1, {_EXISTS}, {has_mean(_LARGEST)}"
_LARGEST_SIZE = "Sup(abs(X[h, x]), (h, C))"
_SIZES = f"{_FAMILY.replace('X[h, x]', 'abs(X[h, x])')}, " + _every(
    f"ForAll((u, Reals), {_has_moment('u*X[h, x]', 'exp(u**2*v/2)')})"
)
_GAPS = _total("1/(c - F[h])")
_SOFT = f"(log(z) - 1 + {_total('exp(t*F[h])')}/z)/t"
_SIGNS = (
    "Integer(m), m >= 1, Independent(Random(X[i, s], s), (i, 1, m)), "
    f"{_each_one(always('And(-1 <= X[i, s], X[i, s] <= 1)'))}, {_each_one(expect('X[i, s]') + ' == 0')}"
)
_WEIGHTED = "Sum(X[i, s]*A[i], (i, 1, m))"
_FACTOR = "exp(t*A[i]*X[i, s])"
_BEST = "Sup(Sum(X[i, s]*A[h, i], (i, 1, m)), (h, C))"
_CORRELATION = "exp(t*Sum(X[i, s]*A[h, i], (i, 1, m)))"
_NONE, _SOME = _every("Holds(Q, h, x)"), "Exists((h, C), Holds(P, h, x))"


def _reached_below(name: str, relation: str, domain: str, of_suprema: str) -> Entry:
    mirrored = relation.replace("<", ">")
    return lemma(
        name,
        f"{domain}, HasInf(F[h], (h, C)), Inf(F[h], (h, C)) {relation} c",
        f"Exists((h, C), F[h] {relation} c)",
        "has_inf; D := (_, C)",
        "inf; D := (_, C)",
        f"{of_suprema}; F[h] := -F[h]; c := -c",
        f"exists; D := (_, C); Holds(P, h) := -F[h] {mirrored} -c",
        f"exists; D := (_, C); Holds(P, h) := F[h] {relation} c",
        f"Implies({_every(f'Not(F[h] {relation} c)')}, {_every(f'Not(-F[h] {mirrored} -c)')})",
    )


def _tail(name: str, extremum: str, relation: str, domain: str, witness: str) -> Entry:
    """The union bound for an extremum. The threshold G may be random too."""
    whole, one = (f"{side} {relation} G[x]" for side in (f"{extremum}(X[h, x], (h, C))", "X[h, x]"))
    return lemma(
        name,
        f"Probability(D), {domain}, {each(f'Has{extremum}(X[h, x], (h, C))')}, Integrable({chance(one)}, (h, C))",
        f"{chance(whole)} <= {_total(chance(one))}",
        f"{witness}; F[h] := X[h, x]; c := G[x]; for x := (_, D)",
        each(f"Implies({whole}, Exists((h, C), {one}))"),
        f"event_inclusion; Holds(P, x) := {whole}; Holds(Q, x) := Exists((h, C), {one})",
        f"union_bound; Holds(P, h, x) := {one}",
        on=chance(whole),
        level=BY_SHAPE,
    )


ENTRIES = [
    axiom_on("union_bound", chance("Exists((h, C), Holds(P, h, x))"), BY_SHAPE),
    lemma(
        "two_values",
        f"Probability(D), {each('Or(X[x] == a, X[x] == b)')}",
        f"{mean('F[X[x]]')} == F[b] + (F[a] - F[b])*{chance('X[x] == a')}",
        each("F[X[x]] == F[b] + (F[a] - F[b])*Indicator(X[x] == a)"),
        f"{mean('F[X[x]]')} == {mean('F[b] + (F[a] - F[b])*Indicator(X[x] == a)')}",
    ),
    lemma(
        "at_some_point",
        f"Exists((x, D), True), {each('Holds(P)')}",
        "Holds(P)",
        "exists; Holds(P, x) := True",
        f"Implies(Not(Holds(P)), {each('Not(True)')})",
    ),
    lemma(
        "count_positive",
        f"{_FINITE}, Exists((h, C), True)",
        f"{_total('1')} >= 1",
        "sum_above_term; D := (_, C); F[h] := 1",
        f"at_some_point; D := (_, C); Holds(P) := 1 <= {_total('1')}",
        _every("1 >= 0"),
    ),
    lemma(
        "finite_sup_below",
        f"{_FINITE}, HasSup(F[h], (h, C)), {_every('F[h] < c')}",
        "Sup(F[h], (h, C)) < c",
        _every("1/(c - F[h]) > 0"),
        "sup_has_point; D := (_, C)",
        "sum_positive; D := (_, C); F[h] := 1/(c - F[h])",
        f"{_GAPS} > 0",
        "sum_above_term; D := (_, C); F[h] := 1/(c - F[h])",
        _every(f"1/(c - F[h]) <= {_GAPS.replace('h', 'g')}"),
        _every(f"F[h] <= c - 1/{_GAPS.replace('h', 'g')}"),
        f"sup_least; D := (_, C); c := c - 1/{_GAPS}",
    ),
    lemma(
        "finite_sup_reaches",
        f"{_FINITE}, HasSup(F[h], (h, C)), Sup(F[h], (h, C)) >= c",
        "Exists((h, C), F[h] >= c)",
        "finite_sup_below",
        "exists; D := (_, C); Holds(P, h) := F[h] >= c",
        f"Implies({_every('Not(F[h] >= c)')}, {_every('F[h] < c')})",
    ),
    lemma(
        "sup_exceeds",
        "HasSup(F[h], (h, C)), Sup(F[h], (h, C)) > c",
        "Exists((h, C), F[h] > c)",
        "sup_least; D := (_, C)",
        "exists; D := (_, C); Holds(P, h) := F[h] > c",
        f"Implies({_every('Not(F[h] > c)')}, {_every('F[h] <= c')})",
    ),
    _reached_below("inf_falls_short", "<", "Countable(C)", "sup_exceeds"),
    _reached_below("finite_inf_reaches", "<=", _FINITE, "finite_sup_reaches"),
    _tail("tail_of_supremum", "Sup", ">", "Countable(C)", "sup_exceeds"),
    _tail("tail_of_maximum", "Sup", ">=", _FINITE, "finite_sup_reaches"),
    _tail("tail_of_infimum", "Inf", "<", "Countable(C)", "inf_falls_short"),
    _tail("tail_of_minimum", "Inf", "<=", _FINITE, "finite_inf_reaches"),
    lemma(
        "none_happens",
        f"Probability(D), {each(_every('Equivalent(Holds(Q, h, x), Not(Holds(P, h, x)))'))}",
        f"{chance(_NONE)} == 1 - {chance(_SOME)}",
        "exists; D := (_, C); Holds(P, h) := Holds(P, h, x); for x := (_, D)",
        each(f"Implies({_NONE}, {_every('Not(Holds(P, h, x))')})"),
        each(f"Implies({_every('Not(Holds(P, h, x))')}, {_NONE})"),
        each(f"Implies({_NONE}, Not({_SOME}))"),
        each(f"Implies(Not({_SOME}), {_NONE})"),
        f"event_inclusion; Holds(P, x) := {_NONE}; Holds(Q, x) := Not({_SOME})",
        f"event_inclusion; Holds(Q, x) := {_NONE}; Holds(P, x) := Not({_SOME})",
        f"complement; Holds(P, x) := {_SOME}",
        on=f"{chance(_NONE)}; {chance(_SOME)}",
        level=BY_SHAPE,
    ),
    lemma(
        "below_soft_maximum_at",
        "t > 0, z > 0, exp(t*x) <= y",
        "x <= (log(z) - 1 + y/z)/t",
        "t*x - log(z) <= exp(t*x)/z - 1",
    ),
    lemma(
        "below_soft_maximum",
        f"{_FINITE}, HasSup(F[h], (h, C)), t > 0, z > 0",
        f"Sup(F[h], (h, C)) <= {_SOFT}",
        _every(f"exp(t*F[h]) <= {_total('exp(t*F[h])').replace('h', 'g')}"),
        f"below_soft_maximum_at; x := F[h]; y := {_total('exp(t*F[h])').replace('h', 'g')}; for h := (_, C)",
        _every(f"F[h] <= {_SOFT.replace('h', 'g')}"),
    ),
    lemma(
        "mean_of_finite_sum",
        f"{_FINITE}, {_every(has_mean('X[h, x]'))}",
        f"And({has_mean(_total('X[h, x]'))}, {mean(_total('X[h, x]'))} == {_total(mean('X[h, x]'))})",
        "sum_exchange; D := (_, C); C := (_, D); F[h, x] := X[h, x]",
    ),
    lemma(
        "maximal_at_level",
        f"{_FAMILY}, t > 0, z > 0, {_every(has_mean(_TILTED))}",
        f"{mean(_LARGEST)} <= (log(z) - 1 + {_total(mean(_TILTED))}/z)/t",
        f"mean_of_finite_sum; X[h, x] := {_TILTED}",
        has_mean(_total(_TILTED)),
        "below_soft_maximum; F[h] := X[h, x]; for x := (_, D)",
        f"{mean(_LARGEST)} <= (log(z) - 1 + {mean(_total(_TILTED))}/z)/t",
    ),
    lemma(
        "maximal_at_rate",
        f"{_FAMILY}, t > 0, {_SUB_GAUSSIAN}",
        f"{mean(_LARGEST)} <= v/2*t + log(N)/t",
        _every(has_mean(_TILTED)),
        f"{_total(mean(_TILTED))} <= {_total('exp(t**2*v/2)')}",
        f"{_total(mean(_TILTED))} <= N*exp(t**2*v/2)",
        "maximal_at_level; z := N*exp(t**2*v/2)",
    ),
    lemma(
        "maximal_inequality",
        f"{_FAMILY}, v >= 0, {every_rate(_SUB_GAUSSIAN)}",
        f"{mean(_LARGEST)} <= sqrt(2*v*log(N))",
        "maximal_at_rate; for t := (_, Reals)",
        every_rate(f"{mean(_LARGEST)} <= v/2*t + log(N)/t"),
        f"best_rate; a := v/2; b := log(N); z := {mean(_LARGEST)}",
    ),
    lemma(
        "exp_of_size",
        "",
        "And(exp(t*abs(x)) <= exp(t*x) + exp(-t*x), abs(exp(t*abs(x))) <= exp(t*x) + exp(-t*x))",
    ),
    lemma(
        "moment_of_size",
        f"ForAll((u, Reals), {_has_moment('u*F[x]', 'exp(u**2*v/2)')})",
        _has_moment("t*abs(F[x])", "2*exp(t**2*v/2)"),
        *(
            f"for_this_real; Holds(P, u) := {_has_moment('u*F[x]', 'exp(u**2*v/2)')}; y := {t}"
            for t in ("t", "-t")
        ),
        "exp_of_size; x := F[x]; for x := (_, D)",
        "sum_add; F[x] := exp(t*F[x]); G[x] := exp(-t*F[x])",
        "sum_dominated; F[x] := exp(t*abs(F[x])); G[x] := exp(t*F[x]) + exp(-t*F[x])",
        "sum_monotone; F[x] := exp(t*abs(F[x])); G[x] := exp(t*F[x]) + exp(-t*F[x])",
    ),
    lemma(
        "maximal_size_at_rate",
        f"{_SIZES}, t > 0",
        f"{mean(_LARGEST_SIZE)} <= v/2*t + log(2*N)/t",
        "moment_of_size; F[x] := X[h, x]; for h := (_, C)",
        _every(_has_moment("t*abs(X[h, x])", "2*exp(t**2*v/2)")),
        f"{_total(mean('exp(t*abs(X[h, x]))'))} <= {_total('2*exp(t**2*v/2)')}",
        f"{_total(mean('exp(t*abs(X[h, x]))'))} <= 2*N*exp(t**2*v/2)",
        "maximal_at_level; X[h, x] := abs(X[h, x]); z := 2*N*exp(t**2*v/2)",
    ),
    lemma(
        "maximal_size",
        f"{_SIZES}, v >= 0",
        f"{mean(_LARGEST_SIZE)} <= sqrt(2*v*log(2*N))",
        "maximal_size_at_rate; for t := (_, Reals)",
        every_rate(f"{mean(_LARGEST_SIZE)} <= v/2*t + log(2*N)/t"),
        f"best_rate; a := v/2; b := log(2*N); z := {mean(_LARGEST_SIZE)}",
    ),
    # Rademacher variables are the usual case: these need only lie between -1 and 1, and have mean 0.
    lemma(
        "rademacher_moment",
        _SIGNS,
        f"And({integrable(f'exp(t*{_WEIGHTED})')}, "
        f"{expect(f'exp(t*{_WEIGHTED})')} <= exp(t**2*Sum(A[i]**2, (i, 1, m))/2))",
        "hoeffding_lemma; D := (_, Sample); F[s] := X[i, s]; t := t*A[i]; a := -1; b := 1; for i := (_, 1, m)",
        _each_one(integrable(_FACTOR)),
        _each_one(f"{expect(_FACTOR)} <= exp(t**2*A[i]**2/2)"),
        "family_product; a := 1; b := m; F[i, x] := exp(t*A[i]*x)",
        always(f"exp(t*{_WEIGHTED}) == Product({_FACTOR}, (i, 1, m))"),
        f"sum_congruent; D := (_, Sample); F[s] := exp(t*{_WEIGHTED}); G[s] := Product({_FACTOR}, (i, 1, m))",
        f"product_monotone; a := 1; b := m; F[i] := {expect(_FACTOR)}; G[i] := exp(t**2*A[i]**2/2)",
        f"Product({expect(_FACTOR)}, (i, 1, m)) <= Product(exp(t**2*A[i]**2/2), (i, 1, m))",
        "Product(exp(t**2*A[i]**2/2), (i, 1, m)) == exp(t**2*Sum(A[i]**2, (i, 1, m))/2)",
        on=expect(f"exp(t*{_WEIGHTED})"),
        level=BY_SHAPE,
    ),
    lemma(
        "massart",
        f"{_SIGNS}, {_FINITE}, N == {_total('1')}, N >= 1, {_every('Sum(A[h, i]**2, (i, 1, m)) <= v')}, v >= 0, "
        f"{always(_BEST.replace('Sup', 'HasSup'))}, {integrable(_BEST)}",
        f"{expect(_BEST)} <= sqrt(2*v*log(N))",
        "rademacher_moment; A[i] := A[h, i]; for t := (_, Reals); for h := (_, C)",
        every_rate(_every(f"And({integrable(_CORRELATION)}, {expect(_CORRELATION)} <= exp(t**2*v/2))")),
        "maximal_inequality; D := (_, Sample); X[h, s] := Sum(X[i, s]*A[h, i], (i, 1, m))",
    ),
]
