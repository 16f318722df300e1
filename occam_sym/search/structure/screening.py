"""A goal that fails on a small instance of the facts is not worth a search."""

from collections.abc import Sequence

from occam_sym.search.core.session import Session
from occam_sym.search.refuter.trial import Bench
from occam_sym.search.structure.matching import functions
from occam_sym.terms.binding import canonical, core_of
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import Term, subterms

_TRIAL_WORK, _UNITS = 25_000, 10
_EXISTENCE = ("Integrable", "HasSup", "HasInf", "Differentiable", "HasLimit", "Eventually")


class Screen:
    def __init__(self, session: Session, facts: Sequence[Term]) -> None:
        self._session = session
        self._facts = tuple(fact for fact in facts if not _is_of_existence(fact))
        self._is_on = session.guidance and not _is_a_schema(*facts)
        self._verdicts: dict[Term, bool] = {}

    def has_failed(self, claim: Term) -> bool:
        return self._verdicts.get(canonical(claim), False)

    def fails(self, claim: Term) -> bool:
        if canonical(claim) not in self._verdicts:
            self._verdicts[canonical(claim)] = self._is_on and not _is_a_schema(claim) and self._tried(claim)
        return self.has_failed(claim)

    def _tried(self, claim: Term) -> bool:
        self._session.spend(_UNITS)
        bench = Bench(Problem(claim, self._facts))
        if bench.run(_TRIAL_WORK, most_failures=1).failure is None:
            return False
        # A fact about all reals is met only at a few of them, and the proof may need another.
        wanted = functions(claim)
        sampled = (fact for fact in bench.enforcer.facts if fact.check.is_sampled or fact.check.is_joint)
        return not any(wanted & functions(fact.clause.core) for fact in sampled)


def _is_of_existence(fact: Term) -> bool:
    """Whether the fact only says that a sum or supremum exists. Every small instance meets such a fact."""
    core = core_of(fact)
    return all(map(_is_of_existence, core.args)) if core.op == "And" else core.op in _EXISTENCE


def _is_a_schema(*formulas: Term) -> bool:
    """Whether the fact speaks of any domain or any formula. Such a lemma has no small instances."""
    return any(term.op in ("domain", "holds") for term in subterms(*formulas))
