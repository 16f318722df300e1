"""Writes terms as LaTeX that needs only amsmath and amssymb.

Start reading at `displays.py`, which has the entry points. `typesetter.py` turns a term into pieces of LaTeX with
estimated widths, and `boxes.py` breaks those pieces into lines.
"""

from occam_sym.latex.writer.displays import Row, chain, display, formula, in_prose, inline
from occam_sym.latex.writer.escaping import escape
from occam_sym.latex.writer.notation import PLAIN, Notation

__all__ = ["PLAIN", "Notation", "Row", "chain", "display", "escape", "formula", "in_prose", "inline"]
