"""The search for counterexamples. It is not trusted: `kernel.witness` confirms whatever it finds.

Start reading at `search.py`. `grounding.py` unrolls a problem into plain numbers, `sampling.py` draws points that
meet the assumptions, `climbing.py` moves a point towards failure, and `simplifying.py` rounds the result. `trial` is
a separate search in floats, for problems with sets, vectors and unknown functions.
"""

from occam_sym.search.refuter.search import Refutation, find_point, find_witness

__all__ = ["Refutation", "find_point", "find_witness"]
