"""Steps with norms, inner products and products of matrices."""

import pytest

from tests.papers import check, declared
from tests.sweeps import sampled

PROVED = [
    r"v^\top x x^\top v = \langle x, v\rangle^2",
    r"g = 0 \implies \langle x, g\rangle = 0",
    r"\|a - c\| \le \|a - b\| + \|b - c\|",
    r"\|x - \eta g\|_2^2 = \|x\|_2^2 - 2\eta\langle g, x\rangle + \eta^2\|g\|_2^2",
    r"\|\lambda x\| + \|x/2\| = (|\lambda| + 1/2) \|x\|",
    r"\langle w, x\rangle \le \|w\|_1 \|x\|_\infty",
    r"(a - (a - g))^\top a = g^\top a",
    r"(x + y)^\top A (x + y) = x^\top A x + x^\top A y + x^\top A^\top y + y^\top A y",
    r"\|x - y\|^2 = x^\top x - 2 y^\top x + \|y\|^2",
    r"U U^\top - \eta U S U^\top = U (I - \eta S) U^\top",
    r"(a + b) \odot c = c \odot a + b \odot c",
    r"\max_{v \in B} |v^\top (G - H) v| = \max_{v \in B} |v^\top G v - v^\top H v|",
    declared("integer n") + r"\langle w, \sum_{i=1}^n \alpha_i x_i\rangle = \sum_{i=1}^n \alpha_i w^\top x_i",
    declared("let L = I - A") + r"v^\top L v = v^\top v - v^\top A v",
    r"\|A x - b\|_2^2 = \|A x\|_2^2 - 2\langle A x, b\rangle + \|b\|_2^2",
    r"w^\top \sum_{1 \le i \le 2} y_i = \sum_{1 \le i \le 2} w^\top y_i",
]
NEVER_PROVED = [
    declared("let S = A x") + r"f(S^\top S) = f(S S^\top)",
    declared(r"let \mathbf{A} = \mathbf{C} + \mathbf{D}") + r"\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}",
    r"\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}",
    r"\|A x\| = |A| \|x\|",
    r"\|2x\|_0 = 2\|x\|_0",
    r"x^\top A y = y^\top A x",
    r"x y^\top = y x^\top",
    r"(A B)^\top = A^\top B^\top",
    r"A^\top B = B^\top A",
    r"(A B - B A)^\top = 0",
    r"u^\top (A + B) (A - B) v = u^\top A A v - u^\top B B v",
    r"A (x \odot y) = (A x) \odot y",
    r"\|x + y\|_1^2 = x^\top x + 2 x^\top y + y^\top y",
    r"x_i^\top \sum_{i=1}^2 y_i = \sum_{i=1}^2 x_i^\top y_i",
    r"\langle \sum_{i=1}^2 x_i, \sum_{i=1}^2 y_i\rangle = \sum_{i=1}^2 \sum_{i=1}^2 \langle x_i, y_i\rangle",
    r"\sum_{x_i \in C} w^\top (x_i + b) = w^\top x_i \sum_{x_i \in C} 1 + \sum_{x_i \in C} w^\top b",
    r"w^\top f(x + y) = w^\top f(x) + w^\top f(y)",
    r"\langle w, x\rangle \le \|w\|_\infty \|x\|_\infty",
    r"\|a + b\|_0 + \|a\|_{1/2} \le \|a\|_{1/2} + \|a\|_0 - \|b\|_0",
    r"\|a + b\|_{1/2} \le \|a\|_{1/2} + \|b\|_{1/2}",
    declared(r"let v = a + b") + r"\max_v v^\top w = \max_v (a^\top w + b^\top w)",
    r"x^\top N M y = x^\top M N y",
    r"u^\top \alpha v^\top \lambda = u^\top \lambda v^\top \alpha",
    declared(r"let A = C + D") + r"x^\top A B y = x^\top B A y",
    declared(r"let A = C + D") + r"\langle A x, y\rangle = \langle x, A y\rangle",
    r"\frac{d}{dt}(\mathbf{x}^\top\mathbf{y}) = \mathbf{x}^\top \frac{d}{dt}\mathbf{y}",
    r"\frac{\partial}{\partial x}(x^\top x\, x^\top y) = x^\top x \frac{\partial}{\partial x}(x^\top y)",
    r"d(\mathbf{x}^\top\mathbf{y}) = \mathbf{x}^\top d\mathbf{y}",
    r"x_i^\top \sum_{1\le i\le 2} y_i = \sum_{1\le i\le 2} x_i^\top y_i",
    r"\|A^\top + B\|_2^2 + \|A^\top - B\|_2^2 = 2\|A^\top\|_2^2 + 2\|B\|_2^2",
    r"\langle A, B\rangle \le \|A\|_2 \|B\|_2",
    r"\|A+B\|_2^2 = \|A\|_2^2 + 2\langle A,B\rangle + \|B\|_2^2",
    r"\|x+y\|^2 + \|g\|_* = \|x\|^2 + 2\langle x,y\rangle + \|y\|^2 + \|g\|_*",
    r"\langle x, y\rangle + \|g\|_* \le \|x\| \|y\| + \|g\|_*",
]


@pytest.mark.parametrize("latex", PROVED)
def test_proved(latex):
    [step] = check(latex)
    assert step.verdict == "proved", step.result


@pytest.mark.parametrize("latex", sampled(NEVER_PROVED, every=2))
def test_never_proved(latex):
    [step] = check(latex, timeout=0.5)
    assert step.verdict != "proved"


@pytest.mark.parametrize(
    "declaration, step, verdict",
    [
        (r"atom \|X^+\vec{y}\|_2", r"\|X^+\vec{y}\|_2 + 1 \le \|X^+\vec{y}\|_2", "refuted"),
        (r"atom \|X W\|_F", r"2\|X W\|_F \le \|X W\|_F", "refuted"),
        (r"assume \|X W\|_F \le 1", r"\|X W\|_F^2 \le 1", "proved"),
        (r"assume \|W X\|_F \le 1", r"\|X W\|_F^2 \le 1", "unknown"),
    ],
)
def test_a_declaration_takes_for_matrices_what_its_section_does(declaration, step, verdict):
    (found,) = check("Consider $X^\\top W^\\top$.\n" + declared(declaration) + step)
    assert found.verdict == verdict


@pytest.mark.parametrize(
    ("text", "is_true"),
    [
        (r"Let $A \preceq B$ and $B \preceq C$. Then \[ A \preceq C \]", True),
        (r"Let $A \preceq B$. Then \[ A^2 \preceq B^2 \]", False),
        (r"Let $A \succeq 0$ and $x \in \mathbb{R}^d$. Then \[ x^\top A x \ge 0 \]", True),
        (r"Let $A \succeq 0$ and $x, y \in \mathbb{R}^d$. Then \[ x^\top A y \ge 0 \]", False),
        (r"Let $A \preceq B$. Then \[ (x-y)^\top A (x-y) \le (x-y)^\top B (x-y) \]", True),
    ],
)
def test_the_order_of_matrices_is_that_of_their_quadratic_forms(text, is_true):
    assert (check(text)[-1].verdict == "proved") is is_true
