"""What `relax` is asked, and each closed form that it answers with."""

from dataclasses import dataclass, replace
from functools import cached_property

from occam_sym.checking.result import Result
from occam_sym.kernel.meaning import defined
from occam_sym.kernel.statement import hypotheses
from occam_sym.latex.writer import formula
from occam_sym.syntax import show
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import REALS, Term, all_of, apply, conjuncts


@dataclass(frozen=True)
class Question:
    """What `relax` is asked. `stated` has the relation as its claim, which holds for every value of any `parameter`."""

    stated: Problem
    unknown: Term
    is_upper: bool
    parameter: Term | None = None

    @property
    def relation(self) -> Term:
        return self.stated.claim

    @cached_property
    def pointwise(self) -> Problem:
        """The problem with the relation among its assumptions, at one value of the parameter."""
        return replace(self.stated, assumptions=(*self.stated.assumptions, self.relation))

    @cached_property
    def ranges(self) -> list[Term]:
        """What is known of the unknown without the relation, or by its being defined."""
        known = [*hypotheses(self.stated), *conjuncts(defined(self.relation))]
        return [f for f in known if f.op in RELATIONS and self.unknown.name in f.free]

    @cached_property
    def problem(self) -> Problem:
        """The assumptions under which each form is proved."""
        t, assumptions = self.parameter, self.stated.assumptions
        if t is None:
            return self.pointwise
        in_range = all_of([*(a for a in assumptions if t.name in a.free), defined(self.relation)])
        always = Term("ForAll", [t, REALS, apply("Implies", in_range, self.relation)])
        declared = hypotheses(replace(self.stated, assumptions=()))
        fixed = [h for h in hypotheses(self.pointwise) if t.name not in h.free and h not in declared]
        return replace(self.stated, assumptions=(*fixed, always))


@dataclass(frozen=True, repr=False, eq=False)
class Form:
    """One proved bound. `result` holds its proof, its verdict and any conditions."""

    claim: Term
    result: Result
    via: tuple[str, ...]
    requirements: tuple[Term, ...] = ()  # the conditions, as terms
    tightest: str = ""  # where, by sampling
    is_classic: bool = False  # it rests only on inequalities that readers know by name

    @property
    def term(self) -> Term:
        return self.claim.args[1]

    @property
    def bound(self) -> str:
        return show(self.term)

    @property
    def conditions(self) -> tuple[str, ...]:
        return self.result.conditions

    @property
    def latex(self) -> str:
        return formula(self.claim)

    def findings(self) -> list[tuple[str, str]]:
        rows = [("needs", ", ".join(self.conditions)), ("via", self.route), ("tightest", self.tightest)]
        return [(word, text) for word, text in rows if text]

    @property
    def route(self) -> str:
        return "; ".join(self.via) or "solving exactly"

    def __repr__(self) -> str:
        return "\n".join([show(self.claim), *(f"  {word}: {text}" for word, text in self.findings())])
