"""The labelled cases, as problems."""

import json
from pathlib import Path

from occam_sym.syntax import read_problem


def load(name):
    return [json.loads(line) for line in (Path(__file__).parent / f"{name}.jsonl").read_text().splitlines()]


def problem_of(case):
    integers = [name for name, kind in case["vars"].items() if kind == "integer"]
    random = [f"{name} ~ {law}" if law else name for name, law in case.get("random", {}).items()]
    return read_problem(case["claim"], case["assume"], integers, random)


def invented_false():
    """Each line of `invented_false.txt`, with its problem."""
    for line in (Path(__file__).parent / "invented_false.txt").read_text().splitlines():
        if not line.startswith("#"):
            claim, *lists = line.split("|")
            yield line, read_problem(claim, *([x for x in items.split(";") if x.strip()] for items in lists))


def trial_steps():
    """Each line of `trial_steps.txt`: its claim, the problem, and the problem with a wrong claim."""
    for line in (Path(__file__).parent / "trial_steps.txt").read_text().splitlines():
        if not line.startswith("#"):
            claim, edit, *lists = line.split("|")
            old, new = (part.strip() for part in edit.split("=>"))
            context = [[x for x in items.split(";") if x.strip()] for items in lists]
            wrong = new.join(claim.rsplit(old, 1))
            yield claim.strip(), read_problem(claim, *context), read_problem(wrong, *context)
