"""Proves that a sum or an expectation converges absolutely."""

from collections.abc import Iterator

from occam_sym.kernel.algebra import identity
from occam_sym.kernel.logic import detach, generalise
from occam_sym.kernel.ring import small_exponent
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import independence
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.forms import atoms, built, by_powers_of, parts
from occam_sym.search.core.linearity import (
    as_combination,
    exchanged,
    limits,
    linear_parts,
    over,
    separated,
    with_normal_limits,
)
from occam_sym.search.core.session import backwards, carried, forwards, part, right
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import FREE_FUNCTIONS, INEQUALITIES
from occam_sym.terms.term import ONE, SAMPLE, ZERO, Term, apply, product, total


def integrable(context: Facts, goal: Term) -> Theorem | None:
    domain = goal.args[1]
    if domain.op == "range":
        return context.session.use("range_finite", **limits(goal), F=goal.args[::2])
    if right(tidy := with_normal_limits(context, goal)) is not goal:
        theorem = context.quick(right(tidy))
        return theorem and backwards(tidy, theorem)
    x, inside = context.entering(goal)
    body, term = body_at(goal, x), Term("integral", goal.args)
    if x.name not in body.free and context.is_probability(domain):
        theorem = context.apply("mean_constant", D=domain, c=body)
        return theorem and part(theorem, 0)
    if domain is SAMPLE and (theorem := independence.binomial_mean(context, term)):
        return part(theorem, 0)
    known = [body_at(f, x) for f in _known(context, goal)]
    if theorem := context.known.get(canonical(goal)):
        return theorem
    normal = inside.normal.of(body)
    # A multiple of what is known, or a combination of simpler parts.
    options = [[(_ratio(inside, normal, g, x), g)] for g in known if _alike(inside, normal, g, x)]
    options += [linear_parts(inside, body, x), [separated(normal, x)]]
    for option in options:
        if not (len(option) == 1 and option[0][1] is body) and (
            theorem := as_combination(context, term, x, inside, option)
        ):
            return part(theorem, 0)
    return _of_product(context, term, x) or _by_domination(context, goal, x, inside, known)


def _known(context: Facts, goal: Term) -> list[Term]:
    stated = [t for t in context.stated.values() if t.conclusion.op == "Integrable"]
    tidied = [forwards(with_normal_limits(context, t.conclusion), t) for t in stated]
    context.known.update({canonical(t.conclusion): t for t in tidied})
    return [t.conclusion for t in tidied if same(t.conclusion.args[1], goal.args[1])]


def _alike(inside: Facts, normal: Term, other: Term, x: Term) -> bool:
    c, moving = separated(inside.normal.of(other), x)
    return moving is separated(normal, x)[1] and c is not ZERO and inside.quick(apply("!=", c, 0)) is not None


def _ratio(inside: Facts, normal: Term, other: Term, x: Term) -> Term:
    return separated(normal, x)[0] / separated(inside.normal.of(other), x)[0]


def _of_product(context: Facts, term: Term, x: Term) -> Theorem | None:
    body = body_at(term, x)
    theorem = None
    if term.args[1] is SAMPLE:
        theorem = independence.product_mean(context, term, x) or independence.tower(context, term, x)
    for factor, n in parts(body)[1]:
        if not theorem and n == 1 and factor.op in ("integral", "Pr") and x.name not in factor.args[1].free:
            theorem = exchanged(context, term, factor)
    return theorem and part(theorem, 0)


def _by_domination(context: Facts, goal: Term, x: Term, inside: Facts, known: list[Term]) -> Theorem | None:
    body = body_at(goal, x)
    if body.op == "abs" and (theorem := context.apply("sum_absolute", D=goal.args[1], F=(x, body.args[0]))):
        return theorem
    for larger, bound in _dominating(inside, goal, x, known):
        converges = (
            None if larger is apply("abs", body) else context.quick(over(goal, x, larger, "Integrable"))
        )
        below = converges and (bound or inside.quick(apply("abs", body) <= larger))
        if converges and below:
            everywhere = generalise(x, goal.args[1], below)
            return context.apply(
                "sum_dominated", converges, everywhere, D=goal.args[1], F=(x, body), G=(x, larger)
            )
    return None


