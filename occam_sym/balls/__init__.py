"""Evaluates terms at a point, exactly or in Arb's ball arithmetic, so that a comparison is certain or undecided.

The kernel trusts this package for numeric facts and counterexamples, and `reference` uses it for certified values.
Start reading at `evaluate.py`. `values.py` defines a value, and the errors for a term that has none.
"""
