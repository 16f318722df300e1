"""The rules and axioms: the only source of proved and refuted.

Start reading at `theorem.py`. `statement.py` accepts a proof, `witness.py` confirms a counterexample, and `meaning.py`
says where a formula is defined. docs/trust.md explains every rule and axiom.
"""
