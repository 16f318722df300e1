"""The Euclidean norm of a vector, which is the root of a sum of squares."""

from occam_sym.library.entry import BY_SHAPE, Entry, lemma
from occam_sym.library.notation import each, has_mean, mean

_F, _G, _H = mean("F[x]"), mean("G[x]"), mean("H[x]")
_FF, _GG, _HH, _FG = (mean(body) for body in ("F[x]**2", "G[x]**2", "H[x]**2", "a*b*F[x]*G[x]"))


def _norm_of_sum(last: str) -> str:
    return f"sqrt(Sum(Sum(G[i, k], (i, a, {last}))**2, (k, 1, d)))"


def _sum_of_norms(last: str) -> str:
    return f"Sum(sqrt(Sum(G[i, k]**2, (k, 1, d))), (i, a, {last}))"


def _slack(last: str) -> str:
    return f"{_sum_of_norms(last)} - {_norm_of_sum(last)}"


def _over_ball(name: str, form: str) -> Entry:
    """`form` is the linear function, or its size, with `#` for the inner product."""
    ball, length = "Where((x, Reals), Holds(P, x))", "sqrt(Sum(G[k]**2, (k, 1, d)))"
    best = f"Vector(Piecewise((r/{length}, {length} > 0), (0, True))*G[j], (j, 1, d))"
    body = form.replace("#", _inner("x"))
    return lemma(
        name,
        f"Integer(d), r >= 0, ForAll((x, Reals), Equivalent(Holds(P, x), {_length('x')} <= r)),"
        f" ForAll((x, Reals), F[x] == {body})",
        f"And(HasSup(F[x], (x, {ball})), Sup(F[x], (x, {ball})) == r*{length})",
        f"scaled_vector; c := Piecewise((r/{length}, {length} > 0), (0, True))",
        f"best_in_ball; s := Sum(G[k]**2, (k, 1, d)); c := Piecewise((r/{length}, {length} > 0), (0, True));"
        f" u := {_inner(best)}; v := {_length(best)}",
        f"And({_length(best)} <= r, {_inner(best)} == r*{length})",
        f"Holds(P, {best})",
        f"F[{best}] == {form.replace('#', _inner(best))}",
        f"F[{best}] == r*{length}",
        "inner_in_ball; for x := (_, Reals)",
        f"ForAll((x, {ball}), {_length('x')} <= r)",
        f"ForAll((x, {ball}), abs({_inner('x')}) <= r*{length})",
        f"ForAll((x, {ball}), F[x] <= r*{length})",
        f"ForAll((x, {ball}), F[x] <= F[{best}])",
        f"sup_attained; D := (_, {ball}); y := {best}",
    )


def _inner(vector: str) -> str:
    return f"Sum(G[k]*Entry({vector}, k), (k, 1, d))"


def _length(vector: str) -> str:
    return f"sqrt(Sum(Entry({vector}, k)**2, (k, 1, d)))"


def _row(body: str) -> str:
    return f"Sum({body}, (k, c, d))"


def _all(body: str) -> str:
    return f"Sum({_row(body)}, (i, a, b))"


_ROW_F, _ROW_G, _ROW_FG = _row("F[i, k]**2"), _row("G[i, k]**2"), _row("F[i, k]*G[i, k]")
_ALL_F, _ALL_G, _ALL_FG = _all("F[i, k]**2"), _all("G[i, k]**2"), _all("F[i, k]*G[i, k]")
_ROW_BOUND = f"sqrt({_ROW_F})*sqrt({_ROW_G})"
_SCALED, _SQUARES = "Vector(c*G[j], (j, 1, d))", "Sum(G[k]**2, (k, 1, d))"

