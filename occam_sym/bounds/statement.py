"""What a claim `Pr(failure) <= delta` promises: who is bounded, from which sides, and when."""

from dataclasses import dataclass
from typing import Literal

from occam_sym.terms.term import Term, all_of, apply

Side = Literal["lower", "upper"]
_SIDES: dict[str, Side] = {"<": "lower", ">": "upper"}


@dataclass(frozen=True)
class Promise:
    """With probability `1 - risk`, for every `index` that meets the `guards`, `subject` is within its `limits`."""

    risk: Term
    index: Term | None
    failure: Term  # for one value of the index
    guards: tuple[Term, ...]
    subject: Term
    limits: dict[Side, Term]

    @staticmethod
    def of(claim: Term) -> "Promise":
        if claim.op != "<=" or claim.args[0].op != "Pr":
            raise ValueError("a bound is stated as Pr(failure) <= delta")
        event = claim.args[0].args[2]
        index, failure = event.args[::2] if event.op == "Exists" else (None, event)
        *guards, outside = failure.args if failure.op == "And" else [failure]
        breaches = outside.args if outside.op == "Or" else (outside,)
        subject = breaches[0].args[0]
        limits = {_SIDES[b.op]: b.args[1] for b in breaches if b.op in _SIDES and b.args[0] is subject}
        if len(limits) < len(breaches):
            raise ValueError("a failure is `loss > upper`, `loss < lower`, or one of the two")
        return Promise(claim.args[1], index, failure, tuple(guards), subject, limits)

    @property
    def conclusion(self) -> Term:
        upper = [self.subject <= self.limits["upper"]] if "upper" in self.limits else []
        if "lower" not in self.limits:
            return upper[0]
        lower = self.limits["lower"]
        return all_of([lower <= self.subject, *upper]) if upper else apply(">=", self.subject, lower)
