"""Solving a comparison for a variable that occurs in it once, by undoing the operations around it."""

from dataclasses import dataclass, replace

from occam_sym.terms.signature import DIRECTION, OPPOSITE, RELATIONS
from occam_sym.terms.term import INFINITY, ONE, ZERO, Term, apply, as_term, product, rational_value, total


@dataclass(frozen=True)
class Bound:
    """The variable is above `limit` (direction 1), below it (-1) or equal to it (0).

    Each negative one of `scales` turns the direction, and a negative one of `guards` voids the bound.
    Unless it is `exact`, it is only a good guess, and the comparison has to be evaluated.
    """

    limit: Term
    direction: int
    strict: bool
    scales: tuple[Term, ...] = ()
    guards: tuple[Term, ...] = ()
    exact: bool = True

    def at(self, limit: Term, scale: Term = ONE, guard: Term = ONE, exact: bool = True) -> "Bound":
        factor, least = rational_value(scale), rational_value(guard)
        plain_scale, plain_guard = bool(factor), least is not None and least > 0
        return Bound(
            limit,
            -self.direction if factor is not None and factor < 0 else self.direction,
            self.strict,
            self.scales if plain_scale else (*self.scales, scale),
            self.guards if plain_guard else (*self.guards, guard),
            self.exact and exact and plain_scale and plain_guard,
        )


def negation(formula: Term) -> Term:
    """The negation of `formula`, with the `Not` moved inwards through comparisons and connectives."""
    op, args = formula.op, formula.args
    if op in RELATIONS:
        return Term(OPPOSITE[op], args)
    if op in ("And", "Or"):
        return Term("Or" if op == "And" else "And", map(negation, args))
    if op == "Implies":
        return Term("And", [args[0], negation(args[1])])
    return args[0] if op == "Not" else Term("Not", [formula])


def solved(relation: Term, name: str, mirrored: bool = False) -> list[Bound]:
    """The bounds that `relation` puts on the variable, or none if it cannot be solved.

    `mirrored` takes the negative root where a root has to be chosen.
    """
    if relation.op not in DIRECTION or any(side in (INFINITY, -INFINITY) for side in relation.args):
        return []
    left, right = relation.args
    if (name in left.free) == (name in right.free):
        return []
    direction = DIRECTION[relation.op]
    if name in right.free:
        left, right, direction = right, left, -direction
    return _undone(left, Bound(right, direction, relation.op in ("<", ">")), name, mirrored)


def inverse(term: Term, x: Term, value: Term) -> Term | None:
    """The x at which `term` equals `value`, if x occurs once in `term`. Of two roots it is the positive one."""
    found = (
        _undone(term, Bound(value, 0, strict=False), x.name, mirrored=False) if x.name in term.free else []
    )
    return found[0].limit if found else None


def _undone(term: Term, bound: Bound, name: str, mirrored: bool) -> list[Bound]:
    if term.op == "var":
        return [bound]
    places = [place for place, arg in enumerate(term.args) if name in arg.free]
    if len(places) > 1:
        return []
    [place] = places
    others = [*term.args[:place], *term.args[place + 1 :]]
    inner = _one_step(term.op, place, others, bound, mirrored)
    return [found for step in inner for found in _undone(term.args[place], step, name, mirrored)]


def _one_step(op: str, place: int, others: list[Term], bound: Bound, mirrored: bool) -> list[Bound]:
    limit = bound.limit
    match op, place:
        case "add", _:
            return [bound.at(limit - total(others))]
        case "neg", _:
            return [_negative(bound)]
        case "mul", _:
            return [bound.at(limit / product(others), scale=product(others))]
        case "div", 0:
            return [bound.at(limit * others[0], scale=others[0])]
        case "div", 1:
            return [bound.at(others[0] / limit, scale=-limit, exact=False)]
        case "log", _:
            return [bound.at(apply("exp", limit), exact=False)]
        case "log2", _:
            return [bound.at(as_term(2) ** limit, exact=False)]
        case "exp", _:
            return [bound.at(apply("log", limit), guard=limit)]
        case "sqrt", _:
            return [bound.at(limit**2, guard=limit, exact=False)]
        case "abs", _:
            return _either_sign(bound.at(limit, guard=limit, exact=False), mirrored)
        case "pow", 0:
            [exponent] = others
            n = rational_value(exponent)
            root = apply("sqrt", limit) if n == 2 else limit ** (1 / exponent)
            size = bound.at(root, scale=exponent, guard=limit, exact=False)
            return _either_sign(size, mirrored) if n is not None and n % 2 == 0 else [size]
        case "pow", 1:
            rate = apply("log", others[0])
            return [bound.at(apply("log", limit) / rate, scale=rate, guard=limit)]
        case "Bin_inv", 2:
            return [bound.at(apply("Bin", *others, limit), scale=-ONE, exact=False)]
        case "kl_inv", 1:
            return [bound.at(apply("kl", others[0], limit), guard=limit - others[0])]
        case "max" | "min", _ if not bound.scales and bound.direction == (-1 if op == "max" else 1):
            return [replace(bound, exact=False)]
    return []


def _negative(bound: Bound) -> Bound:
    return bound.at(ZERO if bound.limit is ZERO else -bound.limit, scale=-ONE)


def _either_sign(size: Bound, mirrored: bool) -> list[Bound]:
    if size.direction < 0 and not size.scales:
        return [size, _negative(size)]
    return [_negative(size) if mirrored else size]
