"""Float64 inverses of the binomial tail and of kl, each with a bound on its own rounding error.

This is scalar Python that numba compiles unchanged, so one analysis covers scalars and arrays. Start reading at
`kl.py`, the simpler inverse, beside docs/error-bound.md, which derives every constant.
"""
