"""Normal forms of binders. Sums are linear, finite sums go outside, and every infimum is a supremum."""

from collections.abc import Callable

from occam_sym.kernel.algebra import identity
from occam_sym.kernel.calculus import differentiate
from occam_sym.kernel.logic import chain, generalise, member, rebind, rewrite, specialise
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import linearity
from occam_sym.search.core.forms import built, names, negation, outside_binders, parts, tidied
from occam_sym.search.core.linearity import limits, linear_parts, separated
from occam_sym.search.core.normal import Entry, Normaliser
from occam_sym.search.core.session import Symbol, forwards, joined, left, part, right
from occam_sym.search.structure import conditioning, divergences, measurability, products
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NUMBER
from occam_sym.terms.term import GIVEN, LINE, ONE, ZERO, Term, apply, equal, subterms, total, unrestricted

_MOST_PARTS, _MOST_UNROLLED = 24, 4


class BinderNormaliser(Normaliser):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope, scope.outer.normal if scope.outer else None)
        self.scope = scope

    def with_missing(self, term: Term) -> Entry:
        home = self.scope.home(term)
        return super().with_missing(term) if home is self.scope else home.normal.with_missing(term)

    def then(self, equation: Theorem) -> Theorem:
        return joined(equation, self.term(right(equation)))

    def _square_of_a_norm(self, term: Term) -> Theorem | None:
        """Cancel the square against the root of a norm, before the sum under the root is multiplied out."""
        is_square = term.op == "pow" and term.args[0].op == "sqrt" and constant(term.args[1]) == 2
        if not is_square or term.args[0].args[0].op != "integral":
            return None
        root = self.scope.apply("sqrt", x=term.args[0].args[0])
        return root and part(root, 1)

    def _operands(self, term: Term) -> tuple[Term, ...] | None:
        return None if self._square_of_a_norm(term) else super()._operands(term)

    def _term(self, term: Term) -> Theorem:
        scope = self.scope
        if square := self._square_of_a_norm(term):
            return self.then(square)
        if scope.style.rewrites and (definition := scope.style.rewrites(scope, term)):
            return self.then(definition)
        if term.op == "ExpectGiven":
            return self.then(conditioning.as_a_mean(scope, term))
        if _is_random(term) and (known := measurability.taken_out(scope, term)):
            return self.then(known)
        if term.op in BINDERS:
            scope.session.spend(0.2)
            step = _translated(scope, term) or (_opened(scope, term) if scope.style.opens_binders else None)
            return self.then(step) if step else chain(term, chain(canonical(term)))
        if step := _of_a_binder(scope, term):
            return self.then(step)
        theorem = super()._term(term)
        step = _of_a_product(scope, term) if right(theorem) is term else None
        return self.then(step) if step else theorem

    def _formula(self, formula: Term) -> Theorem:
        if formula.op == "In" and right(spelled := member(*formula.args)) is not formula:
            return self.then(spelled)
        return super()._formula(formula)


def _is_random(term: Term) -> bool:
    """Whether it is an unknown function or a conditional mean, and so may be read at an outcome."""
    return term.op in FREE_FUNCTIONS or (term.op == "integral" and term.args[1].name == GIVEN)


def with_body(binder: Term, x: Term, equation: Theorem, within: Term | None = None) -> Theorem:
    """Rewrite the body of `binder` by an equation that holds at x. `within` is a larger term to rewrite it in."""
    return rebind(binder if within is None else within, binder.op, generalise(x, binder.args[1], equation))


def _translated(scope: Scope, term: Term) -> Theorem | None:
    """Rewrite a probability, an infimum or a restricted sum as a plain sum or supremum, which the tactics know."""
    domain, function = term.args[1], term.args[::2]
    if term.op == "integral" and (plain := divergences.unguarded(scope, term)):
        return plain
    if not scope.style.opens_binders and term.sort == NUMBER and _has_untidy_indices(term):
        _carry_existence(scope, term, lambda exists: _with_tidy_indices(scope, exists))
        return _with_tidy_indices(scope, term)
    if term.op in ("integral", "Product") and not scope.style.opens_binders:
        is_a_count = term.op == "integral" and term.args[2] is ONE
        term_by_term = mass(scope, domain) if is_a_count else _unrolled(scope, term, most=2)
        if term_by_term or domain.op == "range":
            return term_by_term or _with_plain_limits(scope, term)
    if term.op == "Pr":
        return scope.session.use("probability", D=domain, P=function)
    if term.op == "Inf":
        if exists := scope.quick(Term("HasInf", term.args)):
            scope.remember(forwards(scope.session.use("has_inf", D=domain, F=function), exists))
        return scope.session.use("inf", D=domain, F=function)
    if term.op == "integral" and domain.op == "where" and unrestricted(domain) is not LINE:
        alike = scope.session.use("sum_where", D=domain.args[1], P=domain.args[::2], F=function)
        if exists := scope.quick(Term("Integrable", term.args)):
            scope.remember(forwards(part(alike, 1), exists))
        return part(alike, 0)
    return _opened(scope, term) if term.op == "Vector" else None


