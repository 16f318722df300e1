"""Finds proofs and counterexamples. It is not trusted: the kernel checks whatever it finds.

Start reading at `proving.py`. `prover.py` tries the `tactics`, which stand on `core`. `structure` proves large goals
about sums and means, and `refuter` looks for counterexamples.
"""
