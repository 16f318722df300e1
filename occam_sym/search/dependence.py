"""Why a probability bound may fail: something that must be fixed before the sample depends on it."""

from occam_sym.syntax.printing import show
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term, is_outcome, subterms

_NEEDS_IT_FIXED = "the rules of probability need it fixed before the sample is drawn"
_OF_DISTRIBUTIONS = ("integral", "Pr", "random")


def _random_names(*terms: Term) -> list[str]:
    found = (t.name for t in subterms(*terms) if t.op in FREE_FUNCTIONS and any(map(is_outcome, t.args)))
    return list(dict.fromkeys(found))


def dependence_note(problem: Problem) -> str:
    for term in subterms(*problem.terms()):
        role, part = "", term
        if term.op in ("Bin_inv", "kl_inv") and _has_law(problem, term.args[-2]):
            role, part = "the level", term.args[-1]
        elif term.op == "measure" and any(map(is_outcome, term.args)):
            return f"the distribution {term.name} depends on the sample, but {_NEEDS_IT_FIXED}"
        elif term.op == "measure":
            role = "the distribution"
        elif term.op == "integral" and term.args[1].op == "class" and term.args[2].op in FREE_FUNCTIONS:
            role, part = "the weight", term.args[2]
        if role and (names := _random_names(part)):
            return f"{role} {show(part)} depends on the sample, through {', '.join(names)}, but {_NEEDS_IT_FIXED}"
    if tuned := _tuned(problem):
        return (
            f"{tuned[0]} depends on the sample in an unknown way, but a bound that holds for each fixed "
            f"{tuned[0]} needs a union bound before it may be tuned"
        )
    return ""


def _tuned(problem: Problem) -> list[str]:
    """The claim's random numbers that have no stated distribution, such as a rate that was tuned on the sample.

    The list is empty unless the claim also has a variable whose distribution is described.
    """
    averaged = [
        t for t in subterms(*problem.assumptions) if t.op in _OF_DISTRIBUTIONS and t.args[1] is SAMPLE
    ]
    described = _random_names(*averaged, *(law.variable for law in problem.laws))
    if set(_random_names(problem.claim)).isdisjoint(described):
        return []
    numbers = [t for t in subterms(problem.claim) if t.op in FREE_FUNCTIONS and len(t.args) == 1]
    return [name for name in _random_names(*numbers) if name not in described]


def _has_law(problem: Problem, term: Term) -> bool:
    return any(law.variable.name in _random_names(term) for law in problem.laws)
