"""Symmetrization: the largest deviation of a class is at most twice its Rademacher average.

G[h, i, z] is what the member h makes of the i-th point, Z is the sample, and X are the signs. For any fixed signs, the
points with the sign -1 are averaged out, and then those with the sign 1. The two parts add up to the deviation, so
no second sample is needed.
"""

from occam_sym.library.entry import Entry, lemma
from occam_sym.library.notation import always, expect, integrable, random, total
from occam_sym.library.redrawing import at_each, averaged, case, everywhere, over
from occam_sym.library.signs import SIGNS, each_index, is_a_sign, vector


def _each_member(statement: str) -> str:
    return f"ForAll((h, C), {statement})"


def _entry(written_at_j: str) -> str:
    return f"Entry({vector(written_at_j)}, i)"


_VALUE = "G[h, i, Z[i, s]]"
_MEAN = over("u", "G[h, i, Z[i, u]]")
_DEVIATION = total(f"{_VALUE} - {_MEAN}")
_SOME = "Integer(m), m >= 1, Exists((h, C), True)"
_SAMPLE = (
    f"{_SOME}, Independent({random('Z[i, s]')}, (i, 1, m)), {each_index(integrable('B[i, s]'))}, "
    + always(_each_member(each_index(f"abs({_VALUE}) <= B[i, s]")))
)
_FIXED_SIGNS = each_index(is_a_sign("K[i]"))
_SPLICED = case("Z[i, t]", "K[i] < 0", "Z[i, s]")
_SPLICED_CODE = _entry(case("Z[j, t]", "K[j] < 0", "Z[j, s]"))
_ENVELOPE = total("B[i, s]")


def _half(sign: str, first: str = _VALUE, second: str = _MEAN) -> str:
    """The sum of the `first` terms that have the sign 1, less the `second` terms that have the sign -1."""
    return total(f"({sign} + 1)/2*{first} + ({sign} - 1)/2*{second}")


