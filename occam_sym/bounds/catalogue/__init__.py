"""The catalogue: each file defines one bound, as `BOUND`, and `registry.py` finds it by itself.

Start reading at `hoeffding.py`, which writes a bound out, and at `anytime_kl.py`, which derives one from another.
"""
