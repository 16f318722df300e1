"""What `name(arguments)` means in plain text."""

from collections.abc import Callable, Sequence
from functools import partial

from occam_sym.terms.binding import for_all, fresh, replace
from occam_sym.terms.functions import FUNCTIONS, SPELLINGS
from occam_sym.terms.signature import DOMAIN, FORMULA, NUMBER
from occam_sym.terms.term import (
    CLASS,
    INFINITY,
    OUTCOME,
    REALS,
    SAMPLE,
    ZERO,
    MalformedTerm,
    Term,
    apply,
    rational_value,
    unrestricted,
    var,
)

Item = Term | tuple["Item", ...]
CallReader = Callable[[str, Sequence[Item]], Term]

_ALIASES = {
    **{name: op for name, op in SPELLINGS.items() if name != op},
    "SumOver": "Sum",
    "Rational": "div",
    "Eq": "==",
    "Ne": "!=",
    "Le": "<=",
    "Lt": "<",
    "Ge": ">=",
    "Gt": ">",
    "Interval": "interval",
}
_PLAIN = FUNCTIONS.keys() & SPELLINGS.keys()
_PLAIN |= {"Entry", "And", "Or", "Not", "Implies", "Equivalent", "Integer", "Indicator"}
_EXTREMA = ("Sup", "Inf", "HasSup", "HasInf")
_USAGE = {
    "Sum": "Sum(term, (i, a, b)), or Sum(term, h) over the class",
    "Product": "Product(term, (i, a, b))",
    "Exists": "Exists(h, event), or Exists((i, a, b), event)",
    "ForAll": "ForAll(h, statement), or ForAll((i, a, b), statement)",
    "Integral": "Integral(term, (x, a, b)), or Integral(term, (x, Space(mu)))",
    **{name: f"{name}(term, (x, domain)), or {name}(term, (i, a, b))" for name in _EXTREMA},
    "Vector": "Vector(term, (k, a, b))",
    "Entry": "Entry(vector, k)",
    **{name: f"{name}(term, x), or {name}(term, x, point)" for name in ("Derivative", "Differentiable")},
    "Limit": "Limit(term, x, point), with 1 or -1 last for one side; or Limit(term, (n, a, oo))",
    "HasLimit": "HasLimit(term, (x, Reals)), or HasLimit(term, (n, a, oo))",
    "Eventually": "Eventually((x, Reals), statement), or Eventually((n, a, oo), statement)",
    "IsBigO": "IsBigO(term, rate, (n, a, oo), ...), with each variable that the constant is independent of",
    "In": "In(x, domain)",
    "interval": "Interval(a, b)",
    "Range": "Range(a, b)",
    "Class": "Class()",
    "Where": "Where((x, domain), condition)",
    **{name: f"{name}(S), or {name}(S[t])" for name in ("Set", "Space")},
    "Pr": "Pr(event)",
    "Expect": "Expect(term), or Expect(term, h, P) for h drawn from P",
    "ExpectGiven": "ExpectGiven(X, Y)",
    "Always": "Always(event)",
    "Integrable": "Integrable(X), or Integrable of the arguments of a Sum or an Expect",
    "Independent": "Independent(X, Y), or Independent(X[i], (i, a, b))",
    "Measurable": "Measurable(X, Y)",
    "IsBinomial": "IsBinomial(X, m, p)",
    "Piecewise": "Piecewise((value, condition), ..., (value, True))",
    "kl": "kl(q, p)",
    "kl_inv": "kl_inv(q, c)",
    "Bin": "Bin(m, k, p)",
    "Bin_inv": "Bin_inv(m, k, delta)",
    "binomial": "binomial(n, k)",
    **{name: f"{name}(a, b, ...), of two or more numbers" for name in ("min", "max")},
    **{name: f"{name}(a, b, ...), of statements" for name in ("And", "Or")},
    **{name: f"{name}(a, b), of two statements" for name in ("Implies", "Equivalent")},
    **{name: f"{name}(a), of one statement" for name in ("Not", "Indicator")},
}


class BadCall(ValueError):
    """Well-formed text that means nothing. The reader adds the place."""