ENTRIES = [
    lemma(
        "roots_of_product", "x >= 0, y >= 0, z**2 <= x*y", "And(z <= sqrt(x)*sqrt(y), -z <= sqrt(x)*sqrt(y))"
    ),
    lemma(
        "cauchy_schwarz_roots",
        ", ".join(
            [
                *map(has_mean, ("F[x]", "G[x]", "H[x]")),
                *map(each, ("F[x] >= 0", "G[x] >= 0", "H[x]**2 == F[x]*G[x]")),
            ]
        ),
        f"And({_H} <= sqrt({_F})*sqrt({_G}), -{_H} <= sqrt({_F})*sqrt({_G}))",
        "cauchy_schwarz",
        f"{_H}**2 <= {_F}*{_G}",
        f"roots_of_product; x := {_F}; y := {_G}; z := {_H}",
    ),
    lemma(
        "root_of_square_sum",
        "x >= 0, y >= 0, u >= 0, z <= sqrt(x)*sqrt(y), u == x + y + 2*z",
        "sqrt(u) <= sqrt(x) + sqrt(y)",
    ),
    lemma(
        "norm_triangle",
        ", ".join(
            [
                *map(has_mean, ("F[x]**2", "G[x]**2", "F[x]*G[x]")),
                "a**2 == 1, b**2 == 1",
                each("H[x] == a*F[x] + b*G[x]"),
            ]
        ),
        f"sqrt({_HH}) <= sqrt({_FF}) + sqrt({_GG})",
        has_mean("a*b*F[x]*G[x]"),
        each("(a*b*F[x]*G[x])**2 == F[x]**2*G[x]**2"),
        "cauchy_schwarz_roots; F[x] := F[x]**2; G[x] := G[x]**2; H[x] := a*b*F[x]*G[x]",
        f"{_HH} == {mean('F[x]**2 + G[x]**2 + 2*a*b*F[x]*G[x]')}",
        f"{_HH} == {_FF} + {_GG} + 2*{_FG}",
        f"root_of_square_sum; x := {_FF}; y := {_GG}; z := {_FG}; u := {_HH}",
    ),
    lemma(
        "norm_of_one_more",
        "Integer(a), Integer(b), a <= b, Integer(d)",
        f"{_norm_of_sum('b')} <= {_norm_of_sum('b - 1')} + sqrt(Sum(G[b, k]**2, (k, 1, d)))",
        "sum_last; F[i] := G[i, k]; for k := (_, 1, d)",
        "norm_triangle; D := (1, d); H[k] := Sum(G[i, k], (i, a, b)); F[k] := Sum(G[i, k], (i, a, b - 1)); "
        "G[k] := G[b, k]; a := 1; b := 1",
    ),
    lemma(
        "norm_of_sum",
        "Integer(a), Integer(b), a <= b + 1, Integer(d)",
        f"{_norm_of_sum('b')} <= {_sum_of_norms('b')}",
        "norm_of_one_more; b := n; for n := (_, a, b)",
        "sum_last; F[i] := sqrt(Sum(G[i, k]**2, (k, 1, d))); b := n; for n := (_, a, b)",
        f"ForAll((n, a, b), {_norm_of_sum('n')} <= {_norm_of_sum('n - 1')} + sqrt(Sum(G[n, k]**2, (k, 1, d))))",
        f"ForAll((n, a, b), {_sum_of_norms('n')} == {_sum_of_norms('n - 1')} + sqrt(Sum(G[n, k]**2, (k, 1, d))))",
        f"ForAll((n, a - 1 + 1, b), {_slack('n')} >= {_slack('n - 1')})",
        f"{_slack('a - 1')} == 0",
        f"rises_by_steps; a := a - 1; G[n] := {_slack('n')}",
        on="Sum(Sum(G[i, k], (i, a, b))**2, (k, 1, d))",
        level=BY_SHAPE,
    ),
    lemma(
        "sum_of_rises",
        "Integer(a), Integer(b), a <= b + 1, G[a - 1] <= 0, ForAll((i, a, b), G[i] <= G[i - 1] + F[i])",
        "G[b] <= Sum(F[i], (i, a, b))",
        "telescope; F[i] := G[i] - G[i - 1]",
        "Sum(G[i] - G[i - 1], (i, a, b)) <= Sum(F[i], (i, a, b))",
    ),
    lemma(
        "scaled_vector",
        "Integer(d)",
        f"And({_inner(_SCALED)} == c*{_SQUARES}, {_length(_SCALED)} == sqrt(c**2*{_SQUARES}))",
    ),
    lemma(
        "best_in_ball",
        "r >= 0, s >= 0, c == Piecewise((r/sqrt(s), sqrt(s) > 0), (0, True)), u == c*s, v == sqrt(c**2*s)",
        "And(v <= r, u == r*sqrt(s))",
        "Implies(s > 0, And(v <= r, u == r*sqrt(s)))",
        "Implies(s == 0, And(v <= r, u == r*sqrt(s)))",
    ),
    lemma("inner_in_ball", f"Integer(d), {_length('x')} <= r", f"abs({_inner('x')}) <= r*sqrt({_SQUARES})"),
    lemma(
        "row_cauchy_schwarz",
        "",
        f"And(abs({_ROW_FG}) <= {_ROW_BOUND}, {_ROW_F} >= 0, {_ROW_G} >= 0, ({_ROW_BOUND})**2 == {_ROW_F}*{_ROW_G})",
    ),
    lemma(
        "frobenius_cauchy_schwarz",
        "",
        f"And({_ALL_FG} <= sqrt({_ALL_F})*sqrt({_ALL_G}), -{_ALL_FG} <= sqrt({_ALL_F})*sqrt({_ALL_G}))",
        "row_cauchy_schwarz; for i := (_, a, b)",
        f"ForAll((i, a, b), abs({_ROW_FG}) <= {_ROW_BOUND})",
        f"ForAll((i, a, b), ({_ROW_BOUND})**2 == {_ROW_F}*{_ROW_G})",
        f"abs_of_sum; D := (a, b); F[i] := {_ROW_FG}; G[i] := {_ROW_BOUND}",
        f"cauchy_schwarz_roots; D := (a, b); F[i] := {_ROW_F}; G[i] := {_ROW_G}; H[i] := {_ROW_BOUND}",
        f"abs({_ALL_FG}) <= Sum({_ROW_BOUND}, (i, a, b))",
        f"Sum({_ROW_BOUND}, (i, a, b)) <= sqrt({_ALL_F})*sqrt({_ALL_G})",
    ),
    lemma(
        "frobenius_triangle",
        "s**2 == 1, r**2 == 1, ForAll((i, a, b), ForAll((k, c, d), H[i, k] == s*F[i, k] + r*G[i, k]))",
        f"sqrt({_all('H[i, k]**2')}) <= sqrt({_ALL_F}) + sqrt({_ALL_G})",
        "frobenius_cauchy_schwarz",
        "ForAll((i, a, b), ForAll((k, c, d), H[i, k]**2 == F[i, k]**2 + G[i, k]**2 + 2*s*r*(F[i, k]*G[i, k])))",
        f"{_all('H[i, k]**2')} == {_all('F[i, k]**2 + G[i, k]**2 + 2*s*r*(F[i, k]*G[i, k])')}",
        f"{_all('H[i, k]**2')} == {_ALL_F} + {_ALL_G} + 2*(s*r*{_ALL_FG})",
        "Or(s*r == 1, s*r == -1)",
        f"s*r*{_ALL_FG} <= sqrt({_ALL_F})*sqrt({_ALL_G})",
        f"root_of_square_sum; x := {_ALL_F}; y := {_ALL_G}; z := s*r*{_ALL_FG}; u := {_all('H[i, k]**2')}",
    ),
    _over_ball("sup_over_ball", "#"),
    _over_ball("size_over_ball", "abs(#)"),
]
