"""Whether a step fails only at some values of its symbols, and whether the text allows those."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from itertools import permutations

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.searches import trial
from occam_sym.reader.elaboration.obligation import Obligation
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.tex.tokens import Token
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.terms.binding import bound_over, core_of
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import Term, rational_value, subterms

_MOST_SYMBOLS = 6
_MOST_ORDERED = 3
_NEAR = 3  # lines
_LARGE, _LONG = 1000, 4  # a number, and the length of a sum
_CEILINGS = (Fraction(1), Fraction(1, 2), Fraction(1, 4))
_FLOORS = (Fraction(0), Fraction(1), Fraction(2), Fraction(3), Fraction(4))


def as_usual(obligation: Obligation, *, keeps_cases: bool = False) -> Problem:
    """The problem with the signs and ranges that papers often leave unsaid. A slip has to show even under these.

    With `keeps_cases`, a symbol in an absolute value or an event gets no sign, since that would settle the case.
    """
    claim = opened(obligation.problem)[0]
    sides = subterms(*core_of(claim).args) if keeps_cases else ()
    bars = [term for term in sides if term.op in ("abs", *INEQUALITIES)]
    barred = {term.name for term in subterms(*bars) if term.name}
    signs = [
        sign
        for sign in conditions.positivity(obligation)
        if barred.isdisjoint(s.name for s in conditions.symbols_of(sign))
    ]
    return conditions.under(obligation.problem, [*signs, *conditions.usual_ranges(obligation)])


def as_usual_if_possible(obligation: Obligation) -> Problem:
    """As `as_usual` with `keeps_cases`, unless the text contradicts the usual ranges."""
    usual = as_usual(obligation, keeps_cases=True)
    found = trial(usual)
    return usual if found.failure or found.counted else obligation.problem


def holds_in_a_regime(problem: Problem, settled: Collection[str] = ()) -> bool:
    """Whether an inequality holds once a symbol is large, small or below another, or its differences are positive.

    Nothing more is supposed of the `settled` symbols.
    """
    return any(trial(conditions.under(problem, regime)).tested for regime in _regimes(problem.claim, settled))


def settled_symbols(obligation: Obligation, at: Token) -> set[str]:
    """The symbols whose range is given right beside the step, so that the author hardly has another in mind."""
    facts = obligation.problem.assumptions
    near = [
        fact
        for fact in facts
        for said in obligation.sources[fact]
        if said.basis == "stated"
        and not said.steps
        and said.file == at.file
        and abs(said.line - at.line) <= _NEAR
    ]
    return {side.name for fact in near if fact.op in INEQUALITIES for side in fact.args if side.op == "var"}


def said_to_be_real(situation: Situation, obligation: Obligation, at: Token) -> set[str]:
    """The symbols that the text lets be any real number, right beside the step."""
    near = [
        fact.formula.args[0]
        for fact in situation.hypotheses
        if fact.formula and fact.formula.latex.endswith(r"\in\mathbb{R}")
        if fact.evidence.file == at.file and abs(fact.evidence.line - at.line) <= _NEAR
    ]
    letters = {letter.latex for listed in near for letter in listed.items()}
    return {name for name, latex in obligation.atoms.items() if latex in letters}


def _regimes(claim: Term, settled: Collection[str]) -> Iterator[list[Term]]:
    parts = [
        t for t in subterms(claim, under_binders=False) if t not in claim.args and not _is_settled(t, settled)
    ]
    signed = [t for t in parts if t.op == "log" or (t.op == "add" and any(a.op == "neg" for a in t.args))]
    if signed:
        yield [term >= 0 for term in signed]
    sizes = {name for _, domain in bound_over(claim) for name in domain.free}
    for symbol in (symbol for symbol in _variables(claim) if symbol.name not in settled):
        yield [symbol >= (_LONG if symbol.name in sizes else _LARGE)]
        yield from [[symbol <= Fraction(1, _LARGE)]] * (symbol.name not in sizes)
    plain = [s for s, around in conditions.symbols_of(claim).items() if not around and s.name not in sizes]
    for first, second in permutations(plain, 2) if len(plain) <= _MOST_ORDERED else ():
        if not {first.name, second.name} <= set(settled):
            yield [first <= second]


def _is_settled(term: Term, settled: Collection[str]) -> bool:
    return all(symbol.name in settled for symbol in conditions.symbols_of(term))


def narrower_range(problem: Problem, latex: Mapping[str, str]) -> str:
    """A sentence that names a narrower range of one symbol in which the step holds, or "" if there is none."""
    claim, facts = opened(problem)
    for symbol in _variables(claim):
        name = latex.get(symbol.name, symbol.name)
        for limit, is_upper in _limits(symbol, facts):
            for end in _CEILINGS if is_upper else _FLOORS:
                condition = symbol <= end if is_upper else symbol >= end
                is_narrower = end < limit if is_upper else end > limit
                if is_narrower and trial(conditions.under(problem, [condition])).tested:
                    sign, way = (r"\le", "up") if is_upper else (r"\ge", "down")
                    return f"it holds for {name} {sign} {end}, but the text lets {name} go {way} to {limit}"
    return ""


def _limits(symbol: Term, facts: list[Term]) -> Iterator[tuple[Fraction, bool]]:
    """Each stated limit of the symbol, with whether it is an upper one. A limit of 0 only gives a sign, and is
    left out.
    """
    for fact in facts:
        if fact.op in INEQUALITIES and symbol in fact.args:
            is_first = fact.args[0] is symbol
            if limit := rational_value(fact.args[is_first]):
                yield limit, is_first == (fact.op[0] == "<")


def _variables(claim: Term) -> list[Term]:
    return [symbol for symbol in conditions.symbols_of(claim) if symbol.op == "var"][:_MOST_SYMBOLS]
