"""Writes formulas as LaTeX, in `writer`.

A paper's LaTeX is read by `occam_sym.reader`.
"""
