"""The normal form of sums, expectations and products: linear, with what is constant taken outside."""

from occam_sym.kernel.logic import chain, gather, generalise, rewrite
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core import independence
from occam_sym.search.core.expansions import offset
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.forms import built, monomials, parts, split
from occam_sym.search.core.session import (
    backwards,
    carried,
    conjunction,
    flipped,
    joined,
    left,
    part,
    rewritten,
    right,
)
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import NUMBER
from occam_sym.terms.term import GIVEN, ONE, SAMPLE, TRUE, ZERO, Term, all_of, apply, total

_MOST_PARTS = 16
_MOST_UNROLLED = 8


def over(binder: Term, x: Term, body: Term, op: str = "integral") -> Term:
    """`body`, summed over the binder's domain."""
    return Term(op, [x, binder.args[1], body])


def limits(binder: Term) -> dict[str, Term]:
    return dict(zip("ab", binder.args[1].args, strict=False))


def normal_binder(context: Facts, term: Term) -> Theorem:
    normal, domain = context.normal, term.args[1]
    if term.op not in ("integral", "Product", "Pr"):
        return chain(term, chain(canonical(term))) if term.sort == NUMBER else chain(term)
    if term.op == "Pr":
        step = rewrite(
            term, *(e for x, e in context.definitions.items() if x.op == "var" and x.name in term.free)
        )
    else:
        step = with_normal_limits(context, term)
    if right(step) is not term:
        return normal.then(step)
    if term.op == "Pr":
        return chain(term, chain(canonical(term)))
    expansion = _at_the_ends(context, term) if domain.op == "range" else None
    expansion = expansion or (
        product_value(context, term) if term.op == "Product" else _linear(context, term)
    )
    return normal.then(expansion) if expansion else chain(term, chain(canonical(term)))


def with_normal_limits(context: Facts, term: Term) -> Theorem:
    x, domain, body = term.args
    has_limits = domain.op != "where" and domain.name != GIVEN
    equations = [context.normal.term(limit) for limit in domain.args if has_limits]
    if all(left(e) is right(e) for e in equations):
        return chain(term)
    return carried(lambda *ends: term.with_args([x, domain.with_args(ends), body]), *equations)


def _at_the_ends(context: Facts, term: Term) -> Theorem | None:
    """Spell out a short range, and move an upper limit such as n + 1 to n."""
    (a, b), function = term.args[1].args, term.args[::2]
    last = "sum_last" if term.op == "integral" else "product_last"
    count = constant(context.normal.of(b - a))
    if count is None or count < 0:
        if empty := context.apply("range_empty", a=a, b=b, F=function):
            return part(empty, term.op == "Product")
        context.normal.note_missing()
    if (count is not None and count < _MOST_UNROLLED) or (count is None and offset(b) > 0):
        theorem = context.apply(last, a=a, b=b, F=function)
        if not theorem:
            context.normal.note_missing(a <= b)
        return theorem
    return None


def pointwise_equal(context: Facts, term: Term, x: Term, equation: Theorem) -> Theorem:
    """From an equation between two bodies at x, prove that the sums are equal and that both converge or neither."""
    everywhere = generalise(x, term.args[1], equation)
    values = {"F": (x, left(equation)), "G": (x, right(equation))}
    if term.op == "Product":
        return required(context.apply("product_congruent", everywhere, **limits(term), **values))
    return required(context.apply("sum_congruent", everywhere, D=term.args[1], **values))


