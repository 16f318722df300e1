"""Searches another implementation of an inverse for inputs at which it is on the unsafe side of the truth.

Start reading at `search.py`. It draws inputs from `fixed_cases.py` and `inputs.py`, calls the function through
`worker.py`, and grades each value against the reference in `grading.py`.
"""
