"""Checks a theorem against the end of its proof."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from occam_sym.checking.paper.proving import attempts
from occam_sym.checking.paper.slips import ranges
from occam_sym.checking.paper.slips.flags import Flag, failure_flag, near_miss_flag
from occam_sym.checking.paper.slips.mending import Mender
from occam_sym.checking.paper.slips.near_misses import near_misses
from occam_sym.checking.paper.slips.source import Source
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.paper import Paper
from occam_sym.reader.tex.tokens import Unread

_RISING, _FALLING = {"=", r"\le", "<"}, {"=", r"\ge", ">"}
_LINKS_THAT_GIVE = {"=": {"="}, r"\le": _RISING, "<": _RISING, r"\ge": _FALLING, ">": _FALLING}


class EndOfProof(NamedTuple):
    situation: Situation  # its claim compares the proof's bound with the theorem's
    line: int


def end_of_proof(paper: Paper, claim: Tree, chain: Sequence[Reading]) -> EndOfProof | None:
    """Compare the right sides of a theorem's `claim` and of the `chain` that ends its proof, if their left sides
    agree.
    """
    if any(tree.kind != "relation" for tree in (claim, *(link.tree for link in chain))):
        return None
    start, end, last = chain[0].tree.args[0], chain[-1].tree.args[1], chain[-1]
    follows = {link.tree.signs[0] for link in chain} <= _LINKS_THAT_GIVE.get(claim.signs[0], set())
    if not follows or start.latex != claim.args[0].latex or end.latex == claim.args[1].latex:
        return None
    nodes = [*end.nodes, *claim.nodes[len(claim.args[0].nodes) :]]
    comparison = Tree("relation", nodes, "", (end, claim.args[1]), signs=claim.signs)
    return EndOfProof(paper.situation(replace(last, tree=comparison)), last.at.line)


def against_its_proof(end: EndOfProof, source: Source, timeout: float) -> Flag | None:
    """Flag a theorem whose bound does not follow from its proof's, if one small edit makes the two the same."""
    situation = end.situation
    proved, claimed = situation.claim.args
    mender = Mender(situation, source, lambda edited: replace(situation.claim, args=(proved, edited.args[1])))
    with suppress(Unread):
        tried = list(attempts(situation, situation.results))
        if any(attempt.trial.tested for attempt in tried) or not tried[-1].trial.failure:
            return None
        for attempt in dict.fromkeys([tried[0], tried[-1]]):
            usual = ranges.as_usual(attempt.obligation)
            misses = [miss for miss in near_misses(usual, False) if miss.is_identity]
            if misses and not ranges.holds_in_a_regime(usual):
                flag = near_miss_flag(
                    [miss for miss in misses if miss.edit.side == 1], attempt, mender, timeout
                )
                flag = flag or failure_flag("statement", "", attempt)
                message = (
                    f"its proof ends at line {end.line} with {proved.latex} in the place of {claimed.latex}"
                )
                return Flag(
                    replace(flag.slip, kind="statement", message=message, is_proved=False), flag.context
                )
    return None
