"""Trial: a claim is evaluated on small instances that meet its facts. That is evidence, and never a proof.

Start at `bench.py`. `planning.py` solves each fact for a symbol, `model.py` draws values as they are read, and
`meeting.py` repairs what is still broken.
"""

from occam_sym.search.refuter.trial.bench import Bench, Trial, trial
from occam_sym.search.refuter.trial.wording import Failure

__all__ = ["Bench", "Failure", "Trial", "trial"]
