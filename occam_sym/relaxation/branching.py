"""If `min(a, b) <= c`, then `a <= c` or `b <= c`, and likewise for `max`. Each branch is solved by itself."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from occam_sym.kernel.logic import assume, discharge
from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import difference
from occam_sym.relaxation.moves import Move
from occam_sym.relaxation.scope import Scope, Task
from occam_sym.relaxation.solving import solve
from occam_sym.terms.term import Term, apply

Solver = Callable[[Scope, Theorem], tuple[Scope, Theorem]]


def branchings(task: Task, fact: Theorem, solver: Solver) -> Iterator[Move]:
    for atom in task.algebra.atoms(difference(fact.conclusion)):
        if atom.op in ("min", "max") and task.unknown.name in atom.free:
            make = partial(_either, atom=atom, solver=solver)
            yield Move(f"each argument of {atom.op} in turn", make, is_classic=True)


def _either(scope: Scope, fact: Theorem, atom: Term, solver: Solver) -> Theorem:
    is_upper, x = scope.task.is_upper, scope.task.unknown
    isolated = solve(scope, fact, atom, 1 if atom.op == "min" else -1)
    sides = isolated.conclusion.args
    premises, bounds = [isolated, scope.use(atom.op, x=atom.args[0], y=atom.args[1])], []
    for argument in atom.args:
        branch = isolated.conclusion.with_args(argument if side is atom else side for side in sides)
        inside, solved = solver(replace(scope, given=(*scope.given, branch)), assume(branch))
        scope.added = inside.added
        premises.append(discharge(branch, solved))
        bounds.append(solved.conclusion.args[is_upper])
    weaker = apply("max" if is_upper else "min", *bounds)
    premises.append(scope.use(weaker.op, x=bounds[0], y=bounds[1]))
    opaque = [term for term in (weaker, *bounds, *sides, *atom.args) if term is not x]
    return scope.glue(x <= weaker if is_upper else weaker <= x, premises, opaque)
