"""Claims, derivations and papers to verdicts.

Start reading at `decide.py`, which takes one problem to one verdict. `api.py` has `prove`, `derivation.py` has
`Derivation`, and `paper` checks the steps of a paper. `workers.py` runs them under limits on time and memory.
"""
