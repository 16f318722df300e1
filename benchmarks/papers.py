"""The score of `occam-sym check` on displayed steps drawn at random from twelve untouched public sources.

    python benchmarks/papers.py FOLDER [--half build|aside] [--source NAME] [--verify] [--list]

FOLDER holds a clone of each repository of `labelled_steps.jsonl`, at its commit, under its owner's name.
Nothing in it is changed. Build from one half. The other is set aside, and gives only a score.

The steps were drawn by `draw_steps.py` and model-labelled from the text, before any checker was run on them.
A step is `false` if it is wrong as printed, be it by a slip of the pen. The condition that a definition sets is
a `hypothesis`, and a goal ("we now show that") is a `statement`. `ordinal` counts the displayed steps of a line.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from command import is_flagged, occam_sym, share
from paper_options import is_chosen, paper_parser, parse_options

LABELS = Path(__file__).with_name("labelled_steps.jsonl")
GIVEN_ROLES = ("definition", "hypothesis", "cited")
MISSING = {"verdict": "missing"}

MEASURES = ("read", "roles", "roles~", "proved", "conditional", "or tested", "false ok", "flagged", "alarms")
LEGEND = """
read         of all steps, those that are reported and are not `unread`
roles        of all steps, those with the labelled role
roles~       the same, with definition, hypothesis and cited taken as one role
proved       of the true derived steps that restate no definition, those that are `proved`
conditional  of the same steps, those that are `conditional`
or tested    of the same steps, those that are `proved` or tested
false ok     of the false steps, those that are `proved` or tested
flagged      of the false steps, those that are `refuted` or flagged as a slip
alarms       of the true steps, those that are `refuted` or flagged as a slip"""


def outcomes(label, record):
    """Each measure that counts this step, and whether the step meets it."""
    verdict, role = record["verdict"], record.get("role")
    passes = verdict == "proved" or bool(record.get("tested"))
    met = {
        "read": verdict not in ("missing", "unread"),
        "roles": role == label["role"],
        "roles~": role == label["role"] or (role in GIVEN_ROLES and label["role"] in GIVEN_ROLES),
    }
    if label["truth"] == "true" and label["role"] == "derived" and not label["restates"]:
        met |= {"proved": verdict == "proved", "conditional": verdict == "conditional", "or tested": passes}
    if label["truth"] == "false":
        met |= {"false ok": passes, "flagged": is_flagged(record)}
    if label["truth"] == "true":
        met["alarms"] = is_flagged(record)
    return met


def check(clone, root, labels, options, notes):
    """The record of each labelled step of one paper."""
    folder = (clone / root).parent
    places = Counter(((clone / label["file"]).resolve(), label["line"]) for label in labels)
    arguments = ["check", Path(root).name, "--allow", clone, "--jobs", options.jobs]
    for file, line in places:
        arguments += ["--only", f"{os.path.relpath(file, folder)}:{line}-{line}"]
    with tempfile.TemporaryDirectory() as certificates:
        arguments += ["--certificates", certificates]
        run = occam_sym(*arguments, folder=folder, seconds=options.seconds, gigabytes=options.gigabytes)
        if options.verify:
            verify(Path(certificates), run.records, options, notes)
    if run.trouble:
        notes["runs in trouble"] += 1
        print(f"{clone.name}/{root}: {run.trouble}", file=sys.stderr)
    on_line = defaultdict(list)
    for record in sorted(run.records, key=lambda record: record.get("column") or 0):
        if not record.get("inline"):
            on_line[(folder / record["file"]).resolve(), record["line"]].append(record)
    # On such a line an ordinal may point at another step than the one that was labelled.
    notes["lines with another number of steps"] += sum(len(on_line[at]) != n for at, n in places.items())
    for label in labels:
        records = on_line[(clone / label["file"]).resolve(), label["line"]]
        yield records[label["ordinal"] - 1] if label["ordinal"] <= len(records) else MISSING


def verify(folder, records, options, notes):
    certificates = sorted(path for path in folder.rglob("*") if path.is_file())
    proved = sum(record["verdict"] == "proved" for record in records)
    notes["proved steps with no certificate"] += max(0, proved - len(certificates))
    for path in certificates:
        run = occam_sym("verify", path, "--jobs", 1, seconds=options.seconds, gigabytes=options.gigabytes)
        is_accepted = [record["verdict"] for record in run.records] == ["accepted"]
        notes["certificates accepted"] += is_accepted
        notes["certificates not accepted"] += not is_accepted


def require_commit(clone, commit):
    head = subprocess.run(["git", "-C", clone, "rev-parse", "HEAD"], capture_output=True, text=True).stdout
    if head.strip() != commit:
        sys.exit(f"{clone} must be a clone at commit {commit}")


def print_step(label, record):
    labelled = f"{label['truth']} {label['role']}" + ", restates a definition" * label["restates"]
    found = [record["verdict"], record.get("role"), record.get("tested") and "tested"]
    found.append(record.get("slip") and f"slip: {record['slip']['kind']}")
    print(
        f"{label['file']}:{label['line']} #{label['ordinal']}  {labelled} -> {', '.join(filter(None, found))}"
    )
    for field in ("reading", "conditions", "reason"):
        if record.get(field):
            print(f"    {field}: {str(record[field])[:300]}")


def row(name, scores):
    cells = (share(sum(s[m] for s in scores if m in s), sum(m in s for s in scores)) for m in MEASURES)
    return f"{name:18}" + "".join(f"{cell:>13}" for cell in cells)


def own_parser():
    parser = paper_parser(__doc__, "each step")
    parser.add_argument("--verify", action="store_true", help="replay each certificate")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=900, help="the cap on each paper's time")
    parser.add_argument("--gigabytes", type=float, default=4, help="the cap on each process's memory")
    return parser


def main():
    options = parse_options(own_parser())
    papers = defaultdict(list)
    for label in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
        if is_chosen(label, options):
            papers[label["repo"].split("/")[0], label["commit"], label["root"]].append(label)
    if not papers:
        sys.exit(f"no source of the {options.half} half has {options.source!r} in its name")
    scores, notes = defaultdict(list), Counter()
    for (owner, commit, root), labels in papers.items():
        clone = (options.folder / owner).resolve()
        require_commit(clone, commit)
        if options.list:
            print(f"== {owner}/{root}", flush=True)
        for label, record in zip(labels, check(clone, root, labels, options, notes), strict=True):
            scores[owner].append(outcomes(label, record))
            if options.list:
                print_step(label, record)
    print(" " * 18 + "".join(f"{measure:>13}" for measure in MEASURES))
    for owner, of_source in scores.items():
        print(row(owner, of_source))
    print(row("all", [score for of_source in scores.values() for score in of_source]))
    notes["CPU seconds"] = round(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))
    print(LEGEND, "", *(f"{name}: {count}" for name, count in notes.items()), sep="\n")


if __name__ == "__main__":
    main()
