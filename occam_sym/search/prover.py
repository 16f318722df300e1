"""The prover: takes a goal's logic apart, and tries the tactics on each comparison."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.context import Context
from occam_sym.search.core.facts import Circular
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.integrability import integrable
from occam_sym.search.tactics import (
    bounding,
    cases,
    derivative,
    induction,
    logic,
    probability,
    reshaping,
    sums,
    termwise,
)
from occam_sym.search.tactics.budget import Search
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import FALSE, Term

Method = Callable[[Context, Term, Search], Theorem | None]

_FEW_STEPS = 4  # a failure with so few steps left is not remembered


@dataclass(frozen=True, eq=False)
class Tactic:
    name: str  # as users see it, among what was tried
    method: Method
    work_a_turn: int = 500  # after this much work on one goal, the other tactics go first
    is_quick: bool = False  # whether it may still finish a proof after its round has ended


def _by_lemmas(least_effort: int, effort: engine.Effort) -> Method:
    def tactic(context: Context, goal: Term, search: Search) -> Theorem | None:
        if search.effort < least_effort or (effort, goal) in context.failed:
            return None
        theorem = engine.consequence(context, goal, effort)
        context.failed[effort, goal] = 0
        return theorem

    return tactic


def _by_logs_at_once(context: Context, goal: Term, search: Search) -> Theorem | None:
    has_rules_of_its_own = not names(goal).isdisjoint(("Bin", "Pr", "integral", "Product")) or any(
        term.op == "sqrt" and "exp" in names(term) for term in outside_binders(goal)
    )
    return None if has_rules_of_its_own else reshaping.by_logs(context, goal, search, in_cases=False)


def _by_chernoff_at_once(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Bound a tail through kl early, unless facts about tails may settle the goal exactly."""
    formulas = (fact.normal.conclusion for fact in context.facts)
    is_only_way = "Bin" in names(goal) and all(names(f).isdisjoint(("Bin", "Bin_inv")) for f in formulas)
    return reshaping.by_chernoff(context, goal, search) if is_only_way and context.is_pointwise else None


_TACTICS = [
    Tactic("like terms", termwise.by_like_terms),
    Tactic("taking logs", _by_logs_at_once, is_quick=True),
    Tactic("tails through kl", _by_chernoff_at_once),
    Tactic("probability rules", probability.by_probability, work_a_turn=2000),
    Tactic("simple lemmas", _by_lemmas(0, engine.BRIEF), is_quick=True),
    Tactic("closed forms of sums", sums.by_closed_forms),
    Tactic("squaring a sum", reshaping.by_squaring_a_sum),
    Tactic("termwise comparison", termwise.by_terms),
    Tactic("the Chernoff bound", reshaping.by_chernoff),
    Tactic("boundary cases", cases.by_missing_conditions),
    Tactic("bounding a part", bounding.by_bounding_special),
    Tactic("the definition of kl", reshaping.by_unfolding),
    Tactic("factors", reshaping.by_factors),
    Tactic("induction", induction.by_induction),
    Tactic("both directions", reshaping.by_directions),
    Tactic("derivatives", derivative.by_derivative),
    Tactic("bounding a log or exp", bounding.by_bounding),
    Tactic("sharper lemmas", _by_lemmas(1, engine.MEDIUM)),
    Tactic("splitting the range", derivative.by_splitting),
    Tactic("logs of sums", reshaping.by_logs),
    Tactic("the inverse's equation", reshaping.by_inverse),
    Tactic("contraposition", reshaping.by_contraposition),
    Tactic("cases", cases.by_alternatives),
    Tactic("numeric bounds", _by_lemmas(2, engine.FULL)),
]


class TacticSearch(Search):
    def __call__(self, context: Context, goal: Term) -> Theorem | None:
        if theorem := context.known.get(canonical(goal)):
            return theorem
        failed_at = [context.failed.get((effort, goal), -1) for effort in range(self.effort, 3)]
        if self.depth <= max(failed_at) or self.steps == 0:
            return None
        context.session.spend(0.2)
        context.notice(goal)
        # Sample points know nothing of an `Exists`, so its witness is named before they are asked.
        if goal.op in (*RELATIONS, "False") and (
            theorem := _guarded(logic.by_witnesses, context, goal, self)
        ):
            return theorem
        if context.guide.falsifies(goal):
            return None
        context.failed[2, goal] = self.depth  # no goal is tried within itself
        try:
            theorem = self._proof(context, goal)
        finally:
            context.failed[2, goal] = failed_at[-1]
        if theorem:
            context.known[canonical(goal)] = theorem
        elif context.session.spent <= context.session.round_ends and self.steps > _FEW_STEPS:
            context.failed[self.effort, goal] = self.depth
        return theorem

    def _proof(self, context: Context, goal: Term) -> Theorem | None:
        if goal.op == "True":
            return gather(goal)
        if goal.op not in (*RELATIONS, "False"):
            return _guarded(logic.by_logic, context, goal, self)
        if theorem := context.quick(goal):
            return theorem
        if not context.guide.points and (absurd := context.quick(FALSE)):
            return context.session.glue(goal, [absurd], [goal])
        onward = replace(self, steps=self.steps - 1)
        session = context.session
        costs = context.notes.setdefault(("costs", goal), dict.fromkeys(_TACTICS, 0.0))
        for tactic in sorted(_TACTICS, key=lambda tactic: costs[tactic] // tactic.work_a_turn):
            before = session.spent
            if before > session.round_ends and not tactic.is_quick:
                continue
            if theorem := _guarded(tactic.method, context, goal, onward):
                return theorem
            costs[tactic] += session.spent - before
            if session.spent > before + 2:
                session.tried[tactic.name] = None
        return None


def _guarded(tactic: Method, context: Context, goal: Term, search: Search) -> Theorem | None:
    """Run the tactic. If the kernel refuses one of its steps, only this attempt fails."""
    try:
        return tactic(context, goal, search)
    except (Rejected, Circular, ZeroDivisionError):
        return None


def side_question(context: Context, goal: Term) -> Theorem | None:
    if goal.op == "Integrable":
        return integrable(context, goal) or sums.convergent(context, goal, TacticSearch(2, 1))
    return None
