"""How each function is taken apart, once its arguments are in normal form and where signs allow."""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpq, fmpz

from occam_sym.balls.evaluate import Undecided, Undefined, enclose
from occam_sym.kernel.algebra import enclosure
from occam_sym.kernel.logic import chain, gather
from occam_sym.kernel.ring import MAX_EXPONENT, Ring, constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.forms import built, expanded, fraction, monomials, names, parts, split
from occam_sym.search.core.session import REWRITE, Symbol, carried, left, part
from occam_sym.terms.binding import bound_over
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.term import ONE, ZERO, Term, apply, as_term, conjuncts, equal, total

_MOST_EXP_POWER = 8
_MOST_PEELED = 6  # factorial(n + 6) is spelled out, and so is a sum up to n + 6
_EXACT_BITS = 2000


def expand(context: Facts, atom: Term) -> Theorem | None:
    """An equation that takes `atom` one step nearer its normal form."""
    if not atom.free and (value := _exact_value(atom)) is not None:
        return enclosure(equal(atom, value))
    for lemma in context.session.by_trigger.get(atom.op, ()):
        if lemma.level == REWRITE:
            values = {x.name: a for x, a in zip(lemma.triggers[0].args, atom.args, strict=True)}
            if theorem := context.apply(lemma.name, **values):
                return theorem
            # An equation that comes to be known eliminates an unknown, and so has the atom looked at again.
            if lemma.theorem().conclusion.op == "Implies" and "==" not in names(
                lemma.theorem().conclusion.args[0]
            ):
                context.normal.note_missing()
    return _EXPANSIONS[atom.op](context, atom) if atom.op in _EXPANSIONS else None


def _exact_value(atom: Term) -> Fraction | None:
    if atom.op not in (*FUNCTIONS, "pow") or atom.op == "kl" or bound_over(atom):
        return None
    try:
        value = enclose(atom, work=20_000)
    except (Undecided, Undefined):
        return None
    return fraction(value) if isinstance(value, fmpq) and value.height_bits() <= _EXACT_BITS else None


def _rewritten(context: Facts, name: str, u: Term, spelling: Term, /, **values: Symbol) -> Theorem | None:
    """The lemma `name`, whose last premise is `u == spelling`."""
    if not context.session.has(name):
        return None
    same = context.normal.equality(u, spelling)
    return same and context.apply(name, same, u=u, **values)


def _without(u: Term, index: int, scale: Fraction | int = 1) -> Term:
    c, factors = parts(u)
    return built(c * scale, factors[:index] + factors[index + 1 :])


def _primes(c: Fraction) -> list[tuple[int, int]]:
    sides = [(abs(c.numerator), 1), (c.denominator, -1)]
    return [
        (int(p), sign * int(n))
        for whole, sign in sides
        for p, n in (fmpz(whole).factor() if whole < 10**12 else [(whole, 1)])
    ]


def _is_prime(c: Fraction) -> bool:
    """Whether `c` is a prime, or an integer too large to factor."""
    return c.denominator == 1 and _primes(c) == [(c.numerator, 1)]


def _log(context: Facts, atom: Term) -> Theorem | None:
    [u] = atom.args
    c, factors = parts(u)
    if u.op == "exp":
        return context.apply("log_exp", x=u.args[0])
    if u.op == "sqrt":
        return context.apply("log_sqrt", x=u.args[0])
    if not c or (abs(c) == 1 and [n for _, n in factors] == [1]) or (not factors and _is_prime(c)):
        return None
    peels = [(as_term(p), n, built(c / Fraction(p) ** n, factors)) for p, n in _primes(c)[:1]]
    for index, (factor, n) in enumerate(factors if not peels else []):
        sign = context.sign(factor)
        if sign and sign.conclusion.op != "!=":
            s = 1 if sign.conclusion.op == ">" else -1
            peels = [(built(s, [(factor, 1)]), n, _without(u, index, s ** abs(n)))]
            break
        context.normal.note_missing(factor > 0)
    for g, n, rest in peels:
        if theorem := _rewritten(context, "log_of_product", u, g**n * rest, x=g, n=n, y=rest):
            return theorem
        context.normal.note_missing(u > 0)
    return None


def _summands(u: Term) -> list[Term]:
    top, bottom = split(u)
    if bottom is ONE:
        return monomials(top)
    ring = Ring([top, bottom])
    whole, remainder = divmod(ring.quotient(top)[0], ring.quotient(bottom)[0])
    return monomials(expanded(ring, whole)) + [m / bottom for m in monomials(expanded(ring, remainder))]


