"""Formulas as plain text, in and out.

Start reading at `grammar.py`. `calls.py` says what each `name(arguments)` means, and `printing.py` writes terms back.
"""

from occam_sym.syntax.grammar import parse, read
from occam_sym.syntax.printing import show
from occam_sym.syntax.problems import read_problem

__all__ = ["parse", "read", "read_problem", "show"]
