"""The few rewritings that the writer allows itself. Each keeps the value wherever the formula has one."""

from fractions import Fraction

from occam_sym.terms.term import Term, apply, as_term, product


def without_sign(term: Term) -> Term | None:
    if term.op == "neg":
        return term.args[0]
    if term.op == "mul" and term.args[0].op == "neg":
        return term.with_args([term.args[0].args[0], *term.args[1:]])
    return None


def one_fraction(term: Term) -> Term:
    """`a/b/c` as `a/(b*c)`, with numbers first below the line."""
    below: list[Term] = []
    while term.op == "div":
        term, bottom = term.args
        below = [*(bottom.args if bottom.op == "mul" and below else [bottom]), *below]
    if len(below) < 2:
        return term / below[0] if below else term
    return term / Term("mul", sorted(below, key=lambda factor: factor.op != "num"))


def one_root(term: Term) -> Term | None:
    """SymPy's `sqrt(2)*sqrt(c)/2` as `sqrt(c/2)`. None unless the root of a number meets another root."""
    factors = _factors(term, 1)
    roots = [factor.args[0] for factor, _ in factors if factor.op == "sqrt"]
    if len({root.op == "num" for root in roots}) < 2 or as_term(0) in (
        *roots,
        *(factor for factor, _ in factors),
    ):
        return None
    number = Fraction(1)
    inside: dict[int, list[Term]] = {1: [], -1: []}
    outside: dict[int, list[Term]] = {1: [], -1: []}
    for factor, power in factors:
        if factor.op == "num":
            number *= factor.value ** (2 * power)
        elif factor.op != "sqrt":
            outside[power].append(factor)
        elif factor.args[0].op == "num":
            number *= factor.args[0].value ** power
        else:
            for part, sign in _factors(factor.args[0], power):
                inside[sign].append(part)
    root = apply(
        "sqrt", _quotient([as_term(number.numerator), *inside[1]], [as_term(number.denominator), *inside[-1]])
    )
    return _quotient([*outside[1], root], outside[-1])


def _factors(term: Term, power: int) -> list[tuple[Term, int]]:
    """The factors of a product, each with 1 if it is above the fraction bar, and -1 if below."""
    if term.op == "mul":
        return [factor for part in term.args for factor in _factors(part, power)]
    if term.op == "div":
        return _factors(term.args[0], power) + _factors(term.args[1], -power)
    return [(term, power)]


def _quotient(above: list[Term], below: list[Term]) -> Term:
    return product(above) if product(below) is as_term(1) else product(above) / product(below)
