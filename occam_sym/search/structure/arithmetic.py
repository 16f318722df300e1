"""Comparisons from the facts about their atoms, with each binder taken as an unknown number."""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.logic import membership, specialise
from occam_sym.kernel.polynomial import NoConsequence
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.facts import Fact
from occam_sym.search.core.forms import atoms, by_powers_of, names, outside_binders, parts
from occam_sym.search.core.instances import Instances
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.model import Model
from occam_sym.search.core.session import backwards, right
from occam_sym.search.refuter.solving import inverse as solved
from occam_sym.search.structure.clauses import shape_of
from occam_sym.search.structure.divergences import positive_total
from occam_sym.search.structure.matching import best_values, entries, functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import ONE, TRUE, ZERO, Term, apply, conjuncts, equal, unrestricted, var

NEVER_NEGATIVE = ("abs", "exp", "sqrt", "Indicator", "Pr", "Phi", "Gamma", "factorial")
_POSITIVE = ("exp", "Phi", "Gamma", "factorial")
_MOST_POINTS = 4


class _Instances(Instances):
    """Lemma instances in which a binder gets only its sign. The tactics supply any other fact about binders."""

    def __init__(self, scope: Scope, level: int, thorough: bool) -> None:
        super().__init__(scope, level, thorough)
        self._scope = scope

    def about_binder(self, atom: Term) -> list[Theorem]:
        return signs(self._scope, atom)

    def between_binders(self, model: Model) -> Iterator[Theorem]:
        return iter(())


def may_be_nonnegative(scope: Scope, term: Term, is_strict: bool = False) -> bool:
    """Whether the term's form allows it to be nonnegative. This spares z3 most questions about inner products."""
    op, args = term.op, term.args
    if not functions(term) or op in _POSITIVE or _is_bounded_as_a_whole(scope, term):
        return True
    if op in NEVER_NEGATIVE or (op == "pow" and parts(term)[1][0][1] % 2 == 0):
        return not is_strict or (op in ("sqrt", "abs", "pow") and may_be_nonnegative(scope, args[0], True))
    if op in ("integral", "Sup", "Product"):
        return may_be_nonnegative(scope, args[2], is_strict)
    if op in ("mul", "div", "pow") and all(may_be_nonnegative(scope, arg, is_strict) for arg in args):
        return True
    if op == "add" and all(arg.op != "neg" and may_be_nonnegative(scope, arg) for arg in args):
        return True
    unknown = [
        t for t in outside_binders(term) if t is not term and (t.op in BINDERS or t.op in FREE_FUNCTIONS)
    ]
    return op not in FREE_FUNCTIONS and all(_is_bounded_as_a_whole(scope, t) or t.op == "Pr" for t in unknown)


def _is_bounded_as_a_whole(scope: Scope, term: Term) -> bool:
    """Whether a fact compares something of this shape with something else."""
    shape = shape_of(term)
    return any(shape in clause.bounded_shapes for clause in scope.clauses())


def signs(scope: Scope, atom: Term) -> list[Theorem]:
    """The sign of a binder that follows from its body's sign, and that a probability is at most 1."""
    scope = scope.home(atom)
    if ("signs", atom) not in scope.notes:
        scope.notes["signs", atom] = []
        scope.notes["signs", atom] = list(filter(None, _signs(scope, atom)))
    known: list[Theorem] = scope.notes["signs", atom]
    return known


def _signs(scope: Scope, atom: Term) -> Iterator[Theorem | None]:
    domain, function = atom.args[1], atom.args[::2]
    if atom.op not in ("integral", "Sup", "Product") or not may_be_nonnegative(scope, atom.args[2]):
        return
    if atom.args[2].op == "Indicator" and scope.is_probability(domain) and atom.op == "integral":
        yield scope.apply("indicator_mean", D=domain, P=(function[0], atom.args[2].args[0]))
        return
    if atom.op == "integral" and atom.args[2] is ONE and (count := scope.apply("count_positive", C=domain)):
        yield count
        return
    if atom.op == "integral" and atom.args[2].op == "pow" and atom.args[2].args[1].value == 2:
        x, entry = atom.args[0], atom.args[2].args[0]
        is_nonzero = Term("Not", [Term("ForAll", [x, domain, equal(entry, ZERO)])])
        if canonical(is_nonzero) in scope.known:
            yield scope.apply("squares_positive", D=domain, F=(x, entry))
    weak = sign(scope, atom, ">=")
    may_be_positive = weak and may_be_nonnegative(scope, atom.args[2], is_strict=True)
    yield (may_be_positive and sign(scope, atom, ">")) or weak


def sign(scope: Scope, atom: Term, relation: str) -> Theorem | None:
    domain, function = atom.args[1], atom.args[::2]
    is_strict = relation == ">"
    if atom.op == "Sup":
        return scope.apply("sup_positive" if is_strict else "sup_nonnegative", D=domain, F=function)
    if atom.op == "Product" and domain.op == "range":
        return scope.apply(
            "product_positive" if is_strict else "product_nonnegative", **limits(atom), F=function
        )
    if atom.op != "integral":
        return None
    if not is_strict:
        return scope.apply("sum_nonnegative", D=domain, F=function)
    if scope.is_probability(domain):
        return scope.apply("mean_positive", D=domain, F=function)
    if domain.op == "range":
        return scope.apply("range_sum_positive", **limits(atom), F=function) or positive_total(scope, atom)
    return scope.apply("sum_positive", D=domain, F=function) or positive_total(scope, atom)


