"""The SymPy class of each operator that has one with the same arguments."""

from typing import Any

import sympy

from occam_sym.symbolic import binders, functions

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
    **{
        op: getattr(sympy, op)
        for op in ("log", "exp", "floor", "cosh", "sinh", "tanh", "factorial", "binomial", "sin", "cos")
    },
    "Gamma": sympy.gamma,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "min": sympy.Min,
    "max": sympy.Max,
    **{op: getattr(functions, op) for op in ("kl", "kl_inv", "Bin", "Bin_inv")},
    **{op: getattr(binders, op) for op in ("Indicator", "ExpectGiven", "Independent")},
    "Binomial": binders.IsBinomial,
}