def _dominating(
    inside: Facts, goal: Term, x: Term, known: list[Term]
) -> Iterator[tuple[Term, Theorem | None]]:
    body, is_mean = body_at(goal, x), inside.is_probability(goal.args[1])
    if is_mean and (bound := size_bound(inside, body, x)):
        yield bound.conclusion.args[1], bound
    c, factors = parts(body)
    for g in known:
        # An integrable function times a bounded one.
        own = dict(parts(inside.normal.of(g))[1])
        rest = built(c, [(f, n - own.get(f, 0)) for f, n in factors])
        if own.keys() <= dict(factors).keys() and (bound := size_bound(inside, rest, x)):
            whole = inside.session.use(
                "abs_product",
                x=rest,
                y=built(1, own.items()),
                a=bound.conclusion.args[1],
                b=apply("abs", built(1, own.items())),
            )
            scaled = inside.discharged(whole, [bound])
            larger = scaled and scaled.conclusion.args[1]
            if scaled and larger:
                yield larger, inside.conclude(apply("abs", body) <= larger, scaled)
    sizes = [apply("abs", g) for g in known if set(atoms(inside.normal.of(g))) & set(atoms(body))] or [
        apply("abs", g) for g in known
    ]
    if sizes and body.op != "abs":
        yield total([*sizes, *([ONE] if is_mean else [])]), None
    inside.notice(body)
    for fact in inside.facts:
        # A known upper bound of this very body.
        formula = fact.written.conclusion
        if (
            formula.op in ("<", "<=")
            and x.name in formula.args[0].free
            and inside.normal.of(formula.args[0]) is inside.normal.of(body)
        ):
            yield formula.args[1], None


def fixed_bounds(inside: Facts, atom: Term, x: Term) -> tuple[list[Term], list[Term]]:
    """The lower and the upper bounds on `atom` that the facts give, and that are free of x."""
    found: tuple[list[Term], list[Term]] = [], []
    for fact in inside.facts:
        formula = fact.normal.conclusion
        if formula.op in INEQUALITIES and atom in atoms(formula):
            groups = by_powers_of(formula.args[0], atom)
            root = -groups.get(0, ZERO) / groups[1] if max(groups) == 1 else None
            if root is not None and x.name not in root.free and (sign := inside.sign(groups[1])):
                found[(sign.conclusion.op == ">") == (formula.op[0] == "<")].append(inside.normal.of(root))
    if not all(found) and atom.op in FREE_FUNCTIONS:
        sizes = fixed_bounds(inside, apply("abs", atom), x)[1]
        return [*found[0], *(inside.normal.of(-b) for b in sizes)], [*found[1], *sizes]
    return found


def size_bound(inside: Facts, term: Term, x: Term) -> Theorem | None:
    """A theorem `abs(term) <= B`, for some B that is free of x."""
    args = term.args
    if x.name not in term.free:
        return inside.session.use("abs_itself", x=term)
    if term.op in ("add", "mul"):
        halves = args[0], args[1] if len(args) == 2 else Term(term.op, args[1:])
        first, second = (size_bound(inside, half, x) for half in halves)
        if not (first and second):
            return None
        limit = {"a": first.conclusion.args[1], "b": second.conclusion.args[1]}
        theorem = inside.apply(
            "abs_sum" if term.op == "add" else "abs_product", first, second, x=halves[0], y=halves[1], **limit
        )
        return theorem and _respelled(theorem, term)
    if term.op == "div" and x.name not in args[1].free:
        spelling = Term("mul", [args[0], 1 / args[1]])
        theorem, equation = size_bound(inside, spelling, x), inside.normal.equality(spelling, term)
        return theorem and equation and _respelled(theorem, term, equation)
    if term.op == "pow" and (n := small_exponent(term)) is not None:
        if n < 0 and args[0].op != "exp":
            return None
        spelling = apply("exp", n * args[0].args[0]) if n < 0 else product([args[0]] * n)
        theorem, equation = size_bound(inside, spelling, x), inside.normal.equality(spelling, term)
        return theorem and equation and _respelled(theorem, term, equation)
    if term.op in ("neg", "exp", "abs", "sqrt") and (inner := size_bound(inside, args[0], x)):
        return inside.apply(f"abs_{term.op}", inner, x=args[0], a=inner.conclusion.args[1])
    if term.op == "integral" and x.name not in args[1].free and args[1].op in ("range", "measure"):
        return _bound_of_sum(inside, term, x)
    inside.notice(term)
    lows, highs = fixed_bounds(inside, term, x)
    for low, high in [*zip(lows, highs, strict=False), (ZERO, ONE), (-ONE, ONE)]:
        if theorem := inside.apply("abs_between", x=term, a=low, b=high):
            return theorem
    return None


def _respelled(bound: Theorem, term: Term, equation: Theorem | None = None) -> Theorem:
    """Turn `abs(u) <= B` into the same bound on `term`, which equals u."""
    size, limit = bound.conclusion.args
    if size.args[0] is term:
        return bound
    return detach(
        carried(lambda u: apply("abs", u) <= limit, equation or identity(size.args[0], term)), bound
    )


def _bound_of_sum(inside: Facts, term: Term, x: Term) -> Theorem | None:
    y, deeper = inside.entering(term)
    body, domain = body_at(term, y), term.args[1]
    each = size_bound(deeper, body, x)
    if each is None:
        return None
    everywhere = generalise(y, domain, each)
    return inside.apply("abs_of_sum", everywhere, D=domain, F=(y, body), G=(y, each.conclusion.args[1]))