def _exp(context: Facts, atom: Term) -> Theorem | None:
    [u] = atom.args
    first, *rest = _summands(u) or [u]
    if rest:
        return _rewritten(context, "exp_of_sum", u, first + total(rest), x=first, y=total(rest))
    c, factors = parts(u)
    if len(factors) == 1 and factors[0][0].op == "log" and factors[0][1] == 1 and abs(c) <= MAX_EXPONENT:
        [v] = factors[0][0].args
        if c.denominator == 1:
            return _rewritten(context, "exp_of_log", u, c * apply("log", v), x=v, n=c)
        if c == Fraction(1, 2):
            return _rewritten(context, "exp_of_half_log", u, apply("log", v) / 2, x=v)
    n = c.numerator if abs(c.numerator) <= _MOST_EXP_POWER else -1 if c < 0 else 1
    unit = built(c / n, factors) if n else u
    return None if n in (0, 1) else _rewritten(context, "exp_of_multiple", u, n * unit, n=n, x=unit)


def root_degree(atom: Term) -> int:
    """The power of `atom` that is free of its root: 2 for a square root, 3 for `exp(x/3)`."""
    if atom.op == "exp":
        c = parts(atom.args[0])[0]
        return c.denominator if c.numerator == 1 and c.denominator <= _MOST_EXP_POWER else 1
    return 2 if atom.op in ("sqrt", "abs", "Indicator") else 1


def root_equation(context: Facts, atom: Term) -> Theorem | None:
    [u] = atom.args
    if atom.op == "Indicator":
        return context.session.glue(equal(atom**2, atom), [context.session.use("indicator", P=u)], [atom, u])
    if atom.op == "exp":
        return context.apply("power_of_exp", x=u, n=root_degree(atom))
    if atom.op == "abs":
        return context.apply("abs_squared", x=u)
    theorem = context.apply("sqrt", x=u)
    if not theorem:
        context.normal.note_missing(u >= 0)
    return theorem and part(theorem, 1)


