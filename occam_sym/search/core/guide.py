"""Sample points, which tell the search what is not worth trying. They prove nothing."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from flint import arb, fmpq

from occam_sym.balls.evaluate import Tie, Undecided, Undefined, enclose, truth
from occam_sym.search.core.forms import CONNECTIVES, names, tidied
from occam_sym.search.core.session import Session
from occam_sym.search.refuter.sampling import Sampler
from occam_sym.terms.binding import bound_over, canonical
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NAMED_DOMAINS, RELATIONS
from occam_sym.terms.term import Term, subterms, total, var

Point = dict[str, Any]

Seeds = Callable[[], list[Point]]

_POINTS, _ENOUGH, _BATCH, _BATCHES = 30, 12, 11, 5
_WORK_A_POINT, _SMALL = 600, 14
_OPAQUE = "?"
_WHOLES = ("ExpectGiven", "Pr", "integral", "Product", "Sup", "Inf", "Vector", "Entry", "Derivative", "Limit")
_ABSTRACT = {
    *FREE_FUNCTIONS,
    *NAMED_DOMAINS,
    "class",
    "from",
    "domain",
    "reals",
    "line",
    "interval",
    "Vector",
    "Entry",
}
_SLOW = ("integral", "Product", "Bin", "Bin_inv", "kl_inv")


def abstracted(term: Term) -> Term:
    """`term` with a new variable for each part that has no value at a sample point.

    The variable of a sum or a probability has a marked name.
    """
    if "abstracted" not in term.memo:
        if term.op in FREE_FUNCTIONS:
            result = var(f"{term.name}:{canonical(term.with_args(map(tidied, term.args))).key}")
        elif term.op in _WHOLES and not _is_computable(term):
            result = var(f"{_OPAQUE}{canonical(term).key}")
        else:
            result = term if term.op in BINDERS else term.with_args(map(abstracted, term.args))
        term.memo["abstracted"] = result
    known: Term = term.memo["abstracted"]
    return known


def _is_computable(term: Term) -> bool:
    return not any(t.op in _ABSTRACT for t in subterms(term))


def _is_plain(formula: Term) -> bool:
    if formula.op in CONNECTIVES:
        return all(map(_is_plain, formula.args))
    return formula.op in (*RELATIONS, "Integer", "True", "False")


def holds_at(formula: Term, point: Point) -> bool | None:
    try:
        return truth(formula, point, _WORK_A_POINT)
    except (Undefined, Undecided):
        return None


def _fits(fact: Term, point: Point) -> bool:
    """Whether the point meets the fact. It also passes if the sides are too close to call, or a sum is too long."""
    try:
        return truth(fact, point, _WORK_A_POINT)
    except Undefined:
        return False
    except Undecided as doubt:
        return (isinstance(doubt, Tie) and fact.op not in ("<", ">", "!=")) or not names(fact).isdisjoint(
            _SLOW
        )


def _is_solvable(fact: Term) -> bool:
    """Whether to hand this fact to the sampler. Large identities and facts with binders are held back.

    The sampler would try to solve them for a variable, and they are most often theorems anyway.
    """
    is_identity = fact.op == "==" and all(side.op != "var" for side in fact.args) and fact.size > _SMALL
    return not is_identity and not bound_over(fact)


def cost(term: Term) -> float:
    """The work of one evaluation of the term."""
    return (3 + min(term.size, _WORK_A_POINT)) / 1200 + 0.12 * len(names(term).intersection(_SLOW))


def value_at(term: Term, point: Point) -> arb | None:
    try:
        value = arb(enclose(abstracted(term), point, _WORK_A_POINT))
    except (Undefined, Undecided):
        return None
    return value if value.is_finite() else None


class Guide:
    """Points that meet `facts`. Those of `parent`, whose facts are among these, are kept where they fit."""

    def __init__(
        self,
        session: Session,
        facts: Sequence[Term],
        parent: "Guide | None",
        seeds: Seeds | None = None,
    ) -> None:
        self.session, self.parent, self.seeds = session, parent, seeds
        self.facts = [abstracted(fact) for fact in facts if _is_plain(fact)]
        # The points ignore how a sum depends on its terms, so they say nothing of what is compared with a sum.
        self._unreliable = {
            name for fact in self.facts if any(n.startswith(_OPAQUE) for n in fact.free) for name in fact.free
        }
        self.facts = [f for f in self.facts if not any(name.startswith(_OPAQUE) for name in f.free)]
        self._falsified: dict[Term, bool] = {}

    @cached_property
    def points(self) -> list[Point]:
        if not self.session.guidance:
            return []
        unknowns = sorted({name for fact in self.facts for name in fact.free})
        old = set(self.parent.facts) if self.parent else set()
        new = [fact for fact in self.facts if fact not in old]
        inherited = self.parent.points if self.parent else []
        if old and not inherited:
            return []
        inherited = inherited if self.seeds is None else self.seeds()
        self.session.spend(len(inherited) * sum(map(cost, new)))
        kept = [p for p in inherited if all(n in p for n in unknowns) and all(_fits(f, p) for f in new)]
        if len(kept) >= _ENOUGH or (self.parent and not new):
            return kept
        return kept + self._drawn(unknowns, _POINTS - len(kept))

    def _drawn(self, unknowns: list[str], count: int) -> list[Point]:
        integers = [f.args[0] for f in self.facts if f.op == "Integer" and f.args[0].op == "var"]
        rest = [f for f in self.facts if not (f.op == "Integer" and f.args[0] in integers)]

        sampler = Sampler([f for f in rest if _is_solvable(f)], unknowns, [n.name for n in integers])
        points: list[Point] = []
        for batch in range(_BATCHES):
            self.session.spend(1 + _BATCH * (sum(map(cost, rest)) * 3 + len(unknowns) / 25))
            points += sampler.points(count - len(points), _BATCH)
            if len(points) >= count or (batch and not points):
                break
        return [point for point in points if all(_fits(f, point) for f in rest if not _is_solvable(f))]

    def points_for(self, term: Term) -> list[Point]:
        """The sample points, extended to the symbols of `term` that no fact mentions. Empty if they could mislead."""
        unknowns = abstracted(term).free
        if any(name.startswith(_OPAQUE) or name in self._unreliable for name in unknowns):
            return []
        for number, point in enumerate(self.points):
            for name in unknowns - point.keys():
                spread = (var(name).key >> 8) % 97 + 31 * number
                point[name] = fmpq(spread % 23 - 11, (1, 7, 2, 40, 3)[spread % 5])
        return self.points

    def across(self, x: Term, domain: Term) -> list[Point]:
        """The points, each with x at one end of a range or inside it."""
        found = []
        for number, point in enumerate(self.points_for(total(domain.args))):
            ends = [value_at(end, point) for end in (*domain.args, domain.args[0] + 9)[:2]]
            first, last = ends[0], ends[-1]
            if first is not None and last is not None and first.is_integer() and last.is_integer():
                a, b = first.unique_fmpz(), last.unique_fmpz()
                values = (a, b, (a + b) // 2, min(a + 1, b), max(a, b - 1))
                found += [{**point, x.name: fmpq(values[(number + n) % 5])} for n in (0, 1)]
        return found[: _POINTS + _ENOUGH]

    def falsifies(self, formula: Term) -> bool:
        if formula not in self._falsified:
            plain = abstracted(formula)
            points = self.points_for(formula) if _is_plain(formula) else []
            failed = next((n for n, point in enumerate(points, 1) if holds_at(plain, point) is False), 0)
            self.session.spend((failed or len(points)) * cost(plain))
            self._falsified[formula] = failed > 0
        return self._falsified[formula]
