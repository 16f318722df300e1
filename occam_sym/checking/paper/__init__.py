"""Checks the steps of a paper. The reader says what a step means, and only the kernel says that it is proved.

Start at `steps`, which hands each step to a worker. There `verdicts` judges it: `proving` picks the facts to try, and
`conditions` looks for what the text has left unsaid. `proposals` writes out what was understood.
"""