def expect_number(item: Item) -> Term:
    if isinstance(item, tuple) or item.sort != NUMBER:
        raise BadCall("a number is needed here, not a statement or a list")
    return item


def build_call(written: str, args: Sequence[Item]) -> Term:
    name = _ALIASES.get(written, written)
    try:
        if name in _SPECIAL:
            return _SPECIAL[name](args)
        if name in _PLAIN or written in _ALIASES:
            return Term(name, _terms(args))
    except ValueError:  # the wrong number or sort of arguments
        raise BadCall(f"write {_USAGE.get(name, f'{written}(x), of one number')}") from None
    try:
        return Term("call", _terms(args), name)
    except MalformedTerm:
        raise BadCall(f"unknown function {name}") from None


def _terms(args: Sequence[Item]) -> list[Term]:
    terms = [a for a in args if isinstance(a, Term)]
    if len(terms) < len(args):
        raise MalformedTerm("a list in brackets")
    return terms


def _limits(item: Item) -> tuple[Term, Term]:
    """The variable and domain of `h`, `(i, a, b)`, `(x, Reals)`, `(x, P)` or `(x, Set(S))`."""
    if isinstance(item, Term):
        return item, CLASS
    if len(item) == 2:
        variable, domain = _terms(item)
        return variable, _domain(domain)
    variable, first, last = _terms(item)
    return variable, _range(first, last)


def _range(first: Term, last: Term) -> Term:
    return apply("from", first) if last is INFINITY else apply("range", first, last)


def _domain(term: Term) -> Term:
    return REALS if term is var("Reals") else _measure(term)


def _measure(term: Term) -> Term:
    if term is var("Reals"):
        raise MalformedTerm("not the name of a distribution")
    return term if term.sort == DOMAIN else _named_domain("measure", [term])


def _named_domain(op: str, args: Sequence[Item]) -> Term:
    [symbol] = _terms(args)
    if symbol.op not in ("var", "item"):
        raise MalformedTerm("not a name")
    return Term(op, symbol.args, symbol.name)


def _explicit_range(args: Sequence[Item]) -> Term:
    first, last = _terms(args)
    return _range(first, last)


def _member(args: Sequence[Item]) -> Term:
    point, domain = _terms(args)
    return Term("In", [point, _domain(domain)])


def _integral(args: Sequence[Item]) -> Term:
    """As in SymPy, `(x, a, b)` is an interval here, and the first limits are the innermost."""
    body, *limits = args
    for position, item in enumerate(limits):
        if isinstance(item, tuple) and len(item) == 3:
            limits[position] = (item[0], Term("interval", _terms(item[1:])))
    return _over_limits("integral", [body, *limits])


def _derivative(op: str, args: Sequence[Item]) -> Term:
    body, x, *point = _terms(args)
    return Term(op, [Term("random", [x, REALS, body]), *(point or [x])])


def _limit(args: Sequence[Item]) -> Term:
    if len(args) == 2:
        return _at_infinity("Limit", args[1], args[0])
    body, x, point, side = _terms([*args, ZERO] if len(args) == 3 else args)
    if rational_value(side) not in (-1, 0, 1) or (point in (INFINITY, -INFINITY) and len(args) > 3):
        raise MalformedTerm("no such side")
    if point in (INFINITY, -INFINITY):
        return Term("Limit", [x, REALS, body if point is INFINITY else replace(body, {x: -x})])
    return Term("LimitAt", [Term("random", [x, REALS, body]), point, side])


def _at_infinity(op: str, *args: Item) -> Term:
    term = _quantifier(op, args)
    if term.args[1].op not in ("reals", "from"):
        raise MalformedTerm("the variable cannot grow without bound")
    return term


def _big_o(args: Sequence[Item]) -> Term:
    """The statement that there is one constant for all values of the variables."""
    (size, rate), limits = _terms(args[:2]), [_limits(item) for item in args[2:]]
    if not limits:
        raise MalformedTerm("no variable")
    c = fresh("C", size.free.union(rate.free, *(part.free for pair in limits for part in pair)))
    bound = for_all(limits, apply("abs", size) <= c * apply("abs", rate))
    return Term("Exists", [c, REALS, bound])


