"""An order of the variables in which each assumption bounds its last variable, given the earlier ones."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from occam_sym.search.refuter.solving import Bound, negation, solved
from occam_sym.terms.term import TRUE, Term, apply, equal

EARLY = "#early"  # starts the name of a variable that is to be chosen before the others

_MOST_IMPLIED = 6
_LARGEST_IMPLIED = 40


@dataclass(frozen=True)
class Step:
    name: str
    is_integer: bool
    bounds: tuple[Bound, ...]
    checks: tuple[Term, ...]  # the assumptions that the bounds do not guarantee


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    closed: tuple[Term, ...]  # the assumptions that have no variable


def plan_for(
    assumptions: Sequence[Term],
    variables: Sequence[str],
    integers: Collection[str],
    rng: Random | None = None,
) -> Plan:
    """The natural plan, or with `rng` a random plan. Each order and each side of an `Or` reaches different edges."""
    needed: dict[Term, bool] = {}  # False for what only guides the choice
    for assumption in assumptions:
        for formula, is_needed in _parts(assumption, rng):
            needed[formula] = is_needed or needed.get(formula, False)
    whole = {*integers, *(f.args[0].name for f in needed if f.op == "Integer" and f.args[0].op == "var")}
    waiting = list(dict.fromkeys([*variables, *(name for f in needed for name in sorted(f.free))]))
    mirrored = rng is not None and rng.random() < 0.5
    solve = cache(lambda formula, name: solved(formula, name, mirrored))
    jitter = {name: (0 if rng is None else 4 * rng.random()) - 9 * name.startswith(EARLY) for name in waiting}
    about = {name: [f for f in needed if name in f.free] for name in waiting}
    closed = tuple(f for f in needed if needed[f] and not f.free)

    def fitness(name: str) -> float:
        linking = [f for f in about[name] if f in needed and (needed[f] or f.op == "==") and len(f.free) > 1]
        return jitter[name] + sum(_ease(f, solve(f, name), name, name in whole) for f in linking)

    fitnesses = {name: fitness(name) for name in waiting}
    steps = []
    while waiting:
        name = max(reversed(waiting), key=fitnesses.__getitem__)
        waiting.remove(name)
        own = {f: needed.pop(f) for f in about[name] if f in needed}
        bounds = [b if own[f] else b.at(b.limit, exact=False) for f in own for b in solve(f, name)]
        checks = [f for f in own if own[f] and not any(b.exact for b in solve(f, name))]
        steps.append(Step(name, name in whole, tuple(bounds), tuple(checks)))
        for formula in _implied([b for f in own for b in solve(f, name) if b.exact]):
            needed.setdefault(formula, False)
            for other in formula.free:
                about[other].append(formula)
        fitnesses |= {other: fitness(other) for f in own for other in f.free if other != name}
    return Plan(tuple(reversed(steps)), closed)


def _parts(formula: Term, rng: Random | None) -> Iterator[tuple[Term, bool]]:
    if formula.op == "Not":
        formula = negation(formula.args[0])
    if formula.op == "And":
        for part in formula.args:
            yield from _parts(part, rng)
    elif formula is not TRUE:
        yield formula, True
        if formula.op in ("Or", "Implies") and rng is not None:
            first, *rest = formula.args
            chosen = rng.choice([negation(first) if formula.op == "Implies" else first, *rest])
            yield from ((part, False) for part, _ in _parts(chosen, rng))


def _ease(formula: Term, bounds: list[Bound], name: str, is_integer: bool) -> float:
    """How well `formula` is met by choosing `name` after its other variables."""
    is_alone = any(side.op == "var" and side.name == name for side in formula.args)
    if formula.op == "==":
        return -100 if not bounds else 20 + 20 * is_alone + 50 * (not is_integer)
    return -2 if not bounds else 2 if is_alone else 0.5


def _implied(bounds: list[Bound]) -> list[Term]:
    """What the earlier variables must meet to leave this one any room, as in Fourier-Motzkin elimination."""
    found = [
        apply("<" if low.strict or high.strict else "<=", low.limit, high.limit)
        for low in bounds
        for high in bounds
        if low.direction >= 0 >= high.direction and (low.direction or high.direction)
    ]
    values = [bound.limit for bound in bounds if bound.direction == 0]
    equalities = [equal(other, values[0]) for other in values[1:]]
    return equalities + [f for f in found if f.free and f.size <= _LARGEST_IMPLIED][:_MOST_IMPLIED]
