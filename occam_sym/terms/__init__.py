"""Immutable formulas, kept as written.

Start reading at `term.py`. `signature.py` lists every operator, and `problem.py` joins a claim to its assumptions.
"""
