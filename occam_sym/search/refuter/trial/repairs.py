"""A broken clause is mended by one move: the values of one symbol are scaled, shifted or drawn again until it holds.

So `Sum(p[i]) == 1` and `Sum(u[k]**2) == 1` are met by scaling, and `Expect(X) == 0` by a shift.
"""

import math
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from occam_sym.search.refuter.trial import calculus
from occam_sym.search.refuter.trial.checks import Binding, Check
from occam_sym.search.refuter.trial.clauses import arguments_in, is_only_an_index
from occam_sym.search.refuter.trial.domains import family_of, scaled
from occam_sym.search.refuter.trial.drawing import SmoothFunction
from occam_sym.search.refuter.trial.floats import NO_VALUE, Coded, total, value_or_none
from occam_sym.search.refuter.trial.model import Symbol
from occam_sym.search.refuter.trial.planning import Plan
from occam_sym.terms.signature import DIRECTION
from occam_sym.terms.term import SAMPLE, Term, subterms

MoveKind = Literal["scale", "shift", "one", "redraw"]

_MOST_MOVES = 4
_FARTHEST = 1e4  # a value that is moved further swamps the others, and meets a fact by rounding


@dataclass
class Move:
    """Of a symbol, or of the points of a domain. A move that works is preferred from then on."""

    subject: Symbol | Term
    way: MoveKind
    score: float
    is_of_an_argument: bool = False


@dataclass
class _Movable:
    """The numbers that a move changes."""

    values: list[float]
    put: Callable[[list[float]], None]
    redraw: Callable[[], None]
    restore: Callable[[], None]


