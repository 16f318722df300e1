"""A longer run of `tests/soundness/test_paper_mutants.py`. It exits with 1 if a verdict is wrong.

    python -m benchmarks.paper_mutants [--seeds FIRST LAST] [--timeout S] [--list]

A mutant counts as true if no small instance breaks it, so check the witness by hand if one is `refuted`.
"""

import argparse
import sys
from collections import Counter, defaultdict

from tests.soundness.paper_mutants import cases, checked, is_wrong

STEPS_A_SEED = 54


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 5), metavar=("FIRST", "LAST"))
    parser.add_argument("--timeout", type=float, default=1.0, help="seconds for each step, true or false")
    parser.add_argument("--list", action="store_true", help="also print the true steps that are not proved")
    options = parser.parse_args()
    tallies, wrong = defaultdict(Counter), 0
    for seed in range(options.seeds[0], options.seeds[1] + 1):
        for case, record in checked(cases(seed, STEPS_A_SEED), options.timeout):
            truth, verdict = "true" if case.is_true else "false", record["verdict"]
            marks = [mark for mark in ("tested", "slip") if record.get(mark)]
            for topic in (case.topic, "all"):
                tallies[truth, topic].update([verdict, *marks])
            wrong += is_wrong(case, record)
            misleads = is_wrong(case, record) or ("slip" if case.is_true else "tested") in marks
            if misleads or (options.list and case.is_true and verdict != "proved"):
                print(f"seed {seed}, {truth}: {', '.join([verdict, *marks])}\n{case.tex}", flush=True)
    for (truth, topic), tally in sorted(tallies.items()):
        print(f"{truth:6}{topic:10}", ", ".join(f"{count} {name}" for name, count in tally.most_common()))
    print(f"{wrong} wrong verdicts")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
