"""Whether the reader finds every display that pdflatex prints, and how many steps it leaves unread for a macro.

    python benchmarks/displays.py FOLDER [--half build|aside] [--source NAME] [--list]

FOLDER holds a clone of each repository of `displays.jsonl`, at its commit, under the repository's name.
Nothing in it is changed. pdflatex needs the packages that these papers load, as a full TeX Live has them.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from paper_options import is_chosen, paper_parser, parse_options

from occam_sym.reader.paper import Paper
from occam_sym.report.readings import understood

PAPERS = Path(__file__).with_name("displays.jsonl")
FOR_A_MACRO = re.compile("macro|conditional|loop|environment that|unknown environment|overlays|missing file")
LOGGING = (
    r"\PassOptionsToPackage{draft}{graphicx}\PassOptionsToPackage{disable}{microtype}"
    r"\def\LogDisplay{\wlog{DISPLAY \the\inputlineno}}\def\LogOthers{\LogDisplay}"
    r"\AddToHook{begindocument/end}{\global\everydisplay\expandafter{\the\everydisplay\LogOthers}}"
    # The package breqn starts several displays of TeX's for each of its own, to measure the page.
    r"\def\LogOnce#1#2{\AddToHook{env/#1/begin}{#2\def\LogOthers{}}\AddToHook{env/#1*/begin}{#2\def\LogOthers{}}}"
    r"\LogOnce{dmath}\LogDisplay\LogOnce{dgroup}{}"
)
COLUMNS = ("printed", "lost", "extra", "steps", "for a macro", "TeX errors")


def printed_by_pdflatex(clone, root):
    """The line that TeX has reached as each display begins, and the number of its errors."""
    with tempfile.TemporaryDirectory() as scratch:
        top = shutil.copytree(clone, Path(scratch, "copy"), ignore=shutil.ignore_patterns(".git"))
        paper = top / root
        environment = os.environ | {"TEXINPUTS": f".:{top}:"}  # Overleaf looks in both
        options = ["-interaction=batchmode", "-no-shell-escape", "-draftmode", f"-jobname={paper.stem}"]
        command = ["pdflatex", *options, rf"{LOGGING}\input{{{paper.name}}}"]
        subprocess.run(command, cwd=paper.parent, env=environment, capture_output=True, timeout=600)
        log = paper.with_suffix(".log").read_text("latin-1")
    errors = re.findall(r"^! .*", log, re.MULTILINE)
    if re.search("Fatal error|That makes 100 errors", log):
        raise SystemExit(f"pdflatex stops in {clone / root}: {errors[-2:]}")
    return [int(line) for line in re.findall(r"^DISPLAY (\d+)", log, re.MULTILINE)], len(errors)


def unmatched(printed, found):
    """The lines of displays that only TeX has, and the displays that only the reader has.

    In the argument of a macro, TeX gives the line at which the argument ends. So between two displays whose lines
    agree, the others are only counted.
    """
    lost, extra = [], []
    matcher = SequenceMatcher(None, printed, [formula.start.line for formula in found], autojunk=False)
    for _, start, end, own_start, own_end in matcher.get_opcodes():
        shared = min(end - start, own_end - own_start)
        lost += printed[start + shared : end]
        extra += found[own_start + shared : own_end]
    return lost, extra


def score(clone, root, *, is_listed):
    printed, errors = printed_by_pdflatex(clone, root)
    paper = Paper(clone / root, [clone])
    lost, extra = unmatched(
        printed, [f for f in paper.document.formulas if f.environment not in ("", "text")]
    )
    steps = [understood(paper, step) for step in paper.steps if not step.is_inline]
    faults = [step.fault for step in steps if step.fault and FOR_A_MACRO.search(step.fault.cause)]
    if is_listed:
        print(f"  lost, by line: {lost}\n  extra: {[formula.start.place for formula in extra]}")
        for advice, count in Counter(fault.advice for fault in faults).most_common():
            print(
                f"  {count} times, first at {next(f.at.place for f in faults if f.advice == advice)}: {advice}"
            )
    return Counter(
        dict(zip(COLUMNS, [*map(len, (printed, lost, extra, steps, faults)), errors], strict=True))
    )


def main():
    options = parse_options(paper_parser(__doc__, "what is lost, extra or unread"))
    total = Counter()

    def show(name, counts):
        print(f"{name[:36]:36}" + "".join(f"{counts[column]:>12}" for column in COLUMNS), flush=True)

    show("", {column: column for column in COLUMNS})
    for paper in map(json.loads, PAPERS.read_text(encoding="utf-8").splitlines()):
        if is_chosen(paper, options):
            name = paper["repo"].split("/")[1]
            counts = score(options.folder / name, paper["root"], is_listed=options.list)
            total += counts
            show(name, counts)
    show("all", total)


if __name__ == "__main__":
    main()
