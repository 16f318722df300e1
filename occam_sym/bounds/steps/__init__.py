"""The steps that compute one bound from others.

A step writes down the new statement and the outline of its proof, and `bounds/proving.py` has the kernel check that
outline. So a fault here can lose a bound, but cannot make a false one. Start reading at `specialised` in `common.py`.
"""
