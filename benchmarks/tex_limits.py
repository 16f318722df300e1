"""What `occam-sym read` says to macros that loop or double and to archives that swell, and what that costs.

    python -m benchmarks.tex_limits

Each runs under a cap of 1 GB and 60 seconds. Its CPU time is given as a multiple of that for a paper of one formula.
"""

import gzip
import resource
import tempfile
import zipfile
from pathlib import Path

from benchmarks.command import occam_sym

MEGABYTE = b" " * 10**6
SOURCES = {
    "one formula": r"\[1 \le 2\]",
    "a loop": r"\def\a{x\a}\[\a\]",
    "a loop that prints nothing": r"\loop\iftrue\repeat",
    "a doubling argument": r"\def\a#1{\a{#1#1}}\[\a x\]",
    "60 doubling definitions": r"\def\a{x}" + r"\edef\a{\a\a}" * 60 + r"\[\a\]",
    "1,000 calls of a loop": r"\def\a{x\a}" + r"\[\a\]" * 1000,
    "10,000 open arguments": r"\newcommand\a[1][]{}" + r"\a[" * 10_000,
    "a file that inputs itself": r"\input{\jobname}\input{\jobname}",
}


def papers(folder):
    for number, (name, source) in enumerate(SOURCES.items()):
        (folder / f"{number}.tex").write_text(source)
        yield name, f"{number}.tex"
    with (
        zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("a.tex", "w") as file,
    ):
        file.writelines([MEGABYTE] * 1000)
    yield "a .zip of 1 GB", "a.zip"
    (folder / "a.gz").write_bytes(gzip.compress(MEGABYTE) * 10_000)
    yield "a .gz of 10 GB", "a.gz"
    with zipfile.ZipFile(folder / "b.zip", "w") as archive:
        for number in range(100_000):
            archive.writestr(f"{number}.tex", "")
    yield "a .zip of 100,000 files", "b.zip"


def used():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    least = None
    with tempfile.TemporaryDirectory() as folder:
        for name, file in papers(Path(folder)):
            start = used()
            run = occam_sym("read", file, folder=folder, seconds=60, gigabytes=1)
            seconds = used() - start
            least = least or seconds
            message = run.trouble or run.records[-1]["unread"] or "read"
            print(f"{name:28}{seconds:5.1f} s{seconds / least:5.1f}x  {message}")
    print(f"at most {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
