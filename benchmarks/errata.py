"""How many real slips `occam-sym check` flags before their authors' fix, and not after it.

    python benchmarks/errata.py FOLDER [--half build|aside] [--source NAME] [--list]

FOLDER holds a clone of each repository of `errata.jsonl`, with its history, under the repository's name.
Each slip was found in a commit that fixed it, and is model-labelled. The half that is set aside gives only a score.
"""

import json
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from io import BytesIO
from os.path import relpath
from pathlib import Path

from command import is_flagged, occam_sym, share
from paper_options import is_chosen, paper_parser, parse_options

ERRATA = Path(__file__).with_name("errata.jsonl")
SOURCES = (".tex", ".sty", ".cls")
ABOVE, BELOW = 2, 1  # a step stands at its relation sign, which may be on another line than the slip


def check_out(clone, commit, folder):
    git = ["git", "-C", clone]
    names = subprocess.check_output([*git, "ls-tree", "-rz", "--name-only", commit], text=True).split("\0")
    archive = subprocess.check_output([*git, "archive", commit, *(n for n in names if n.endswith(SOURCES))])
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def records_at(clone, commit, root, places):
    """For each file and line, the records of the steps there."""
    with tempfile.TemporaryDirectory() as folder:
        check_out(clone, commit, folder)
        home = Path(folder, root).parent
        spans = [
            (relpath(Path(folder, file), home), max(1, line - ABOVE), line + BELOW) for file, line in places
        ]
        only = [part for file, first, last in spans for part in ("--only", f"{file}:{first}-{last}")]
        run = occam_sym("check", Path(root).name, "--allow", folder, "--jobs", 1, *only, folder=home)
        if run.trouble:
            print(f"{clone.name} at {commit[:8]}: {run.trouble}", file=sys.stderr)
        return [
            [r for r in run.records if relpath(home / r["file"], home) == file and first <= r["line"] <= last]
            for file, first, last in spans
        ]


def main():
    options = parse_options(paper_parser(__doc__, "each slip"))
    fixes = defaultdict(list)
    for slip in map(json.loads, ERRATA.read_text(encoding="utf-8").splitlines()):
        if is_chosen(slip, options):
            fixes[slip["repo"], slip["before"], slip["after"], slip["root"]].append(slip)
    scores = defaultdict(list)
    for (repo, before, after, root), slips in fixes.items():
        clone = options.folder / repo.split("/")[1]
        wrong = records_at(clone, before, root, [(slip["file"], slip["line_before"]) for slip in slips])
        for slip, records in zip(slips, wrong, strict=True):
            is_found = any(map(is_flagged, records))
            [mended] = (
                records_at(clone, after, root, [(slip["file"], slip["line_after"])]) if is_found else [[]]
            )
            is_read = any(record["verdict"] != "unread" for record in records)
            scores[slip["set"]].append((is_read, is_found, is_found and not any(map(is_flagged, mended))))
            for record in records if options.list else ():
                print(
                    f"{slip['file']}:{record['line']}",
                    record["verdict"],
                    record["slip"],
                    record["reading"][:300],
                )
    for name, rows in scores.items():
        read, found, mended = (share(sum(column), len(rows)) for column in zip(*rows, strict=True))
        print(f"{name} set: read {read}, flagged before {found}, and not after {mended}")


if __name__ == "__main__":
    main()
