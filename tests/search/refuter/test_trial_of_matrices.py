"""Trial gives powers, determinants and norms their usual values."""

import pytest

from occam_sym.checking.paper.proving import attempts
from tests.papers import paper_of

SORTS = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $x, y \in \mathbb{R}^n$. Then "


def trial_of(latex):
    paper = paper_of(rf"{SORTS} \[ {latex} \]")
    return next(attempts(paper.situation(paper.steps[-1]), ())).trial


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        (r"(AB)^{-1} = %s", "B^{-1} A^{-1}", "A^{-1} B^{-1}"),
        (r"(A + xx^\top)^{-1} = A^{-1} - \frac{A^{-1} x x^\top A^{-1}}{1 %s x^\top A^{-1} x}", "+", "-"),
        (r"x^\top A^{1/2} A^{%s} y = y^\top A x", "1/2", "-1/2"),
        (r"A^{k+1} x = A^{%s} A x", "k", "k-1"),
        (r"x^\top A x \ge \lambda_{\%s}(A) \|x\|_2^2", "min", "max"),
        (r"\det(A + xx^\top) = \det(A) (1 + x^\top A^{%s} x)", "-1", "1"),
        (r"\lambda_{\max}(A%s) \ge 0", r"A^\top", ""),
        (r"\|x\|_A \le %s \|x\|_2", r"\sqrt{\|A\|_2}", "10"),
        (r"\|Ax\|_2 \le %s \|A\|_2 \|x\|_2", "", "0.9"),
        (r"\mathrm{tr}(A^\top B) \le \|A\|_2 \|B\|_%s", "*", "2"),
        (r"\langle x, y \rangle \le \|x\|_* \|y\|%s", "", "_*"),
        (r"\langle x, y \rangle \le \|x\|_A \|y\|_{%s}", "A^{-1}", "A"),
    ],
)
def test_a_true_step_is_tested_and_its_twin_fails(claim, right, wrong):
    assert trial_of(claim % right).tested
    assert trial_of(claim % wrong).failure


def test_digits_that_floats_lose_are_no_failure():
    found = trial_of(r"\sum_{k=0}^m \binom{m}{k} (r e^{-c})^k (1-r)^{m-k} = (1 - r(1 - e^{-c}))^m")
    assert found.tested