def _untidy_indices(term: Term) -> list[Term]:
    indices = term.args if term.op in FREE_FUNCTIONS else ()
    return [i for i in indices if i.op == "add" and not functions(i) and tidied(i).size < i.size]


def _has_untidy_indices(term: Term) -> bool:
    return any(map(_untidy_indices, subterms(term.args[2] if term.op in BINDERS else term)))


def _with_tidy_indices(scope: Scope, term: Term) -> Theorem:
    """Rewrite `w[t + 1 - 1]` as `w[t]`, also under binders, and leave the rest as it is written."""
    if term.op in BINDERS:
        x, inside = scope.entering(term)
        return with_body(term, x, _with_tidy_indices(inside, body_at(term, x)))
    inner = outside_binders(term)
    equations = [identity(i, tidied(i)) for t in inner for i in _untidy_indices(t)]
    equations += [_with_tidy_indices(scope, t) for t in inner if t.op in BINDERS and _has_untidy_indices(t)]
    return rewrite(term, *equations)


def _with_plain_limits(scope: Scope, term: Term) -> Theorem | None:
    step = linearity.with_normal_limits(scope, term)
    return None if right(step) is term else step


def _of_a_binder(scope: Scope, term: Term) -> Theorem | None:
    """Simplify a function of a binder, where the function cancels the binder."""
    inner = term.args[0] if term.args else term
    if term.op == "Entry" and inner.op == "Vector":
        return scope.discharged(
            specialise(scope.session.use("vector", **limits(inner), F=inner.args[::2]), term.args[1])
        )
    if term.op == "log" and inner.op == "Product" and inner.args[1].op == "range":
        return scope.apply("log_of_factors", **limits(inner), F=inner.args[::2])
    if term.op == "Indicator" and inner.op in ("Not", "!=") and scope.style.opens_binders:
        other = negation(inner)
        cases = [scope.session.use("indicator", P=event) for event in (inner, other)]
        opaque = [term, apply("Indicator", other), *(other.args if inner.op == "!=" else [other])]
        return scope.session.glue(equal(term, 1 - apply("Indicator", other)), cases, opaque)
    if term.op == "Derivative":
        return _derivative(scope, term)
    if term.op == "sqrt" and inner.op == "integral" and (sign := scope.quick(inner >= 0)):
        # Once the squares in it are multiplied out, the sign of the sum is hard to see.
        normal = scope.normal.term(inner)
        scope.remember(forwards(rewrite(sign.conclusion, normal), sign))
    return None


def _derivative(scope: Scope, term: Term) -> Theorem | None:
    function, point = term.args
    x, inside = scope.entering(function)
    body = body_at(function, x)
    if (scope.style.rewrites or "Derivative" in names(body)) and not same(
        right(unfolded := inside.normal.term(body)), body
    ):
        return with_body(function, x, unfolded, within=term)
    theorem = scope.discharged(differentiate(function, point))
    value = theorem and part(theorem, 1)
    return value if value and not same(right(value), term) else None


def _of_a_product(scope: Scope, term: Term) -> Theorem | None:
    """Take a factor out of an absolute value, or split a power of a product."""
    if term.op == "pow" and constant(term.args[1]) is None:
        return _power_of_a_product(scope, term)
    if term.op != "abs":
        return None
    c, factors = parts(term.args[0])
    if c == 1 and len(factors) == 1 and factors[0][1] == 1:
        return None
    pieces = [built(c, []), built(1, factors)]
    if c == 1 and factors:
        f, n = factors[0]
        step = 1 if n > 0 else -1
        pieces = [built(1, [(f, step)]), built(1, [(f, n - step), *factors[1:]])]
    equation = scope.normal.equality(term.args[0], Term("mul", pieces)) if ONE not in pieces else None
    return equation and scope.apply("abs_of_product", equation, u=term.args[0], x=pieces[0], y=pieces[1])


