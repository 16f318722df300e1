"""A paper as a tree of sections, theorems, proofs, sentences and formulas.

Start reading at `tree.py`, which has the records. `scanning.py` makes them from the tokens that TeX would print.
"""