def _sqrt(context: Facts, atom: Term) -> Theorem | None:
    [u] = atom.args
    c, factors = parts(u)
    if u.op == "exp":
        return context.apply("sqrt_of_exp", x=u.args[0])
    if not c or (abs(c) == 1 and [n for _, n in factors] == [1]) or (not factors and _is_prime(c)):
        return None
    peels = [(as_term(p), n, built(c / Fraction(p) ** n, factors)) for p, n in _primes(c)[:1]]
    if not peels and len(factors) == 1 and factors[0][1] % 2 == 0 and c == 1:
        root = built(1, [(factors[0][0], factors[0][1] // 2)])
        return _rewritten(context, "sqrt_of_square", u, root**2, x=root)
    for index, (factor, n) in enumerate(factors if not peels else []):
        if n % 2 == 0 and len(factors) > 1:
            peels.append((built(1, [(factor, n)]), 1, _without(u, index)))
        elif n % 2:
            peels += [(built(s, [(factor, 1)]), n, _without(u, index, s)) for s in (1, -1)]
    for g, n, rest in peels:
        if abs(n) > MAX_EXPONENT:
            continue
        if abs(n) > 1:
            step = 1 if n > 0 else -1
            n, rest = step, rest * g ** (n - step)
        name, spelling = ("sqrt_of_product", g * rest) if n > 0 else ("sqrt_of_quotient", rest / g)
        if context.quick(g >= 0) and (theorem := _rewritten(context, name, u, spelling, x=g, y=rest)):
            return theorem
    context.normal.note_missing()
    return None


def offset(u: Term) -> int:
    """The whole number that is added to the rest of `u`, if it is small and there is a rest."""
    if split(u)[1] is not ONE:
        return 0
    numbers = [c for c in map(constant, monomials(u)) if c is not None]
    is_small = len(numbers) == 1 and numbers[0].denominator == 1 and abs(numbers[0]) <= _MOST_PEELED
    return int(numbers[0]) if is_small and constant(u) is None else 0


def _power(context: Facts, atom: Term) -> Theorem | None:
    x, y = atom.args
    exponent = constant(y)
    if exponent is not None and exponent.denominator == 1 and abs(exponent) <= MAX_EXPONENT:
        return None  # a power of what may be 0
    if not context.session.has("exp_of_log"):
        return None
    if theorem := context.apply("power", x=x, y=y):
        return theorem
    if x is ZERO:
        context.normal.note_missing(y > 0)
        return context.apply("power_of_zero", y=y)
    if exponent is not None and exponent.denominator == 2 and exponent > 0:
        return _rewritten(
            context, "half_power", y, as_term(exponent.numerator) / 2, x=x, n=exponent.numerator
        )
    context.normal.note_missing(x > 0)
    if offset(y) > 0 and (step := context.apply("power_step", x=x, n=y - 1)):
        same = context.normal.equality(y, left(step).args[1])
        return same and chain(atom, carried(lambda n: x**n, same), step)
    return None


def _factorial(context: Facts, atom: Term) -> Theorem | None:
    [n] = atom.args
    if not offset(n):
        return None
    theorem = context.apply("factorial_step" if offset(n) > 0 else "factorial_from_next", n=n)
    if not theorem:
        context.normal.note_missing(n >= 1)
    return theorem


def _binomial(context: Facts, atom: Term) -> Theorem | None:
    n, k = atom.args
    theorem = context.apply("binomial", n=n, k=k) or context.apply("binomial_outside", n=n, k=k)
    for condition in () if theorem else (k >= 0, k <= n):
        context.normal.note_missing(condition)
    return theorem


def _kl(context: Facts, atom: Term) -> Theorem | None:
    q, p = atom.args
    if p.op == "kl_inv" and p.args[0] is q:
        theorem = context.apply("kl_inv_attained", q=q, c=p.args[1])
        if not theorem:
            context.normal.note_missing(q < 1)
        return theorem and part(theorem, 1)
    if constant(q) is None and "kl" not in context.unfolded:
        return None
    for condition in (p > 0, p < 1, *([] if q in (ZERO, ONE) else [q > 0, q < 1])):
        if not context.quick(condition):
            context.normal.note_missing(condition)
            return None
    return context.apply("kl", q=q, p=p)


def _by_cases(context: Facts, atom: Term) -> Theorem | None:
    """Expand a function that its axiom defines in two cases, if the facts show which case applies."""
    a = atom.args
    values: dict[str, Symbol] = dict(zip("xy", a, strict=False))
    if atom.op == "Piecewise":
        values = {"x": a[0], "P": a[1], "y": a[2]}
    elif atom.op == "Indicator":
        values = {"P": a[0]}
    definition = context.session.use(atom.op.lower(), **values)
    for case in conjuncts(definition.conclusion):
        if theorem := context.discharged(gather(case, definition)):
            return theorem
    context.normal.note_missing(definition.conclusion.args[0].args[0])
    return None


def _rounding(context: Facts, atom: Term) -> Theorem | None:
    [x] = atom.args
    return context.apply(f"{atom.op}_of_integer", x=x) if context.is_integer(x) else None


def _tail(context: Facts, atom: Term) -> Theorem | None:
    m, k, p = atom.args
    if p.op == "Bin_inv" and p.args[:2] == (m, k):
        theorem = context.apply("Bin_inv_attained", m=m, k=k, d=p.args[2])
        if not theorem:
            context.normal.note_missing(k < m)
        return theorem
    if p in (ZERO, ONE):
        context.normal.note_missing(k < m if p is ONE else k >= 0)
    count = constant(k)
    is_short = count is not None and abs(count) <= _MOST_PEELED
    return context.apply("Bin", m=m, k=k, p=p) if is_short or "Bin" in context.unfolded else None


def _gamma(context: Facts, atom: Term) -> Theorem | None:
    [x] = atom.args
    is_ahead = offset(x) > 0 or 1 < (constant(x) or 0) <= _MOST_PEELED
    return context.apply("Gamma_from_previous", x=x) if is_ahead else None


_EXPANSIONS: dict[str, Callable[[Facts, Term], Theorem | None]] = {
    "log": _log,
    "exp": _exp,
    "sqrt": _sqrt,
    "pow": _power,
    "factorial": _factorial,
    "binomial": _binomial,
    "kl": _kl,
    "Bin": _tail,
    "Gamma": _gamma,
    **dict.fromkeys(["floor", "ceil"], _rounding),
    **dict.fromkeys(["abs", "min", "max", "Piecewise", "Indicator"], _by_cases),
}
