"""Terms to plain text, which reads back as the same formula."""

from itertools import pairwise

from occam_sym.terms.decimals import decimal_text
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.signature import BINDERS, RELATIONS
from occam_sym.terms.term import CLASS, REALS, SAMPLE, ZERO, Term, is_outcome, subterms, unrestricted

_RELATION, _SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(6)
_NAMES = {
    "Binomial": "IsBinomial",
    **{op: function.long_name for op, function in FUNCTIONS.items() if function.long_name},
    "IndependentFamily": "Independent",
    "interval": "Interval",
    "range": "Range",
    "where": "Where",
    "reals": "Reals",
    "class": "Class()",
    "line": "Interval(-oo, oo)",
}


def show(term: Term) -> str:
    links = term.args if term.op == "And" else ()
    is_chain = all(link.op in RELATIONS for link in links) and all(
        a.args[1] is b.args[0] and (a.op in ("<", "<=")) == (b.op in ("<", "<=")) for a, b in pairwise(links)
    )
    if len(links) > 1 and is_chain:
        return " ".join([_text(links[0]), *(f"{link.op} {_text(link.args[1], _SUM)}" for link in links[1:])])
    return _text(term)


def show_law(law: Law) -> str:
    return f"{show(law.variable)} ~ Binomial({show(law.trials)}, {show(law.rate)})"


def random_names(problem: Problem) -> list[str]:
    """The names that depend on the sample and have no law. The text of a formula does not show which they are."""
    names = {t.name for t in subterms(*problem.terms()) if t.name and any(map(is_outcome, t.args))}
    return sorted(names - {law.variable.name for law in problem.laws})


def _text(term: Term, context: int = _RELATION) -> str:
    text, strength = _bare(term)
    return f"({text})" if strength < context else text


def _list(terms: tuple[Term, ...]) -> str:
    return ", ".join(_text(t) for t in terms if not is_outcome(t))


def _bare(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    if op in RELATIONS:
        return f"{_text(args[0], _SUM)} {op} {_text(args[1], _SUM)}", _RELATION
    if op == "add":
        rest = (
            f" - {_text(a.args[0], _PRODUCT)}" if a.op == "neg" else f" + {_text(a, _PRODUCT)}"
            for a in args[1:]
        )
        return _text(args[0], _PRODUCT) + "".join(rest), _SUM
    if op == "mul":
        first = _text(args[0], _SIGNED if args[0].op == "mul" else _PRODUCT)
        return "*".join([first, *(_text(a, _POWER) for a in args[1:])]), _PRODUCT
    if op == "div":
        return f"{_text(args[0], _PRODUCT)}/{_text(args[1], _POWER)}", _PRODUCT
    if op == "neg":
        return f"-{_text(args[0], _POWER)}", _SIGNED
    if op == "pow":
        return f"{_text(args[0], _ATOM)}**{_text(args[1], _ATOM)}", _POWER
    return (_binder(term) if op in BINDERS else _atom(term)), _ATOM


def _atom(term: Term) -> str:
    if term.op == "num":
        return decimal_text(term.value)
    if term.op == "Piecewise":
        pieces = (f"({_list(term.args[i : i + 2])})" for i in range(0, len(term.args), 2))
        return f"Piecewise({', '.join(pieces)})"
    inside = _list(term.args)
    if term.op == "from":
        return f"Range({inside}, oo)"
    if term.op in ("set", "space"):
        return f"{term.op.capitalize()}({_atom(Term('measure', term.args, term.name))})"
    if term.op in ("Derivative", "Differentiable"):
        (x, _, body), point = term.args[0].args, term.args[1]
        return f"{term.op}({_list((body, x) if point is x else (body, x, point))})"
    if term.op == "LimitAt":
        (x, _, body), point, side = term.args[0].args, *term.args[1:]
        return f"Limit({_list((body, x, point) if side is ZERO else (body, x, point, side))})"
    name = term.name or _NAMES.get(term.op, term.op)
    if not inside:
        return name
    return f"{name}[{inside}]" if term.op in ("item", "measure") else f"{name}({inside})"


def _limits(variable: Term, domain: Term) -> str:
    if domain is CLASS:
        return variable.name
    if domain.op in ("range", "from"):
        return f"({variable.name}, {_list(domain.args)}{', oo' if domain.op == 'from' else ''})"
    return f"({variable.name}, {_text(domain)})"


def _binder(term: Term) -> str:
    variable, domain, body = term.args
    if term.op == "random":
        return _text(body)
    name = _NAMES.get(term.op, term.op)
    if term.op in ("ForAll", "Exists", "Eventually", "where"):
        if domain is SAMPLE and term.op == "ForAll":
            return f"Always({show(body)})"
        return f"{name}({_limits(variable, domain)}, {show(body)})"
    if term.op == "Limit" and domain is REALS:
        return f"Limit({_list((body, variable))}, oo)"
    is_mean = term.op == "Pr" or (domain.op == "measure" and term.op in ("integral", "Integrable"))
    if term.op == "integral":
        is_sum = unrestricted(domain).op not in ("interval", "line", "space", "measure")
        name = "Expect" if is_mean else "Sum" if is_sum else "Integral"
        if domain.op == "interval":
            return f"{name}({_text(body)}, ({_list((variable, *domain.args))}))"
    if domain is SAMPLE:
        return f"{name}({_text(body)})"
    return f"{name}({_text(body)}, {f'{variable.name}, {_text(domain)}' if is_mean else _limits(variable, domain)})"
