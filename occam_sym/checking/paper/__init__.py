"""Checks the steps of a paper. The reader says what a step means, and only the kernel says that it is proved.

Start reading at `steps.py`, which hands each step to a worker. There `verdicts.py` has `judging.py` judge each reading
of it: `proving.py` picks the facts to try, `conditions.py` and `benefit_of_doubt.py` look for what the text has left
unsaid, and `slips/` looks for a mistake. `proposals.py` writes out what was understood, for `occam-sym init`.
"""