class Repairer:
    def __init__(self, check: Check, plan: Plan) -> None:
        self.check, self.model, self.evaluator = check, check.model, check.evaluator
        core = check.clause.core
        self._comparisons = [t for t in (core.args if core.op == "Or" else [core]) if t.op in DIRECTION]
        self.moves = [move for move in self._moves(plan) if self._comparisons or move.way == "redraw"]
        for move in self.moves:
            move.is_of_an_argument = isinstance(move.subject, Term) or move.subject.key in plan.arguments

    def _moves(self, plan: Plan) -> Iterable[Move]:
        clause = self.check.clause
        parts = list(subterms(clause.core))
        # Moving an argument reads a table at new places, where its values jump.
        arguments = plan.behind(arguments_in(clause.core) - clause.bound)
        if clause.is_universal:
            arguments = plan.arguments
        pinned = [
            c.symbols for c in plan.checked if c.core.op == "==" and c is not clause and c not in plan.owners
        ]
        for key in sorted(plan.behind(clause.symbols)):
            symbol = self.model.symbol(key)
            if (
                symbol.is_count
                or key.startswith("#set")
                or any(t.clause in plan.built_in and all(t.slots) for t in plan.definitions.get(key, ()))
            ):
                continue
            score = (
                -2.0 * (key in arguments)
                - symbol.is_integer
                - 1.5 * symbol.is_weight
                - 0.5 * any(key in keys for keys in pinned)
            )
            yield Move(
                symbol,
                "redraw",
                score - 1.5 * bool(self._comparisons) + symbol.is_smooth + 2 * bool(symbol.longest),
            )
            if self._comparisons and not symbol.longest:
                yield Move(symbol, "shift" if not symbol.is_weight else "one", score)
                if key.startswith("#") and not symbol.is_weight:
                    yield Move(symbol, "scale", score + 0.3)
                    yield Move(symbol, "one", score - 0.3)
        for name, domain in clause.variables:
            if (
                domain.op in ("set", "measure", "space")
                and domain is not SAMPLE
                and not is_only_an_index(name, clause.core)
            ):
                yield from (Move(Term("var", name=name), way, 1.0) for way in ("scale", "redraw"))
        for domain in parts:
            if (
                domain.op in ("set", "measure")
                and domain is not SAMPLE
                and not domain.free & clause.bound
                and family_of(domain) in self.evaluator.shapes
            ):
                yield from (Move(domain, way, -1.0) for way in ("scale", "shift"))

    def repair(self, binding: Binding, is_tight: bool, most_moves: int = _MOST_MOVES) -> Move | None:
        """The move that made the clause hold at this binding, if one did."""
        core, rng = self.check.clause.core, self.model.rng
        if core.op == "In" and core.args[1].op == "set":
            return self._admitted(binding)
        for move in sorted(self.moves, key=lambda move: -move.score - rng.random())[:most_moves]:
            handle = self._handle(move, binding)
            if handle and self._tried(move.way, handle, binding, is_tight):
                return move
            move.score -= 0.5
            if handle:
                handle.restore()
        return None

    def _admitted(self, binding: Binding) -> Move:
        x, domain = self.check.clause.core.args
        self.model.bound.update(binding)
        value = self.evaluator.of(x, self.check.clause.bound)()
        self._members(domain).append(value)
        self.model.forget(self.model.symbols.values())
        return Move(domain, "redraw", 0.0)

    def _members(self, domain: Term) -> list[float]:
        arguments = tuple([self.evaluator.of(arg, self.check.clause.bound)() for arg in domain.args])
        return self.evaluator.members(domain, arguments)

    def _tried(self, way: MoveKind, handle: _Movable, binding: Binding, is_tight: bool) -> bool:
        if way == "redraw":
            for _ in range(4):
                handle.redraw()
                if self.check.holds(binding):
                    return True
            return False
        if not self._comparisons:
            return False
        rng, values, bound = self.model.rng, handle.values, self.check.clause.bound
        comparison = rng.choice(self._comparisons)
        left, right = (self.evaluator.of(side, bound) for side in comparison.args)
        direction, chosen = DIRECTION[comparison.op], rng.randrange(len(values))
        is_exact = not direction or (is_tight and "=" in comparison.op)
        aim = size = 0.0

        def gap(s: float) -> float:
            nonlocal size
            if way == "scale":
                handle.put([scaled(x, s) for x in values])
            else:
                handle.put(
                    [total([x, s]) if way == "shift" or n == chosen else x for n, x in enumerate(values)]
                )
            self.model.spend(self.check.cost + 20)
            self.model.bound.update(binding)
            x: float = left()
            y: float = right()
            size = abs(x) + abs(y)
            return x - y - aim

        try:
            start = float(way == "scale")
            first = gap(start)
            if not is_exact:  # it lands some way inside
                aim = (
                    direction
                    * min(abs(first), size - abs(first) or 0.3 * size or 1.0)
                    * (0.001 if is_tight else 0.4 * rng.random())
                )
            step = -0.4 if way == "scale" else rng.choice((0.3, -0.3)) * (max(map(abs, values)) or 1.0)
            end = calculus.root(
                gap, start, step, lambda g: abs(g) <= 1e-14 * size if is_exact else direction * (g + aim) > 0
            )
        except NO_VALUE:
            return False
        is_collapsed = way == "scale" and abs(end) < 1e-4 and size < 1e-6 * abs(first)
        return not is_collapsed and abs(end) < _FARTHEST * abs(step) and self.check.holds(binding)

    def _handle(self, move: Move, binding: Binding) -> _Movable | None:
        if isinstance(move.subject, Term):
            return self._points(move.subject, move.way, binding)
        symbol, model = move.subject, self.model
        model.forget(symbol.dependents)
        self.check.holds(binding)  # what this reads is what may move
        if symbol.is_smooth:
            return self._formula(symbol, move.way)
        drawn = model.instance.drawn.get(symbol, {})
        read = {cell: x for at, x in symbol.values.items() if (cell := symbol.cell(at)) in drawn}
        before = {cell: drawn[cell] for cell in read}

        def put(values: Iterable[float]) -> None:
            drawn.update(zip(read, values, strict=True))
            model.forget(symbol.dependents)

        def redraw() -> None:
            for cell in read:
                drawn.pop(cell, None)
            model.instance.scales.pop(symbol, None)
            model.forget(symbol.dependents)

        return _Movable(list(read.values()), put, redraw, lambda: put(before.values())) if read else None

    def _formula(self, symbol: Symbol, way: MoveKind) -> _Movable | None:
        model, formulas = self.model, self.model.instance.formulas
        if symbol not in formulas:
            return None
        before = formulas[symbol]

        def use(formula: SmoothFunction) -> None:
            formulas[symbol] = formula
            model.forget(symbol.dependents)

        def put(values: list[float]) -> None:
            formula = copy(before)
            formula.shift, formula.scale = (*values, before.scale)[:2]
            use(formula)

        values = [before.shift, before.scale][: 1 + (way == "scale")]
        return _Movable(values, put, lambda: use(SmoothFunction(model.rng)), lambda: use(before))

    def _points(self, subject: Term, way: MoveKind, binding: Binding) -> _Movable | None:
        """All the points of a domain, or the one at which a variable stands."""
        model, name = self.model, subject.name if subject.op == "var" else ""
        domain = dict(self.check.clause.variables)[name] if name else subject
        model.bound.update(binding)
        members = value_or_none(lambda: self._members(domain)) or []
        places = [n for n, x in enumerate(members) if not name or x == binding[name]]
        before = [members[n] for n in places]
        if not before or (way == "shift" and type(before[0]) is Coded):
            return None

        def put(values: list[float]) -> None:
            moved = dict(zip(places, values, strict=True))
            after = sorted(moved.get(n, x) for n, x in enumerate(members))
            if any(math.isclose(x, y, rel_tol=1e-6, abs_tol=1e-6) for x, y in pairwise(after)):
                return  # a set has each member once
            for n, x in moved.items():
                members[n] = x
            binding.update({name: values[0]} if name else {})
            model.forget(model.symbols.values())

        def redraw() -> None:
            shape = self.evaluator.shapes.get(family_of(domain), [])
            is_whole = not shape and model.rng.random() < 0.5
            x = float(model.rng.randint(1, 5)) if is_whole else self.evaluator.fresh_point(shape)
            put(before if x in members else [x])

        return _Movable(before, put, redraw, lambda: put(before))
