"""Ways to reduce a goal to simpler goals. Each tactic takes a context, a goal and a search, and gives a theorem or
None.

`search/prover.py` lists them in the order of trying. Start reading at `cases.py`, which is short, and then at
`derivative.py`, which proves most inequalities between elementary functions.
"""
