"""Float64 bounds that are never on the wrong side of the truth, for scalars and broadcast arrays.

The relative excess is at most 1e-13 wherever the result is a normal float.
A float argument means its exact binary value; a string or `Fraction` means itself.
Start reading at `_functions.py` for the inverses, and at `_formulas.py` for `above` and `below`.
"""

from typing import Any

from occam_sym.floats._functions import bin_inv, bin_inv_lower, kl_inv, kl_inv_lower

__all__ = ["above", "below", "bin_inv", "bin_inv_lower", "kl_inv", "kl_inv_lower"]


def above(formula: Any, /, **values: Any) -> Any:
    """The formula, as text or SymPy, at these values of its variables: never below the truth."""
    from occam_sym.floats._formulas import safe_floats

    return safe_floats(formula, values, is_upper=True)


def below(formula: Any, /, **values: Any) -> Any:
    """The formula, as text or SymPy, at these values of its variables: never above the truth."""
    from occam_sym.floats._formulas import safe_floats

    return safe_floats(formula, values, is_upper=False)
