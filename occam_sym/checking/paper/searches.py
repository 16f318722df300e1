"""Trials and proof searches, answered from the cache where possible.

A verdict that this user's own run did not store is not trusted: the kernel replays its proof, and a counterexample
is looked for afresh.
"""

from dataclasses import replace
from functools import lru_cache

from occam_sym.checking import decide as deciding
from occam_sym.checking.paper.cache import remembered
from occam_sym.checking.result import Result
from occam_sym.errors import InputError
from occam_sym.kernel import certificate, polynomial, statement
from occam_sym.kernel.theorem import Rejected
from occam_sym.library import proofs
from occam_sym.search.refuter import trial as trying
from occam_sym.terms.problem import Problem

_ORACLE = polynomial.Oracle()  # one for all replays, since starting z3 costs as much as a small proof


def _is_confirmed(result: Result, problem: Problem, timeout: float) -> bool:
    if result.problem != problem:
        return False
    if result.proof is None:
        return result.verdict == "unknown"
    token = polynomial.ORACLE.set(_ORACLE)
    try:
        proved = certificate.read_problem(result.proof) if result.verdict == "conditional" else problem
        statement.accept(
            replace(proved, claim=problem.claim), certificate.replay(result.proof), proofs.statements()
        )
    except (Rejected, InputError, LookupError, TypeError, ValueError):
        return False
    finally:
        polynomial.ORACLE.reset(token)
    return True


decide = remembered(deciding.decide, _is_confirmed)
decide_step = remembered(deciding.decide_step, _is_confirmed)
check_consistency = remembered(deciding.check_consistency)
# A step's verdict and its flag ask for the same trials.
trial = lru_cache(maxsize=64)(remembered(trying.trial))
