"""An instance of a lemma in a derivation's own words: with its defined names, random variables and distributions."""

from occam_sym.checking.setting import Setting
from occam_sym.library.hints import Hint, read_hint
from occam_sym.search.core.session import Symbol
from occam_sym.terms.declarations import Source
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term, as_term, var

_OUTCOME = var("s")


def hint_in(setting: Setting, text: str) -> Hint:
    """A hint as it is understood in this setting.

    A random variable is taken at the outcome `s`. If nothing binds s, the instance is for every outcome.
    """
    hint = read_hint(text)
    shapes = {(d.variable.term.name, len(d.variable.term.args)) for d in setting.random}
    needs_outcome = False

    def at(outcome: Term, term: Term) -> Term:
        if term.op == "domain":
            return Term("measure", name=term.name)
        inner = term.args[0] if term.op in BINDERS and term.args[1] is SAMPLE else outcome
        args = [at(inner, arg) for arg in term.args]
        if term.op in ("var", *FREE_FUNCTIONS) and (term.name, len(args)) in shapes:
            return Term("call" if term.op == "var" else term.op, [*args, outcome], term.name)
        return term.with_args(args)

    values: dict[str, Symbol] = {}
    for name, value in hint.values.items():
        *parameters, written = value if isinstance(value, tuple) else [as_term(value)]
        expanded = setting.expanded(Source(written, f"the hint {hint.name}")).term
        body = at(_OUTCOME, expanded)
        needs_outcome |= _OUTCOME.name in body.free - expanded.free and _OUTCOME not in parameters
        values[name] = (*parameters, body)
    ranges = {x: at(_OUTCOME, domain) for x, domain in hint.ranges}
    if needs_outcome:
        ranges.setdefault(_OUTCOME, SAMPLE)
    return Hint(hint.name, values, tuple(ranges.items()))
