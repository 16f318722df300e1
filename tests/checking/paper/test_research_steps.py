"""Kinds of step that research papers take, each with a false twin."""

import pytest

from tests.papers import check

VECTORS, MATRICES = r"Let $a, b, c, x, y$ be vectors. ", r"Let $A, B, C, D$ be matrices. "

# A text with `#` for the part in which the twins differ, the true part, and the false one.
TWINS = [
    (VECTORS + r"\[ \|a - x\| \le \|a - b\| + \|b - c\| + # \]", r"\|c - x\|", r"\|c + x\|"),
    (
        VECTORS + r"Let $0<\eta<1$. \[ \|(1-\eta)a + \eta b - c\| \le #\|a-c\| + \eta\|b-c\| \]",
        r"(1-\eta)",
        r"\eta",
    ),
    (
        MATRICES + r"Let $\eta>0$. \[ \|A - \eta(B+C)\| \le \|A - \eta D\| + \eta\|B-D\| + #\|C\| \]",
        r"\eta",
        "",
    ),
    (VECTORS + MATRICES + r"\[ x^\top A y \le \|A\|_2 \|x\|_2 # \]", r"\|y\|_2", r"\|x\|_2"),
    (VECTORS + MATRICES + r"\[ x^\top A y \ge \gamma x^\top y # \|x\| \|y\| \|A - \gamma I\| \]", "-", "+"),
    (VECTORS + MATRICES + r"\[ \|A x + y\| # \|A\| \|x\| + \|y\| \]", r"\le", "="),
    (
        r"Let $A_i$ be matrices. \[ \|\frac1n \sum_{i=1}^n A_i\|_2 \le # \sum_{i=1}^n \|A_i\|_2 \]",
        r"\frac1n",
        r"\frac1{n^2}",
    ),
    (
        r"Let $g_t$ be vectors. \[ \|\sum_{t=1}^n \eta_t g_t\|_* \le \sum_{t=1}^n # \|g_t\|_* \]",
        r"|\eta_t|",
        r"\eta_t",
    ),
    (
        r"\[ \mathbb{E}[X] = \mathbb{E}[X \mid A] \Pr[A] + \mathbb{E}[X \mid \bar{A}] \Pr[#] \]",
        r"\bar{A}",
        "A",
    ),
    (r"\[ \Pr[B] = \Pr[B \mid \xi_t] \Pr[\xi_t] + \Pr[B \mid #] \Pr[\xi_t^c] \]", r"\xi_t^c", r"\xi_s^c"),
    (
        r"We denote by $\bar{A}$ the #. \[ \Pr[\bar{A}] = 1 - \Pr[A] \]",
        "complement of $A$",
        "same event for a copy",
    ),
    (r"# \[ \Pr[\overline{E}] = 1 - \Pr[E] \]", "", r"Let $\overline{E} = \{X > 1\}$."),
    (r"\[ \Pr[\bar{#}] = 1 - \Pr[#] \]", r"\mathcal{E}", "X"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("text", "true", "false"), TWINS)
def test_only_the_true_twin_is_proved(text, true, false):
    assert check(text.replace("#", true), timeout=3)[-1].verdict == "proved"
    assert check(text.replace("#", false), timeout=1)[-1].verdict != "proved"


def test_a_power_does_not_make_its_base_an_event():
    [step] = check(r"\mathbb{E}[X^c \mid X] = X^c", timeout=0.2)
    assert "Pr(" not in step.reading