def _power_of_a_product(scope: Scope, term: Term) -> Theorem | None:
    """Split `(x*y)**n` for a whole n, which holds even where x or y may be 0."""
    (base, n), (c, factors) = term.args, parts(term.args[0])
    if len(factors) < 2 or not scope.is_integer(n):
        return None
    for factor, power in factors:
        signs = (s for s in (1, -1) if factor.op != "add" or scope.quick(built(s, [(factor, 1)]) >= 0))
        if power > 0 and (sign := next(signs, None)):
            x, y = built(sign, [(factor, 1)]), built(c * sign, [(f, k - (f is factor)) for f, k in factors])
            equation = scope.normal.equality(base, Term("mul", [x, y]))
            return equation and scope.apply("power_of_product", equation, u=base, x=x, y=y, n=n)
    return None


def _opened(scope: Scope, term: Term) -> Theorem | None:
    """One step of multiplying a binder out: normalise its limits and its body, then split it or pull factors out."""
    if term.sort != NUMBER or term.op == "Limit":
        return None
    step: Theorem | None
    if term.args[1].op != "where" and right(step := linearity.with_normal_limits(scope, term)) is not term:
        _carry_existence(scope, term, lambda exists: linearity.with_normal_limits(scope, exists))
        return step
    if term.op in ("integral", "Product") and (step := _unrolled(scope, term)):
        return step
    x, inside = scope.entering(term)
    body = body_at(term, x)
    if term.op == "integral" and (step := _split(scope, term, x, inside)):
        return step
    with inside.normal.aside():
        whole = inside.normal.term(body)
    if not same(right(whole), body):
        _carry_existence(scope, term, lambda exists: with_body(exists, x, whole))
        return with_body(term, x, whole)
    match term.op:
        case "integral":
            return _single(scope, term, x, body)
        case "Sup":
            return _affine(scope, term, x, inside)
        case "Product" if term.args[1].op == "range":
            return products.simplified(scope, term)
    return None


EXISTENCE = {"integral": "Integrable", "Sup": "HasSup"}


def _carry_existence(scope: Scope, term: Term, restated: Callable[[Term], Theorem]) -> None:
    """Carry the known existence of a sum or supremum over from its written form to its new form."""
    if term.op in EXISTENCE and (term.op == "Sup" or term.args[1].op != "range"):
        exists = Term(EXISTENCE[term.op], term.args)
        if theorem := scope.known.get(canonical(exists)) or scope.by_clauses(exists):
            scope.remember(forwards(restated(exists), theorem))


def _unrolled(scope: Scope, term: Term, most: int = _MOST_UNROLLED) -> Theorem | None:
    """Write out the last term of a sum or product that has at most `most` terms."""
    if term.args[1].op != "range":
        return None
    a, b = term.args[1].args
    count = constant(tidied(b - a))
    if count is None or count >= most:
        return None
    if count < 0:
        empty = scope.apply("range_empty", a=a, b=b, F=term.args[::2])
        return empty and part(empty, term.op == "Product")
    return scope.apply("sum_last" if term.op == "integral" else "product_last", a=a, b=b, F=term.args[::2])


def _split(scope: Scope, term: Term, x: Term, inside: Scope) -> Theorem | None:
    """Split a sum into its parts, if each converges. A constant factor always comes out."""
    body = body_at(term, x)
    with inside.normal.aside():
        pieces = linear_parts(inside, body, x)
    for option in (pieces, linearity.written_parts(body, x)):
        has_parts = len(option) != 1 and len(option) <= _MOST_PARTS and len(pieces) != 1
        if has_parts and (theorem := linearity.as_combination(scope, term, x, inside, option)):
            return part(theorem, 1)
    with inside.normal.aside():
        c, moving = pieces[0] if len(pieces) == 1 else separated(inside.normal.of(body), x)
        equation = None if c is ONE else inside.normal.equality(body, Term("mul", [c, moving]))
    if equation is None or not scope.session.has("sum_factor"):
        return None
    return joined(
        with_body(term, x, equation), scope.session.use("sum_factor", D=term.args[1], c=c, F=(x, moving))
    )


