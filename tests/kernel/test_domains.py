"""The kernel takes a function with no stated domain to be defined everywhere, so each must be one or the other."""

import pytest

from occam_sym.kernel.meaning import _domain
from occam_sym.terms.signature import FUNCTIONS
from occam_sym.terms.term import var

DEFINED_EVERYWHERE = {
    "exp",
    "abs",
    "floor",
    "ceil",
    "cosh",
    "sinh",
    "tanh",
    "sin",
    "cos",
    "Phi",
    "min",
    "max",
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_a_domain_or_is_defined_everywhere(name):
    arguments = [var(letter) for letter in "xyz"[: FUNCTIONS[name].count("n")]]
    assert bool(_domain(name, arguments)) != (name in DEFINED_EVERYWHERE)
