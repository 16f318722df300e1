"""Slips: what trial can say against a step. Start at `findings.py`."""
