"""For an equation that fails: the one character of its source that, typed otherwise, makes it hold.

A character may stand in many places of the term, as in a matrix that is inverted, or in none, as the 1 of `x_1`. So no
edit of the term finds these. Each candidate is read again, which is slow, and only the likely ones are tried.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.slips import ranges
from occam_sym.checking.paper.slips.copies import Copies
from occam_sym.checking.paper.slips.mending import Mended
from occam_sym.checking.paper.slips.source import Source
from occam_sym.reader.layout.nodes import Node, Nodes, walk
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.search.refuter.trial import Bench

_MOST_TWINS, _MOST_CANDIDATES = 3, 12
_MOST_FACTS_READ = 40  # over all candidates
_OTHER_SIGN = {"+": "-", "-": "+"}


def retyped(situation: Situation, source: Source, attempt: Attempt, *, tries_all: bool) -> Mended | None:
    """What makes a part the same as one that the step may have copied. With `tries_all`, any sign or digit too."""
    left, right = (side.nodes for side in situation.claim.args)
    facts, definitions = attempt.obligation.facts, attempt.choices.unfolded
    originals = [left, *(fact.formula.nodes for fact in facts if fact.formula)]
    originals += sorted((d.value.nodes for d in definitions), key=lambda nodes: nodes[0].at)
    doubts = Copies((nodes, False) for nodes in (*originals, right)).doubts(walk(right), _may_be_typed_for)
    candidates = [
        *((doubt.node, doubt.meant) for doubt in doubts[:_MOST_TWINS]),
        *(_neighbours(right) if tries_all else ()),
    ]
    changes = (source.retyped(node, text) for node, text in candidates if not _shifts_a_sum(node, right))
    most = min(_MOST_CANDIDATES, 1 + _MOST_FACTS_READ // (1 + len(facts) + len(definitions)))
    for change in islice(dict.fromkeys(filter(None, changes)), most):
        try:
            tree = source.reread(change, situation)
            if _only_reorders(tree):
                continue
            obligation = attempt_of(replace(situation, claim=tree), facts, attempt.choices).obligation
        except Unread:
            continue
        usual = ranges.as_usual(obligation, keeps_cases=True)
        if Bench(usual).run(most_failures=1).tested:
            return Mended(change, tree, obligation.problem)
    return None


def _may_be_typed_for(node: Node, text: str) -> bool:
    return len(text) == 1 and (node.kind != "number" or text.isdigit())


def _neighbours(nodes: Nodes) -> Iterator[tuple[Node, str]]:
    yield from ((node, _OTHER_SIGN[node.text]) for node in walk(nodes) if node.is_sign(*_OTHER_SIGN))
    digits = [node for node in walk(nodes) if node.kind == "number" and len(node.text) == 1]
    for step in (-1, 1):
        yield from ((node, str(n)) for node in digits if 0 < (n := int(node.text) + step) < 10)


def _shifts_a_sum(node: Node, side: Nodes) -> bool:
    """Whether the node is the 0 or 1 at which a sum starts. That may differ soundly, since the term at 0 may vanish."""
    return node.text in ("0", "1") and any(node in (n.sub or ()) for n in walk(side) if n.is_prefix)


def _only_reorders(equation: Tree) -> bool:
    """Nobody means to write that a thing equals itself."""
    left, right = (sorted(node.text for node in walk(side.nodes)) for side in equation.args)
    return left == right
