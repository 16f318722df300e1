"""What the laws of random variables say of an expectation."""

from itertools import combinations

from occam_sym.kernel.logic import chain, detach, generalise, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.forms import built, outside_binders, parts
from occam_sym.search.core.session import backwards, conjunction, part
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term, apply, subterms, var

HOLE = var("#value")


def random_parts(term: Term, point: Term) -> list[Term]:
    """The random variables in `term`, at the sample point."""
    return [t for t in subterms(term) if t.op in FREE_FUNCTIONS and point in t.args]


def as_function(term: Term, variable: Term, point: Term) -> tuple[Term, Term] | None:
    """`term` as a fixed function of one random variable, if it is one."""
    body = replace(term, {variable: HOLE})
    return None if point.name in body.free else (HOLE, body)


def binomial_law(context: Facts, term: Term, point: Term) -> tuple[Theorem, Term] | None:
    """The law of a binomial variable on which alone `term` depends, and that variable."""
    context.notice(term)
    for fact in list(context.stated.values()):
        if fact.conclusion.op == "Binomial":
            variable = body_at(fact.conclusion.args[0], point)
            if point.name in term.free and as_function(term, variable, point):
                return fact, variable
    return None


def binomial_mean(context: Facts, mean: Term) -> Theorem | None:
    """The theorem that a function of one binomial variable is integrable, with its mean as a finite sum."""
    point, _ = context.entering(mean)
    body = body_at(mean, point)
    found = binomial_law(context, body, point)
    function = found and as_function(body, found[1], point)
    if not (found and function):
        return None
    _, m, p = found[0].conclusion.args
    return context.apply("binomial_mean", found[0], K=(point, found[1]), m=m, p=p, F=function)


def independent(context: Facts, x: Term, y: Term, point: Term) -> Theorem | None:
    first, second = (Term("random", [point, SAMPLE, variable]) for variable in (x, y))
    wanted = apply("Independent", first, second)
    context.notice(wanted)
    for fact in list(context.stated.values()):
        known = fact.conclusion
        if same(known, wanted):
            return fact
        if same(known, apply("Independent", second, first)):
            return context.apply("independent_symmetric", fact, X=(point, y), Y=(point, x))
        if (
            known.op == "IndependentFamily"
            and known.args[1].op == "range"
            and (x.op, x.name)
            == (y.op, y.name)
            == (
                "item",
                known.args[2].args[2].name,
            )
        ):
            pairs = detach(_about_family(context, "family_pairs", known), fact)
            for index in (x.args[0], y.args[0]):
                pairs = context.discharged(specialise(pairs, index)) or pairs
            theorem = context.discharged(pairs) if pairs.conclusion.op == "Implies" else None
            if theorem and same(theorem.conclusion, wanted):
                return theorem
    return None


def _about_family(context: Facts, name: str, family: Term, **values: tuple[Term, ...]) -> Theorem:
    i, domain, variable = family.args
    return context.session.use(name, a=domain.args[0], b=domain.args[1], X=(i, *variable.args[::2]), **values)


def factored_mean(context: Facts, mean: Term, point: Term) -> Theorem | None:
    """The mean of a product of independent factors, and the tower rule."""
    theorem = product_mean(context, mean, point) or tower(context, mean, point)
    return theorem and part(theorem, 1)


def product_mean(context: Facts, mean: Term, point: Term) -> Theorem | None:
    """The theorem that `mean` converges and equals a product of means."""
    body = body_at(mean, point)
    if not any(fact.op.startswith("Independent") for fact in context.stated):
        return None
    factors = parts(body)[1]
    if len(variables := random_parts(body, point)) == 2 and all(
        v in outside_binders(body) for v in variables
    ):
        for x, y in combinations(variables, 2):
            sides = [built(1, [(f, n) for f, n in factors if v in outside_binders(f)]) for v in (x, y)]
            f, g = as_function(sides[0], x, point), as_function(sides[1], y, point)
            law = f and g and independent(context, x, y, point)
            if f and g and law:
                theorem = context.apply("independent_product", law, X=(point, x), Y=(point, y), F=f, G=g)
                return theorem and _restated(context, mean, point, theorem)
    return _family_mean(context, mean, point)


def _family_mean(context: Facts, mean: Term, point: Term) -> Theorem | None:
    body = body_at(mean, point)
    binders = [t for t in outside_binders(body) if t.op in ("integral", "Product") and point.name in t.free]
    for fact in list(context.stated.values()):
        family = fact.conclusion
        if family.op != "IndependentFamily" or not binders or any(b.args[1].op != "range" for b in binders):
            continue
        i, _ = context.entering(binders[0])
        factor = replace(body, {binder: body_at(binder, i) for binder in binders})
        function = as_function(factor, body_at(body_at(family, i), point), point)
        if function:
            a, b = binders[0].args[1].args
            narrowed = family.with_args([family.args[0], binders[0].args[1], family.args[2]])
            law = fact if same(narrowed, family) else _narrowed(context, fact, a, b)
            theorem = law and context.discharged(
                _about_family(context, "family_product", narrowed, F=(i, *function)), [law]
            )
            if theorem:
                return _restated(context, mean, point, theorem)
    return None


def _narrowed(context: Facts, family: Theorem, a: Term, b: Term) -> Theorem | None:
    i, domain, variable = family.conclusion.args
    if domain.op != "range":
        return None
    values = dict(zip("abcd", (*domain.args, a, b), strict=True))
    return context.apply("family_part", family, X=(i, *variable.args[::2]), **values)


def tower(context: Facts, mean: Term, point: Term) -> Theorem | None:
    body = body_at(mean, point)
    for factor, n in parts(body)[1]:
        if factor.op == "ExpectGiven" and n == 1 and factor.args[2] is point:
            x, y = (body_at(variable, point) for variable in factor.args[:2])
            known = as_function(built(1, [(f, k) for f, k in parts(body)[1] if f is not factor]), y, point)
            theorem = known and context.apply("tower", X=(point, x), Y=(point, y), G=known)
            if theorem:
                return _restated(context, mean, point, theorem)
    return None


def _restated(context: Facts, mean: Term, point: Term, theorem: Theorem) -> Theorem | None:
    """Carry a theorem on the convergence and value of a mean over to `mean`, whose body has the same normal form."""
    _, inside = context.entering(mean)
    body, other = body_at(mean, point), body_at(theorem.conclusion.args[0], point)
    equation = inside.normal.equality(body, other)
    everywhere = equation and generalise(point, SAMPLE, equation)
    alike = everywhere and context.apply(
        "sum_congruent", everywhere, D=SAMPLE, F=(point, body), G=(point, other)
    )
    if not alike:
        return None
    converges, value = (
        backwards(part(alike, 1), part(theorem, 0)),
        chain(mean, part(alike, 0), part(theorem, 1)),
    )
    return conjunction(converges, value)
