"""Checks that a problem from a certificate means what its plain text says.

The printer writes names as they are and leaves sample points out, so a hand-made problem could print as another.
"""

from occam_sym.errors import InputError
from occam_sym.syntax.grammar import is_name, parse
from occam_sym.syntax.printing import show
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.signature import BINDERS, FORMULA, FREE_FUNCTIONS, NAMED_DOMAINS, NUMBER, RELATIONS
from occam_sym.terms.term import CLASS, INFINITY, OUTCOME, REALS, SAMPLE, Term, subterms, unrestricted, var

_UNWRITTEN = frozenset({"holds", "domain", "line", "Probability", "Countable"})
_CALLED_REALS = Term("measure", name="Reals")
_SUMMED = ("range", "from", "class", "measure", "set", "space", "interval")
# The domains that a binder may run over, or over a part of. The other binders may run over any.
_DOMAINS = {
    "integral": _SUMMED,
    "Integrable": _SUMMED,
    "Product": ("range", "set"),
    "Pr": ("measure", "set", "space", "interval"),
    **dict.fromkeys(["Limit", "HasLimit", "Eventually"], ("from", "reals")),
    "random": ("measure", "reals"),
}
_OVER_THE_SAMPLE = ("integral", "Integrable", "Pr", "ForAll", "random")


def check_legible(problem: Problem) -> None:
    for formula in (problem.claim, *problem.assumptions):
        _require(formula.sort == FORMULA, "a claim or an assumption is not a statement")
        _require(OUTCOME.name not in formula.free, "a random variable stands outside any Pr or Expect")
    for law in problem.laws:
        _require(_is_plain_law(law), "a law is malformed")
    _require(len({law.variable.name for law in problem.laws}) == len(problem.laws), "a variable has two laws")
    parts = list(subterms(*problem.terms()))
    for part in parts:
        _check_operator(part)
    symbols = [part for part in parts if part.name and part is not OUTCOME and part is not SAMPLE]
    _check_symbols(symbols)
    unused = problem.integers - {symbol.name for symbol in symbols}
    _require(all(map(is_name, unused)), "an integer is not a name")


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise InputError(complaint, "the problem")


def _is_plain_law(law: Law) -> bool:
    indices = [index for index, _ in law.indices]
    return (
        law.variable.op in FREE_FUNCTIONS
        and law.variable.args == (*indices, OUTCOME)
        and len(set(indices)) == len(indices)
        and all(index.op == "var" and domain in (CLASS, REALS) for index, domain in law.indices)
        and all(t.sort == NUMBER and OUTCOME.name not in t.free for t in (law.trials, law.rate))
        and not {law.trials, law.rate} & {INFINITY, -INFINITY}
    )


def _check_operator(term: Term) -> None:
    _require(term.op not in _UNWRITTEN, f"{term.op} has no plain text")
    _require(term is not _CALLED_REALS, "a distribution is called Reals")
    written = term.args
    if term.op in BINDERS:
        variable, domain, _ = written
        is_hidden = variable is OUTCOME
        fits = (
            is_hidden == (domain is SAMPLE)
            and (not is_hidden or term.op in _OVER_THE_SAMPLE)
            and unrestricted(domain).op in _DOMAINS.get(term.op, (*_SUMMED, "reals"))
            and (term.op != "Vector" or domain.op == "range")
        )
        _require(fits, f"{term.op} is over a domain that has no plain text")
        written = written[1:]
    elif term.op == "ExpectGiven" or (term.name and _is_random(term)):
        _require(_is_random(term), "a conditional expectation is not at the sample point")
        written = written[:-1]
    over = REALS if term.op in ("Derivative", "Differentiable", "LimitAt") else SAMPLE
    functions = [a for a in term.args if a.op == "random"]
    _require(not (functions and term.name), "a conditional law has no plain text")
    _require(all(f.args[1] is over for f in functions), f"{term.op} of this function has no plain text")
    _require(term.op != "In" or term.args[1] is not SAMPLE, "a point of the sample has no plain text")
    _require(OUTCOME not in written, "the sample point is used as a number")
    # A range up to oo is undefined, and would print as a series.
    if term.op not in (*RELATIONS, "interval") and term is not -INFINITY:
        _require(not {INFINITY, -INFINITY} & set(written), "oo is not one whole side of a comparison")


def _is_random(symbol: Term) -> bool:
    return symbol.args[-1:] == (OUTCOME,)


def _check_symbols(symbols: list[Term]) -> None:
    kinds = dict.fromkeys((s.name, s.op, len(s.args) - _is_random(s), _is_random(s)) for s in symbols)
    randomness: dict[str, bool] = {}
    operators: dict[str, str] = {}
    for name, op, count, is_random in kinds:
        shown = repr(name[:50])
        _require(_reads_back(name, op, count), f"{shown} is not a name")
        _require(randomness.setdefault(name, is_random) == is_random, f"{shown} is both random and fixed")
        if not count and op not in NAMED_DOMAINS:
            _require(operators.setdefault(name, op) == op, f"{shown} names two variables")


def _reads_back(name: str, op: str, count: int) -> bool:
    symbol = Term("call" if op == "call" else "item", [var("i")] * count, name) if count else var(name)
    try:
        return parse(show(symbol)) is symbol
    except InputError:
        return False
