"""The slips that show in how a step is written."""

import pytest

from occam_sym.checking.paper.slips.lints import Lints
from occam_sym.report.findings import best_first
from tests.papers import check_here, displayed, paper_of


def slips_of(tex):
    paper = paper_of(displayed(tex))
    return [slip for step in paper.steps if (slip := Lints(paper).slip(step))]


def chain(*sides, sign="="):
    return r"\begin{align} " + rf" \\ &{sign} ".join(sides) + r" \end{align}"


LEMMA = r"\begin{lemma} \[ %s \] \end{lemma}"
EARLIER = r"We have \[ D_t \le \|w_t - u\|^2 \] and \[ \|w_t - u\|^2 \le B. \] So "
TWICE = r"We have \[ a \le H(Z_1 - Z_2 \mid W_j) \] and \[ H(Z_1 - Z_2 \mid W_j) \le b. \] So "
ITERATES = "".join(rf"We have \[ {x} \le c + \eta \|g_t\|^2. \] " for x in "ABDFG")
# Each with the words of its message, and the text that is wrong with what takes its place.
SLIPS = [
    (r"d \ge k - a - - b", "sign - stands twice", ("- - b", "-  b")),
    (r"H = \frac{1}{2} a + \frac{5}{1} b", "denominator 1", None),
    (LEMMA % r"d \le \tfrac12 \tfrac12 I", "stands twice", None),
    (r"G = |f(x_t) - f(x_t)|", "subtracted from itself", None),
    (r"b_t = \frac{1}{t} \sum_{i=1}^{t-1} g_t", "runs over i, but its term has t", ("g_t", "g_i")),
    (r"Define \[ F_k := \sum_{i=1}^k p_k \]", "its term has k", None),
    (r"D \le \sum_{s=0}^{t-1} \|e(t)\|", "runs over s", None),
    (r"R = \frac{1}{T} \sum_{t=1}^n \ell_t", "n terms is divided by T", ("{T}", "{n}")),
    (
        r"\begin{lemma} Let $m = \min_x f(x)$, and let $g$ agree with $f$. Then $m = \min_x f(x)$. \end{lemma}",
        "concludes just what",
        None,
    ),
    (r"S = \sum_{i=1}^n x_j", "its term has j", ("x_j", "x_i")),
    (r"\sum_{i=1}^n g(z_i)^2 = \sum_{i=1}^n \|v\|^2", "has no i left", None),
    (r"Recall $u_k$. Then \[ S \le \sum_{i=1}^K u_k \]", "its term has k", None),
    (r"W_t = \prod_{i=1}^T (1 + g_i)", "has t where the right side has T", ("^T", "^t")),
    (chain("p", r"\alpha_1 D \psi_i", r"\pi"), r"the i of \psi_i", None),
    (
        chain("a + f(x - y)", "b + f(x + y)", "c + f(x - y)", sign=r"\le"),
        "+ may be a slip for -",
        ("x + y", "x - y"),
    ),
    (EARLIER + r"\[ R = c \|w_t + u\|^2 \]", "+ may be a slip for -", ("+ u", "- u")),
    (TWICE + r"\[ R \le H(Z_1 + Z_2 \mid W_j) \]", "+ may be a slip for -", ("+ Z", "- Z")),
    (TWICE + r"\[ R_j \le H(Z_1 - Z_2 \mid W_i) \]", "i may be a slip for j", ("W_i", "W_j")),
    (EARLIER + r"\[ R = c \|w_t - u\|^3 \]", "3 may be a slip for 2", ("^3", "^2")),
    # Algebra that holds in the scalar case, whatever the parts mean.
    (
        r"M_{|S} (G(x) - C) = M_{|S} G(x) + M_{|S} C",
        "should be -: then the two sides are equal",
        ("+ M", "- M"),
    ),
    (
        r"\log \frac{p(x)^2}{Z} = 3 \log p(x) - \log Z",
        "should be 2: then the two sides are equal",
        ("3", "2"),
    ),
    (
        r"\sum_{t=1}^{n} O(g_t) = O(g_n) + \sum_{t=1}^{n-2} O(g_t)",
        "should be 1: then the two sides are equal",
        ("n-2", "n-1"),
    ),
    (
        r"\|u - v\|^2 = \|u\|^2 + 2 \langle u, v \rangle + \|v\|^2",
        "should be -: then the two sides are equal",
        ("+ 2", "- 2"),
    ),
    (
        r"We use \[ \frac{(G + b)(a - x)}{c} \le 1. \] Then "
        + chain("V", r"\frac{(G + b)(a + x)}{c}", r"\frac{(G + b) a}{c} - \frac{(G + b) x}{c}"),
        "should be -: then the next line follows",
        None,
    ),
    (
        ITERATES + r"\[ S = \sum_{t=1}^T \langle g_t, w_t - u \rangle + \eta \|g_k\|^2 \]",
        "k may be a slip for t",
        ("g_k", "g_t"),
    ),
]


