"""SymPy's roots of an equation, written as a paper would. They are only proposals, which the kernel then checks."""

from typing import Any

import sympy

from occam_sym.bounds.rewriting import tidy
from occam_sym.bounds.steps.common import DELTA
from occam_sym.symbolic import from_sympy, to_sympy
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.term import Term, apply, var


def positive_roots(expression: Any, symbols: dict[str, Any], unknown: Term) -> list[Any]:
    """The roots that are positive at a typical point. SymPy only proposes them."""
    x = symbols[unknown.name]
    # SymPy may search for minutes where the unknown is both inside and outside a function such as exp.
    functions = [part for part in expression.atoms(sympy.Function) if part.has(x)]
    if any(expression.subs(function, sympy.Dummy()).has(x) for function in functions):
        return []
    try:
        roots = sympy.solve(expression, x, check=False)
    except NotImplementedError:
        return []
    typical = {x: {"delta": 0.05, "m": 1000, "level": 0.003}.get(name, 0.3) for name, x in symbols.items()}
    found = []
    for root in roots:
        value = root.subs(typical).evalf()
        if value.is_real and value > 0 and not root.has(sympy.I, sympy.LambertW):
            found.append((value, root))
    return [root for _, root in sorted(found, key=lambda pair: pair[0])]


def readable(expression: Any, scale: Any = sympy.S.One) -> Term:
    """The root as papers write it: any log of delta is `log(scale/delta)`, and a product has one square root."""
    delta, level = sympy.symbols("delta level_", positive=True)
    if any(log.has(delta) for log in expression.atoms(sympy.log)):
        expression = sympy.expand_log(expression.subs(delta, scale * sympy.exp(-level)), force=True)
    expression = min((expression, sympy.simplify(expression), sympy.expand(expression)), key=sympy.count_ops)
    plain = expression.subs({x: sympy.Symbol(x.name) for x in expression.free_symbols}, simultaneous=True)
    top = from_sympy(scale.subs({x: sympy.Symbol(x.name) for x in scale.free_symbols}))
    return tidy(replace_in(_gathered(from_sympy(plain)), {var("level_"): apply("log", top / DELTA)}))


def _gathered(term: Term) -> Term:
    """`sqrt(2)*sqrt(c)/sqrt(m)` is `sqrt(2*c/m)`."""
    term = term.with_args(map(_gathered, term.args))
    if term.op not in ("mul", "div"):
        return term
    expression = to_sympy(
        term, {name: sympy.Symbol(name, positive=True) for name in term.free}, evaluate=True
    )
    factors = sympy.Mul.make_args(expression)
    roots = [x for x in factors if x.is_Pow and x.exp.is_Rational and x.exp.q == 2 and abs(x.exp) < 1]
    if len(roots) < 2:
        return term
    inside = [x for x in factors if x in roots or (x.is_Rational and x > 0)]
    names = {x: sympy.Symbol(x.name) for x in expression.free_symbols}
    square, rest = (
        sympy.Mul(*part).subs(names) for part in ([x**2 for x in inside], set(factors) - set(inside))
    )
    return tidy(from_sympy(rest) * apply("sqrt", from_sympy(square)))
