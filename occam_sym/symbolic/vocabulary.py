"""The SymPy class of each operator that has one with the same arguments."""

from typing import Any

import sympy

from occam_sym.symbolic import binders, functions
from occam_sym.terms.functions import FUNCTIONS as RECORDS

CONSTANTS: dict[str, Any] = {
    "E": sympy.E,
    "pi": sympy.pi,
    "oo": sympy.oo,
    "True": sympy.true,
    "False": sympy.false,
}
RELATIONS: dict[str, Any] = {
    op: sympy.Rel.ValidRelationOperator[op] for op in ("<", "<=", "==", "!=", ">=", ">")
}
CONNECTIVES: dict[str, Any] = {op: getattr(sympy, op) for op in ("And", "Or", "Not", "Implies", "Equivalent")}
FUNCTIONS: dict[str, Any] = {
    **{op: getattr(sympy, function.sympy) for op, function in RECORDS.items() if function.sympy},
    **{op: getattr(functions, op) for op in ("kl", "kl_inv", "Bin", "Bin_inv")},
    **{op: getattr(binders, op) for op in ("Indicator", "ExpectGiven", "Independent", "Measurable")},
    "Phi": functions.NormalCDF,
    "Binomial": binders.IsBinomial,
}
