"""Mathematics as it looks on the page: symbols, scripts, brackets, rows, and the remarks beside them.

`typography` makes `nodes` of a formula's tokens, and `chains` cuts a display's rows into steps.
"""
