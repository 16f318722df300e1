"""The prover for large goals among many facts: sums, means and suprema, with facts about every index.

It works from the goal. A fact is looked at only once the goal speaks of the same things, and a binder is
opened only when it has to be. The arithmetic that is left goes to z3, or to the prover of `search/prover.py`.
Start reading at `prover.py`; `scope.py` holds the facts, and `tactics.py` lists the tactics for a comparison.
"""
