"""What a user's formula says, in the kernel's logic, where every term has a value and none is infinite."""

import operator
from functools import reduce

from occam_sym.kernel.logic import membership
from occam_sym.terms.binding import body_at, fresh
from occam_sym.terms.signature import BINDERS, EXTREMA, RELATIONS
from occam_sym.terms.term import (
    FALSE,
    INFINITY,
    LINE,
    ONE,
    REALS,
    TRUE,
    ZERO,
    Term,
    all_of,
    any_of,
    apply,
    conjuncts,
    equal,
    rational_value,
    unrestricted,
)

_COMPARE = dict(
    zip(RELATIONS, [getattr(operator, n) for n in ("lt", "le", "eq", "ne", "ge", "gt")], strict=True)
)


def asserted(formula: Term) -> Term:
    """The statement that `formula` is defined and true."""
    if formula.op == "And":
        return _each([asserted(part) for part in formula.args])
    if formula.op == "Implies":
        condition, consequence = formula.args
        return _each([defined(condition), _when(meaning(condition), asserted(consequence))])
    if formula.op == "ForAll":
        return _each([defined(formula.args[1]), _for_all(formula, asserted(formula.args[2]))])
    return _each([defined(formula), meaning(formula)])


def meaning(term: Term) -> Term:
    """`term` where it is defined, in fewer operators.

    Infinite sides and ends are resolved, `In` is spelled out, and `min`, `max` and `Piecewise` are made binary.
    """
    if "meaning" not in term.memo:
        finite = _with_finite_limit(term)
        term.memo["meaning"] = _meaning(finite.with_args(map(meaning, finite.args)))
    known: Term = term.memo["meaning"]
    return known


def _with_finite_limit(term: Term) -> Term:
    """F tends to oo where exp(-F) tends to 0."""
    for limit, end in (term.args, term.args[::-1]) if term.op == "==" else ():
        if limit.op in ("Limit", "LimitAt") and (end is INFINITY or end is -INFINITY):
            binder = limit if limit.op == "Limit" else limit.args[0]
            x, domain, body = binder.args
            binder = binder.with_args([x, domain, apply("exp", -body if end is INFINITY else body)])
            return equal(binder if limit.op == "Limit" else limit.with_args([binder, *limit.args[1:]]), ZERO)
    return term


def _one_sided(limit: Term) -> list[Term]:
    """A limit at a point, as one at infinity for each side from which it is taken."""
    function, point, side = limit.args
    y = fresh(function.args[0].name, limit.free)
    points = [point + 1 / y] * (rational_value(side) != -1) + [point - 1 / y] * (rational_value(side) != 1)
    return [Term("Limit", [y, REALS, body_at(function, near)]) for near in points]


def _meaning(term: Term) -> Term:
    if term.op == "LimitAt":
        return _one_sided(term)[0]
    if term.op in ("min", "max"):
        return reduce(lambda a, b: apply(term.op, a, b), term.args)
    if term.op == "Piecewise":
        result = ZERO  # where no piece applies, the term is not defined
        for value, condition in reversed(list(zip(term.args[::2], term.args[1::2], strict=True))):
            result = value if condition is TRUE else apply("Piecewise", value, condition, result, TRUE)
        return result
    if term.op == "In":
        return membership(*term.args)
    if term.op == "interval" and (term.args[0] is -INFINITY or term.args[1] is INFINITY):
        x = fresh("x", term.free)
        limits = _between(term, x, "<=")
        return LINE if limits is TRUE else Term("where", [x, LINE, limits])
    if term.op not in RELATIONS:
        return term
    return all_of(
        _when(all_of([left_case, right_case]), term if not (left or right) else _truth(term.op, left, right))
        for left_case, left in _infinities(term.args[0])
        for right_case, right in _infinities(term.args[1])
    )


def _between(interval: Term, x: Term, relation: str) -> Term:
    """The statement that x lies between the ends. An infinite end sets no condition."""
    low, high = map(meaning, interval.args)
    above = TRUE if low is -INFINITY else apply(relation, low, x)
    return all_of([above, TRUE if high is INFINITY else apply(relation, x, high)])


def _truth(relation: str, left: int, right: int) -> Term:
    return TRUE if _COMPARE[relation](left, right) else FALSE


def _infinities(side: Term) -> list[tuple[Term, int]]:
    """The cases of one whole side: 1 where it is oo, -1 where it is -oo, and 0 where it is finite."""
    if side is INFINITY or side is -INFINITY:
        return [(TRUE, 1 if side is INFINITY else -1)]
    if side.op == "kl":
        return [(apply("Not", _kl_is_finite(*side.args)), 1), (_kl_is_finite(*side.args), 0)]
    return [(TRUE, 0)]


def _kl_is_finite(q: Term, p: Term) -> Term:
    return any_of([all_of([p > 0, p < 1]), equal(q, p)])


def _when(condition: Term, consequence: Term) -> Term:
    if condition is TRUE or consequence is TRUE:
        return consequence
    if consequence is FALSE and condition.op == "Not":
        return condition.args[0]
    return apply("Implies", condition, consequence)


def _each(formulas: list[Term]) -> Term:
    return all_of(dict.fromkeys(part for formula in formulas for part in conjuncts(formula)))


def _for_all(binder: Term, formula: Term) -> Term:
    return TRUE if formula is TRUE else Term("ForAll", [binder.args[0], meaning(binder.args[1]), formula])


