"""Trial: a claim is evaluated on small instances that meet its facts. That is evidence, and never a proof.

An *instance* gives a value to every symbol. For `x > 0, y == 2*x`, `planning.py` solves each fact for one symbol,
and `model.py` then draws a positive x and computes y, each when it is first read. `enforcing.py` repairs the facts
that could not be solved, such as `Sum(p[i]) == 1`. Start reading at `bench.py`, which runs all this.
"""

from occam_sym.search.refuter.trial.bench import Bench, Trial, trial
from occam_sym.search.refuter.trial.wording import Failure

__all__ = ["Bench", "Failure", "Trial", "trial"]
