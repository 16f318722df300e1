"""Whether the text says so much of a step's symbols that a failing instance counts against the step."""

from occam_sym.checking.paper.conditions import symbols_of
from occam_sym.checking.paper.proving import Attempt
from occam_sym.reader.meaning.facts import Symbol
from occam_sym.reader.meaning.situation import Situation
from occam_sym.terms.binding import core_of
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term


def fails_within_ranges(situation: Situation, attempt: Attempt) -> bool:
    """Whether the step fails although the text gives each plain letter a range and nothing beside it went unread."""
    obligation, found = attempt.obligation, attempt.trial
    if not found.failure or found.waived or obligation.remarks or obligation.doubt:
        return False
    letters = _plain_letters(situation, attempt).values()
    return bool(letters) and all(_has_a_range(situation, letter) for letter in letters)


def is_plain_arithmetic(situation: Situation, attempt: Attempt) -> bool:
    """Whether both sides are formulas in the same plain letters, and exact arithmetic confirms the failure."""
    obligation, failure = attempt.obligation, attempt.trial.failure
    if not (failure and failure.is_confirmed and not failure.is_tie and obligation.is_exact):
        return False
    claim = obligation.problem.claim
    return (
        has_the_same_symbols(claim) and symbols_of(claim).keys() == _plain_letters(situation, attempt).keys()
    )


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
