"""`kl`, `Pr` and the rest as SymPy objects, and the conversion of terms to SymPy and back.

Start reading at `vocabulary.py`. `inward.py` converts from SymPy, and `outward.py` to SymPy.
"""

from occam_sym.symbolic.inward import from_sympy
from occam_sym.symbolic.outward import to_sympy

__all__ = ["from_sympy", "to_sympy"]
