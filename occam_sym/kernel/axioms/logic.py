"""Quantifiers, the integers, and tuples coded as reals."""

from occam_sym.kernel.axioms.notation import given

_RANGE = "Integer(a), Integer(b)"

DEFINITIONS = {
    "exists": "Equivalent(Exists((x, D), Holds(P, x)), Not(ForAll((x, D), Not(Holds(P, x)))))",
    "vector": "ForAll((j, a, b), Entry(Vector(F[k], (k, a, b)), j) == F[j])",
}

AXIOMS = {
    "class_not_empty": "Not(ForAll(h, False))",
    "integers_apart": given(f"{_RANGE}, a < b", "a + 1 <= b"),
    "induction": given(
        "Integer(a), Holds(P, a), ForAll((n, a, oo), Implies(Holds(P, n), Holds(P, n + 1)))",
        "ForAll((n, a, oo), Holds(P, n))",
    ),
}
