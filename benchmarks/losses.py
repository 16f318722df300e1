"""`occam-sym bound --losses` on a million losses, beside a script that only loads them with NumPy.

Run: python -m benchmarks.losses
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.table import measure

COUNT = 10**6
MOST_SECONDS, MOST_MEGABYTES = 5, 500
PEER = "import sys, numpy; (numpy.load if sys.argv[1].endswith('npy') else numpy.loadtxt)(sys.argv[1]).mean()"


def main():
    losses, met = np.random.default_rng(0).beta(2, 20, COUNT), True
    with tempfile.TemporaryDirectory() as folder:
        array, short, long = (Path(folder, name) for name in ("all.npy", "6-digits.csv", "19-digits.csv"))
        np.save(array, losses)
        np.savetxt(short, losses, "%.6f")
        np.savetxt(long, losses)
        for path in (array, short, long):
            peer, _ = measure("-c", PEER, str(path))
            for name in ("betting", "empirical-bernstein"):
                seconds, memory = measure(
                    "-m", "occam_sym", "bound", name, "--losses", str(path), "--delta", "0.05"
                )
                print(
                    f"{name:20}{path.name:15}{seconds:5.1f} s{memory:5.0f} MB{seconds / peer:6.1f} times loading"
                )
                met &= seconds < MOST_SECONDS and memory < MOST_MEGABYTES
    sys.exit(not met)


if __name__ == "__main__":
    main()