def defined(term: Term) -> Term:
    """The conditions under which `term` is defined, inner ones first."""
    if "defined" not in term.memo:
        term.memo["defined"] = _defined(_with_finite_limit(term))
    known: Term = term.memo["defined"]
    return known


def _defined(term: Term) -> Term:
    op, args = term.op, term.args
    if op in ("And", "Or", "Implies"):
        guards = [apply("Not", meaning(a)) if op == "Or" else meaning(a) for a in args]
        return _each([_when(all_of(guards[:i]), defined(a)) for i, a in enumerate(args)])
    if op == "Piecewise":
        value, condition, *rest = args
        otherwise = TRUE if condition is TRUE else defined(Term(op, rest)) if rest else FALSE
        met = meaning(condition)
        return _each([defined(condition), _when(met, defined(value)), _when(apply("Not", met), otherwise)])
    if op == "LimitAt":
        first, *others = sides = _one_sided(term)
        return _each([defined(args[1]), *map(defined, sides), *(meaning(equal(first, s)) for s in others)])
    if op in ("Limit", "HasLimit", "Eventually"):
        x, domain, body = meaning(term).args
        in_the_end = TRUE if defined(args[2]) is TRUE else Term("Eventually", [x, domain, defined(args[2])])
        return _each(
            [defined(args[1]), in_the_end, Term("HasLimit", [x, domain, body]) if op == "Limit" else TRUE]
        )
    if op in BINDERS:
        return _each([defined(args[1]), _for_all(term, _defined_body(term)), _exists(meaning(term))])
    if op == "interval":
        ends = [end for end, far in zip(args, (-INFINITY, INFINITY), strict=True) if end is not far]
        return _each([*map(defined, ends), meaning(args[0]) <= meaning(args[1]) if len(ends) == 2 else TRUE])
    if op in ("Derivative", "Differentiable"):
        function, point = args
        exists = Term("Differentiable", meaning(term).args) if op == "Derivative" else TRUE
        return _each([defined(point), defined(body_at(function, point)), exists])
    inner = [_defined_side(a) if op in RELATIONS else defined(a) for a in args]
    return _each([*inner, *_domain(op, [meaning(a) for a in args])])


def _defined_body(binder: Term) -> Term:
    """An integrand need not be defined at the ends of its interval, which have no measure."""
    x, domain, body = binder.args
    if binder.op in ("integral", "Integrable") and domain.op == "interval" and x.name not in domain.free:
        return _when(_between(domain, x, "<"), defined(body))
    return defined(body)


def _exists(binder: Term) -> Term:
    """The condition that a binder sets on its body as a whole, such as that a series converges."""
    x, domain, body = binder.args
    if binder.op in EXTREMA:
        return Term(EXTREMA[binder.op], binder.args)
    if unrestricted(domain).op == "range":
        return TRUE
    match binder.op:
        case "integral":
            return Term("Integrable", binder.args)
        case "Pr" if unrestricted(domain).op != "measure":
            return Term("Integrable", [x, domain, apply("Indicator", body)])
        case "Product":  # it has finitely many factors
            return Term("Integrable", [x, domain, ONE])
    return TRUE


def _defined_side(side: Term) -> Term:
    if side.op == "kl":
        return _each([*map(defined, side.args), *(bound for a in side.args for bound in _unit(meaning(a)))])
    return TRUE if side is INFINITY or side is -INFINITY else defined(side)


def _unit(x: Term) -> list[Term]:
    return [x >= 0, x <= 1]


def _integer(x: Term) -> Term:
    value = rational_value(x)
    return TRUE if value is not None and value.denominator == 1 else apply("Integer", x)


def binomial_range(m: Term, p: Term) -> list[Term]:
    return [_integer(m), m >= 1, *_unit(p)]


def _domain(op: str, args: list[Term]) -> list[Term]:
    """The conditions under which one operator is defined at its arguments."""
    match op, args:
        case "oo", _:
            return [FALSE]
        case "div", [_, y]:
            return [] if rational_value(y) else [apply("!=", y, 0)]
        case "pow", [x, y]:
            return [_power_is_defined(x, y)]
        case (("log" | "log2" | "Gamma"), [x]):
            return [x > 0]
        case "sqrt", [x]:
            return [x >= 0]
        case (("factorial" | "binomial"), [n, *_]):
            return [*map(_integer, args), n >= 0]
        case (("range" | "from"), _):
            return [*map(_integer, args)]
        case "kl", [q, p]:
            return [*_unit(q), *_unit(p), _kl_is_finite(q, p)]
        case "kl_inv", [q, c]:
            return [*_unit(q), c >= 0]
        case "Bin", [m, k, p]:
            return [*binomial_range(m, p), _integer(k)]
        case "Bin_inv", [m, k, d]:
            return [*binomial_range(m, d), _integer(k), k >= 0, k <= m]
        case "Binomial", [_, m, p]:
            return binomial_range(m, p)
        case "ExpectGiven", [variable, *_]:
            return [Term("Integrable", variable.args)]
    return []


def _power_is_defined(x: Term, y: Term) -> Term:
    exponent = rational_value(y)
    if exponent is None:
        return any_of([x > 0, all_of([equal(x, 0), y >= 0]), all_of([x < 0, _integer(y)])])
    if exponent.denominator == 1:
        return TRUE if exponent >= 0 else apply("!=", x, 0)
    return x >= 0 if exponent > 0 else x > 0