def at_points(scope: Scope, atom: Term, around: Sequence[Term]) -> Iterator[Theorem | None]:
    """A supremum, or a sum of nonnegative terms, is at least its body at each point that the formulas `around`
    suggest.
    """
    x, domain, body = atom.args
    whole = unrestricted(domain)
    if atom.op != "Sup" and not (atom.op == "integral" and scope.quick(apply("Countable", domain))):
        return
    unknown = var("?0?x")
    pattern = [e for e in entries(body_at(atom, unknown)) if unknown.name in e.free]
    points = [v[unknown] for v in best_values(pattern, (e for t in around for e in entries(t)), _MOST_POINTS)]
    if atom.op == "Sup":
        points += [p for p, where in scope.points[::-1] if same(unrestricted(where), whole)]
        if not pattern:
            points += critical_points(scope, atom)
            points += [t for t in outside_binders(*around) if t.op == "var"][:_MOST_POINTS]
    if points and (atom.op == "Sup" or may_be_nonnegative(scope, body)):
        general = scope.apply("sup_above" if atom.op == "Sup" else "sum_above_term", D=domain, F=(x, body))
        for point in dict.fromkeys(points) if general else ():
            yield general and at_point(scope, general, point)


def critical_points(scope: Scope, atom: Term) -> list[Term]:
    """Where the slope of an explicit function is 0, if that equation is linear in a power of x, or has x once."""
    if unrestricted(atom.args[1]).op not in ("reals", "interval"):
        return []
    x, inside = scope.entering(atom)
    try:
        slope = inside.normal.of(Derivative(body_at(atom, x), x).slope)
    except Rejected:
        return []
    points = []
    for factor in (f for f, n in parts(slope)[1] if n > 0):
        for unknown, inverse in ((x, None), (apply("exp", x), "log")):
            groups = by_powers_of(factor, unknown)
            if 0 in groups and len(groups) == 2 and all(x.name not in c.free for c in groups.values()):
                root = -groups[0] / groups[max(groups)]
                degree = max(groups)
                root = apply("sqrt", root) if degree == 2 else root ** (ONE / degree) if degree > 2 else root
                points.append(scope.normal.of(apply(inverse, root) if inverse else root))
    if not points and (only := solved(slope, x, ZERO)):
        points.append(scope.normal.of(only))
    limits_ = conjuncts(membership(x, atom.args[1]))
    return points + [end for c in limits_ if c.op in ("<=", ">=") for end in c.args if x.name not in end.free]


def at_point(scope: Scope, universal: Theorem, point: Term) -> Theorem | None:
    theorem = specialise(universal, point)
    is_guarded = theorem.conclusion.op == "Implies" and universal.conclusion.args[2].op != "Implies"
    return scope.discharged(theorem) if is_guarded else theorem


def about_binders(scope: Scope, formulas: Sequence[Term], with_points: bool) -> list[Theorem]:
    """The signs of the binders as written, which the normal form may hide, and their lower bounds at points."""
    found: list[Theorem | None] = []
    for atom in outside_binders(*formulas):
        if atom.op in ("integral", "Sup", "Product"):
            found += signs(scope, atom)
            found += at_points(scope, atom, formulas) if with_points or atom.op == "Sup" else ()
    return list(filter(None, found))


def consequence(
    scope: Scope, goal: Term, premises: Sequence[Theorem], effort: engine.Effort = engine.LIGHT
) -> Theorem | None:
    """Prove the goal by z3, from the `premises` and from the lemmas on the functions in them."""
    equivalence = scope.normal.formula(goal)
    target = right(equivalence)
    theorem = scope.known.get(canonical(target)) or engine.by_enclosure(target)
    if theorem is None:
        facts = scope.normalised(premises)
        theorem = next((f.normal for f in facts if f.normal.conclusion is target), None)
        if theorem is None:
            # Each view of the binders, and each round, would ask many of the same questions again.
            question = target, effort, frozenset((f.normal.conclusion, f.normal.hypotheses) for f in facts)
            key = (
                *question,
                scope.closed(TRUE),
                scope.style.screen,
                scope.style.opens_binders and _has_sums(target),
            )
            if key not in scope.session.answers:
                scope.session.answers[key] = _refined(scope, goal, target, facts, effort)
            theorem = scope.session.answers[key]
    return theorem and backwards(equivalence, theorem)


def _has_sums(formula: Term) -> bool:
    return "integral" in names(formula)


def _refined(
    scope: Scope, goal: Term, target: Term, facts: list[Fact], effort: engine.Effort
) -> Theorem | None:
    instances = _Instances(scope, effort.level, thorough=effort is not engine.LIGHT)
    premises = [t for part in engine.opaque_parts(target) if (t := scope.quick(part))]
    instances.add_source(target, goal)
    for fact in facts:
        premises.append(fact.normal)
        instances.add_source(fact.normal.conclusion, fact.written.conclusion)
    for _ in range(effort.rounds + 1):
        premises += instances.unconditional()
        try:
            return scope.session.ask(target, list(dict.fromkeys(premises)), effort.z3_steps)
        except NoConsequence as failure:
            if failure.model is None:
                return None
            used = [a for formula in (target, *(t.conclusion for t in premises)) for a in atoms(formula)]
            broken = instances.broken_by(Model(scope, failure.model, used))
        if not broken:
            return None
        premises += broken
    return None
