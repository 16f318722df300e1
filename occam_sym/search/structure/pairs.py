"""Two sides that differ in one place: compare the parts that stand there, from the outside inward."""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.logic import chain, generalise, rewrite
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import names
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.session import carried
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import BINDERS, FORMULA, NUMBER, RELATIONS
from occam_sym.terms.term import Term, apply, equal, subterms

_RISING = {"log": "log_rises", "exp": "exp_rises", "sqrt": "sqrt_rises"}
_MONOTONE = {
    "integral": "sum_monotone",
    "Sup": "sup_monotone",
    "Inf": "inf_monotone",
    "Pr": "event_inclusion",
}
_MOST_PAIRS = 4


def polarities(term: Term, sign: int = 1) -> Iterator[tuple[Term, int]]:
    """The outermost non-arithmetic parts, each with 1 if `term` probably increases with it and with -1 otherwise."""
    if term.op in RELATIONS:
        larger = int(term.op[0] == "<")
        yield from polarities(term.args[larger], sign)
        yield from polarities(term.args[1 - larger], -sign)
    elif term.op in ("add", "mul", "div"):
        negative = term.op != "add" and sum(a.op == "neg" or (constant(a) or 0) < 0 for a in term.args) % 2
        for position, arg in enumerate(term.args):
            bare = arg.args[0] if term.op != "add" and arg.op == "neg" else arg
            yield from polarities(
                bare, -sign if bool(negative) != (term.op == "div" and position == 1) else sign
            )
    elif term.op == "neg":
        yield from polarities(term.args[0], -sign)
    elif term.op == "pow" and (n := constant(term.args[1])) is not None:
        yield from polarities(term.args[0], sign if n > 0 else -sign)
    elif term.args and term.sort == NUMBER:
        yield term, sign


def likeness(a: Term, b: Term) -> float:
    one, other = ({canonical(t) if t.op in BINDERS else t.name or t.op for t in subterms(u)} for u in (a, b))
    return len(one & other) / len(one | other) + (functions(a) == functions(b))


def likely_pairs(goal: Term, facts: Sequence[Theorem]) -> list[tuple[Term, Term]]:
    """Pairs of parts with the same operator, where the goal would follow from the first being at most the second.

    A part may come from the goal itself, or from a fact that bounds it.
    """
    own = list(polarities(goal))
    both = {canonical(t) for t, s in own if s > 0} & {canonical(t) for t, s in own if s < 0}
    own = [(t, s) for t, s in own if canonical(t) not in both]
    offered = []
    for formula in (fact.conclusion for fact in facts if fact.conclusion.op in RELATIONS):
        offered += [
            (t, s) for t, sign in polarities(formula) for s in ((1, -1) if formula.op == "==" else (-sign,))
        ]
    settled = {(canonical(t), -s) for t, s in offered}
    pairs = [
        (a, b) if s < 0 else (b, a)
        for a, s in own
        for b, r in [*own, *(offered if (canonical(a), s) not in settled else ())]
        if r == -s and _are_alike(a, b) and (functions(a) & functions(b) or (b, r) in own or not functions(a))
    ]
    return sorted(dict.fromkeys(pairs), key=lambda pair: -likeness(*pair))[:_MOST_PAIRS]


def _are_alike(a: Term, b: Term) -> bool:
    if (a.op, a.name, len(a.args)) != (b.op, b.name, len(b.args)) or same(a, b):
        return False
    return same(a.args[1], b.args[1]) if a.op in BINDERS else not (names(a) | names(b)).isdisjoint(BINDERS)


def compared(scope: Scope, small: Term, large: Term, is_equation: bool, search: Prover) -> Theorem | None:
    if is_equation or (small.op not in _RISING and small.op not in (*_MONOTONE, "Product")):
        return _equal(scope, small, large, search)
    if small.op in _RISING:
        [u], [v] = small.args, large.args
        inner = search(scope, u <= v)
        return inner and scope.apply(_RISING[small.op], inner, x=u, y=v)
    x, inside = scope.entering(small)
    f, g, domain = body_at(small, x), body_at(large, x), small.args[1]
    each = search(inside, apply("Implies", f, g) if small.op == "Pr" else f <= g)
    if each is None:
        return None
    inside.remember(each)
    if small.op == "Product":
        return (
            scope.apply("product_monotone", **limits(small), F=(x, f), G=(x, g))
            if domain.op == "range"
            else None
        )
    bodies = dict(zip("PQ" if small.op == "Pr" else "FG", [(x, f), (x, g)], strict=True))
    return scope.apply(_MONOTONE[small.op], generalise(x, domain, each), D=domain, **bodies)


def by_bodies(scope: Scope, equivalence: Term, search: Prover) -> Theorem | None:
    """Two quantified statements are equivalent if their bodies are."""
    a, b = equivalence.args
    return _equal(scope, a, b, search) if a.op in BINDERS and _are_alike(a, b) else None


def _equal(scope: Scope, a: Term, b: Term, search: Prover) -> Theorem | None:
    if a.op in BINDERS:
        x, inside = scope.entering(a)
        f, g = body_at(a, x), body_at(b, x)
        each = search(inside, apply("Equivalent", f, g) if f.sort == FORMULA else equal(f, g))
        return each and chain(a, with_body(a, x, each), chain(b))
    places = [n for n, (u, v) in enumerate(zip(a.args, b.args, strict=True)) if not same(u, v)]
    proofs = []
    for n in places:
        if a.op == "Indicator":
            both = search(scope, apply("Equivalent", a.args[0], b.args[0]))
            return both and rewrite(a, both)
        if a.args[n].sort != NUMBER or (proof := search(scope, equal(a.args[n], b.args[n]))) is None:
            return None
        proofs.append(proof)

    def shape(*values: Term) -> Term:
        return a.with_args(values[places.index(n)] if n in places else arg for n, arg in enumerate(a.args))

    return carried(shape, *proofs)