def _theorems(suffix: str, size: str) -> list[Entry]:
    """`size` is `abs` for the two-sided form, and empty for the one-sided."""

    def correlation(sign: str, point: str) -> str:
        return f"{size}({total(f'{sign}*G[h, i, {point}]')})"

    def best(sign: str, point: str) -> str:
        return f"Sup({correlation(sign, point)}, (h, C))"

    def same_best(outcomes: str, one: tuple[str, str], other: tuple[str, str]) -> tuple[str, ...]:
        return (
            everywhere(outcomes, each_index(f"And({one[0]} == {other[0]}, {one[1]} == {other[1]})")),
            f"same_best{suffix}; K[i] := {one[0]}; A[i] := {one[1]}; W[i] := {other[0]}; B[i] := {other[1]}"
            + at_each(outcomes),
            everywhere(outcomes, f"{best(*one)} == {best(*other)}"),
        )

    def forecast(sign: str) -> str:
        return over("t", best(sign, case("Z[i, t]", f"{sign} < 0", "Z[i, s]")))

    def average(sign: str) -> str:
        return over("t", best(sign, "Z[i, t]"))

    at_hand, spliced = best("K[i]", "Z[i, s]"), best("K[i]", _SPLICED)
    largest = f"Sup({size}(L[h, s]), (h, C))"
    deviates = (
        f"a >= 0, {always(_each_member(f'L[h, s] == a*{_DEVIATION}'))}, "
        f"{always('Has' + largest)}, {integrable(largest)}"
    )
    redrawn = f"{size}({_half('K[i]', second='G[h, i, Z[i, t]]')})"
    coded = ("e*" + _entry("X[j, s]"), _entry("Z[j, t]"))
    coded_at_once = (coded[0], _entry("Z[j, s]"))
    plus, minus = _entry("e*X[j, s]"), _entry("-(e*X[j, s])")
    rademacher = f"Sup({size}(R[h, s]), (h, C))"
    return [
        lemma(
            f"same_best{suffix}",
            each_index("And(K[i] == W[i], A[i] == B[i])"),
            f"{best('K[i]', 'A[i]')} == {best('W[i]', 'B[i]')}",
        ),
        lemma(
            f"best_within{suffix}",
            f"{_SOME}, {_FIXED_SIGNS}, {_each_member(each_index('abs(G[h, i, A[i]]) <= B[i]'))}",
            f"And(abs({best('K[i]', 'A[i]')}) <= {total('B[i]')}, "
            f"{_each_member(correlation('K[i]', 'A[i]') + ' <= ' + best('K[i]', 'A[i]'))})",
            "signed_total_within; A[i] := G[h, i, A[i]]; for h := (_, C)",
            _each_member(f"abs({correlation('K[i]', 'A[i]')}) <= {total('B[i]')}"),
            f"sup_within; F[h] := {correlation('K[i]', 'A[i]')}; b := {total('B[i]')}",
        ),
        lemma(
            f"best_converges{suffix}",
            f"{_SAMPLE}, {_FIXED_SIGNS}",
            f"And({integrable(at_hand)}, abs({expect(at_hand)}) <= {expect(_ENVELOPE)})",
            f"best_within{suffix}; A[i] := Z[i, s]; B[i] := B[i, s]; for s := Sample",
            always(f"abs({at_hand}) <= {_ENVELOPE}"),
            integrable(_ENVELOPE),
            f"sum_dominated; D := Sample; F[s] := {at_hand}; G[s] := {_ENVELOPE}",
            f"abs_of_sum; D := Sample; F[s] := {at_hand}; G[s] := {_ENVELOPE}",
        ),
        lemma(
            f"half_averaged{suffix}",
            f"Integer(m), m >= 1, {each_index(integrable('A[i, s]'))}, {integrable('W[s]')}, "
            + always(f"{size}({_half('K[i]', 'V[i]', 'A[i, s]')}) <= W[s]"),
            f"{size}({_half('K[i]', 'V[i]', expect('A[i, s]'))}) <= {expect('W[s]')}",
            integrable(_half("K[i]", "V[i]", "A[i, s]")),
            f"{expect(_half('K[i]', 'V[i]', 'A[i, s]'))} == {_half('K[i]', 'V[i]', expect('A[i, s]'))}",
            f"{'abs_of_sum' if size else 'sum_monotone'}; D := Sample; "
            f"F[s] := {_half('K[i]', 'V[i]', 'A[i, s]')}; G[s] := W[s]",
        ),
        lemma(
            f"spliced_best{suffix}",
            f"{_SAMPLE}, {_FIXED_SIGNS}",
            f"And(abs({spliced}) <= {total('B[i, s] + B[i, t]')}, "
            f"{_each_member(redrawn + ' <= ' + spliced)})",
            *(_each_member(each_index(f"abs(G[h, i, Z[i, {x}]]) <= B[i, {x}]")) for x in "st"),
            "spliced_term; y := K[i]; F[z] := G[h, i, z]; u := Z[i, s]; v := Z[i, t]; a := B[i, s]; b := B[i, t]; "
            "for i := (1, m); for h := (_, C)",
            _each_member(each_index(f"abs(G[h, i, {_SPLICED}]) <= B[i, s] + B[i, t]")),
            _each_member(
                each_index(
                    f"K[i]*G[h, i, {_SPLICED}] == (K[i] + 1)/2*{_VALUE} + (K[i] - 1)/2*G[h, i, Z[i, t]]"
                )
            ),
            _each_member(
                f"{total(f'K[i]*G[h, i, {_SPLICED}]')} == {_half('K[i]', second='G[h, i, Z[i, t]]')}"
            ),
            f"best_within{suffix}; A[i] := {_SPLICED}; B[i] := B[i, s] + B[i, t]",
            _each_member(f"{correlation('K[i]', _SPLICED)} <= {spliced}"),
            _each_member(f"{redrawn} <= {spliced}"),
        ),
        lemma(
            f"forecast_above{suffix}",
            f"{_SAMPLE}, {_FIXED_SIGNS}",
            _each_member(f"{size}({_half('K[i]')}) <= {forecast('K[i]')}"),
            f"spliced_best{suffix}; for t := Sample",
            everywhere("t", f"abs({spliced}) <= {total('B[i, s] + B[i, t]')}"),
            f"Integrable({total('B[i, s] + B[i, t]')}, (t, Sample))",
            f"sum_dominated; D := Sample; F[t] := {spliced}; G[t] := {total('B[i, s] + B[i, t]')}",
            f"Integrable({spliced}, (t, Sample))",
            _each_member(each_index(always(f"abs({_VALUE}) <= B[i, s]"))),
            f"sum_dominated; D := Sample; F[s] := {_VALUE}; G[s] := B[i, s]; for i := (1, m); for h := (_, C)",
            _each_member(each_index(integrable(_VALUE))),
            _each_member(everywhere("t", f"{redrawn} <= {spliced}")),
            f"half_averaged{suffix}; A[i, t] := G[h, i, Z[i, t]]; V[i] := {_VALUE}; W[t] := {spliced}; for h := (_, C)",
        ),
        lemma(
            f"mean_of_forecast{suffix}",
            f"{_SAMPLE}, {_FIXED_SIGNS}",
            f"And({integrable(forecast('K[i]'))}, {expect(forecast('K[i]'))} == {expect(at_hand)})",
            f"best_converges{suffix}",
            *same_best("s", ("K[i]", _entry("Z[j, s]")), ("K[i]", "Z[i, s]")),
            *averaged("", "s", best("K[i]", _entry("Z[j, s]")), at_hand),
            *same_best("st", ("K[i]", _SPLICED_CODE), ("K[i]", _SPLICED)),
            *averaged("s", "t", best("K[i]", _SPLICED_CODE), spliced),
            *averaged("", "s", over("t", best("K[i]", _SPLICED_CODE)), forecast("K[i]")),
            "family_spliced; a := 1; b := m; X[i, s] := Z[i, s]; Holds(P, i) := K[i] < 0; "
            f"F[z] := {best('K[i]', 'Entry(z, i)')}",
        ),
        lemma(
            f"two_halves{suffix}",
            f"Integer(m), m >= 1, a >= 0, {each_index('W[i] == -K[i]')}, x == a*{total('A[i] - M[i]')}, "
            f"{size}({_half('K[i]', 'A[i]', 'M[i]')}) <= u, {size}({_half('W[i]', 'A[i]', 'M[i]')}) <= v",
            f"{size}(x) <= a*(u + v)",
            f"{total('A[i] - M[i]')} == {_half('K[i]', 'A[i]', 'M[i]')} + {_half('W[i]', 'A[i]', 'M[i]')}",
            f"{size}({total('A[i] - M[i]')}) <= u + v",
        ),
        lemma(
            f"for_fixed_signs{suffix}",
            f"{_SAMPLE}, {deviates}, {_FIXED_SIGNS}, {each_index('W[i] == -K[i]')}",
            f"{expect(largest)} <= a*({average('K[i]')} + {average('W[i]')})",
            each_index(is_a_sign("W[i]")),
            *(
                step
                for sign in ("K[i]", "W[i]")
                for step in (
                    f"mean_of_forecast{suffix}; K[i] := {sign}",
                    f"forecast_above{suffix}; K[i] := {sign}; for s := Sample",
                    always(_each_member(f"{size}({_half(sign)}) <= {forecast(sign)}")),
                )
            ),
            f"two_halves{suffix}; x := L[h, s]; A[i] := {_VALUE}; M[i] := {_MEAN}; u := {forecast('K[i]')}; "
            f"v := {forecast('W[i]')}; for h := (_, C); for s := Sample",
            always(_each_member(f"{size}(L[h, s]) <= a*({forecast('K[i]')} + {forecast('W[i]')})")),
            f"sup_least; D := (_, C); F[h] := {size}(L[h, s]); c := a*({forecast('K[i]')} + {forecast('W[i]')}); "
            "for s := Sample",
            always(f"{largest} <= a*({forecast('K[i]')} + {forecast('W[i]')})"),
            f"mean_above_both; D := Sample; F[s] := {forecast('K[i]')}; G[s] := {forecast('W[i]')}; "
            f"H[s] := {largest}; c := a",
        ),
        lemma(
            f"for_random_signs{suffix}",
            f"{_SAMPLE}, {deviates}, {SIGNS}, {is_a_sign('e')}",
            f"{expect(largest)} <= 2*a*{expect(average(plus))}",
            f"best_converges{suffix}; K[i] := Entry(z, i); for z := (_, Reals)",
            f"ForAll((z, Reals), Implies({each_index(is_a_sign('Entry(z, i)'))}, "
            f"abs({average('Entry(z, i)')}) <= {expect(_ENVELOPE)}))",
            always(each_index(is_a_sign(plus))),
            always(each_index(f"{minus} == -{plus}")),
            f"for_fixed_signs{suffix}; K[i] := {plus}; W[i] := {minus}; for s := Sample",
            always(f"{expect(largest)} <= a*({average(plus)} + {average(minus)})"),
            f"average_over_signs; F[z] := {average('Entry(z, i)')}; b := {expect(_ENVELOPE)}; "
            f"a := {expect(largest)}; c := a",
        ),
        lemma(
            f"signs_in_turn{suffix}",
            f"Integer(m), Independent({random(vector('X[j, s]'))}, {random(vector('Z[j, s]'))}), "
            f"{always(_each_member('R[h, s] == ' + total(f'e*X[i, s]*{_VALUE}')))}, {integrable(rademacher)}",
            f"{expect(average(plus))} == {expect(rademacher)}",
            always(f"{rademacher} == {best('e*X[i, s]', 'Z[i, s]')}"),
            *averaged("", "s", rademacher, best("e*X[i, s]", "Z[i, s]")),
            *same_best("s", coded_at_once, ("e*X[i, s]", "Z[i, s]")),
            *averaged("", "s", best(*coded_at_once), best("e*X[i, s]", "Z[i, s]")),
            *same_best("st", coded, (plus, "Z[i, t]")),
            *averaged("s", "t", best(*coded), best(plus, "Z[i, t]")),
            *averaged("", "s", over("t", best(*coded)), average(plus)),
            f"independent_in_turn; X[s] := {vector('X[j, s]')}; Y[s] := {vector('Z[j, s]')}; "
            f"F[x, y] := {best('e*Entry(x, i)', 'Entry(y, i)')}",
        ),
        lemma(
            f"symmetrization{suffix}",
            f"{SIGNS}, Independent({random(vector('X[j, s]'))}, {random(vector('Z[j, s]'))}), {is_a_sign('e')}, "
            f"{always(_each_member('R[h, s] == ' + total(f'e*X[i, s]*{_VALUE}')))}, {integrable(rademacher)}, "
            f"{deviates}, {_SAMPLE}",
            f"{expect(largest)} <= 2*a*{expect(rademacher)}",
            f"for_random_signs{suffix}",
            f"signs_in_turn{suffix}",
        ),
    ]


