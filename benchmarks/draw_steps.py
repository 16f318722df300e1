"""Draw the steps of `labelled_steps.jsonl` again, without their labels.

    PYTHONPATH=CHECKOUT_OF_3ad9422 python benchmarks/draw_steps.py FOLDER

FOLDER holds a clone of each repository of SOURCES, under its owner's name. The steps are listed by the reader
of 3ad9422, unread ones too, so that the sample does not depend on the reader that it measures.
Two of them are no steps (a lone term and a quantifier's range), and have no label.
"""

import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from occam_sym.latex.reader import Paper

SEED = 9
STEPS_A_SOURCE = 25
SOURCES = {
    "finnhacks42/causality": "causal-bandit/arXiv/causal-bandits-arxiv.tex",
    "pbstark/alpha": "Ms/alpha21.tex",
    "niladri-chatterji/OSOM": "main.tex",
    "mcallester/ttic-31230": "**/*.tex",
    "paulviallard/PhDThesis": "latex/manuscript/main.tex",
    "NewZsh/Notes-for-Learning-Theory": "*.tex",
}
SET_ASIDE = {
    "Miaoyanwang/smooth-tensor-estimation": "080821_single_index.tex",
    "Subhojyoti/nips2017": "nips_2017.tex",
    "rionda/centrsampl": "paper/centrsampl-nostyle.tex",
    "DavidPal/ScaleFreeOLO": "revision/main.tex",
    "Naereen/phd-thesis": "PhD_thesis__Lilian_Besson.tex",
    "tengyuma/cs229m_notes": "tex/master.tex",
}


def displays_of(root, clone):
    """Each display's text, with the places of its steps."""
    displays, on_line = defaultdict(list), Counter()
    for reading in Paper(root, [clone]).readings:
        if reading.is_step:
            file = Path(reading.at.file).resolve().relative_to(clone).as_posix()
            on_line[file, reading.at.line] += 1
            place = {"root": root.relative_to(clone).as_posix(), "file": file, "line": reading.at.line}
            place["ordinal"] = on_line[file, reading.at.line]
            displays[id(reading.formula)].append((reading.latex, place))
    for steps in displays.values():
        texts, places = zip(*steps, strict=True)
        if all(texts):  # a step with no text is a fault of the reader, and no relation
            yield texts, places


def draw(clone, pattern):
    displays = {}
    for root in sorted(clone.glob(pattern)):
        if b"\\begin{document}" in root.read_bytes():
            for texts, places in displays_of(root, clone):
                displays.setdefault(texts, places)  # slides repeat a display many times
    drawn = []
    for places in random.Random(SEED).sample(list(displays.values()), len(displays)):
        if len(drawn) >= STEPS_A_SOURCE:
            break
        drawn += places
    return sorted(drawn, key=lambda place: tuple(place.values()))


def main():
    for repo, pattern in (SOURCES | SET_ASIDE).items():
        clone = Path(sys.argv[1], repo.split("/")[0]).resolve()
        commit = subprocess.check_output(["git", "-C", clone, "rev-parse", "HEAD"], text=True).strip()
        for place in draw(clone, pattern):
            print(
                json.dumps({"repo": repo, "commit": commit, "aside": repo in SET_ASIDE, **place}), flush=True
            )


if __name__ == "__main__":
    main()
