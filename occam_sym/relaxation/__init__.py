"""Turns an implicit bound, such as `kl(q, p) <= c`, into closed forms for one variable, each with a kernel proof.

Start reading at `api.py`, and then at `search.py`, which applies the steps of `moves.py` until the variable stands
alone. `scope.py` proves the side conditions of each step, and `ranking.py` orders the results.
"""
