"""What every tactic builds on: known facts, normal forms, and the call to z3.

Start reading at `context.py`, which holds the facts at one place in a proof. `normal.py` puts terms in normal form,
and `engine.py` asks z3, with the lemma instances that `instances.py` picks. `session.py` has the budget.
"""
