"""Lemmas and theorems, each stated once with its proof.

Start reading at `entry.py`, and then at `elementary.py` for examples. `statements.py` puts the modules in order, and
`build.py` proves each entry and keeps the proof in `stored/`. docs/architecture.md shows how to add a lemma.
"""
