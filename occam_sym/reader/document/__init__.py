"""A paper as a tree of sections, theorems, proofs, sentences and formulas.

`tree` has the records, and `scanning` makes them from the tokens that TeX would print.
"""
