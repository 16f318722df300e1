"""The points of a domain on an instance. A few points stand in for the reals: those in use, and some others."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from occam_sym.balls.scope import key_of
from occam_sym.search.refuter.trial.clauses import UNKNOWNS, shape_of, slot_of, symbol_key
from occam_sym.search.refuter.trial.drawing import AllowedRange, draw
from occam_sym.search.refuter.trial.evaluation import Bound, Closure, Compiler
from occam_sym.search.refuter.trial.floats import Coded, Unsupported, coded, is_whole, value_or_none, whole
from occam_sym.search.refuter.trial.model import Arguments, Model, Space
from occam_sym.search.refuter.trial.outcomes import sample_space
from occam_sym.terms.binding import body_at
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import GIVEN, SAMPLE, Term, apply, subterms, var

_LONGEST = 5000


class Domains(Compiler):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.laws: dict[Hashable, Callable[[Arguments], list[float]]] = {}
        # What the points of sets and measures are, where they are not just labels: numbers, or vectors of a shape.
        self.shapes: dict[str, list[Term]] = {}

    def space(self, domain: Term, bound: Bound) -> Callable[[], Space]:
        """Compile a finite domain to a function that gives its points with their masses."""
        model, op = self.model, domain.op
        if op == "where":
            name, inner = domain.args[0].name, self.space(domain.args[1], bound)
            meets = self.mapped(name, domain.args[2], bound)
            return lambda: [p for space in [inner()] for p, ok in zip(space, meets(space), strict=True) if ok]
        if domain.name == GIVEN:
            return self._conditional_law(domain.args[0], domain.args[1], bound)
        parts = [self.of(arg, bound) for arg in domain.args]

        def run() -> Space:
            key: tuple[Any, ...] = domain.op, domain.name, *[part() for part in parts]
            if key not in model.memo:
                model.memo[key] = self.space_at(domain, key[2:])
            found: Space = model.memo[key]
            return found

        return run

    def _conditional_law(self, condition: Term, outcome: Term, bound: Bound) -> Callable[[], Space]:
        points, values = self.space(SAMPLE, bound), self.of(condition, bound)
        seen = self.of(body_at(condition, outcome), bound)

        def run() -> Space:
            y = round(seen(), 9)
            alike = [point for point, other in zip(points(), values(), strict=True) if other == y]
            whole_mass = sum(mass for _, mass in alike)
            return [(x, mass / whole_mass) for x, mass in alike]

        return run

    def space_at(self, domain: Term, arguments: Arguments) -> Space:
        model = self.model
        if domain.op == "range":
            first, last = map(whole, arguments)
            if last - first > _LONGEST:
                raise OverflowError
            model.spend(max(last - first, 0))
            return [(float(n), 1.0) for n in range(first, last + 1)]
        if domain is SAMPLE:
            return sample_space(model, self.laws)
        if domain.op in ("class", "set"):
            return [(x, 1.0) for x in self.members(domain, arguments)]
        if domain.op not in ("measure", "space"):
            raise Unsupported(f"{domain.op} is not finite")
        model.is_sampled |= domain.op == "space" and family_of(domain) in self.shapes
        weights = model.symbol(key_of(domain), domain.name).values
        points = self.members(domain, ())
        masses = [weights[(*arguments, float(n))] for n in range(1, len(points) + 1)]
        whole_mass = sum(masses) if domain.op == "measure" else 1.0
        return [(x, mass / whole_mass) for x, mass in zip(points, masses, strict=True)]

    def members(self, domain: Term, arguments: Arguments) -> list[float]:
        """Named measures share their points, so that one can have a density against another."""
        instance, rng, family = self.model.instance, self.model.rng, family_of(domain)
        is_set = domain.op == "set"
        key = (family, *self.model.symbol(family).cell(arguments)) if is_set else (family,)
        if key not in instance.members:
            size = instance.strategy.size if is_set else max(2, instance.strategy.size)
            if is_set and not instance.strategy.is_simple:  # nothing says that two sets are equally large
                size += rng.choice((-(size > 2), 0, 0, 1))
            if family in self.shapes:
                points = [self.fresh_point(self.shapes[family]) for _ in range(size)]
            else:
                points = [float(n) for n in range(1, size + 1 + is_set)]
                points = sorted(rng.sample(points, size))
            instance.members[key] = list(dict.fromkeys(points))
        return instance.members[key]

    def fresh_point(self, shape: Sequence[Term], bound: Bound = frozenset()) -> float:
        model = self.model
        if not shape:
            return draw(
                AllowedRange(False), model.instance.strategy, model.instance.strategy.scale, model.rng
            )
        indices = self.space(shape[0], bound)()
        return coded(
            [self.fresh_point(shape[1:], bound) for _ in indices], int(indices[0][0]) if indices else 1
        )

    def mapped(self, name: str, body: Term, bound: Bound) -> Callable[[Space], list[float]]:
        """Compile `body` to a function that gives its value at each point of a space."""
        model, values, run, cost = self.model, self.model.bound, self.of(body, bound | {name}), own_size(body)

        def each(space: Space) -> list[float]:
            model.spend(cost * len(space) + 8)
            outer, found = values.get(name, 0.0), []
            try:
                for values[name], _ in space:
                    found.append(run())
            finally:
                values[name] = outer
            return found

        return each

    def sample_points(
        self,
        name: str,
        limits: Sequence[Term],
        parts: Sequence[Term],
        bound: Bound,
        hints: Sequence[Term] = (),
        are_few: bool = False,
    ) -> Callable[[], list[float]]:
        """Points for a variable over the reals, which the caller still has to try against its `limits`."""
        model, shape = self.model, shape_of(name, [*parts, *limits])
        is_integer = apply("Integer", var(name)) in limits
        uses = [
            (model.symbol(symbol_key(part), part.name), place, slot[1])
            for part in subterms(*parts, *limits)
            if part.op in FREE_FUNCTIONS and name in part.free
            for place, argument in enumerate(part.args)
            if (slot := slot_of(argument, [name]))
        ]
        for symbol, _, _ in uses:
            symbol.is_watched = True
        ends = [self.of(end, bound) for end in ends_of(name, limits) if not shape]
        named = [self.of(hint) for hint in hints if not shape]
        memberships = (
            t
            for t in subterms(*parts, *limits, under_binders=False)
            if t.op == "In" and t.args[0] is var(name)
        )
        sets = [
            self.space(t.args[1], bound)
            for t in memberships
            if t.args[1].op == "set" and name not in t.args[1].free
        ]

        def run() -> list[float]:
            seen = model.instance.seen
            for symbol, _, _ in uses if model.records_uses else ():
                model.asked.setdefault(symbol, len(seen.get(symbol, ())))
            points = [
                at[place] - shift if shift else at[place]
                for s, place, shift in uses
                for at in seen.get(s, ())
            ]
            points += [x for members in sets for x, _ in members()]
            points = [x for x in points if not shape or type(x) is Coded]
            if are_few and points:
                return list(dict.fromkeys(points))
            edges = [x for end in ends if (x := value_or_none(end)) is not None and not x - x]
            points += [*edges, *(x for hint in named if (x := value_or_none(hint)) is not None)]
            if is_integer:
                first = min([x for x in edges if is_whole(x)], default=1.0)
                return [
                    x for x in dict.fromkeys([*points, first, first + 1, first + 2, first + 3]) if is_whole(x)
                ]
            if len(edges) > 1:
                points += [edges[0] + (edges[1] - edges[0]) * share for share in (0.5, 0.2)]
            elif edges:
                points += [edges[0] + step for step in (-2, -0.3, 0.3, 2)]
            if shape or not edges:
                points += self._pool(shape, bound)
            return list(dict.fromkeys(points))

        return run

    def _pool(self, shape: list[Term], bound: Bound) -> list[float]:
        members = self.model.instance.members
        key = "#pool", *[len(self.space(domain, bound)()) for domain in shape]
        if key not in members:
            first, second = (self.fresh_point(shape, bound) for _ in range(2))
            members[key] = [first, scaled(second, -1.0), scaled(second, 0.05)]
        return members[key]


def family_of(domain: Term) -> str:
    return key_of(domain) if domain.op == "set" else "#class" if domain.op == "class" else "#points"


def scaled(x: float, factor: float) -> float:
    return coded([scaled(y, factor) for y in x.entries], x.first) if type(x) is Coded else x * factor


def ends_of(name: str, limits: Sequence[Term]) -> list[Term]:
    """What the variable is compared with."""
    pairs = [pair for limit in limits if limit.op in RELATIONS for pair in (limit.args, limit.args[::-1])]
    return [end for side, end in pairs if side.op == "var" and side.name == name and name not in end.free]


def own_size(term: Term) -> int:
    """The work of one evaluation, but for the bodies of binders, which pay for themselves."""
    if "own size" not in term.memo:
        is_binder = len(term.args) == 3 and term.args[1].sort == "d"
        own = 8 if is_binder else 1 + (term.op in UNKNOWNS) + 2 * (term.op in RELATIONS)
        term.memo["own size"] = own + (0 if is_binder else sum(map(own_size, term.args)))
    size: int = term.memo["own size"]
    return size


def all_hold(tests: Sequence[Closure]) -> bool:
    for test in tests:  # noqa: SIM110
        if not test():
            return False
    return True
