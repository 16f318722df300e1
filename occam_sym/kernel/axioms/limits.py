"""Limits as x grows without bound in a domain. `kernel/meaning.py` reduces a limit at a point to these."""

from occam_sym.kernel.axioms.notation import eventually, given, tends

_FALLS = "And(Differentiable(F[y], y, x), Derivative(F[y], y, x) <= 0)"

DEFINITIONS = {
    "eventually": (
        f"Equivalent({eventually('Holds(P, x)')}, And(ForAll((n, Reals), Exists((x, D), x >= n)),"
        " Exists((n, Reals), ForAll((x, D), Implies(x >= n, Holds(P, x))))))"
    ),
    "limit": (
        f"Equivalent({tends('F[x]', 'c')},"
        f" ForAll((e, Reals), Implies(e > 0, {eventually('abs(F[x] - c) <= e')})))"
    ),
}

AXIOMS = {
    "limit_continuous": given(f"{tends('F[x]', 'c')}, Differentiable(G[y], y, c)", tends("G[F[x]]", "G[c]")),
    "falls_to_limit": given(
        f"{tends('F[x]', 'c', 'Reals')}, {eventually(_FALLS, 'Reals')}", eventually("F[x] >= c", "Reals")
    ),
}
