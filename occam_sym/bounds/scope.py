"""The kernel's facts at one place in a bound's proof.

A proof of a bound has a known shape, so quantifiers and events are taken apart by rule. The search sees only the
comparisons that are left, with each sum and each random variable as a plain number.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from occam_sym.kernel.axioms import AXIOMS, axiom
from occam_sym.kernel.logic import (
    assume,
    cite,
    detach,
    discharge,
    domain_kind,
    gather,
    generalise,
    instance,
    membership,
    specialise,
)
from occam_sym.kernel.theorem import Theorem
from occam_sym.library import proofs
from occam_sym.reference._formulas import subtracted
from occam_sym.search.focus import in_focus
from occam_sym.search.proving import Proving
from occam_sym.terms.binding import body_at, canonical, fresh, replace, same
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import REALS, SAMPLE, Term, all_of, apply, conjuncts, subterms, var

_ARITHMETIC_WORK, _FULL_WORK = 2_500, 6_000  # in the search's units, of about a millisecond
_CONNECTIVES = ("And", "Or", "Not", "Implies")
_INVERSES = ("kl_inv", "Bin_inv")


class Unproved(Exception):
    def __init__(self, goal: Term) -> None:
        self.goal = goal


class Scope:
    """Theorems that may be used for the next goal, with their instances at the points that have been entered."""

    def __init__(self, outer: "Scope | None" = None) -> None:
        self._facts: dict[Term, Theorem] = dict(outer._facts) if outer else {}
        self._stated: list[Theorem] = list(outer._stated) if outer else []  # without their instances
        # Each point has the name of its index, its value and its domain.
        self._points: list[tuple[str, Term, Term]] = list(outer._points) if outer else []

    def learn(self, *theorems: Theorem) -> None:
        self._stated += theorems
        self._record(*theorems)

    def _record(self, *theorems: Theorem) -> None:
        for theorem in theorems:
            for part in conjuncts(theorem.conclusion):
                if canonical(part) not in self._facts:
                    fact = self._facts[canonical(part)] = gather(part, theorem)
                    self._record(*(found for point in self._points for found in _instances(fact, *point)))
                    self._record(*self._detached(fact))

    def _detached(self, fact: Theorem) -> Iterator[Theorem]:
        if fact.conclusion.op == "Implies":
            premises = [self._facts.get(canonical(part)) for part in conjuncts(fact.conclusion.args[0])]
            if all(premises):
                yield detach(fact, *filter(None, premises))

    def add_point(self, name: str, value: Term, domain: Term = REALS) -> None:
        self._points.append((name, value, domain))
        for fact in list(self._facts.values()):
            self._record(*_instances(fact, name, value, domain))

    def entering(self, binder: Term) -> tuple[Term, "Scope"]:
        """A point of the binder's domain, and the scope in which facts about all such points apply to it."""
        variable, domain, _ = binder.args
        taken = binder.free.union(*(h.free for fact in self._stated for h in fact.hypotheses))
        point = fresh(variable.name, taken.union(*(value.free for _, value, _ in self._points)))
        inner = self.supposing(membership(point, domain))
        inner.add_point(variable.name.rstrip("'"), point, domain)
        return point, inner

    def supposing(self, condition: Term) -> "Scope":
        inner = Scope(self)
        inner.learn(*map(assume, conjuncts(condition)))
        for fact in list(inner._facts.values()):
            inner._record(*inner._detached(fact))
        return inner

    def applied(self, rule: Theorem) -> Theorem:
        """The conclusion of an implication, once its premises are proved."""
        return detach(rule, self.prove(rule.conclusion.args[0])) if rule.conclusion.op == "Implies" else rule

    def prove(self, goal: Term, event_bounds: Sequence[Term] = ()) -> Theorem:
        """`event_bounds` has known bounds on the probability of events, in which the event of the goal may lie."""
        theorem = (
            self._facts.get(canonical(goal))
            or self._by_implication(goal)
            or self._by_rule(goal, event_bounds)
        )
        self._record(theorem := theorem or self._by_search(goal))
        return theorem

    def _by_implication(self, goal: Term) -> Theorem | None:
        """Prove the goal by a known implication that ends in it, if its premises are only arithmetic."""
        for fact in list(self._facts.values()):
            if fact.conclusion.op == "Implies" and _is_arithmetic(premise := fact.conclusion.args[0]):
                ends = conjuncts(fact.conclusion.args[1])
                if any(same(goal, end) for end in ends) and (met := self._by_arithmetic(premise)):
                    self._record(theorem := detach(fact, met))
                    return gather(goal, theorem)
        return None

    def _by_rule(self, goal: Term, event_bounds: Sequence[Term]) -> Theorem | None:
        match goal.op:
            case "And" | "True":
                return gather(goal, *(self.prove(part, event_bounds) for part in conjuncts(goal)))
            case "ForAll":
                point, inner = self.entering(goal)
                return generalise(point, goal.args[1], inner.prove(body_at(goal, point)))
            case "Implies" if goal.args[0].op == "Exists":
                return self._by_common_witness(goal)
            case "Implies" if not (_is_arithmetic(goal) and goal.args[1].op == "Or"):
                return discharge(goal.args[0], self.supposing(goal.args[0]).prove(goal.args[1]))
            case "Probability" | "Countable":
                return domain_kind(goal.args[0])
            case "Binomial" if (count := subtracted(goal.args[0].args[2], goal.args[1])) is not None:
                values = {_entry("K", goal.args[0].args[0]): count, var("m"): goal.args[1]}
                rate = subtracted(goal.args[2])
                return (
                    None
                    if rate is None
                    else self.applied(lemma("binomial_mirror", {**values, var("p"): rate}))
                )
            case "IndependentFamily":
                return self._independent(goal)
            case "<=" if (
                goal.args[0].op == "Pr"
                and event_bounds
                and (theorem := self._by_event_inclusion(goal, event_bounds))
            ):
                return theorem
        return self._by_arithmetic(goal) if _is_arithmetic(goal) else None

    def _by_event_inclusion(self, goal: Term, bounds: Sequence[Term]) -> Theorem | None:
        """Prove `Pr(event) <= risk` by the union bound, or because the event lies within one or two of the `bounds`."""
        (x, domain, event), risk = goal.args[0].args, goal.args[1]
        values = {Term("domain", name="D"): domain, var("d"): risk}
        for each in (bound for bound in bounds if bound.op == "ForAll" and event.op == "Exists"):
            index, indices, one = event.args
            for part in conjuncts(body_at(each, index)):
                if part.op == "<=" and same(part.args[0], Term("Pr", [x, domain, one])):
                    values |= {Term("domain", name="C"): indices, _holds("P", index, x): one}
                    return self.applied(
                        lemma("union_of_shares", {**values, _entry("W", index): part.args[1]})
                    )
        wider = [bound for bound in bounds if bound.op == "<=" and bound.args[0].op == "Pr"]
        if len(wider) not in (1, 2) or any(bound.args[1].op == "Pr" for bound in wider):
            return None
        for bound, name, level in zip(wider, "QR", "ab", strict=False):
            values |= {_holds(name, x): body_at(bound.args[0], x), var(level): bound.args[1]}
        rule = "within_one" if len(wider) == 1 else "within_two"
        return self.applied(lemma(rule, {**values, _holds("P", x): event}))

    def _by_common_witness(self, goal: Term) -> Theorem | None:
        """Prove that `Exists(x, P)` implies `Exists(x, Q)` or `Exists(x, R)`, by using the same x for all three."""
        some, others = goal.args
        if others.op != "Or" or [other.op for other in others.args] != ["Exists", "Exists"]:
            return None
        x, domain, _ = some.args
        values = {_holds(name, x): body_at(e, x) for name, e in zip("PQR", (some, *others.args), strict=True)}
        return self.applied(lemma("exists_within", {**values, Term("domain", name="D"): domain}))

    def _independent(self, goal: Term) -> Theorem | None:
        """Prove a family independent because its members are one function of an independent family's members."""
        i, indices, (s, _, member) = goal.args[0], goal.args[1], goal.args[2].args
        for fact in self._facts.values():
            if fact.conclusion.op == "IndependentFamily" and fact.conclusion.args[1] is indices:
                known, hole = body_at(body_at(fact.conclusion, i), s), var("#member")
                if s.name not in (function := replace(member, {known: hole})).free:
                    values = {_entry("X", i, s): known, _entry("F", i, hole): function}
                    ends = dict(zip((var("a"), var("b")), indices.args, strict=True))
                    return detach(lemma("family_map", values | ends), fact)
        return None

    def _by_arithmetic(self, goal: Term) -> Theorem | None:
        """Prove a comparison with sums and random variables as plain numbers.

        The first attempt hides the inverses too, since the search would spend its work on looking into them.
        """
        facts = [fact for fact in self._facts.values() if _is_arithmetic(fact.conclusion)]
        has_inverse = any(part.op in _INVERSES for part in subterms(goal, under_binders=False))
        for opaque in [_INVERSES] * has_inverse + [()]:
            related = _related(facts, goal, opaque)
            claim = canonical(apply("Implies", all_of(fact.conclusion for fact in related), goal))
            hidden = {unknown: var(f"u·{n}") for n, unknown in enumerate(_unknowns(claim, opaque))}
            if general := by_arithmetic(replace(claim, hidden), _ARITHMETIC_WORK // (5 if opaque else 1)):
                values = [term for unknown, variable in hidden.items() for term in (variable, unknown)]
                return gather(goal, detach(instance(general, *values), *related))
        return None

    def _by_search(self, goal: Term) -> Theorem:
        proving = Proving(proofs.lemmas(), math.inf)
        stated = [fact for theorem in self._stated for fact in _parts(theorem)]
        # Facts that are handed over as formulas are first tried without those that are far from the goal.
        for given, share in in_focus([fact.conclusion for fact in stated], goal):
            if theorem := proving.prove(given, goal, share * _FULL_WORK):
                used = [fact for fact in stated if canonical(fact.conclusion) in theorem.hypotheses]
                return detach(discharge(all_of(fact.conclusion for fact in used), theorem), *used)
        raise Unproved(goal)


def lemma(name: str, values: dict[Term, Term]) -> Theorem:
    theorem = axiom(name) if name in AXIOMS else cite(name, proofs.statements()[name])
    return instance(theorem, *(term for pair in values.items() for term in pair))


@cache
def by_arithmetic(implication: Term, work: int = _FULL_WORK) -> Theorem | None:
    given, goal = implication.args
    theorem = Proving(proofs.lemmas(), math.inf).prove(conjuncts(given), goal, work)
    return theorem and discharge(given, theorem)


def _parts(theorem: Theorem) -> list[Theorem]:
    return [gather(part, theorem) for part in conjuncts(theorem.conclusion)]


def _holds(name: str, *variables: Term) -> Term:
    return Term("holds", variables, name)


def _entry(name: str, *variables: Term) -> Term:
    return Term("item", variables, name)


def _instances(fact: Theorem, name: str, value: Term, domain: Term) -> Iterator[Theorem]:
    """A fact about all numbers is used at the index of the same name, and any other at each point of its domain."""
    if fact.conclusion.op == "ForAll":
        variable, over, _ = fact.conclusion.args
        by_name = variable.name.rstrip("'") == name and domain is not SAMPLE
        # The library calls a draw from a prior x, where a setting calls it h.
        is_draw = variable.name.rstrip("'") == "h" and domain.op == "measure" and domain is not SAMPLE
        if (by_name or is_draw) if over is REALS else over is domain:
            yield specialise(fact, value)


def _is_arithmetic(formula: Term) -> bool:
    if formula.op in _CONNECTIVES:
        return all(map(_is_arithmetic, formula.args))
    return formula.op in (*RELATIONS, "Integer", "True", "False")


def _unknowns(term: Term, opaque: Sequence[str]) -> list[Term]:
    """The outermost sums, probabilities and values of unknown functions."""
    if term.op in BINDERS or term.op in FREE_FUNCTIONS or term.op in opaque:
        return [canonical(term)]
    return list(dict.fromkeys(unknown for arg in term.args for unknown in _unknowns(arg, opaque)))


def _related(facts: Sequence[Theorem], goal: Term, opaque: Sequence[str]) -> list[Theorem]:
    """The facts that a chain of shared unknowns links to the goal, and the facts about plain variables alone.

    If the goal is an equation, the definitions of its variables count as linked too.
    """
    reached, groups = set(_unknowns(goal, opaque)), [set(_unknowns(f.conclusion, opaque)) for f in facts]
    for fact, group in zip(facts, groups, strict=True):
        if fact.conclusion.op == "==" and any(
            side.op == "var" and side.name in goal.free for side in fact.conclusion.args
        ):
            reached |= group if goal.op == "==" else set()
    while wider := set().union(*(group for group in groups if group & reached)) - reached:
        reached |= wider
    return [fact for fact, group in zip(facts, groups, strict=True) if group <= reached]
