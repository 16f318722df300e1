"""Slips: the steps of a paper that are probably wrong.

`findings.py` decides for one step, in a worker. `near_misses.py` finds an edit of the term, and `mending.py` finds the
change of the source that makes it. `argument.py` sees the whole paper: it adds the lints, and drops repeats.
"""
