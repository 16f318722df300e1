"""Tactics, which reduce a goal to simpler goals. Each takes a context, a goal and a search, and may give a
theorem.

`search/prover.py` lists them in the order of trying. Start reading at `cases.py`, which is short, and then at
`derivative.py`, which proves most inequalities between elementary functions.
"""
