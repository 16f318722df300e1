"""Points that meet given assumptions, leaning to where claims tend to fail or be tight."""

from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from occam_sym.balls.values import Value
from occam_sym.search.refuter.coordinates import Strategy, random_coordinate
from occam_sym.search.refuter.plans import Plan, plan_for
from occam_sym.search.refuter.points import Point, build
from occam_sym.terms.term import Term

_STRATEGIES: tuple[Strategy, ...] = (
    "typical",
    "simple",
    "tight",
    "extreme",
    "typical",
    "simple",
    "extreme",
    "tight",
    "typical",
)
_DRAWS_A_PLAN = 12
_MOST_PLANS = 8


class Sampler:
    """Draws points for assumptions without quantifiers. The same arguments and precision give the same points."""

    def __init__(
        self, assumptions: Sequence[Term], variables: Sequence[str], integers: Collection[str], seed: int = 0
    ) -> None:
        self._rng = Random(seed)
        self._another_plan = partial(plan_for, assumptions, variables, integers)
        self._plans = [self._another_plan()]
        self._draws = 0

    def points(self, count: int, attempts: int) -> list[dict[str, Value]]:
        """At most `count` different points. A value is a ball only where an equality makes it irrational."""
        found: dict[str, dict[str, Value]] = {}
        for _ in range(attempts):
            if len(found) >= count:
                break
            if point := self.draw():
                found.setdefault(str(sorted(point.values.items())), point.values)
        return list(found.values())

    def draw(self, strategy: Strategy | None = None, on_edges: bool = False) -> Point | None:
        """One attempt at a point, which may fail."""
        choose = partial(
            random_coordinate, self._rng, strategy or _STRATEGIES[self._draws % len(_STRATEGIES)]
        )
        self._draws += 1
        return build(self._plan(), {}, choose, on_edges)

    def _plan(self) -> Plan:
        if self._draws % _DRAWS_A_PLAN == 0 and len(self._plans) < _MOST_PLANS:
            self._plans.append(self._another_plan(self._rng))
        return self._rng.choice(self._plans) if self._draws % 2 else self._plans[0]
