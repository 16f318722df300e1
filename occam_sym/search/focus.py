"""Which facts to try first. In a long derivation most assumptions have nothing to do with the step at hand."""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.theorem import Theorem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import REALS, Term, rational_value, subterms, unrestricted

_STRUCTURE = {*FREE_FUNCTIONS, "Sup", "Inf", "set", "space", "interval", "where", "Derivative", "Entry"}
_STRUCTURE |= {"Limit", "LimitAt", "HasLimit", "Eventually"}

Given = Sequence[Term | Theorem]


def _functions(*formulas: Term) -> set[str]:
    return {term.name for term in subterms(*formulas) if term.op in FREE_FUNCTIONS}


def has_structure(*formulas: Term) -> bool:
    """Whether they speak of more than numbers and explicit sums."""
    return any(term.op in _STRUCTURE or _calls_for_calculus(term) for term in subterms(*formulas))


def is_compared_with_an_integral(series: Term) -> bool:
    """Whether its terms have a power of the index that is no square or root, as `1/k**a` has."""
    x, _, body = series.args
    exponents = [t.args[1] for t in subterms(body) if t.op == "pow" and t.args[0] is x]
    values = [rational_value(exponent) for exponent in exponents if x.name not in exponent.free]
    return any(value is None or value.denominator > 2 for value in values)


def _calls_for_calculus(term: Term) -> bool:
    if term.op == "integral" and term.args[1].op in ("range", "from"):
        return is_compared_with_an_integral(term)
    return term.op == "Exists" and term.args[1] is REALS  # the constant of an order


def is_worked_out(requirement: Term) -> bool:
    """Whether it says that a formula has an integral, a supremum or a limit, which takes finding its value."""
    while requirement.op == "ForAll":
        requirement = requirement.args[2]
    if requirement.op not in ("Integrable", "HasSup", "HasInf", "HasLimit"):
        return False
    x, domain, body = requirement.args
    is_explicit = not any(term.op in FREE_FUNCTIONS and x.name in term.free for term in subterms(body))
    return is_explicit and unrestricted(domain).op in ("reals", "interval", "line", "from")


def is_beyond_tactics(goal: Term) -> bool:
    """Whether there are suprema, sets, vectors or calculus, which `search/tactics/` does not handle."""
    return any(term.op in _STRUCTURE - FREE_FUNCTIONS for term in subterms(goal))


def near(given: Given, goal: Term) -> Given:
    """The facts that have no function but those of `goal`, and share a symbol with it or with such a fact."""
    facts = {fact: fact if isinstance(fact, Term) else fact.conclusion for fact in given}
    plain = {fact: f.free | _functions(f) for fact, f in facts.items() if _functions(f) <= _functions(goal)}
    reached = goal.free | _functions(goal)
    reached = reached.union(*(symbols for symbols in plain.values() if symbols & reached))
    return [fact for fact, symbols in plain.items() if symbols <= reached]


def in_focus(given: Given, goal: Term) -> Iterator[tuple[Given, float]]:
    """Growing sets of the facts, each with its share of the remaining work.

    A fact about indexed or random variables that the goal lacks makes the sample points useless, and invites a
    termwise comparison. Such facts are therefore left out at first. If the goal needs them, the sample points most
    often show that at once.
    """
    wanted = _functions(goal, *(fact.conclusion for fact in given if isinstance(fact, Theorem)))
    near = [fact for fact in given if isinstance(fact, Theorem) or _functions(fact) <= wanted]
    if len(near) < len(given):
        yield near, 1 / 6 if wanted else 2 / 3
    yield given, 1
