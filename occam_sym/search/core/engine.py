"""Polynomial consequences. z3 sees functions as unknowns; each lemma that its model breaks is then added."""

from collections.abc import Sequence
from dataclasses import dataclass

from occam_sym.kernel.algebra import enclosure
from occam_sym.kernel.logic import gather
from occam_sym.kernel.polynomial import NoConsequence
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.facts import Fact, Facts
from occam_sym.search.core.forms import CONNECTIVES, atoms, names, symbols
from occam_sym.search.core.instances import Instances
from occam_sym.search.core.model import Model
from occam_sym.search.core.session import backwards, forwards, right
from occam_sym.terms.binding import bound_over, canonical
from occam_sym.terms.signature import BINDERS, RELATIONS
from occam_sym.terms.term import TRUE, Term


@dataclass(frozen=True)
class Effort:
    level: int  # of the lemmas
    rounds: int
    z3_steps: int


LIGHT, BRIEF = Effort(1, 3, 40_000), Effort(3, 5, 60_000)
MEDIUM, FULL = Effort(4, 10, 150_000), Effort(6, 40, 600_000)


def consequence(context: Facts, goal: Term, effort: Effort, extra: Sequence[Theorem] = ()) -> Theorem | None:
    equivalence = context.normal.formula(goal)
    target = right(equivalence)
    theorem = context.known.get(canonical(target)) or by_enclosure(target)
    given = [forwards(context.normal.formula(t.conclusion), t) for t in extra]
    theorem = theorem or next((t for t in given if t.conclusion is target), None)
    if theorem is None:
        written = [goal, *(t.conclusion for t in extra)]
        theorem = _refined(context, target, written, given, effort)
    return theorem and backwards(equivalence, theorem)


def by_enclosure(target: Term) -> Theorem | None:
    if target is TRUE:
        return gather(TRUE)
    if target.free or any(domain.op not in ("range", "from") for _, domain in bound_over(target)):
        return None
    if target.op == "==" and "from" in names(target):
        return None  # balls never show a series equal to something, and take long to give up
    try:
        theorem = enclosure(target)
    except Rejected:
        return None
    return theorem if theorem.conclusion is target else None


def opaque_parts(formula: Term) -> list[Term]:
    if formula.op in CONNECTIVES:
        return [part for arg in formula.args for part in opaque_parts(arg)]
    return [] if formula.op in (*RELATIONS, "True", "False") else [formula]


def _refined(
    context: Facts, target: Term, written: list[Term], given: list[Theorem], effort: Effort
) -> Theorem | None:
    wanted = symbols(target).union(*(symbols(t.conclusion) for t in given))
    near = [fact for fact in context.facts if symbols(fact.normal.conclusion) <= wanted]
    connected = [fact for fact in _connected(context, wanted) if fact not in near]
    if (effort is LIGHT or context.is_pointwise) and not any(a.op in BINDERS for a in wanted):
        # Each sum raises side questions about its terms, which would ask about the sum again.
        connected = [f for f in connected if not any(a.op in BINDERS for a in symbols(f.normal.conclusion))]
    instances = Instances(context, effort.level, thorough=effort is not LIGHT)
    premises = given + [t for part in opaque_parts(target) if (t := context.quick(part))]
    instances.add_source(target, *written, *(t.conclusion for t in given))
    for fact in near:
        premises.append(fact.normal)
        premises += [
            t for part in opaque_parts(fact.normal.conclusion) if (t := context.known.get(canonical(part)))
        ]
        instances.add_source(fact.normal.conclusion, fact.written.conclusion)
    safe: list[Theorem] | None = None  # the premises before the distant facts, in case those swamp z3
    seed = 0
    for _ in range(effort.rounds + 1):
        premises += instances.unconditional()
        try:
            return context.session.ask(target, list(dict.fromkeys(premises)), effort.z3_steps, seed)
        except NoConsequence as failure:
            found = failure.model
        if found is None:
            if effort in (LIGHT, BRIEF) or (seed >= 2 and safe is None):
                return None
            if seed >= 2 and safe is not None:
                premises, safe, seed = safe, None, 0
            else:
                seed += 1
            continue
        used = [a for formula in (target, *(t.conclusion for t in premises)) for a in atoms(formula)]
        model = Model(context, found, used)
        if connected:
            safe = list(premises)
            premises += [fact.normal for fact in connected]
            for fact in connected:
                instances.add_source(fact.normal.conclusion, fact.written.conclusion)
            connected = []
        elif broken := instances.broken_by(model):
            premises += broken
        else:
            return None
    return None


def _connected(context: Facts, wanted: frozenset[Term]) -> list[Fact]:
    """The facts that share unknowns with the goal, directly or through other facts. A closed goal gets them all."""
    if not wanted or not context.guide.points:
        return list(context.facts)
    reached, size = set(wanted), 0
    while len(reached) > size:
        size = len(reached)
        for fact in context.facts:
            if not reached.isdisjoint(symbols(fact.normal.conclusion)):
                reached |= symbols(fact.normal.conclusion)
    return [fact for fact in context.facts if not reached.isdisjoint(symbols(fact.normal.conclusion))]
