"""The demo's time and memory, and the time of `--help`, each beside the start of a bare interpreter. Linux only.

python -m benchmarks.demo
"""

import resource
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("occam-sym"))
DERIVATIONS = Path(__file__).parents[1] / "derivations"
DEMO = [str(DERIVATIONS / name) for name in ("occam_razor.tex", "holdout.tex")]


def resident_megabytes(pid: int) -> float:
    """Of a process and its workers, with shared pages counted once."""
    total = 0.0
    with suppress(OSError, StopIteration):  # it has just ended
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        total += int(next(line for line in lines if line.startswith("Pss:")).split()[1]) / 1024
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        total += sum(resident_megabytes(int(child)) for child in children)
    return total


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(command: list[str], status: int = 0) -> tuple[float, float, float]:
    started, spent, peak = time.perf_counter(), cpu_seconds(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            # Reading memory takes CPU time from what is measured, so it is done ever more rarely.
            time.sleep(min((time.perf_counter() - started) / 10, 0.25))
    if process.returncode != status:
        sys.exit(f"{' '.join(command)} exited with {process.returncode}")
    return time.perf_counter() - started, cpu_seconds() - spent, peak


if __name__ == "__main__":
    bare = 0.0
    for name, command, runs in [
        ("python -c pass", [sys.executable, "-c", "pass"], 9),
        ("occam-sym --help", [COMMAND, "--help"], 9),
        ("python -c 'import sympy'", [sys.executable, "-c", "import sympy"], 3),
        ("the demo's two papers", [COMMAND, "check", "--no-cache", "--fail-on", "refuted", *DEMO], 3),
    ]:
        wall, cpu, memory = map(statistics.median, zip(*(measure(command) for _ in range(runs)), strict=True))
        bare = bare or cpu
        print(
            f"{name:26} {wall:6.2f} s wall {cpu:6.2f} s CPU ({cpu / bare:4.0f} x bare) {memory:5.0f} MB",
            flush=True,
        )
