"""The Euclidean norm of a vector, which is the root of a sum of squares."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import each, has_mean, mean

_F, _G, _H = mean("F[x]"), mean("G[x]"), mean("H[x]")
_FF, _GG, _HH, _FG = (mean(body) for body in ("F[x]**2", "G[x]**2", "H[x]**2", "a*b*F[x]*G[x]"))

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
]