def required(theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise Rejected("a premise is not at hand")
    return theorem


def summands(body: Term) -> list[Term]:
    if body.op == "add":
        return [piece for arg in body.args for piece in summands(arg)]
    return [-piece for piece in summands(body.args[0])] if body.op == "neg" else [body]


def separated(normal: Term, x: Term) -> tuple[Term, Term]:
    """Split a product into the factor that is free of x, and the rest."""
    c, factors = parts(normal)
    return built(c, [(f, n) for f, n in factors if x.name not in f.free]), built(
        1, [(f, n) for f, n in factors if x.name in f.free]
    )


def linear_parts(inside: Facts, body: Term, x: Term) -> list[tuple[Term, Term]]:
    """`body` as a sum of constants times parts that cannot be split further."""
    found: dict[Term, list[Term]] = {}
    for summand in summands(body):
        c, moving = separated(inside.normal.of(summand), x)
        top, bottom = split(moving)
        for monomial in monomials(top) if c is not ZERO else []:
            d, piece = separated(inside.normal.of(monomial / bottom), x)
            found.setdefault(piece, []).append(c * d)
    coefficients = {piece: inside.normal.of(total(group)) for piece, group in found.items()}
    return [(c, piece) for piece, c in coefficients.items() if c is not ZERO]


def written_parts(body: Term, x: Term, scale: Term = ONE) -> list[tuple[Term, Term]]:
    """As `linear_parts`, but nothing is multiplied out: `p*log(p/q)` may have a sum where `p*log(p)` has none."""
    moving = [n for n, arg in enumerate(body.args) if x.name in arg.free]
    if x.name not in body.free:
        return [(scale * body, ONE)]
    if body.op in ("add", "neg"):
        scale = -scale if body.op == "neg" else scale
        return [piece for arg in body.args for piece in written_parts(arg, x, scale)]
    if (body.op == "mul" and len(moving) == 1) or (body.op == "div" and moving == [0]):
        rest = body.with_args(ONE if n in moving else arg for n, arg in enumerate(body.args))
        return written_parts(body.args[moving[0]], x, scale * rest)
    return [(scale, body)]


def combination(context: Facts, term: Term, x: Term, pieces: list[tuple[Term, Term]]) -> Theorem | None:
    """Prove that the sum of `c*F` over the pieces converges, and equals the same combination of the pieces' sums."""
    domain = term.args[1]
    if not pieces:
        return context.session.use("sum_zero", D=domain)
    (c, f), *rest = pieces
    first = context.apply("sum_scale", D=domain, c=c, F=(x, f))
    others = combination(context, term, x, rest) if first and rest else None
    if not (first and others):
        return None if rest else first
    both = required(
        context.apply(
            "sum_add",
            first,
            others,
            D=domain,
            F=(x, body_at(first.conclusion.args[0], x)),
            G=(x, body_at(others.conclusion.args[0], x)),
        )
    )
    value = joined(part(both, 1), rewritten(right(part(both, 1)), part(first, 1), part(others, 1)))
    return gather(all_of([both.conclusion.args[0], value.conclusion]), both, value)


def as_combination(
    context: Facts, term: Term, x: Term, inside: Facts, pieces: list[tuple[Term, Term]]
) -> Theorem | None:
    """Prove that `term` converges and equals the combination of sums, if its body is that of the pieces."""
    combined = combination(context, term, x, pieces)
    equation = combined and inside.normal.equality(body_at(term, x), body_at(combined.conclusion.args[0], x))
    if not (combined and equation):
        return None
    return _carried_over(context, term, x, equation, combined)


def _carried_over(context: Facts, term: Term, x: Term, equation: Theorem, other: Theorem) -> Theorem:
    """The convergence and value of `term`, from those of an `other` sum whose body is equal by `equation`."""
    alike = pointwise_equal(context, term, x, equation)
    converges, value = backwards(part(alike, 1), part(other, 0)), chain(term, part(alike, 0), part(other, 1))
    return conjunction(converges, value)


def _linear(context: Facts, term: Term) -> Theorem | None:
    x, inside = context.entering(term)
    body = body_at(term, x)
    with inside.normal.aside() as missing:
        pieces, whole = linear_parts(inside, body, x), inside.normal.term(body)
    for condition in missing:
        context.normal.note_missing(condition if x.name not in condition.free else TRUE)
    for option in (pieces, [separated(right(whole), x)]):
        is_idle = len(option) == 1 and option[0][0] is ONE
        if not option or (not is_idle and len(option) <= _MOST_PARTS and right(whole) is not ZERO):
            if theorem := as_combination(context, term, x, inside, option):
                return part(theorem, 1)
            context.normal.note_missing()
    if not same(over(term, x, right(whole)), term):
        return chain(term, part(pointwise_equal(context, term, x, whole), 0))
    return _single(context, term, x, inside)


def _single(context: Facts, term: Term, x: Term, inside: Facts) -> Theorem | None:
    """Simplify a sum whose body is in normal form and does not split."""
    domain, body = term.args[1], body_at(term, x)
    if body is ONE and context.is_probability(domain):
        return part(required(context.apply("mean_constant", D=domain, c=ONE)), 1)
    if body is ONE and domain.op == "range":
        theorem = context.apply("sum_of_ones", **limits(term))
        if not theorem:
            context.normal.note_missing(domain.args[0] <= domain.args[1] + 1)
        return theorem
    if body.op == "Indicator" and context.is_probability(domain):
        return flipped(context.session.use("probability", D=domain, P=(x, body.args[0])))
    inner = [
        f for f, n in parts(body)[1] if n == 1 and f.op in ("integral", "Pr") and x.name not in f.args[1].free
    ]
    for factor in inner:
        if rank(factor) < rank(term) and (theorem := exchanged(context, term, factor)):
            return part(theorem, 1)
    return independence.factored_mean(context, term, x) if domain is SAMPLE else None


def rank(binder: Term) -> int:
    """Sums go outside expectations, and the expectation over the sample goes innermost."""
    domain = binder.args[1]
    return 4 if domain is SAMPLE else {"range": 0, "from": 1, "class": 2}.get(domain.op, 3)


def exchanged(context: Facts, term: Term, factor: Term) -> Theorem | None:
    """That `term` converges and equals the sum in the other order. `factor` is a sum in its body, at the point."""
    x, inside = context.entering(term)
    y, _ = inside.entering(factor)
    body = body_at(term, x)
    summand = apply("Indicator", body_at(factor, y)) if factor.op == "Pr" else body_at(factor, y)
    rest = built(parts(body)[0], [(f, n) for f, n in parts(body)[1] if f is not factor])
    summand = summand if rest is ONE else rest * summand
    nested = over(factor, y, summand)
    swapped = context.apply("sum_exchange", D=factor.args[1], C=term.args[1], F=(y, x, summand))
    equation = swapped and (
        chain(body, chain(nested)) if same(body, nested) else inside.normal.equality(body, nested)
    )
    if not (swapped and equation):
        context.normal.note_missing()
        return None
    return _carried_over(context, term, x, equation, swapped)


def product_value(context: Facts, term: Term) -> Theorem | None:
    if not context.session.has("product_of_exps"):
        return None
    x, inside = context.entering(term)
    body = body_at(term, x)
    whole = inside.normal.term(body)
    if x.name not in right(whole).free:
        value = context.apply("product_of_constant", **limits(term), c=right(whole))
        return value and chain(term, pointwise_equal(context, term, x, whole), value)
    if all(f.op == "exp" for f, _ in parts(right(whole))[1]) and parts(right(whole))[0] == 1:
        exponent = total(n * f.args[0] for f, n in parts(right(whole))[1])
        equation = inside.normal.equality(body, apply("exp", exponent))
        value = context.apply("product_of_exps", **limits(term), F=(x, exponent))
        return value and equation and chain(term, pointwise_equal(context, term, x, equation), value)
    if not same(over(term, x, right(whole), "Product"), term):
        return chain(term, pointwise_equal(context, term, x, whole))
    return None
