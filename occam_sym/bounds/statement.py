"""A claim `Pr(failure) <= delta` taken apart: which loss it bounds, from which sides, and at which indices."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from occam_sym.kernel.logic import membership
from occam_sym.syntax import show
from occam_sym.terms.binding import for_all
from occam_sym.terms.term import CLASS, OUTCOME, SAMPLE, Term, all_of, any_of, apply, conjuncts

Side = Literal["lower", "upper"]
_SIDES: dict[str, Side] = {"<": "lower", ">": "upper"}


@dataclass(frozen=True)
class Guarantee:
    """With probability `1 - risk`, at all `indices` that meet the `guards`, `subject` is within its `limits`."""

    risk: Term
    indices: tuple[tuple[Term, Term], ...]  # each with its domain, the outermost first
    failure: Term  # at one value of the indices
    guards: tuple[Term, ...]
    subject: Term
    limits: dict[Side, Term]

    @staticmethod
    def of(claim: Term) -> "Guarantee":
        if claim.op != "<=" or claim.args[0].op != "Pr":
            raise ValueError("a bound is stated as Pr(failure) <= delta")
        failure, indices = claim.args[0].args[2], []
        while failure.op == "Exists":
            indices.append((failure.args[0], failure.args[1]))
            failure = failure.args[2]
        *guards, outside = failure.args if failure.op == "And" else [failure]
        breaches = outside.args if outside.op == "Or" else (outside,)
        subject = breaches[0].args[0]
        limits = {_SIDES[b.op]: b.args[1] for b in breaches if b.op in _SIDES and b.args[0] is subject}
        if len(limits) < len(breaches):
            raise ValueError("a failure is `loss > upper`, `loss < lower`, or one of the two")
        return Guarantee(claim.args[1], tuple(indices), failure, tuple(guards), subject, limits)

    def claim(self, limits: Mapping[Side, Term]) -> Term:
        """The same guarantee, with other limits."""
        breaches = (
            apply(sign, self.subject, limits[side]) for sign, side in _SIDES.items() if side in limits
        )
        event = all_of([*self.guards, any_of(breaches)])
        for index, domain in reversed(self.indices):
            event = Term("Exists", [index, domain, event])
        return Term("Pr", [OUTCOME, SAMPLE, event]) <= self.risk

    def always(self, formula: Term) -> str:
        """The statement that the formula holds for every sample and at all indices."""
        return show(for_all([*self.indices, (OUTCOME, SAMPLE)], formula))

    @property
    def memberships(self) -> list[Term]:
        """The statements that each numeric index lies in its range."""
        return [
            part
            for x, domain in self.indices
            if domain is not CLASS
            for part in conjuncts(membership(x, domain))
        ]

    @property
    def conclusion(self) -> Term:
        upper = [self.subject <= self.limits["upper"]] if "upper" in self.limits else []
        if "lower" not in self.limits:
            return upper[0]
        lower = self.limits["lower"]
        return all_of([lower <= self.subject, *upper]) if upper else apply(">=", self.subject, lower)
