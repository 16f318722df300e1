"""What the SymPy objects of this package accept as arguments."""

from typing import Any

import sympy

from occam_sym.errors import InputError


def operand(value: object) -> Any:
    """A SymPy object for a number or a tuple. Text is refused, because SymPy would run it as code."""
    if isinstance(value, tuple | list):
        return sympy.Tuple(*map(operand, value))
    try:
        return sympy.sympify(value, strict=True)
    except sympy.SympifyError:
        raise InputError(f"{repr(value)[:50]} is neither a number nor a SymPy expression") from None


def unused_symbol(name: str, *expressions: sympy.Basic) -> sympy.Symbol:
    """A new symbol whose name is the same in every run, unlike a `Dummy`'s."""
    taken = {symbol.name for expression in expressions for symbol in expression.atoms(sympy.Symbol)}
    while name in taken:
        name += "'"
    return sympy.Symbol(name)
