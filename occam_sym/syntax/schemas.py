"""The wider language of axioms and lemmas, which speak of any formula and any domain.

`Holds(P, x)` is any formula in x, and `F[x]` any term. `(x, D)` is x in any domain; `Sample` and `Reals` are
those two, and `Line` is the reals with Lebesgue measure. `Sum(F[x], (x, D))` is an expectation when D is a
probability measure. `Random(X[s], s)` is X as a function of the sample point s. `Given(Random(Y[t], t), s)`
is the law of the sample given that Y is as it is at s.
"""

from collections.abc import Sequence

from occam_sym.syntax.calls import Item, build_call
from occam_sym.syntax.grammar import read
from occam_sym.terms.signature import DOMAIN
from occam_sym.terms.term import CLASS, GIVEN, LINE, REALS, SAMPLE, Term

_NAMED_DOMAINS = {"Sample": SAMPLE, "Reals": REALS, "Class": CLASS, "Line": LINE}
_BODY_FIRST = {"Sum": "integral", "Integrable": "Integrable", "Pr": "Pr"}
_BODY_FIRST |= {name: name for name in ("Sup", "Inf", "HasSup", "HasInf", "Limit", "HasLimit")}


def parse_schema(text: str, name: str = "") -> Term:
    return read(text, name, _build).term


def _domain(symbol: Term) -> Term:
    if symbol.sort == DOMAIN:
        return symbol
    if symbol.op == "call" and symbol.name == "Measure":
        return Term("measure", symbol.args[0].args, symbol.args[0].name)
    return _NAMED_DOMAINS.get(symbol.name) or Term("domain", name=symbol.name)


def _build(name: str, args: Sequence[Item]) -> Term:
    terms = [a for a in args if isinstance(a, Term)]
    match name, args:
        case "Holds", _:
            return Term("holds", terms[1:], terms[0].name)
        case (("Probability" | "Countable"), [Term() as symbol]):
            return Term(name, [_domain(symbol)])
        case "Random", [Term() as body, Term() as point]:
            return Term("random", [point, SAMPLE, body])
        case "Independent", [Term() as variable, (Term() as i, Term() as first, Term() as last)]:
            return Term("IndependentFamily", [i, Term("range", [first, last]), variable])
        case (("Binomial" | "Independent" | "Measurable" | "ExpectGiven"), _):
            return Term(name, terms)
        case "Given", _:
            return Term("measure", terms, GIVEN)
        case (("ForAll" | "Exists" | "Eventually"), [(Term() as x, Term() as symbol), Term() as body]):
            return Term(name, [x, _domain(symbol), body])
        case "Where", [(Term() as x, Term() as symbol), Term() as body]:
            return Term("where", [x, _domain(symbol), body])
        case "In", [Term() as point, Term() as symbol]:
            return Term(name, [point, _domain(symbol)])
        case _, [Term() as body, (Term() as x, Term() as symbol)] if name in _BODY_FIRST:
            return Term(_BODY_FIRST[name], [x, _domain(symbol), body])
    return build_call(name, args)


def parse_symbol(symbol: str, value: str) -> tuple[Term, Term]:
    """The two sides of a substitution such as `x := 1`, `F[i] := i**2` or `D := (_, 0, n)`.

    A domain's `_` stands for its variable, and may be left out: `(0, n)`, `Sample`.
    """
    if symbol in ("C", "D"):
        if not value.lstrip("( ").startswith("_"):
            value = f"(_, {value[1:-1] if value.startswith('(') else value})"
        return Term("domain", name=symbol), parse_schema(f"ForAll({value}, True)").args[1]
    return parse_schema(symbol), parse_schema(value)
