"""Isolates a supremum or a function of a binder on one side of the goal, and then removes that outer operator."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import atoms, names, outside_binders
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.shape import as_nonnegative, isolated
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import Term, apply, var

_ISOLATED = ("Sup", "abs", "sqrt", "log", "exp", "max", "min")


def needed_bounds(scope: Scope, goal: Term, kinds: Collection[str]) -> Iterator[tuple[Term, bool, Term]]:
    """Solve the goal for each atom of these `kinds`. Gives the atom, whether it needs an upper bound, and the bound."""
    shape = as_nonnegative(scope, goal)
    for atom in sorted(atoms(shape[0]) if shape else (), key=lambda a: (a.op != "Sup", -a.size)):
        is_wanted = atom.op in kinds and not names(atom).isdisjoint(BINDERS)
        if is_wanted and (alone := isolated(scope, goal, atom)) is not None:
            yield atom, alone.op[0] == "<", alone.args[1]


def by_isolating(scope: Scope, goal: Term, facts: Sequence[Theorem], search: Prover) -> Theorem | None:
    if goal.op not in ("<=", ">="):
        return None
    # An upper bound on a supremum is equivalent to a bound at each point, so that step goes first.
    bounds = sorted(
        islice(needed_bounds(scope, goal, _ISOLATED), 5), key=lambda b: not (b[0].op == "Sup" and b[1])
    )
    for atom, is_small, bound in bounds[:3]:
        if atom in scope.compared:
            continue
        found = _below(scope, atom, bound, search) if is_small else _above(scope, atom, bound, search)
        if found and (theorem := arithmetic.consequence(scope, goal, [found, *facts])):
            return theorem
    return _by_a_root(scope, goal, facts, search)


def _by_a_root(scope: Scope, goal: Term, facts: Sequence[Theorem], search: Prover) -> Theorem | None:
    """Bound the square of a supremum by bounding the supremum, as in comparing the largest entry with a norm."""
    squares = (
        t for t in outside_binders(goal) if t.op == "pow" and t.args[0].op == "Sup" and t.args[1].value == 2
    )
    for square in islice(squares, 1):
        hole = scope.session.fresh(var("square"))
        alone = isolated(scope, replace(goal, {square: hole}), hole)
        if alone is not None and alone.op == "<=" and (sign := search(scope, alone.args[1] >= 0)):
            found = search(scope, square.args[0] <= apply("sqrt", alone.args[1]))
            return found and arithmetic.consequence(scope, goal, [found, sign, *facts])
    return None


def _searched(scope: Scope, name: str, search: Prover, **values: Symbol) -> Theorem | None:
    """Apply a lemma. Its last premise gets the whole search, once the other premises are known."""
    if not scope.session.has(name):
        return None
    lemma = scope.session.use(name, **values)
    *easy, hard = lemma.conclusion.args[0].args
    proofs = scope.all_quick(easy)
    theorem = None if proofs is None else search(scope, hard)
    return theorem and scope.discharged(lemma, [theorem])


def _below(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    if atom.op == "Sup":
        return _searched(scope, "sup_least", search, D=atom.args[1], F=atom.args[::2], c=bound)
    if atom.op in ("max", "min"):
        return _searched(scope, f"{atom.op}_bounded", search, x=atom.args[0], y=atom.args[1], c=bound)
    return _searched(scope, f"{atom.op}_below", search, x=atom.args[0], c=bound)


def _above(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    if atom.op in ("sqrt", "log"):
        return _searched(scope, f"{atom.op}_beyond", search, x=atom.args[0], c=bound)
    if atom.op == "Sup":
        return _searched(scope, "sup_beyond", search, D=atom.args[1], F=atom.args[::2], c=bound)
    return None
