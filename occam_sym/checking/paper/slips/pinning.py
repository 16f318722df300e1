"""Whether the text says so much of a step's symbols that a failing instance counts against the step."""

from contextlib import suppress
from fractions import Fraction

from occam_sym.checking.paper.conditions import symbols_of
from occam_sym.checking.paper.proving import Attempt
from occam_sym.reader.meaning.facts import Symbol
from occam_sym.reader.meaning.situation import Situation
from occam_sym.search.refuter.trial import Failure, Trial
from occam_sym.terms.binding import core_of
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import INFINITY, Term, subterms

_NUMERICAL = ("interval", "from", "Limit", "LimitAt", "Derivative", "Sup", "Inf")


def fails_within_ranges(situation: Situation, attempt: Attempt) -> bool:
    """Whether the step fails although the text gives each plain letter a range and nothing beside it went unread."""
    obligation, found = attempt.obligation, attempt.trial
    if not found.failure or found.waived or obligation.remarks or obligation.doubt:
        return False
    letters = _plain_letters(situation, attempt).values()
    return bool(letters) and all(_has_a_range(situation, letter) for letter in letters)


def is_plain_arithmetic(situation: Situation, attempt: Attempt) -> bool:
    """Whether both sides are formulas in the same plain letters, and the failure is no numerical error."""
    obligation, failure = attempt.obligation, attempt.trial.failure
    claim = obligation.problem.claim
    if not (
        failure and is_clear(failure, claim, attempt.trial) and not failure.is_tie and obligation.is_exact
    ):
        return False
    return (
        has_the_same_symbols(claim) and symbols_of(claim).keys() == _plain_letters(situation, attempt).keys()
    )


def fails_with_no_symbol(attempt: Attempt) -> bool:
    """Whether the step clearly fails, and is about numbers alone, such as the value of a limit."""
    obligation, failure = attempt.obligation, attempt.trial.failure
    claim = obligation.problem.claim
    is_plain = not (
        symbols_of(claim) or obligation.undeclared.keys() - {"e"} or obligation.doubt or obligation.remarks
    )
    return bool(is_plain and failure and not failure.is_confirmed and is_clear(failure, claim, attempt.trial))


def fails_by_its_method(attempt: Attempt) -> bool:
    """Whether an equation holds on nearly all instances, so that a numerical method probably went wrong on the rest."""
    claim, found = attempt.obligation.problem.claim, attempt.trial
    is_rare = (
        found.failure is not None and not found.failure.is_confirmed and found.counted > 4 * found.failures
    )
    return is_rare and claim.op == "==" and any(term.op in _NUMERICAL for term in subterms(claim))


def is_clear(failure: Failure, claim: Term, found: Trial) -> bool:
    """Whether it is confirmed, or is far wider than the error of the numerical methods that found it.

    A search for an extremum may miss the peak now and then, and a wave may fool any method that goes to infinity.
    """
    if failure.is_confirmed:
        return True
    parts = set(subterms(claim))
    kinds = {term.op for term in parts}
    is_endless = INFINITY in parts or not kinds.isdisjoint(("Limit", "LimitAt", "from"))
    is_rough = "Eventually" in kinds or (is_endless and not kinds.isdisjoint(("sin", "cos")))
    is_rough |= not kinds.isdisjoint(("Sup", "Inf")) and found.counted >= found.failures
    if failure.sides is None or is_rough or kinds.isdisjoint(_NUMERICAL):
        return False
    with suppress(ValueError):
        left, right = (float(Fraction(side)) for side in failure.sides)
        return abs(left - right) > max(abs(left), abs(right), 1e-8 if left and right else 1e-3) / 10
    return False


def has_the_same_symbols(claim: Term) -> bool:
    """Whether both sides of the comparison have the same symbols."""
    comparison = core_of(claim)
    if comparison.op not in RELATIONS:
        return False
    left, right = ({symbol.name for symbol in symbols_of(side)} for side in comparison.args)
    return bool(left) and left == right


def _plain_letters(situation: Situation, attempt: Attempt) -> dict[Term, str]:
    written = {tree.latex for tree in situation.claim.subtrees() if tree.is_plain_letter}
    obligation = attempt.obligation
    variables = (symbol for symbol in symbols_of(obligation.problem.claim) if symbol.op == "var")
    return {v: latex for v in variables if (latex := obligation.atoms.get(v.name, v.name)) in written}


def _has_a_range(situation: Situation, letter: str) -> bool:
    symbol = situation.symbols.get(letter, Symbol())
    return letter in situation.declared.free or (symbol.has_range and not symbol.is_particular)
