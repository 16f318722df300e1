"""Independent random signs X[i] have the same law as their opposites. The proof flips them one at a time."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, each, expect, has_mean, integrable, mean, random
from occam_sym.library.redrawing import averaged, case, everywhere, of_vector, over, same_vectors


def each_index(statement: str) -> str:
    return f"ForAll((i, 1, m), {statement})"


def is_a_sign(term: str) -> str:
    return f"Or({term} == 1, {term} == -1)"


def vector(entry: str) -> str:
    """`entry` is written at the index j."""
    return f"Vector({entry}, (j, 1, m))"


SIGNS = (
    f"Integer(m), m >= 1, Independent({random('X[i, s]')}, (i, 1, m)), "
    f"{each_index(always(is_a_sign('X[i, s]')))}, {each_index(expect('X[i, s]') + ' == 0')}"
)
_BOUNDED = "ForAll((z, Reals), abs(F[z]) <= b)"
_STEP = "Integer(k), 1 <= k, k <= m"


def _with_kth(value: str, index: str = "i") -> str:
    return case(value, f"{index} == k", f"X[{index}, s]")


def _turned(count: str, entry: str) -> str:
    """With the first `count` entries flipped."""
    return case(entry, f"i > {count}", f"-{entry}")


def _turned_with_kth(count: str, value: str) -> str:
    return _turned(count, f"Entry({vector(_with_kth(value, 'j'))}, i)")


def _turned_mean(count: str) -> str:
    return expect(of_vector(_turned(count, f"Entry({vector('X[j, s]')}, i)")))


def _rounded(entry: str) -> str:
    return case("e", f"{entry} > 0", "-e")


_UP, _DOWN, _REDRAWN = (of_vector(_with_kth(value)) for value in ("1", "-1", "X[i, t]"))
_LINE = f"({_UP} + {_DOWN})/2 + ({_UP} - {_DOWN})/2*X[k, t]"
_ALL_SIGNS = each_index(is_a_sign("Entry(z, i)"))
_PLUS, _MINUS = of_vector("e*X[i, s]"), of_vector("-(e*X[i, s])")

ENTRIES = [
    lemma(
        "mean_above_both",
        f"{has_mean('F[x]')}, {has_mean('G[x]')}, {has_mean('H[x]')}, {each('H[x] <= c*(F[x] + G[x])')}",
        f"{mean('H[x]')} <= c*({mean('F[x]')} + {mean('G[x]')})",
    ),
    lemma(
        "mean_of_line",
        f"{always(is_a_sign('Y[s]'))}, {expect('Y[s]')} == 0, {always('F[s] == a + c*Y[s]')}",
        f"{expect('F[s]')} == a",
        always("abs(Y[s]) <= 1"),
        "mean_within; D := Sample; F[s] := Y[s]; b := 1",
        integrable("Y[s]"),
        "sum_congruent; D := Sample; G[s] := a + c*Y[s]",
    ),
    lemma(
        "line_in_a_sign",
        f"{_STEP}, {is_a_sign('X[k, t]')}",
        f"{_REDRAWN} == {_LINE}",
        *(
            step
            for sign in ("1", "-1")
            for step in (
                f"Implies(X[k, t] == {sign}, {each_index(_with_kth('X[i, t]') + ' == ' + _with_kth(sign))})",
                f"vector_congruent; A[i] := {_with_kth('X[i, t]')}; B[i] := {_with_kth(sign)}",
            )
        ),
    ),
    lemma(
        "one_sign_averaged",
        f"{SIGNS}, {_STEP}, {_BOUNDED}",
        f"{expect(of_vector('X[i, s]'))} == {expect(f'({_UP} + {_DOWN})/2')}",
        always(f"abs({of_vector('X[i, s]')}) <= b"),
        f"mean_within; D := Sample; F[s] := {of_vector('X[i, s]')}",
        "family_spliced; a := 1; b := m; Holds(P, i) := i == k",
        always(is_a_sign("X[k, s]")),
        f"{expect('X[k, s]')} == 0",
        "line_in_a_sign; for t := Sample; for s := Sample",
        everywhere("st", f"{_REDRAWN} == {_LINE}"),
        f"mean_of_line; Y[t] := X[k, t]; F[t] := {_REDRAWN}; a := ({_UP} + {_DOWN})/2; c := ({_UP} - {_DOWN})/2; "
        "for s := Sample",
        always(f"{over('t', _REDRAWN)} == ({_UP} + {_DOWN})/2"),
        *averaged("", "s", over("t", _REDRAWN), f"({_UP} + {_DOWN})/2"),
    ),
    lemma(
        "both_ways_turned",
        f"Integer(m), {_STEP}",
        f"({of_vector(_turned_with_kth('k', '1'))} + {of_vector(_turned_with_kth('k', '-1'))})/2"
        f" == ({of_vector(_turned_with_kth('k - 1', '1'))} + {of_vector(_turned_with_kth('k - 1', '-1'))})/2",
        each_index("Or(i <= k - 1, i == k, i > k)"),
        *same_vectors("", _turned_with_kth("k", "1"), _turned_with_kth("k - 1", "-1")),
        *same_vectors("", _turned_with_kth("k", "-1"), _turned_with_kth("k - 1", "1")),
    ),
    lemma(
        "one_more_turned",
        f"{SIGNS}, {_STEP}, {_BOUNDED}",
        f"{_turned_mean('k')} == {_turned_mean('k - 1')}",
        *(
            step
            for count in ("k", "k - 1")
            for step in (
                f"ForAll((z, Reals), abs({of_vector(_turned(count, 'Entry(z, i)'))}) <= b)",
                f"one_sign_averaged; F[z] := {of_vector(_turned(count, 'Entry(z, i)'))}",
            )
        ),
        "both_ways_turned; for s := Sample",
        *averaged(
            "",
            "s",
            *(
                f"({of_vector(_turned_with_kth(count, '1'))} + {of_vector(_turned_with_kth(count, '-1'))})/2"
                for count in ("k", "k - 1")
            ),
        ),
    ),
    lemma(
        "signs_symmetric",
        f"{SIGNS}, {_BOUNDED}",
        f"{expect(of_vector('-X[i, s]'))} == {expect(of_vector('X[i, s]'))}",
        "one_more_turned; for k := (1, m)",
        f"ForAll((k, 0 + 1, m), {_turned_mean('k')} == {_turned_mean('k - 1')})",
        f"constant_by_steps; a := 0; b := m; G[k] := {_turned_mean('k')}",
        *(
            step
            for count, entry in (("m", "-X[i, s]"), ("0", "X[i, s]"))
            for turned in [_turned(count, f"Entry({vector('X[j, s]')}, i)")]
            for step in (
                *same_vectors("s", turned, entry),
                *averaged("", "s", of_vector(turned), of_vector(entry)),
            )
        ),
    ),
    # Here F need only be bounded at vectors of signs.
    lemma(
        "opposite_signs",
        f"{SIGNS}, {is_a_sign('e')}, ForAll((z, Reals), Implies({_ALL_SIGNS}, abs(F[z]) <= b))",
        f"And({integrable(_PLUS)}, {integrable(_MINUS)}, {expect(_MINUS)} == {expect(_PLUS)})",
        "ForAll((z, Reals), " + each_index(is_a_sign(f"Entry({vector(_rounded('Entry(z, j)'))}, i)")) + ")",
        f"ForAll((z, Reals), abs({of_vector(_rounded('Entry(z, i)'))}) <= b)",
        f"signs_symmetric; F[z] := {of_vector(_rounded('Entry(z, i)'))}",
        *(
            step
            for entry, plain in (("X[j, s]", "e*X[i, s]"), ("-X[j, s]", "-(e*X[i, s])"))
            for rounded in [_rounded(f"Entry({vector(entry)}, i)")]
            for step in (
                always(f"abs({of_vector(rounded)}) <= b"),
                f"mean_within; D := Sample; F[s] := {of_vector(rounded)}",
                *same_vectors("s", rounded, plain),
                *averaged("", "s", of_vector(rounded), of_vector(plain)),
            )
        ),
    ),
    lemma(
        "average_over_signs",
        f"{SIGNS}, {is_a_sign('e')}, ForAll((z, Reals), Implies({_ALL_SIGNS}, abs(F[z]) <= b)), "
        + always(f"a <= c*({_PLUS} + {_MINUS})"),
        f"a <= 2*c*{expect(_PLUS)}",
        "opposite_signs",
        f"And({integrable(_PLUS)}, {integrable(_MINUS)}, {expect(_MINUS)} == {expect(_PLUS)})",
        f"mean_above_both; D := Sample; F[s] := {_PLUS}; G[s] := {_MINUS}; H[s] := a",
        "mean_constant; D := Sample; c := a",
    ),
]
