"""Mathematics as it looks on the page: symbols, scripts, brackets, rows, and the remarks beside them.

Start reading at `nodes.py`, which has the records. `typography.py` makes them from a formula's tokens, and `chains.py`
cuts a display's rows into steps.
"""
