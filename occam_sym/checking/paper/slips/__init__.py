"""Slips: the steps of a paper that are probably wrong.

A step that fails its trial need not be wrong, since the reader may have missed a fact. So a step is flagged only
with more evidence. It may have a *near miss*: one small edit after which it holds everywhere. Its symbols may be
*pinned*: the text says so much of them that no fact can be missing. Or a *lint* may find a fault in how it is
written.

Start reading at `findings.py`, which decides for one step. `near_misses.py` finds an edit of the term, and
`mending.py` finds the change of the source that makes it. `argument.py` sees the whole paper: it adds the lints,
and drops repeats. `miscopies.py` is the lint that sets a line against its neighbours and the rest of the paper.
"""
