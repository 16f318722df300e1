"""An evaluator in floats that shares nothing with the kernel or with `balls/`.

A named set has a few points, `Reals` is a grid, and integrals and derivatives come from mpmath.
"""

import math
import operator
import random

import mpmath

GRID = [n / 2 for n in range(-8, 9)]
_TOLERANCE = 1e-7
_PLAIN = {
    "add": lambda *xs: sum(xs),
    "mul": lambda *xs: math.prod(xs),
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": operator.pow,
    "abs": abs,
    "min": min,
    "max": max,
    "pi": lambda: math.pi,
    "Phi": mpmath.ncdf,
    "Gamma": math.gamma,
    "Indicator": float,
    "Integer": lambda x: x == int(x),
    "Not": operator.not_,
    "Equivalent": operator.eq,
    "True": lambda: True,
    "False": lambda: False,
    "==": lambda a, b: abs(a - b) <= _TOLERANCE,
    "!=": lambda a, b: abs(a - b) > _TOLERANCE,
    "<=": lambda a, b: a <= b + _TOLERANCE,
    ">=": lambda a, b: a >= b - _TOLERANCE,
    "<": operator.lt,
    ">": operator.gt,
    **{name: getattr(mpmath, name) for name in ("exp", "log", "sqrt", "sin", "cos", "sinh", "cosh", "tanh")},
    "log2": lambda x: mpmath.log(x, 2),
}


class Model:
    """Whatever is not in `values` is drawn from the seed, when it is first needed."""

    def __init__(self, seed, **values):
        self.seed, self.values, self.vectors = seed, values, []

    def draw(self, *key):
        return random.Random(repr((self.seed, *key)))

    def of(self, term, at=None):
        at = self.values if at is None else at
        if method := getattr(self, f"_{term.op}", None):
            return method(term, at)
        return _PLAIN[term.op](*(self.of(arg, at) for arg in term.args))

    def _num(self, term, _):
        return float(term.value)

    def _var(self, term, at):
        return at[term.name] if term.name in at else self.draw(term.name).choice([-2, -1, 0, 0.5, 1, 2, 3])

    def _item(self, term, at):
        return self.draw(term.name, *(float(self.of(a, at)) for a in term.args)).choice([-2, 0, 0, 1, 2.5])

    def _holds(self, term, at):
        return self._item(term, at) > 0

    def _And(self, term, at):
        return all(self.of(arg, at) for arg in term.args)

    def _Or(self, term, at):
        return any(self.of(arg, at) for arg in term.args)

    def _Implies(self, term, at):
        return not self.of(term.args[0], at) or self.of(term.args[1], at)

    def points(self, domain, at):
        if domain.op == "range":
            a, b = (self.of(end, at) for end in domain.args)
            return list(range(math.ceil(a), math.floor(b) + 1))
        if domain.op == "interval":
            a, b = (self.of(end, at) for end in domain.args)
            return [x for x in GRID if a <= x <= b]
        if domain.op == "where":
            return [x for x, met in self.table(domain, at) if met]
        if domain.op in ("reals", "line"):
            return GRID
        return [x for x in (0, 1, 2.5) if self.draw(domain.name, x).random() < 0.6]

    def table(self, binder, at):
        x, domain, body = binder.args
        return [(point, self.of(body, {**at, x.name: point})) for point in self.points(domain, at)]

    def _In(self, term, at):
        return self.of(term.args[0], at) in self.points(term.args[1], at)

    def _ForAll(self, term, at):
        return all(value for _, value in self.table(term, at))

    def _Exists(self, term, at):
        return any(value for _, value in self.table(term, at))

    def _Sup(self, term, at):
        return max((value for _, value in self.table(term, at)), default=0)

    def _Inf(self, term, at):
        return min((value for _, value in self.table(term, at)), default=0)

    def _HasSup(self, term, at):
        return bool(self.table(term, at))

    _HasInf = _HasSup

    def _Vector(self, term, at):
        entries = dict(self.table(term, at))
        self.vectors += [entries] * (entries not in self.vectors)
        return self.vectors.index(entries)

    def _Entry(self, term, at):
        return self.vectors[self.of(term.args[0], at)][self.of(term.args[1], at)]

    def _Countable(self, term, _):
        """It is asked only of finite sets, and the next two only of smooth functions that decay."""
        return True

    _Integrable = _Differentiable = _Countable

    def _Derivative(self, term, at):
        x, _, body = term.args[0].args
        return mpmath.diff(lambda t: self.of(body, {**at, x.name: t}), self.of(term.args[1], at))

    def _integral(self, term, at):
        x, domain, body = term.args
        if domain.op == "interval":
            ends = [self.of(end, at) for end in domain.args]
        elif domain.op == "line":
            ends = [-math.inf, *GRID, math.inf]
        elif domain.op == "where" and domain.args[1].op == "line":  # a ray, written `a <= y`
            ends = [self.of(domain.args[2].args[0], at), math.inf]
        else:
            return sum(value for _, value in self.table(term, at))
        return mpmath.quad(lambda t: self.of(body, {**at, x.name: t}), ends) if ends[0] < ends[-1] else 0
