"""Independent variables with one law: a copy reads the values of its original along an axis of its own."""

from collections.abc import Iterator, Sequence

from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import Clause, symbol_key
from occam_sym.search.refuter.trial.drawing import AllowedRange
from occam_sym.search.refuter.trial.model import Arguments
from occam_sym.search.refuter.trial.outcomes import OwnAxis, coordinate
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term


def alike_in(clause: Clause) -> tuple[Term, Term] | None:
    """The X and Y of `Pr(X <= c) == Pr(Y <= c)` for every c. The indices of X are the clause's variables."""
    sides = clause.core.args if clause.core.op == "==" else ()
    if not sides or any(s.op != "Pr" or s.args[1] is not SAMPLE or s.args[2].op != "<=" for s in sides):
        return None
    (copy, level), (original, other) = (side.args[2].args for side in sides)
    is_every_level = level is other and level.op == "var" and level.name in clause.bound - copy.free
    if not is_every_level or not {copy.op, original.op} <= FREE_FUNCTIONS:
        return None
    is_general = all(index.op == "var" and index.name in clause.bound for index in copy.args[:-1])
    return (copy, original) if is_general else None


class Copy:
    def __init__(
        self, evaluator: Evaluator, clause: Clause, pair: tuple[Term, Term], axes: list[OwnAxis]
    ) -> None:
        copy, original = pair
        self.model, (self.own_axis, self.original_axis) = evaluator.model, axes
        self.original = self.model.symbol(symbol_key(original))
        self.names = [index.name for index in copy.args[:-1]]
        self.indices = [evaluator.of(index, clause.bound) for index in original.args[:-1]]

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float | None:
        model, outer, outcome = self.model, dict(self.model.bound), arguments[-1]
        model.bound.update(zip(self.names, arguments, strict=False))
        try:
            indices = tuple([index() for index in self.indices])
        finally:
            model.bound.update(outer)
        own, other = self.own_axis.at(arguments), self.original_axis.at(indices)
        if own == other:
            return None
        old = coordinate(model, other, outcome)
        stride, size = model.instance.axes[other]
        model.instance.originals[own] = other
        return self.original.values[
            (*indices, outcome + (coordinate(model, own, outcome, size) - old) * stride)
        ]


def built(evaluator: Evaluator, clauses: Sequence[Clause]) -> Iterator[tuple[Clause, str, set[str]]]:
    """Give a rule to each copy. Yields each clause that is thereby met, its symbol and its inputs."""
    originals: dict[str, str] = {}
    for clause in clauses:
        pair = alike_in(clause)
        symbols = [evaluator.model.symbol(symbol_key(variable)) for variable in pair or ()]
        if not pair or not isinstance(symbols[0].cell_of, OwnAxis):
            continue
        copy, original = symbols
        if original.cell_of is None and len(pair[1].args) == 1:  # as the X of "independent copies of X"
            original.cell_of = OwnAxis(evaluator.model, original.key, ())
        axes = [s.cell_of for s in symbols if isinstance(s.cell_of, OwnAxis) and s.key not in evaluator.laws]
        if len(axes) == 2 and (copy is original or originals.get(original.key) != copy.key):
            originals[copy.key] = original.key
            copy.rules.insert(0, Copy(evaluator, clause, pair, axes))
            yield clause, copy.key, {original.key}
