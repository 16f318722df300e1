"""Suprema and infima. The one axiom is that the reals are complete."""

from occam_sym.kernel.axioms.notation import given

DEFINITIONS = {
    "has_sup": (
        "Equivalent(HasSup(F[x], (x, D)),"
        " And(Exists((x, D), True), Exists((c, Reals), ForAll((x, D), F[x] <= c))))"
    ),
    "has_inf": "Equivalent(HasInf(F[x], (x, D)), HasSup(-F[x], (x, D)))",
    "inf": "Inf(F[x], (x, D)) == -Sup(-F[x], (x, D))",
}

AXIOMS = {
    "sup": given("HasSup(F[x], (x, D))", "Equivalent(Sup(F[x], (x, D)) <= c, ForAll((x, D), F[x] <= c))"),
}
