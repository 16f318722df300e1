"""How many true steps `occam-sym check` flags once one sign, digit or constant in them is changed.

    python benchmarks/mutants.py [FOLDER] [--half build|aside] [--source NAME] [--list]

With FOLDER, which is as for `papers.py`, the steps are the labelled true equalities that are derived. A seeded draw
changes one sign on the right side of each, and in a second copy of the paper one digit. Without FOLDER, the steps are
the tight inequalities of `tight_inequalities.jsonl`, each with a constant changed so that it fails.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from command import is_flagged, occam_sym, share
from papers import LABELS, check

from occam_sym.reader.layout.nodes import walk
from occam_sym.reader.paper import Paper

TIGHT = Path(__file__).with_name("tight_inequalities.jsonl")
SIGNS = {"+": "-", "-": "+"}
DIGITS = dict(zip("0123456789", "1234567898", strict=True))


def passes(record):
    return record["verdict"] == "proved" or bool(record.get("tested"))


def equality_at(paper, clone, label):
    file = (clone / label["file"]).resolve()
    on_line = [s for s in paper.steps if s.at.line == label["line"] and not s.is_inline]
    steps = sorted((s for s in on_line if Path(s.at.file).resolve() == file), key=lambda s: s.at.column)
    step = steps[label["ordinal"] - 1] if label["ordinal"] <= len(steps) else None
    return step if step and step.at.text == "=" else None


def mutable(paper, step, changes):
    """The tokens of the step's right side that the author typed, and that `changes` has."""
    nodes = step.tree.nodes
    after = [node for node in nodes if (node.at.line, node.at.column) > (step.at.line, step.at.column)]
    tokens = [n.at for n in walk(after) if n.kind in ("sign", "number") and n.at.file == step.at.file]
    lines = paper.document.lines[step.at.file]
    return [t for t in tokens if t.text in changes and lines[t.line - 1][t.column - 1 :].startswith(t.text)]


def mutate(copy, label, token, changes):
    path = copy / label["file"]
    lines = path.read_text(encoding="utf-8", errors="surrogateescape").split("\n")
    line = lines[token.line - 1]
    lines[token.line - 1] = line[: token.column - 1] + changes[token.text] + line[token.column :]
    path.write_text("\n".join(lines), encoding="utf-8", errors="surrogateescape")
    return lines[token.line - 1].strip()


def not_sources(folder, names):
    return [
        n
        for n in names
        if n == ".git" or (Path(folder, n).is_file() and Path(n).suffix not in (".tex", ".sty", ".cls"))
    ]


def of_paper(clone, root, labels, options):
    """The record of each original with that of its mutant."""
    paper = Paper(clone / root, [clone])
    steps = [(label, step) for label in labels if (step := equality_at(paper, clone, label))]
    steps = [(label, step) for label, step in steps if mutable(paper, step, SIGNS | DIGITS)]
    labels = [label for label, _ in steps]
    originals = list(check(clone, root, labels, options, Counter())) if steps else []
    for changes in (SIGNS, DIGITS):
        # One step of each display, since two changes in a chain may meet in one link.
        chosen = {
            step.formula: n for n, (_, step) in enumerate(steps) if mutable(paper, step, changes)
        }.values()
        with tempfile.TemporaryDirectory() as folder:
            copy = (
                Path(shutil.copytree(clone, Path(folder, "copy"), ignore=not_sources)).resolve()
                if chosen
                else None
            )
            drawn = [Random(labels[n]["line"]).choice(mutable(paper, steps[n][1], changes)) for n in chosen]
            lines = [mutate(copy, labels[n], token, changes) for n, token in zip(chosen, drawn, strict=True)]
            records = check(copy, root, [labels[n] for n in chosen], options, Counter()) if chosen else []
            for n, line, record in zip(chosen, lines, records, strict=True):
                yield originals[n], record, f"{labels[n]['file']}:{labels[n]['line']} {line}"


def equalities(options):
    papers = defaultdict(list)
    for label in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
        is_wanted = label["aside"] == (options.half == "aside") and options.source in label["repo"]
        if is_wanted and (label["truth"], label["role"], label["restates"]) == ("true", "derived", False):
            papers[label["repo"].split("/")[0], label["root"]].append(label)
    for (owner, root), labels in papers.items():
        yield from of_paper((options.folder / owner).resolve(), root, labels, options)


def inequalities(options):
    cases = [json.loads(line) for line in TIGHT.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in cases if case["aside"] == (options.half == "aside")]
    papers = {
        f"{kind}{n}.tex": case["tex"].replace("@", case[kind])
        for n, case in enumerate(cases)
        for kind in ("true", "false")
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, tex in papers.items():
            Path(folder, name).write_text(tex, encoding="utf-8")
        run = occam_sym("check", *papers, "--jobs", options.jobs, folder=folder)
    if run.trouble:
        sys.exit(run.trouble)
    last = {Path(record["file"]).name: record for record in run.records if not record["inline"]}
    for n in range(len(cases)):
        yield last[f"true{n}.tex"], last[f"false{n}.tex"], papers[f"false{n}.tex"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--half", choices=("build", "aside"), default="build")
    parser.add_argument("--source", default="", help="only the sources with this in their name")
    parser.add_argument("--list", action="store_true", help="print each mutant; for the build half only")
    parser.add_argument("--jobs", type=int, default=1)
    parser.set_defaults(verify=False, seconds=900, gigabytes=4)
    options = parser.parse_args()
    if options.list and options.half == "aside":
        parser.error("the half that is set aside gives only a score")
    pairs = []
    for original, mutant, text in (equalities if options.folder else inequalities)(options):
        pairs.append((original, mutant))
        if options.list:
            outcome = "flagged" if is_flagged(mutant) else "passes" if passes(mutant) else mutant["verdict"]
            print(
                "passes" if passes(original) else original["verdict"], "->", outcome, text[:300], flush=True
            )
    passing = [mutant for original, mutant in pairs if passes(original)]
    print("mutants flagged:", share(sum(is_flagged(mutant) for _, mutant in pairs), len(pairs)))
    print("of those whose original is proved or tested:", share(sum(map(is_flagged, passing)), len(passing)))
    print("mutants proved or tested:", share(sum(passes(mutant) for _, mutant in pairs), len(pairs)))
    print("originals flagged:", share(sum(is_flagged(original) for original, _ in pairs), len(pairs)))


if __name__ == "__main__":
    main()
