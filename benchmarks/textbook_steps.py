"""The score of `occam-sym check` on sixty true textbook steps, each with a false twin.

    python benchmarks/textbook_steps.py [--half build|aside] [--topic NAME] [--list]

The steps of `textbook_steps.jsonl` are typed as papers type them, after a sentence of context, and are
model-labelled. A seeded draw set half of each topic aside. That half gives only a score.
"""

import argparse
import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from command import is_flagged, occam_sym, share

STEPS = Path(__file__).with_name("textbook_steps.jsonl")
MEASURES = ("read", "proved", "or tested", "twin flagged", "twin tested", "wrong")
LEGEND = "wrong: the true step is `refuted` or flagged as a slip, or its twin is `proved`"


def check_pair(step, options):
    """The records of the true step and its twin. Each is a paper of its own, so neither is the other's premise."""
    papers = {"true.tex": step["true_tex"], "false.tex": step["false_tex"]}
    with tempfile.TemporaryDirectory() as folder:
        for name, tex in papers.items():
            Path(folder, name).write_text(tex, encoding="utf-8")
        run = occam_sym("check", *papers, "--jobs", options.jobs, folder=folder, seconds=300)
    if run.trouble:
        print(f"{step['topic']}: {run.trouble}", file=sys.stderr)
    displayed = {Path(record["file"]).name: record for record in run.records if not record.get("inline")}
    return [displayed.get(name, {"verdict": "missing"}) for name in papers]


def outcomes(true, twin):
    return {
        "read": true["verdict"] not in ("missing", "unread"),
        "proved": true["verdict"] == "proved",
        "or tested": true["verdict"] == "proved" or bool(true.get("tested")),
        "twin flagged": is_flagged(twin),
        "twin tested": bool(twin.get("tested")),
        "wrong": is_flagged(true) or twin["verdict"] == "proved",
    }


def row(name, scores):
    cells = (share(sum(score[measure] for score in scores), len(scores)) for measure in MEASURES)
    return f"{name:22}" + "".join(f"{cell:>14}" for cell in cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half", choices=("build", "aside"), default="build")
    parser.add_argument("--topic", default="", help="only the topics with this in their name")
    parser.add_argument("--list", action="store_true", help="print each step; for the build half only")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if options.list and options.half == "aside":
        parser.error("the half that is set aside gives only a score")
    scores = defaultdict(list)
    for step in map(json.loads, STEPS.read_text(encoding="utf-8").splitlines()):
        if step["aside"] == (options.half == "aside") and options.topic in step["topic"]:
            true, twin = check_pair(step, options)
            score = outcomes(true, twin)
            scores[step["topic"]].append(score)
            if options.list:
                met = ", ".join(measure for measure in MEASURES if score[measure])
                print(f"{step['id']:26}{true['verdict']:13}twin {twin['verdict']:13}{met}", flush=True)
    print(" " * 22 + "".join(f"{measure:>14}" for measure in MEASURES))
    for topic, of_topic in scores.items():
        print(row(topic, of_topic))
    print(row("all", [score for of_topic in scores.values() for score in of_topic]))
    print(LEGEND)


if __name__ == "__main__":
    main()