def _single(scope: Scope, term: Term, x: Term, body: Term) -> Theorem | None:
    """Simplify a sum whose body is in normal form and does not split."""
    domain = term.args[1]
    if body is ONE:
        return mass(scope, domain)
    if GIVEN in names(body):
        if theorem := conditioning.tower(scope, term):
            scope.remember(part(theorem, 0))
            return part(theorem, 1)
        if theorem := conditioning.nested_tower(scope, term):
            return theorem
    factors = parts(body)[1]
    for factor, n in factors:
        rest = built(1, [(f, k) for f, k in factors if f is not factor])
        if factor.op == "Indicator" and n == 1 and (theorem := _at_a_point(scope, term, x, factor, rest)):
            return theorem
        is_inner_sum = factor.op == "integral" and n == 1 and x.name not in factor.args[1].free
        if (
            is_inner_sum
            and (linearity.rank(factor) < linearity.rank(term) or _selects_a_point(factor, x))
            and (theorem := linearity.exchanged(scope, term, factor))
        ):
            scope.remember(part(theorem, 0))
            return part(theorem, 1)
    return None


def _selects_a_point(inner: Term, x: Term) -> bool:
    """Whether each term of the sum is 0 at all x but one, as in the number of times that arm x is played."""
    events = (f.args[0] for f, _ in parts(inner.args[2])[1] if f.op == "Indicator")
    return any(event.op == "==" and x in event.args and inner.args[0] not in event.args for event in events)


def mass(scope: Scope, domain: Term) -> Theorem | None:
    """The sum of 1 over the domain, where it has a plain value."""
    if scope.is_probability(domain):
        theorem = scope.apply("mean_constant", D=domain, c=ONE)
        return theorem and part(theorem, 1)
    ends = dict(zip("ab", domain.args, strict=False))
    if domain.op == "interval":
        return scope.apply("interval_length", **ends)
    return scope.apply("sum_of_ones", **ends) if domain.op == "range" else None


def _at_a_point(scope: Scope, term: Term, x: Term, indicator: Term, rest: Term) -> Theorem | None:
    """A sum with the factor `Indicator(x == y)` is its term at y, as for a row of the identity matrix."""
    [condition] = indicator.args
    y = (
        next((b for a, b in (condition.args, condition.args[::-1]) if a is x), None)
        if condition.op == "=="
        else None
    )
    if y is None or x.name in y.free:
        return None
    theorem = scope.apply("sum_at_point", D=term.args[1], P=(x, condition), F=(x, rest), y=y)
    equation = theorem and scope.entering(term)[1].normal.equality(
        body_at(term, x), body_at(left(theorem), x)
    )
    return theorem and equation and joined(with_body(term, x, equation), theorem)


def _affine(scope: Scope, term: Term, x: Term, inside: Scope) -> Theorem | None:
    """Pull a constant term and a nonnegative constant factor out of a supremum."""
    with inside.normal.aside():
        pieces = linear_parts(inside, body_at(term, x), x)
        shift = total(c for c, piece in pieces if piece is ONE)
        scale, moving = separated(inside.normal.of(total(c * f for c, f in pieces if f is not ONE)), x)
    c, factors = parts(scale)
    if scale is ZERO:
        return scope.apply("sup_constant", D=term.args[1], c=body_at(term, x))
    known = built(abs(c), [(f, n) for f, n in factors if scope.quick(f >= 0)])
    if known is ONE and shift is ZERO:
        return None
    moving = built(1 if c > 0 else -1, [(f, n) for f, n in factors if not scope.quick(f >= 0)]) * moving
    equation = inside.normal.equality(body_at(term, x), Term("add", [Term("mul", [known, moving]), shift]))
    if equation is None:
        return None
    values: dict[str, Symbol] = {
        "D": term.args[1],
        "G": term.args[::2],
        "F": (x, moving),
        "c": known,
        "e": shift,
    }
    everywhere = generalise(x, term.args[1], equation)
    theorem = scope.apply("sup_affine", everywhere, **values) or scope.apply(
        "sup_scaled", everywhere, **values
    )
    if theorem:
        scope.remember(part(theorem, 0))
    return theorem and part(theorem, 1)
