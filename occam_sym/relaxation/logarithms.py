"""Steps with logarithms that lose nothing: taking them, taking them apart, and putting them together."""

import sympy

from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import Expr, difference
from occam_sym.relaxation.scope import DeadEnd, Scope
from occam_sym.relaxation.solving import rewritten, solve
from occam_sym.terms.term import ONE, ZERO, E, Term, apply, equal, product, rational_value, total

_POWERS = ("exp", "pow", "sqrt")


def in_logs(scope: Scope, fact: Theorem, atom: Term, side: int) -> Theorem:
    isolated = solve(scope, fact, atom, side)
    a, b = sides = isolated.conclusion.args
    if any(term.op == "add" and scope.task.unknown.name in term.free for term in sides):
        raise DeadEnd
    ordered = scope.use_or_assume("logs_in_order", isolated, x=a, y=b)
    is_tail = atom.op == "exp" and scope.task.algebra.expression(atom.args[0]).could_extract_minus_sign()
    left, right = (expanded_log(scope, log, is_tail) for log in ordered.conclusion.args)
    goal = left.conclusion.args[1] <= right.conclusion.args[1]
    return scope.glue(goal, [ordered, left, right], [*ordered.conclusion.args, *goal.args])


def cancelled(scope: Scope, fact: Theorem, atom: Term) -> Theorem:
    """`u` for `exp(log(u))`."""
    algebra = scope.task.algebra
    inner = algebra.tidy(algebra.expression(atom.args[0]))
    if inner.op != "log":
        raise DeadEnd
    return rewritten(scope, fact, scope.establish(equal(atom, inner.args[0])))


def gathered(scope: Scope, fact: Theorem, atom: Term, other: Term) -> Theorem:
    """`log(x/k)` for `log(x) - log(k)`, so that its bounds are tight near k and not near 1."""
    if _weight(scope, fact, atom, other) != -1:
        raise DeadEnd
    ratio = apply("log", atom.args[0] / other.args[0])
    return rewritten(scope, fact, scope.establish(equal(atom, ratio + other)))


def as_kl(scope: Scope, fact: Theorem, atom: Term, other: Term) -> Theorem:
    """`kl(q, p)` for `q*log(q/p) + (1 - q)*log((1 - q)/(1 - p))`."""
    expression = scope.task.algebra.expression
    if atom.args[0].op != "div" or atom.size >= other.size:
        raise DeadEnd
    q, p = atom.args[0].args
    mirrored = sympy.cancel(expression(other.args[0] - (1 - q) / (1 - p))) == 0
    if not mirrored or sympy.cancel(_weight(scope, fact, atom, other) - expression(q / (1 - q))) != 0:
        raise DeadEnd
    folded = rewritten(scope, fact, scope.establish(equal(atom, (apply("kl", q, p) - (1 - q) * other) / q)))
    isolated = solve(scope, folded, apply("kl", q, p))
    scope.known += (isolated,) * (isolated.hypotheses <= set(scope.given))
    return isolated


def _weight(scope: Scope, fact: Theorem, atom: Term, other: Term) -> Expr:
    """The coefficient of one atom, divided by the coefficient of the other."""
    expression = scope.task.algebra.expression
    whole = expression(difference(fact.conclusion))
    return sympy.cancel(whole.diff(expression(atom)) / whole.diff(expression(other)))


def _powers(term: Term, x: Term, exponent: Term = ONE) -> list[tuple[Term, Term]]:
    """The bases and exponents whose product is `term**exponent`. The base of a power is left whole if it can be."""
    a = term.args
    match term.op:
        case "mul":
            return [power for factor in a for power in _powers(factor, x, exponent)]
        case "div":
            return _powers(a[0], x, exponent) + _powers(a[1], x, -exponent)
        case "exp":
            return [(E, a[0] * exponent)]
        case "sqrt" if x.name in term.free:
            return _powers(a[0], x, exponent / 2)
        case "pow" if is_compound(a[0], x) or a[0].op == "exp":
            return _powers(a[0], x, a[1] * exponent)
        case "pow":
            count = sum(rational_value(n) or 0 for base, n in _powers(a[0], x) if base is E)
            return [(a[0] / E**count, a[1] * exponent), (E, count * a[1] * exponent)]
    return [(term, exponent)]


def is_compound(term: Term, x: Term) -> bool:
    """Whether x occurs in a power or a root that a logarithm would take apart."""
    if term.op in ("mul", "div"):
        return any(is_compound(factor, x) for factor in term.args)
    return term.op in _POWERS and x.name in term.free


def expanded_log(scope: Scope, log: Term, is_tail: bool = False) -> Theorem:
    """`log == a sum`, in which what is fixed stays together, as `log(2/delta)` or `b*log(2) + log(1/delta)`."""
    algebra, x = scope.task.algebra, scope.task.unknown
    if log.op == "log2":
        return scope.use("log2", x=log.args[0])
    summands, fixed = [], []

    def log_of(factor: Term) -> Term:
        if (base := algebra.tidy(algebra.expression(factor))) is ONE:
            return ZERO
        scope.establish(base > 0, may_assume=True)
        if x.name not in base.free and _is_small(scope, base, is_tail):
            return -apply("log", algebra.tidy(1 / algebra.expression(base)))
        return apply("log", base)

    for base, exponent in _powers(log.args[0], x):
        power = algebra.expression(exponent)
        if base is E and abs(power) != 1:
            summands.append(exponent)
        elif x.name not in base.free and power.is_Integer:
            fixed.append(base ** int(power))
        else:
            summands.append(exponent * log_of(base))
    summands.append(log_of(product(fixed)))
    constant = algebra.expression(total(s for s in summands if x.name not in s.free))
    is_negative = all(part.could_extract_minus_sign() for part in sympy.Add.make_args(constant))
    penalty = algebra.tidy(-constant if is_negative else constant)
    algebra.keep_together(penalty)
    parts = [*(s for s in summands if x.name in s.free), -penalty if is_negative else penalty]
    theorem = scope.prove(equal(log, total(parts)))
    if theorem is None:
        raise DeadEnd
    return theorem


def _is_small(scope: Scope, term: Term, is_tail: bool) -> bool:
    """Whether its logarithm is better written as minus that of the inverse, as for a level beside `exp(-u)`."""
    facts = [*scope.given, *scope.added]
    suggest = scope.task.samples.support
    return suggest(facts, term <= 1) or ((is_tail or term.op == "div") and not suggest(facts, term >= 1))
