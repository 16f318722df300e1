"""Sums, products, extrema, quantifiers and the notions of probability, over ranges and over finite models."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import prod
from typing import Any

from flint import arb, fmpq

from occam_sym.balls.functions import COSTS, FUNCTIONS, binomial, power
from occam_sym.balls.scope import VECTORS, Scope, Space, Truth, closure, key_of
from occam_sym.balls.values import (
    ONE,
    ZERO,
    OutOfReach,
    Undecided,
    Value,
    integer,
    is_integer,
    order,
    require,
    require_unit,
    tidy,
)
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import GIVEN, INFINITY, Term, rational_value, unrestricted


def indicator(truth: Truth) -> Value:
    return arb(0.5, 0.5) if truth is None else ONE if truth else ZERO


def every(truths: Iterable[Truth]) -> Truth:
    found = set(truths)
    return False if False in found else None if None in found else True


def negated(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _limits(domain: Term, scope: Scope) -> list[int]:
    return [integer(scope.of(limit), "a limit of a sum") for limit in domain.args]


def _integers(first: int, last: int, scope: Scope) -> Space:
    scope.spend(max(last - first + 1, 0))
    return [(fmpq(i), ONE) for i in range(first, last + 1)]


def _space(domain: Term, scope: Scope) -> Space:
    if domain.op == "range":
        first, last = _limits(domain, scope)
        return _integers(first, last, scope)
    if domain.op == "where":
        whole = _space(domain.args[1], scope)
        truths = _bodies(domain, [x for x, _ in whole], scope)
        if None in truths:
            raise Undecided("cannot tell whether a point meets a condition")
        return [point for point, truth in zip(whole, truths, strict=True) if truth]
    if domain.op not in ("class", "measure", "set"):
        raise OutOfReach("this domain is not finite")
    if domain.name == GIVEN:
        return _conditional_law(*domain.args, scope=scope)
    given = scope[key_of(domain)]
    space: Space = given.at([scope.of(a) for a in domain.args]) if domain.args else given
    return space


def _bodies(binder: Term, points: Sequence[fmpq], scope: Scope) -> list[Any]:
    """The body at every point, with no short cut: it has to be defined at them all."""
    variable, _, body = binder.args
    scope.spend(len(points) * body.size)
    run, found = closure(body), []
    with scope.binding(variable.name):
        for point in points:
            scope[variable.name] = point
            found.append(run(scope))
    return found


def _weighted(binder: Term, space: Space, scope: Scope) -> list[tuple[Any, Value]]:
    return list(zip(_bodies(binder, [x for x, _ in space], scope), [mass for _, mass in space], strict=True))


def _total(weighted: Iterable[tuple[Value, Value]]) -> Value:
    total = ZERO
    for value, mass in weighted:
        total = tidy(total + (value if mass is ONE else value * mass))
    return total


def breaks(term: Term, name: str, scope: Scope, inner: frozenset[str] = frozenset()) -> list[fmpq]:
    """Points between which `term` does not change with `name`, whatever the `inner` variables are."""
    if name not in term.free:
        return []
    if term.op == "var":
        raise OutOfReach(f"cannot try every value of {name}")
    if term.op in BINDERS:
        variable, domain, body = term.args
        within = [] if variable.name == name else breaks(body, name, scope, inner | {variable.name})
        return breaks(domain, name, scope, inner) + within
    found = []
    for place, arg in enumerate(term.args):
        shift = _shift(arg, name)
        if shift is not None and (term.op in FREE_FUNCTIONS or term.op == "measure"):
            found += [x - shift for x in scope[key_of(term)].listed(place)]
        elif shift is not None and term.op in RELATIONS and not term.args[1 - place].free & {name, *inner}:
            found.append(_rational(term.args[1 - place], scope) - shift)
        else:
            found += breaks(arg, name, scope, inner)
    return found


def _shift(term: Term, name: str) -> fmpq | None:
    """c, if the term is `name + c` for a literal c."""
    first, *rest = term.args if term.op == "add" else [term]
    shifts = [shift for part in rest if (shift := rational_value(part)) is not None]
    if first.op == "var" and first.name == name and len(shifts) == len(rest):
        return fmpq(*sum(shifts).as_integer_ratio())
    return None


def _rational(term: Term, scope: Scope) -> fmpq:
    try:
        value = scope.of(term)
    except ArithmeticError:  # it may stand behind a guard, so the whole may yet be defined
        value = None
    if type(value) is not fmpq:
        raise OutOfReach("cannot try every index")
    return value


def _representatives(binder: Term, scope: Scope) -> Space:
    """Finitely many points of an infinite domain at which the body takes all its values.

    The body is constant from the last of them on.
    """
    variable, domain, body = binder.args
    cuts = sorted({ZERO, *breaks(body, variable.name, scope)})
    if domain.op == "from":
        [first] = _limits(domain, scope)
        return _integers(first, max(first, int(cuts[-1].floor()) + 1), scope)
    between = [(x + y) / 2 for x, y in pairwise(cuts)]
    return [(x, ONE) for x in (cuts[0] - 1, *cuts, *between, cuts[-1] + 1)]


def sum_between(term: Term, first: int, last: int, scope: Scope) -> Value:
    return _total(_weighted(term, _integers(first, last, scope), scope))


def _integral(term: Term, scope: Scope) -> Value:
    return _total(_weighted(term, _space(term.args[1], scope), scope))


def _product(term: Term, scope: Scope) -> Value:
    if unrestricted(term.args[1]).op not in ("range", "class", "set"):
        raise OutOfReach("a product is over a finite range")
    total = ONE
    for factor, _ in _weighted(term, _space(term.args[1], scope), scope):
        total = tidy(total * factor)
    return total


def _probability(term: Term, scope: Scope) -> Value:
    events = _weighted(term, _space(term.args[1], scope), scope)
    return _total((indicator(truth), mass) for truth, mass in events if truth is not False)


def _quantified(term: Term, scope: Scope) -> Truth:
    domain = term.args[1]
    space = _representatives(term, scope) if domain.op in ("reals", "from") else _space(domain, scope)
    turned = negated if term.op == "Exists" else lambda truth: truth
    # A point of probability 0 settles nothing, so "always" may be read as "almost surely" too.
    found = [(turned(truth), mass) for truth, mass in _weighted(term, space, scope)]
    return turned(every(truth if truth or mass > 0 else None for truth, mass in found))


def _integrable(term: Term, scope: Scope) -> Truth:
    _integral(term, scope)
    return True


def _candidates(term: Term, scope: Scope) -> list[Value]:
    """The values of which an extremum is taken."""
    found = _weighted(term, _space(term.args[1], scope), scope)
    if not all(mass > 0 for _, mass in found):
        raise OutOfReach("a point of probability 0 may or may not count")
    return [value for value, _ in found]


def _extremum(term: Term, scope: Scope) -> Value:
    values = _candidates(term, scope)
    require(bool(values), True, "an extremum is over no points")
    return FUNCTIONS["max" if term.op == "Sup" else "min"](*values)


def _vector(term: Term, scope: Scope) -> Value:
    if term.args[1].op != "range":
        raise OutOfReach("a vector is over a range")
    return scope[VECTORS].code(_limits(term.args[1], scope)[0], _candidates(term, scope))


def _at_most(x: Value, y: Value) -> Truth:
    found = order(x, y)
    return None if found is None else found <= 0


def _is_between(x: Value, interval: Term, scope: Scope) -> Truth:
    first, last = interval.args
    low, high = None if first is -INFINITY else scope.of(first), None if last is INFINITY else scope.of(last)
    if low is not None and high is not None:
        require(low <= high, low > high, "an interval ends before it starts")
    return every([low is None or _at_most(low, x), high is None or _at_most(x, high)])


def _member(term: Term, scope: Scope) -> Truth:
    x, domain = scope.of(term.args[0]), term.args[1]
    if domain.op == "reals":
        return True
    if domain.op == "interval":
        return _is_between(x, domain, scope)
    if domain.op in ("set", "where") and unrestricted(domain).op in ("set", "range"):
        return negated(every(negated(_equal(x, point)) for point, _ in _space(domain, scope)))
    if domain.op not in ("range", "from"):
        raise OutOfReach("the points of this domain are not known")
    first, *last = _limits(domain, scope)
    gaps = [order(x, fmpq(first)), *(order(fmpq(end), x) for end in last)]
    return every([is_integer(x), *(None if gap is None else gap >= 0 for gap in gaps)])


def _kind_of_domain(term: Term, scope: Scope) -> Truth:
    [domain] = term.args
    if domain.op not in (("measure",) if term.op == "Probability" else ("range", "from", "class")):
        raise OutOfReach(f"{term.op} is not a matter of numbers")
    for parameter in domain.args:
        value = scope.of(parameter)
        if domain.op != "measure":
            integer(value, "a limit of a sum")
    return True


def _outcomes(variable: Term, scope: Scope) -> list[tuple[fmpq, Value]]:
    """A random variable's value at each outcome, with the outcome's probability."""
    if variable.args[1].op != "measure":
        raise OutOfReach("a random variable is over a probability measure")
    found = _weighted(variable, _space(variable.args[1], scope), scope)
    if any(type(value) is not fmpq for value, _ in found):
        raise Undecided("a random variable's values are not known exactly")
    return found


def _law(outcomes: Iterable[tuple[Any, Value]]) -> dict[Any, Value]:
    masses: dict[Any, Value] = defaultdict(fmpq)
    for value, mass in outcomes:
        masses[value] += mass
    return masses


def _equal(x: Value, y: Value) -> Truth:
    found = order(x, y)
    return None if found is None else found == 0


def _is_binomial(term: Term, scope: Scope) -> Truth:
    variable, trials, rate = term.args
    m, p = integer(scope.of(trials), "m in Binomial(m, p)"), scope.of(rate)
    require(m >= 1, True, "m in Binomial(m, p) is below 1")
    require_unit(p, "p in Binomial(m, p)")
    law = _law(_outcomes(variable, scope))
    scope.spend(m * COSTS["binomial"])
    if sorted(law) != list(range(m + 1)):  # or an event could be undefined for a k that no outcome has
        raise OutOfReach("the outcomes do not take exactly the values 0..m")
    return every(
        _equal(law[k], binomial(fmpq(m), k) * power(p, k) * power(1 - p, m - k))
        for k in map(fmpq, range(m + 1))
    )


def _are_independent(variables: Sequence[list[tuple[fmpq, Value]]]) -> Truth:
    """It is enough to try the combinations that occur: their products then already add up to 1."""
    laws = [_law(variable) for variable in variables]
    joint = _law((tuple(x for x, _ in row), row[0][1]) for row in zip(*variables, strict=True))
    return every(
        _equal(mass, prod(law[x] for law, x in zip(laws, row, strict=True))) for row, mass in joint.items()
    )


def _on_one_space(term: Term, scope: Scope) -> list[list[tuple[fmpq, Value]]]:
    first, second = term.args[:2]
    if first.args[1] is not second.args[1]:
        raise OutOfReach("the random variables are on different spaces")
    return [_outcomes(first, scope), _outcomes(second, scope)]


def _independent_family(term: Term, scope: Scope) -> Truth:
    index, domain, member = term.args
    if index.name in member.args[1].free:
        raise OutOfReach("the random variables are on different spaces")
    return _are_independent(_bodies(term, [x for x, _ in _space(domain, scope)], scope))


def _conditional_law(condition: Term, outcome: Term, *, scope: Scope) -> Space:
    [seen] = _bodies(condition, [scope.of(outcome)], scope)
    points = zip(_space(condition.args[1], scope), _outcomes(condition, scope), strict=True)
    alike = [point for point, (y, _) in points if y == seen]
    whole = sum((mass for _, mass in alike), ZERO)
    if whole > 0:
        return [(x, mass / whole) for x, mass in alike]
    raise OutOfReach("the condition has probability 0")


def _is_measurable(term: Term, scope: Scope) -> Truth:
    values, conditions = _on_one_space(term, scope)
    if not all(mass > 0 for _, mass in values):
        raise OutOfReach("a point of probability 0 may or may not count")
    pairs = {(y, x) for (x, _), (y, _) in zip(values, conditions, strict=True)}
    return len(pairs) == len(dict(pairs))


def _expect_given(term: Term, scope: Scope) -> Value:
    values, conditions = _on_one_space(term, scope)
    [seen] = _bodies(term.args[1], [scope.of(term.args[2])], scope)
    alike = [outcome for outcome, (y, _) in zip(values, conditions, strict=True) if y == seen]
    mass = sum((mass for _, mass in alike), ZERO)
    if mass > 0:
        return _total(alike) / mass
    raise OutOfReach("the condition has probability 0")


RULES: dict[str, Callable[[Term, Scope], Any]] = {
    "integral": _integral,
    "Product": _product,
    "Pr": _probability,
    "ForAll": _quantified,
    "Exists": _quantified,
    "Integrable": _integrable,
    **dict.fromkeys(["Sup", "Inf"], _extremum),
    **dict.fromkeys(["HasSup", "HasInf"], lambda term, scope: bool(_candidates(term, scope))),
    "Vector": _vector,
    "Entry": lambda term, scope: scope[VECTORS].entry(*map(scope.of, term.args)),
    "In": _member,
    "Probability": _kind_of_domain,
    "Countable": _kind_of_domain,
    "random": _outcomes,
    "Binomial": _is_binomial,
    "Independent": lambda term, scope: _are_independent(_on_one_space(term, scope)),
    "IndependentFamily": _independent_family,
    "Measurable": _is_measurable,
    "ExpectGiven": _expect_given,
}
