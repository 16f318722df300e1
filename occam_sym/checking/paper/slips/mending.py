"""Turns a near miss into a change of the step's source. A change counts only if it is read as the edited term."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.slips.near_misses import NearMiss
from occam_sym.checking.paper.slips.rewriting import changes_for
from occam_sym.checking.paper.slips.source import Change, Source
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.search.refuter.trial import Bench, trial
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term

_MOST_CHANGES = 60
_WORK = 60_000


@dataclass(frozen=True)
class Mended:
    change: Change
    tree: Tree
    problem: Problem  # as it is read from the changed source


@dataclass(frozen=True)
class Mender:
    situation: Situation
    source: Source
    claim_of: Callable[[Tree], Tree] | None = None  # if the claim is made from the step, and is not the step

    def mended(self, miss: NearMiss, attempt: Attempt) -> Mended | None:
        bench = Bench(miss.problem)
        bench.run(_WORK)
        for change in islice(dict.fromkeys(self._changes(miss)), _MOST_CHANGES):
            try:
                tree = self.source.reread(change, self.situation)
                edited = replace(self.situation, claim=self.claim_of(tree) if self.claim_of else tree)
                problem = attempt_of(edited, attempt.facts, attempt.choices).obligation.problem
            except Unread:
                continue
            if _is_the_same(opened(problem)[0], miss.edit.claim, bench):
                return Mended(change, tree, problem)
        return None

    def _changes(self, miss: NearMiss) -> Iterator[Change]:
        claim, edit = self.situation.claim, miss.edit
        is_one_side = claim.kind == "relation" and edit.side >= 0
        nodes = claim.args[edit.side].nodes if is_one_side else claim.nodes
        if edit.side < 0 and claim.kind == "relation":
            nodes = claim.nodes[len(claim.args[0].nodes) :][:1]
        return changes_for(edit, self.source.text, *self.source.span(nodes))


def _is_the_same(read: Term, wanted: Term, bench: Bench) -> bool:
    """Whether two claims are the same term, or have the same sides on a few instances."""
    if read is wanted:
        return True
    if read.op != wanted.op or read.free != wanted.free:
        return False
    if read.op not in RELATIONS:
        return bool(bench.screen([read])) and bool(trial(replace(bench.problem, claim=read)).tested)
    rows = bench.values([*read.args, *wanted.args], bench.passing[:6])
    rows = [row for row in rows if None not in row[2:]]
    return bool(rows) and all(
        None not in row and all(math.isclose(row[n], row[n + 2], rel_tol=1e-6, abs_tol=1e-12) for n in (0, 1))
        for row in rows
    )
