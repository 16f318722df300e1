"""How many steps of `tests/cases/lowered_steps.py` are proved among irrelevant facts, and in what CPU time.

    python -m benchmarks.lowered_steps [SECONDS]

The search was built on these steps, so this guards against losses. `papers.py` gives the score on unseen ones.
"""

import statistics
import sys
import time

from occam_sym.checking.decide import decide_step
from tests.cases.lowered_steps import STEPS, problem_of


def main(seconds=1.0):
    times, proved = [], set()
    for name, claim, facts in STEPS:
        problem, started = problem_of(claim, facts), time.process_time()
        if decide_step(problem, seconds).verdict == "proved":
            proved.add(name)
        times.append(time.process_time() - started)
    true = {name for name, _, _ in STEPS if not name.startswith("not ")}
    print(f"proved {len(proved & true)} of {len(true)} true steps, and {len(proved - true)} false ones")
    print(f"median {statistics.median(times):.2f} s, mean {statistics.mean(times):.2f} s")
    print("not proved:", ", ".join(sorted(true - proved)))
    return bool(proved - true)


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
