"""Whatever is typed is read, refused, or named as bad input. Nothing else is raised."""

import random
import re

from occam_sym.checking.paper.proposals import propose
from occam_sym.errors import InputError
from occam_sym.syntax import parse
from tests.papers import paper_of, readings_of
from tests.reader.test_formulas import CHAINS, READINGS

PIECES = r"""a b x_i f(x) 1 2.5 + - / = \le \iff , ( ) [ ] { } | \| ^ _ ' & \\ \frac \sqrt \sum _{i=1}^n \mathbb{E}
_{x\sim{D}} \Pr \ln \sup \left \right \text{if} \text $ \quad \forall \in \exists \begin{cases} \end{cases} \hat \mid
! \dots e \begin{array} \{ \} \top \int d \underbrace \overset \prod : \def \let # \kern \mathbf . \sim \choose \tag
"""


def test_any_run_of_tokens_is_read_or_refused():
    rng = random.Random(0)
    for _ in range(1000):
        source = " ".join(rng.choices(PIECES.split(), k=rng.randint(1, 14)))
        keyword = rng.choice(["", "", "", "assume", "atom", "let", "random", "class", "real"])
        try:
            paper = paper_of(f"% occam: {keyword} {source}\n\\[ x = 1 \\]" if keyword else rf"\[ {source} \]")
        except InputError:
            continue
        for text in readings_of(paper):
            assert text.startswith("unread") or parse(text) is not None


def damaged(rng, latex):
    tokens = re.findall(r"\\[A-Za-z]+|\\.|.", latex)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(tokens) + 1)
        tokens[place : place + rng.randint(0, 2)] = [rng.choice(["", *tokens, *PIECES.split()]) + " "]
    return "".join(tokens)


def damaged_paper(rng):
    formulas = [latex for latex in (*READINGS, *CHAINS) if "%" not in latex and r"\[" not in latex]
    inline, first, second = (damaged(rng, rng.choice(formulas)) for _ in range(3))
    return f"Let ${inline}$.\n\\[ {first} \\]\n\\begin{{align}} {second} \\\\ &= {first} \\end{{align}}"


def test_a_damaged_paper_is_read_or_refused_and_init_proposes_only_what_can_be_read():
    rng = random.Random(1)
    for _ in range(150):
        source = damaged_paper(rng)
        paper = paper_of(source)
        assert all(text.startswith("unread") or parse(text) is not None for text in readings_of(paper))
        lines = [line for line in propose(paper, free=rng.random() < 0.5) if "occam: at " not in line]
        assert len(paper_of("\n".join([*lines, source])).document.formulas) == len(paper.document.formulas)
