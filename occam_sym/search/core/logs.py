"""Finds the comparisons that become simpler when logs are taken of both sides."""

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.forms import atoms, built, monomials, parts
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term, apply, total


def sides_for_logs(context: Facts, normal: Term) -> tuple[Term, Term] | None:
    """`a` and `b` with `normal` comparing `a - b` with 0, if each is one exponential times other things."""
    if normal.op not in RELATIONS or not any(atom.op == "exp" and atom.free for atom in atoms(normal)):
        return None
    groups: dict[Term, list[Term]] = {}
    for monomial in monomials(normal.args[0]):
        growth = built(1, [(f, n) for f, n in parts(monomial)[1] if f.op == "exp" and f.free])
        groups.setdefault(growth, []).append(monomial)
    if len(groups) == 2:
        first, second = map(total, groups.values())
    else:
        # One exponential against all the rest, if only its log has to be taken apart.
        alone = [group for growth, group in groups.items() if _is_nested(growth, groups)]
        if not alone:
            return None
        first, second = total(alone[0]), total(m for g in groups.values() if g is not alone[0] for m in g)
    for a, b in ((first, -second), (second, -first)):
        if context.quick(a >= 0) or context.quick(b >= 0):
            return context.normal.of(a), context.normal.of(b)
    return None


def _is_nested(growth: Term, groups: dict[Term, list[Term]]) -> bool:
    """Whether `growth` alone holds the largest of the exponentials."""
    sizes = {atom: atom.size for key in groups for atom in atoms(key)}
    largest = max(sizes, key=lambda atom: sizes[atom])
    return [key for key in groups if largest in atoms(key)] == [growth] and list(sizes.values()).count(
        sizes[largest]
    ) == 1


def between_logs(context: Facts, normal: Theorem) -> Theorem | None:
    """A known comparison, restated between logs."""
    sides = sides_for_logs(context, normal.conclusion) if context.session.has("log_order") else None
    order = sides and context.apply("log_order", x=sides[0], y=sides[1])
    written = sides and order and context.conclude(Term(normal.conclusion.op, sides), normal)
    if not (sides and order and written):
        return None
    logs = [apply("log", side) for side in sides]
    return context.session.glue(Term(normal.conclusion.op, logs), [order, written], [*sides, *logs])
