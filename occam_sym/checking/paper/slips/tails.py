"""A tail bound that grows with its threshold. Small instances cannot show this slip, since such a bound is slack."""

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.searches import trial
from occam_sym.checking.steps import Slip
from occam_sym.reader.elaboration.obligation import Obligation
from occam_sym.terms.binding import core_of, replace
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import Term, larger_and_smaller, subterms, var


def growing_tail(obligation: Obligation) -> Slip | None:
    r"""As in `\Pr[X \ge t] \le e^{t^2/2}`. `\Pr[X > \epsilon] \le \epsilon` is an idiom, so a linear bound passes."""
    claim = core_of(obligation.problem.claim)
    if claim.op not in ("<", "<=") or claim.args[0].op != "Pr":
        return None
    event, bound = claim.args[0].args[2], claim.args[1]
    if event.op not in INEQUALITIES or any(part.op == "Pr" for part in subterms(bound)):
        return None
    large, small = larger_and_smaller(event)
    related = {name for fact in obligation.problem.assumptions if len(fact.free) > 1 for name in fact.free}
    for name in sorted((small.free & bound.free & claim.free) - large.free - related):
        is_alone = conditions.symbols_of(small).keys() == {var(name)}
        if is_alone and _grows(small, name, 1) and _grows(bound, name, 2):
            written = obligation.atoms.get(name, name)
            return Slip("counterexample", f"the bound grows with {written}, though the event gets rarer")
    return None


def _grows(term: Term, name: str, factor: int) -> bool:
    """Whether it grows by more than `factor` when the variable is doubled. An exponential need only grow."""
    larger = replace(term, {var(name): 2 * var(name)})
    is_exponential = any(part.op == "exp" and name in part.free for part in subterms(term))
    symbols = conditions.symbols_of(term)
    if any(symbols.values()):
        return False
    claim = larger >= term if is_exponential else larger > factor * term
    return bool(trial(Problem(claim, tuple(symbol > 0 for symbol in symbols))).tested)
