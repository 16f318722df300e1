"""Running `occam-sym` as a user does, under a cap on memory and time. The scorers share this."""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass

# A measurement neither uses nor fills the user's cache: nothing can be kept in this place.
os.environ["OCCAM_SYM_CACHE"] = os.devnull


@dataclass
class Run:
    records: list[dict]  # all that were printed, also if the command was stopped
    trouble: str  # empty if the command ended in order


def occam_sym(*arguments, folder=None, seconds=900, gigabytes=4):
    """Run a command with `--json`. The cap on memory is on the address space of each of its processes."""

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (int(gigabytes * 2**30),) * 2)

    # -P keeps the Python files of a paper's folder from being imported.
    command = [sys.executable, "-P", "-m", "occam_sym", *map(str, arguments), "--json"]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=errors, preexec_fn=cap_memory, process_group=0
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        output.seek(0)
        errors.seek(0)
        records = [json.loads(line) for line in output if line.endswith("\n")]
        complaint = errors.read().strip()
    if status is None:
        return Run(records, f"stopped after {seconds:g} s")
    if status not in (0, 1, 3) or "Traceback" in complaint:
        return Run(records, f"exit status {status}: {complaint[-300:]}")
    return Run(records, "")


def is_flagged(record):
    return record.get("verdict") == "refuted" or bool(record.get("slip"))


def share(part, whole):
    return f"{part}/{whole}" + (f" {part / whole:4.0%}" if whole else "     ")
