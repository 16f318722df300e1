"""Contradictions among the assumptions that are easy to write and hard to see. They would prove any claim."""

from collections.abc import Iterator

from occam_sym.kernel.logic import assume, specialise
from occam_sym.kernel.statement import hypotheses
from occam_sym.kernel.theorem import Theorem
from occam_sym.terms.binding import for_all
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import CLASS, ONE, OUTCOME, REALS, SAMPLE, ZERO, Term, all_of, apply, subterms

_MOST_POINTS = 8


def telling_instances(problem: Problem) -> list[Theorem]:
    """Instances of the "for all" assumptions that may expose a contradiction.

    They are taken at the terms that the problem uses as indices or limits. For example, `x[i] <= 1/i` fails at i = 0,
    and `a[i] < a[j]` fails where i and j are equal.
    """
    free = frozenset().union(*(term.free for term in problem.terms()))
    indexed = [t for t in subterms(*problem.terms()) if t.op in ("item", "range", "from")]
    points = list(dict.fromkeys(a for t in indexed for a in t.args if a.free <= free))[:_MOST_POINTS]
    universals = [h for h in hypotheses(problem) if h.op == "ForAll" and h.args[1] is REALS]
    instances = [
        specialise(assume(h), p) for h in universals if _computes_with(h.args[2], h.args[0]) for p in points
    ]
    for theorem in (assume(h) for h in universals if h.args[2].op == "ForAll"):
        while theorem.conclusion.op == "ForAll" and theorem.conclusion.args[1] is REALS:
            theorem = specialise(theorem, ONE)
        instances.append(theorem)
    return instances


def against_laws(problem: Problem) -> Iterator[Term]:
    """Statements that contradict a binomial law, whose count can be 0 and can be m.

    For example, `Expect(log(k)) <= c` implies that k is never 0.
    """
    for law in problem.laws:
        if all(domain is CLASS for _, domain in law.indices):
            for end, is_possible in ((ZERO, law.rate < 1), (law.trials, law.rate > 0)):
                never = Term("ForAll", [OUTCOME, SAMPLE, apply("!=", law.variable, end)])
                statement = all_of([never, is_possible, law.trials >= 1, law.rate >= 0, law.rate <= 1])
                yield for_all(reversed(law.indices), statement)


def _computes_with(term: Term, index: Term) -> bool:
    return term is index or (not term.name and any(_computes_with(a, index) for a in term.args))