ENTRIES = [
    lemma(
        "sup_within",
        f"Exists((h, C), True), {_each_member('abs(F[h]) <= b')}",
        f"And(abs(Sup(F[h], (h, C))) <= b, {_each_member('F[h] <= Sup(F[g], (g, C))')})",
        _each_member("F[h] <= b"),
        _each_member("-b <= F[h]"),
        "sup_bounded; D := (_, C); c := b",
        "sup_least; D := (_, C); c := b",
        "sup_beyond; D := (_, C); c := -b",
        "sup_above; D := (_, C)",
        "And(HasSup(F[h], (h, C)), Sup(F[h], (h, C)) <= b, -b <= Sup(F[h], (h, C)))",
    ),
    lemma(
        "signed_total_within",
        f"{_FIXED_SIGNS}, {each_index('abs(A[i]) <= B[i]')}",
        f"abs({total('K[i]*A[i]')}) <= {total('B[i]')}",
        each_index("abs(K[i]*A[i]) <= B[i]"),
        "abs_of_sum; D := (1, m); F[i] := K[i]*A[i]; G[i] := B[i]",
    ),
    lemma(
        "spliced_term",
        f"{is_a_sign('y')}, abs(F[u]) <= a, abs(F[v]) <= b",
        f"And(abs(F[{case('v', 'y < 0', 'u')}]) <= a + b, "
        f"y*F[{case('v', 'y < 0', 'u')}] == (y + 1)/2*F[u] + (y - 1)/2*F[v])",
        f"Implies(y == 1, F[{case('v', 'y < 0', 'u')}] == F[u])",
        f"Implies(y == -1, F[{case('v', 'y < 0', 'u')}] == F[v])",
    ),
    *_theorems("", ""),
    *_theorems("_of_sizes", "abs"),
]