@pytest.mark.parametrize(("tex", "words", "change"), SLIPS)
def test_a_slip(tex, words, change):
    slip = slips_of(tex)[0]
    assert words in slip.message
    assert change is None or slip.edit == displayed(tex).replace(*change)


@pytest.mark.parametrize(
    "tex",
    [
        r"x = 3 - -2 y",
        r"\mathbb{E} \sup_f \sum_i \sigma_i f(z_i) = \mathbb{E} \sup_f \sum_i -\sigma_i f(z_i)",
        r"\sup_{\|w\| \le 1} w (x + y) = \sup_{\|w\| \le 1} (-w x - w y)",
        chain("V", r"\frac{2 G(x)}{n} \cdot m", r"\frac{m G(x)}{n}"),
        EARLIER + r"\[ R = \begin{cases} \|w_t + u\|^2 & t > 1 \\ 0 & t = 1 \end{cases} \]",
        r"u = \begin{bmatrix} 1 \\ -- \\ 1 \end{bmatrix}",
        r"R \le \frac{1}{T} \sum_{t=1}^n \ell_t + \frac{T - n}{T}",
        r"\begin{lemma} If $x \le 1$ then $y \le 1$. Conversely, if $y \le 1$ then $x \le 1$. \end{lemma}",
        "\\begin{align} x &= a + \\\\\n &+ b \\end{align}",
        r"H_n = \frac{2}{1} \cdot \frac{3}{2} \cdots x",
        r"d \le \tfrac12 \tfrac12 I",
        r"0 = |f(x_t) - f(x_t)|",
        r"\sum_{s=1}^t a_s \le \sum_{s=1}^t a_t",
        r"p \le \sum_{h \in H} (1 - \epsilon)^m",
        r"\eta_t = 1/\sqrt{T}, \quad T \ge 1",
        r"Take the variable $X_i$. Then \[ p = \sum_{t=1}^T [X_i = 1] \]",
        r"x_t \le \sum_{i=1}^T x_i",
        chain("c_G(T)", "c_H(T)", "2 c_G(T)", sign=r"\le"),
        chain("s_i", "s_j", "c"),
        EARLIER + r"\[ R \le c \|w_t + u\|^2 \]",
        EARLIER + r"\[ R = \|w_t + u\|^2 - \|w_t - u\|^2 \]",
        r"We have \[ a \le \frac{x}{2} \] and \[ b \le \frac{x}{2}, \] so \[ c = \frac{x}{4} \]",
        r"Since \[ D(1 + p) \le 1, \] \[ D(1 + p) = D(1 - p) \]",
        r"\frac{\partial}{\partial s} (s^2 v - s t) = 2 s v - t",
        r"\int_{S_1} P_x(S_2) \, dx = \int_{S_2} P_x(S_1) \, dx",
        r"\int \nabla f(x)^\top c(x) \, dx = -\int \nabla \cdot c(x) f(x) \, dx",
        r"\frac{c}{P(|S| \ge k)} = \frac{c}{2 P(S \ge k)}",
        r"\mathbb{E}_Q[R^2] + c = c + \mathbb{E}_P[R]",
        r"a^2 + 2ab + b^2 = a^2 + 1 \cdot b^2",
        EARLIER + r"\[ \|w_t\|^2 + 2 \langle w_t, u \rangle + \|u\|^2 = \|w_t + u\|^2 \]",
    ],
)
def test_no_alarm(tex):
    assert slips_of(tex) == []


def test_a_step_that_holds_is_not_linted():
    [step] = check_here(paper_of(r"\[ a - - b = a + b \]"))
    assert (step.verdict, step.slip) == ("proved", None)


def test_of_two_lines_that_differ_only_one_is_flagged():
    lines = ("V", r"M_{|S} (G(x) - C) + O(1)", r"M_{|S} G(x) + M_{|S} C + O(1)")
    steps = check_here(paper_of(chain(*lines)))
    assert [bool(step.slip) for step in steps] == [False, True]


def test_what_is_only_unusual_comes_after_the_other_findings():
    steps = check_here(paper_of(EARLIER + r"\[ R = c \|w_t + u\|^2 \] and \[ S \le \sum_{i=1}^n x_j \]"))
    assert [step.slip.is_only_unusual for step in best_first(steps)] == [False, True]
