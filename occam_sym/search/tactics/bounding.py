"""Replacing one hard part of a goal by a bound on it, from a lemma or a fact. Sample points pick the bound."""

from collections.abc import Iterator
from itertools import takewhile

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.facts import Circular
from occam_sym.search.core.forms import atoms, names, outside_binders
from occam_sym.search.core.instances import Instances
from occam_sym.search.core.session import right
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.shape import isolated
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import Term, conjuncts

_WEIGHTS = {"log": 2, "exp": 2, "pow": 2, "factorial": 4, "kl": 6, "kl_inv": 8, "Bin": 12, "Bin_inv": 14}
_WEIGHTS |= {"integral": 14, "floor": 1, "ceil": 1}
_LEVELS = 4
_MOST_TRIES, _MOST_WORK = 3, 300

Step = tuple[Term, Theorem, Term]  # the new goal; a lemma's instance or a fact; the part of it that is used


def _hardness(context: Context, goal: Term) -> int:
    normal = right(context.normal.formula(goal))
    return sum(_WEIGHTS.get(term.op, 0) for term in outside_binders(normal) if term.free)


def _usable(context: Context, formula: Term) -> Iterator[Term]:
    """The inequalities in a lemma's conclusion whose premises seem to hold."""
    for part in conjuncts(formula):
        if part.op == "Implies" and not context.guide.falsifies(part.args[0]):
            yield from _usable(context, part.args[1])
        elif part.op in INEQUALITIES:
            yield part


def _proved(context: Context, theorem: Theorem, wanted: Term) -> Theorem | None:
    for part in conjuncts(theorem.conclusion):
        if part is wanted:
            return gather(part, theorem)
        if part.op == "Implies" and wanted in _usable(context, part):
            inner = context.discharged(gather(part, theorem))
            return inner and _proved(context, inner, wanted)
    return None


def _steps(context: Context, goal: Term) -> list[Step]:
    normal = right(context.normal.formula(goal))
    hard = [atom for atom in atoms(normal) if atom.op in _WEIGHTS and atom.free]
    shapes = {atom: shape for atom in hard if (shape := isolated(context, goal, atom)) is not None}
    if not shapes:
        return []
    instances = Instances(context, _LEVELS, thorough=True)
    instances.add_source(normal, goal)
    facts = [
        fact.normal for fact in context.facts if not shapes.keys().isdisjoint(atoms(fact.normal.conclusion))
    ]
    now = _hardness(context, goal)
    found: dict[Term, tuple[int, Step]] = {}
    lemmas = sorted(
        instances.of_lemmas(), key=lambda t: -max(_WEIGHTS.get(op, 0) for op in names(t.conclusion))
    )
    enough = context.session.spent + _MOST_WORK
    for theorem in takewhile(lambda _: context.session.spent < enough, [*facts, *lemmas]):
        for inequality in _usable(context, theorem.conclusion):
            try:
                for reduced in _reduced(context, shapes, inequality):
                    if (
                        not context.guide.falsifies(reduced)
                        and (hardness := _hardness(context, reduced)) < now
                    ):
                        found.setdefault(
                            right(context.normal.formula(reduced)), (hardness, (reduced, theorem, inequality))
                        )
            except (Circular, Rejected):
                continue
    ranked = sorted(found.items(), key=lambda item: (item[1][0], item[0].size))
    return [step for _, (_, step) in ranked]


def _reduced(context: Context, shapes: dict[Term, Term], inequality: Term) -> Iterator[Term]:
    """What is left to show of `atom <= t` once `atom <= bound` is known."""
    shared = [atom for atom in atoms(right(context.normal.formula(inequality))) if atom in shapes]
    for atom in sorted(shared, key=lambda atom: -atom.size)[:1]:
        bound, shape = isolated(context, inequality, atom), shapes[atom]
        if bound is not None and bound.op[0] == shape.op[0]:
            yield Term(shape.op[0] + "=" if len(bound.op) == 1 else shape.op, [bound.args[1], shape.args[1]])


def by_bounding_special(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Bound a special function, such as kl. Logs and exps wait, because derivatives are the better first try there."""
    is_special = any(_WEIGHTS.get(op, 0) > _WEIGHTS["log"] for op in names(goal))
    return by_bounding(context, goal, search) if is_special else None


def by_bounding(context: Context, goal: Term, search: Search) -> Theorem | None:
    if search.depth < 1 or goal.op not in INEQUALITIES:
        return None
    if ("bounds", goal) not in context.notes:
        context.notes["bounds", goal] = _steps(context, goal)
    for reduced, theorem, inequality in context.notes["bounds", goal][: _MOST_TRIES + search.effort]:
        bound = _proved(context, theorem, inequality)
        rest = bound and search(context, reduced)
        if bound and rest and (whole := _joined_up(context, goal, bound, rest)):
            return whole
    return None


def _joined_up(context: Context, goal: Term, bound: Theorem, rest: Theorem) -> Theorem | None:
    """Prove the goal by transitivity alone, so that z3 does not meet the large polynomials."""
    for atom in atoms(right(context.normal.formula(goal))):
        shape, known = isolated(context, goal, atom), isolated(context, bound.conclusion, atom)
        if shape is not None and known is not None and (known.args[1], shape.args[1]) == rest.conclusion.args:
            step = context.conclude(known, bound)
            return step and context.conclude(
                goal, context.session.glue(shape, [step, rest], [atom, *rest.conclusion.args])
            )
    return None
