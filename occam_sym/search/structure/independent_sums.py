"""The mean of the exponential of a sum of independent terms, from an equal share of the wanted bound for each term."""

from collections.abc import Iterator

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.independence import as_function, independent, random_parts
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure.deviations import proxies, slope
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.term import ONE, SAMPLE, ZERO, Term, apply

_LEMMAS = {
    ("==", "pow"): "moment_is_a_power",
    ("<=", "pow"): "moment_below_a_power",
    ("==", "exp"): "moment_is_an_exponential",
    ("<=", "exp"): "moment_below_an_exponential",
}


def _sums_in(term: Term, domain: Term | None = None) -> list[Term]:
    sums = (t for t in outside_binders(term) if t.op == "integral" and t.args[1].op == "range")
    return [t for t in sums if t.args[1].args[0] is ONE and (domain is None or same(t.args[1], domain))]


def _share(term: Term, i: Term, domain: Term) -> Term:
    """The i-th of the terms that add up to `term`, if that is linear in its sums over the `domain`."""
    sums = _sums_in(term, domain)
    rest = replace(term, dict.fromkeys(sums, ZERO))
    return replace(term, {t: body_at(t, i) for t in sums}) - rest + rest / domain.args[1]


def _sides(goal: Term) -> tuple[Term, Term]:
    mean, bound = goal.args
    return (mean.args[0], apply("exp", bound)) if mean.op == "log" else (mean, bound)


def _is_a_moment(scope: Scope, goal: Term) -> bool:
    mean, bound = _sides(goal)
    is_a_mean = mean.op == "integral" and mean.args[1] is SAMPLE and mean.args[2].op == "exp"
    has_a_family = any(clause.pattern.op == "IndependentFamily" for clause in scope.clauses())
    has_a_lemma = scope.session.has(_LEMMAS.get((goal.op, bound.op), ""))
    return is_a_mean and has_a_family and has_a_lemma and bool(_sums_in(mean.args[2]))


def moments(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    if not _is_a_moment(scope, goal):
        yield _of_a_pair(scope, _sides(goal)[0], search) if goal.op == "<=" else None
        return
    mean, bound = _sides(goal)
    name, exponent = _LEMMAS[goal.op, bound.op], mean.args[2].args[0]
    for total in [t for t in _sums_in(exponent) if mean.args[0].name in t.free][:1]:
        (i, at_index), domain = scope.entering(total), total.args[1]
        s, inside = at_index.entering(mean)
        term = inside.normal.of(_share(replace(exponent, {mean.args[0]: s}), i, domain))
        variables = random_parts(term, s)
        function = as_function(term, variables[0], s) if variables else None
        if function is None or (bound.op == "pow" and bound.args[1] is not domain.args[1]):
            return
        values: dict[str, Symbol] = {"m": domain.args[1], "L": (mean.args[0], exponent)}
        values |= {"X": (i, s, variables[0]), "G": (i, *function)}
        if bound.op == "pow":
            values["c"] = bound.args[0]
        else:
            values["K"] = (i, at_index.normal.of(_share(bound.args[0], i, domain)))
        if each := sub_gaussian_moment(at_index, Term("integral", [s, SAMPLE, apply("exp", term)]), search):
            at_index.learn(each)
        yield searched(scope, scope.session.use(name, **values), search)


def _of_a_pair(scope: Scope, mean: Term, search: Prover) -> Theorem | None:
    """A bound for a sum of two independent sub-Gaussian variables."""
    if mean.op != "integral" or mean.args[1] is not SAMPLE or mean.args[2].op != "exp":
        return None
    s, inside = scope.entering(mean)
    [exponent], pair = body_at(mean, s).args, random_parts(body_at(mean, s), s)
    law = (
        independent(scope, pair[0], pair[1], s)
        if len(pair) == 2 and scope.session.has("moment_of_a_pair")
        else None
    )
    if law is None:
        return None
    first = inside.normal.of(replace(exponent, {pair[1]: ZERO}))
    terms = first, inside.normal.of(exponent - first)
    f, g = (as_function(term, variable, s) for term, variable in zip(terms, pair, strict=True))
    one, other = (
        sub_gaussian_moment(scope, mean.with_args([s, SAMPLE, apply("exp", t)]), search) for t in terms
    )
    if not (f and g and one and other):
        return None
    a, b = (bound.conclusion.args[1].args[1].args[0] for bound in (one, other))
    values: dict[str, Symbol] = {"X": (s, pair[0]), "Y": (s, pair[1]), "L": (s, exponent), "F": f, "G": g}
    return scope.apply("moment_of_a_pair", law, one, other, **values, a=a, b=b)


def sub_gaussian_moment(scope: Scope, mean: Term, search: Prover) -> Theorem | None:
    """A bound on the mean of the exponential of a linear function of a sub-Gaussian variable."""
    s, inside = scope.entering(mean)
    power = body_at(mean, s)
    variables = random_parts(power, s)
    if power.op != "exp" or len(variables) != 1 or not scope.session.has("shifted_moment"):
        return None
    [exponent], [variable] = power.args, variables
    c, k = slope(inside, exponent, variable), inside.normal.of(replace(exponent, {variable: ZERO}))
    for proxy, is_centred in proxies(inside, variable) if s.name not in c.free else ():
        centre = Term("integral", [s, SAMPLE, variable]) if is_centred else ZERO
        values: dict[str, Symbol] = {"X": (s, variable), "F": (s, exponent), "u": centre, "v": proxy}
        return searched(scope, scope.session.use("shifted_moment", **values, c=c, k=k), search)
    return None
