"""Derive a bound: start from a tail here, and go on with the steps of the `Bound` that you get.

>>> from occam_sym import derive
>>> derive.binomial().union().relax("pinsker")
"""

from occam_sym.bounds.starts import bernstein, binomial, chernoff, chernoff_kl, hoeffding, tail

__all__ = ["bernstein", "binomial", "chernoff", "chernoff_kl", "hoeffding", "tail"]
