"""SymPy's guesses at closed forms. Nothing here is believed: the caller proves what it uses."""

import time
from collections.abc import Callable
from typing import Any

from occam_sym.errors import InputError
from occam_sym.search.core.context import Context
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.term import Term, subterms, var

Function = tuple[Term, Term]  # a variable, and a term in it

_LARGEST = 60  # SymPy has no work limit, so it is asked only about small terms
_MOST_MOVING = 9
_PLAIN = ("var", "add", "mul", "neg", "div", "pow", "exp")
_INDEX = var("i")


def _constants(term: Term, x: Term) -> list[Term]:
    if x.name not in term.free:
        return [term] if term.free else []
    return [part for arg in term.args for part in _constants(arg, x)]


def _as_power(exponent: Any, i: Any) -> Any:
    """`exp(exponent)` as `b**i` or `i**a`, the forms that SymPy sums and integrates."""
    import sympy

    rate, moving = exponent.as_independent(i, as_Add=False)
    return moving.args[0] ** rate if isinstance(moving, sympy.log) else sympy.exp(rate) ** moving


def _proposed(context: Context, binder: Term, propose: Callable[[Any, Any], Any]) -> Function | None:
    if binder.args[2].size > _LARGEST:
        return None
    context.session.spend(40)
    started = time.process_time()
    import sympy.integrals.manualintegrate  # late, since most claims have no sum

    from occam_sym.symbolic import from_sympy, to_sympy

    context.session.deadline += time.process_time() - started  # loading is not the first claim's fault

    x = context.session.fresh(binder.args[0])
    body = body_at(binder, x)
    names = {part: var(f"c{n}") for n, part in enumerate(dict.fromkeys(_constants(body, x)))}
    names = {part: name for part, name in names.items() if part.op != "log"} | {
        part.args[0]: name for part, name in names.items() if part.op == "log"
    }
    symbols = {name.name: sympy.Symbol(name.name, positive=True) for name in [*names.values(), _INDEX]}
    try:
        f = to_sympy(replace(body, {**names, x: _INDEX}), symbols, evaluate=True)
        f = f.replace(sympy.exp, lambda u: _as_power(u, symbols["i"]))
        found = propose(f, symbols["i"])
        term = None if found is None else from_sympy(found)
    except (InputError, NotImplementedError, sympy.PolynomialError, ValueError, TypeError):
        return None
    return (x, replace(term, {_INDEX: x} | {name: part for part, name in names.items()})) if term else None


def antidifference(context: Context, binder: Term, vanishing: bool = False) -> Function | None:
    """G with `G[i] - G[i - 1]` the binder's term, by Gosper's algorithm; if `vanishing`, one that tends to 0."""

    def propose(f: Any, i: Any) -> Any:
        import sympy
        from sympy.concrete.gosper import gosper_term

        ratio = gosper_term(f, i)
        if ratio is None:
            return None
        g = sympy.factor(sympy.cancel(ratio * f) if f.is_rational_function(i) else ratio * f).subs(i, i + 1)
        return (
            sympy.factor(g - sympy.quo(*sympy.fraction(g), i))
            if vanishing and g.is_rational_function(i)
            else g
        )

    # Gosper's algorithm is for terms whose ratio is rational.
    moving = [t.op for t in subterms(binder.args[2]) if binder.args[0].name in t.free]
    return _proposed(context, binder, propose) if set(moving) <= {*_PLAIN, "factorial", "binomial"} else None


def antiderivative(context: Context, binder: Term) -> Function | None:
    def propose(f: Any, i: Any) -> Any:
        import sympy
        from sympy.integrals.manualintegrate import manualintegrate

        f = sympy.powsimp(f)
        has_roots = any(power.base.has(i) and not power.exp.is_Integer for power in f.atoms(sympy.Pow))
        # Risch's algorithm cannot handle roots, and SymPy's heuristics can take a minute on other terms.
        is_by_rules = has_roots or f.has(sympy.sin, sympy.cos)
        g = manualintegrate(f, i) if is_by_rules else sympy.integrate(f, i, risch=True)
        g = g.replace(sympy.Piecewise, lambda *pieces: pieces[0][0])
        return None if g.has(sympy.Integral) else g

    moving = [t.op for t in subterms(binder.args[2]) if binder.args[0].name in t.free]
    is_easy = set(moving) <= {*_PLAIN, "log", "sqrt", "sin", "cos"} and len(moving) <= _MOST_MOVING
    return _proposed(context, binder, propose) if is_easy else None
