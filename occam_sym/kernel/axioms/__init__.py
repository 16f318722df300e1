"""What the kernel takes without proof, one theory a file. `syntax/schemas.py` has the notation.

A theory's `DEFINITIONS` say what a symbol stands for, and its `AXIOMS` are facts of a first course.
A released one of either kind keeps its name and its text, because stored certificates use it.
"""

from functools import cache

from occam_sym.kernel.axioms import (
    extrema,
    functions,
    integrals,
    limits,
    logic,
    probability,
    series,
    sums,
    tails,
)
from occam_sym.kernel.theorem import require, rule
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.term import Term

_THEORIES = (logic, functions, tails, extrema, sums, series, integrals, limits, probability)

DEFINITIONS = {name: text for theory in _THEORIES for name, text in theory.DEFINITIONS.items()}
AXIOMS = DEFINITIONS | {name: text for theory in _THEORIES for name, text in theory.AXIOMS.items()}


@cache
def _statement(name: str) -> Term:
    return parse_schema(AXIOMS[name], name)


@rule("s")
def axiom(name: str) -> Term:
    require(name in AXIOMS, f"there is no axiom {name}")
    return _statement(name)
