"""Immutable formulas, kept as written.

Start reading at `term.py`. `signature.py` lists every operator, `functions.py` has a record for each named function,
and `problem.py` joins a claim to its assumptions.
"""