def _over_limits(op: str, args: Sequence[Item]) -> Term:
    body, *limits = args
    if not limits:
        raise MalformedTerm("no limits")
    [term] = _terms([body])
    for item in limits:
        variable, domain = _limits(item)
        if not _fits(op, domain):
            raise MalformedTerm("no such sum or product")
        term = Term(op, [variable, domain, term])
    return term


def _fits(op: str, domain: Term) -> bool:
    if op == "Vector":
        return domain.op == "range"
    if op == "Product":
        return unrestricted(domain).op in ("range", "set")
    return op in _EXTREMA or (domain.op != "measure" and unrestricted(domain) is not REALS)


def _over_measure(op: str, args: Sequence[Item]) -> Term:
    if len(args) == 1:
        return Term(op, [OUTCOME, SAMPLE, *_terms(args)])
    body, variable, measure = _terms(args)
    if unrestricted(domain := _measure(measure)) is REALS:
        raise MalformedTerm("no such measure")
    return Term(op, [variable, domain, body])


def _quantifier(op: str, args: Sequence[Item]) -> Term:
    limits, body = args
    return Term(op, [*_limits(limits), *_terms([body])])


def _random(item: Item) -> Term:
    return Term("random", [OUTCOME, SAMPLE, *_terms([item])])


def _independent(args: Sequence[Item]) -> Term:
    first, second = args
    if isinstance(second, tuple):
        return Term("IndependentFamily", [*_limits(second), _random(first)])
    return Term("Independent", [_random(first), _random(second)])


def _piecewise(args: Sequence[Item]) -> Term:
    if not all(isinstance(piece, tuple) and len(piece) == 2 for piece in args):
        raise MalformedTerm("not pairs")
    return Term("Piecewise", [part for piece in args if isinstance(piece, tuple) for part in _terms(piece)])


def _log(args: Sequence[Item]) -> Term:
    if len(args) != 2:
        return Term("log", _terms(args))
    x, base = _terms(args)
    return apply("log", x) / apply("log", base)


def _always(args: Sequence[Item]) -> Term:
    [event] = _terms(args)
    if event.sort != FORMULA:
        raise MalformedTerm("not an event")
    return Term("ForAll", [OUTCOME, SAMPLE, event])


_SPECIAL: dict[str, Callable[[Sequence[Item]], Term]] = {
    "log": _log,
    "log10": lambda args: Term("log", _terms(args)) / apply("log", 10),
    "Sum": lambda args: _over_limits("integral", args),
    "Product": lambda args: _over_limits("Product", args),
    "Integral": _integral,
    **{name: partial(_over_limits, name) for name in (*_EXTREMA, "Vector")},
    **{name: partial(_derivative, name) for name in ("Derivative", "Differentiable")},
    "Limit": _limit,
    "HasLimit": lambda args: _at_infinity("HasLimit", *args[::-1]),
    "Eventually": lambda args: _at_infinity("Eventually", *args),
    "IsBigO": _big_o,
    "In": _member,
    "Range": _explicit_range,
    "Class": lambda args: Term("class", _terms(args)),
    "Set": partial(_named_domain, "set"),
    "Space": partial(_named_domain, "space"),
    "Where": partial(_quantifier, "where"),
    "Exists": lambda args: _quantifier("Exists", args),
    "ForAll": lambda args: _quantifier("ForAll", args),
    "Pr": lambda args: _over_measure("Pr", args),
    "Expect": lambda args: _over_measure("integral", args),
    "ExpectGiven": lambda args: Term("ExpectGiven", [*map(_random, args), OUTCOME]),
    "Integrable": lambda args: (_over_limits if len(args) == 2 else _over_measure)("Integrable", args),
    "Always": _always,
    "IsBinomial": lambda args: Term("Binomial", [*map(_random, args[:1]), *_terms(args[1:])]),
    "Independent": _independent,
    "Measurable": lambda args: Term("Measurable", [*map(_random, args)]),
    "Piecewise": _piecewise,
}
