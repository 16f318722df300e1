"""The laws of suprema and infima, from the one axiom that a supremum is the least upper bound."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import each


def _sup(body: str) -> str:
    return f"Sup({body}, (x, D))"


def _has(body: str) -> str:
    return f"HasSup({body}, (x, D))"


_F, _G, _HAS_F, _HAS_G = _sup("F[x]"), _sup("G[x]"), _has("F[x]"), _has("G[x]")
_SOME = "Exists((x, D), True)"
_AFFINE = each("G[x] == c*F[x] + e")

ENTRIES = [
    lemma("sup_above", _HAS_F, f"ForAll((y, D), F[y] <= {_F})", f"sup; c := {_F}", each(f"F[x] <= {_F}")),
    lemma("sup_least", f"{_HAS_F}, {each('F[x] <= c')}", f"{_F} <= c", "sup"),
    lemma("sup_has_point", _HAS_F, _SOME, "has_sup"),
    lemma("has_point", "In(y, D)", _SOME),
    lemma(
        "class_has_point",
        "",
        "Exists(h, True)",
        "class_not_empty",
        "exists; D := _; Holds(P, x) := True",
        "Implies(ForAll(h, Not(True)), ForAll(h, False))",
    ),
    lemma(
        "true_somewhere",
        f"{_SOME}, {each('Holds(P)')}",
        "Holds(P)",
        "exists; Holds(P, x) := True",
        f"Implies(Not(Holds(P)), {each('Not(True)')})",
    ),
    lemma(
        "sup_bounded",
        f"{_SOME}, {each('F[x] <= c')}",
        _HAS_F,
        f"Exists((c, Reals), {each('F[x] <= c')})",
        "has_sup",
    ),
    lemma(
        "sup_beyond",
        f"{_HAS_F}, {each('c <= F[x]')}",
        f"c <= {_F}",
        "sup_above",
        each(f"And(c <= F[x], F[x] <= {_F})"),
        each(f"c <= {_F}"),
        "sup_has_point",
        f"true_somewhere; Holds(P) := c <= {_F}",
    ),
    lemma("sup_nonnegative", f"{_HAS_F}, {each('F[x] >= 0')}", f"{_F} >= 0", "sup_beyond; c := 0"),
    lemma(
        "sup_positive",
        f"{_HAS_F}, {each('F[x] > 0')}",
        f"{_F} > 0",
        each(f"And(F[x] > 0, F[x] <= {_F})"),
        each(f"{_F} > 0"),
        "sup_has_point",
        f"true_somewhere; Holds(P) := {_F} > 0",
    ),
    lemma(
        "sup_constant",
        _SOME,
        f"{_sup('c')} == c",
        "sup_bounded; F[x] := c",
        _has("c"),
        f"{_sup('c')} <= c",
        "sup_beyond; F[x] := c",
    ),
    lemma(
        "sup_monotone",
        f"{_HAS_G}, {each('F[x] <= G[x]')}",
        f"{_F} <= {_G}",
        each(f"F[x] <= {_G}"),
        f"sup_bounded; c := {_G}",
        _HAS_F,
    ),
    lemma(
        "inf_monotone",
        f"HasInf(F[x], (x, D)), {each('F[x] <= G[x]')}",
        "Inf(F[x], (x, D)) <= Inf(G[x], (x, D))",
        "has_inf",
        _has("-F[x]"),
        each("-G[x] <= -F[x]"),
        "sup_monotone; F[x] := -G[x]; G[x] := -F[x]",
    ),
    lemma(
        "sup_rescaled",
        f"{_HAS_F}, c > 0, {_AFFINE}",
        f"And({_HAS_G}, {_G} == c*{_F} + e)",
        each(f"G[x] <= c*{_F} + e"),
        f"sup_bounded; F[x] := G[x]; c := c*{_F} + e",
        _HAS_G,
        f"{_G} <= c*{_F} + e",
        f"{_F} <= ({_G} - e)/c",
    ),
    lemma(
        "sup_affine",
        f"c > 0, {_HAS_G}, {_AFFINE}",
        f"And({_HAS_F}, {_G} == c*{_F} + e)",
        each("F[x] == 1/c*G[x] + -e/c"),
        "sup_rescaled; F[x] := G[x]; G[x] := F[x]; c := 1/c; e := -e/c",
    ),
    lemma(
        "sup_scaled",
        f"c >= 0, {_HAS_F}, {_AFFINE}",
        f"And({_HAS_G}, {_G} == c*{_F} + e)",
        each(f"G[x] <= c*{_F} + e"),
        f"sup_bounded; F[x] := G[x]; c := c*{_F} + e",
        _HAS_G,
        f"{_G} <= c*{_F} + e",
        f"Implies(c > 0, {_G} == c*{_F} + e)",
        f"Implies(c == 0, e <= {_G})",
    ),
    lemma(
        "sup_attained",
        f"In(y, D), {each('F[x] <= F[y]')}",
        f"And({_HAS_F}, {_F} == F[y])",
        "has_point",
        "sup_bounded; c := F[y]",
        _HAS_F,
        f"{_F} <= F[y]",
        f"F[y] <= {_F}",
    ),
    lemma(
        "sup_of_range",
        "Integer(a), Integer(b), a <= b",
        "HasSup(F[i], (i, a, b))",
        "sum_above_term; D := (a, b); F[x] := abs(F[x])",
        "ForAll((i, a, b), F[i] <= Sum(abs(F[j]), (j, a, b)))",
        "sup_bounded; D := (a, b); c := Sum(abs(F[j]), (j, a, b))",
    ),
]
