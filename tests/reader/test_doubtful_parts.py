"""A part with no safe reading is an atom, and sorts that do not fit are supposed otherwise at a price."""

import pytest

from tests.papers import check, declared, read

ATOMS = {
    r"a + \sqrt{\log 2m} \le b": "a + sqrt(log2m) <= b",
    r"a + x/2y \le b - 3\ln(x)^2": "a + x_2y <= b - 3*ln_x_2",
    r"c = 2\prod_{i=1}^n a_i b + 1": "c == 2*prod_i_eq_1_n_a_i_b + 1",
    r"x \le \frac{m(m-1)\cdots(m-k+1)}{n}": "x <= m_m_minus_1_dots_m_minus_k_plus_1/n",
    r"x \le 2(a \oplus b)^2 + (a \oplus b) c": "x <= 2*a_oplus_b**2 + a_oplus_b*c",
    r"\sum_{i=1}^n (1 + i/2y) \le 1": "Sum(1 + i_2y[i], (i, 1, n)) <= 1",
    r"a - \sum_i a_i + b_i + c \le 1": "a + minus_sum_i_a_i_plus_b_i_plus_c <= 1",
}


@pytest.mark.parametrize("latex", ATOMS)
def test_a_doubtful_part_is_an_atom(latex):
    assert read(latex) == [ATOMS[latex]]


@pytest.mark.parametrize(
    "latex",
    [r"a \le -(x/2y)", r"a \le 1 + x/2y \pm 1", r"a = b_1 \dots + b_n", r"a \le 1 + \sqrt{\mystery{x}}"],
)
def test_a_whole_side_or_what_is_no_one_quantity_stays_unread(latex):
    assert read(latex)[0].startswith("unread")


def test_a_step_that_only_carries_the_part_along_is_proved_and_says_so():
    [step] = check(r"2(a + x/2y) = 2a + 2(x/2y)")
    assert step.verdict == "proved"
    assert any("x/2y is an atom: a/bc is ambiguous" in said.fact for said in step.context)


@pytest.mark.parametrize("meant", [r"\frac{x}{2y}", r"\frac{x}{2} y", r"\frac{x}{3y}"])
def test_no_reading_of_the_part_is_chosen(meant):
    [step] = check(declared("real x, y", "assume y > 0") + rf"1 + x/2y = 1 + {meant}", 2)
    assert (step.verdict, step.slip) == ("unknown", None)


def test_an_operator_that_may_reach_on_takes_the_later_terms_into_the_atom():
    [step] = check(r"1 + a/2b \sum_i x_i + y_i = 1 + y_i + a/2b \sum_i x_i", 2)
    assert step.verdict != "proved"


def test_a_supposed_sort_is_a_condition():
    source = r"Let $A$ be a matrix. \[ \nabla f(x) + A^T \lambda = A^T \lambda + \nabla f(x) \]"
    [step] = check(source)
    assert (step.verdict, step.result.conditions) == ("conditional", (r"\lambda is a vector",))


@pytest.mark.parametrize(
    "latex",
    [
        r"\|a \otimes b\|_2 \le 1",
        r"\|\langle X, x \rangle\|_{\psi_2} \le \|\langle X, x \rangle\|_{L^2}",
        r"Let $A$ be a matrix. \[ A = \sum_{i \le j} Z_{ij} \]",
        r"M^z = \exp(\langle z, s \rangle)",
        r"Let $X \sim N(0, 1)$ and $X \in \mathbb{R}^{n \times n}$. \[ \mathbb{E}[Y] \le 1 \]",
    ],
)
def test_what_is_opaque_fits_any_shape(latex):
    assert not read(latex)[-1].startswith("unread")


@pytest.mark.parametrize(
    ("latex", "verdict"),
    [
        (r"2 + n e^{-O(m)} = 1 + 1 + n e^{-O(m)}", "proved"),
        (r"1 + O(m) \cdot 2 - O(m) \cdot 2 = 1", "unknown"),
        (r"\sum_{i=1}^2 (-1)^i O(1) = 0", "unknown"),
        (r"\Theta(n) = o(n^2)", "proved"),
        (r"\Theta(n^2) = \Omega(n)", "proved"),
        (r"\Theta(n) = \Omega(n^2)", "unknown"),
        (r"O(n) = \Theta(n)", "unread"),
    ],
)
def test_each_order_is_a_quantity_of_its_own(latex, verdict):
    assert check(latex, 3)[0].verdict == verdict


@pytest.mark.parametrize(
    ("latex", "limit"),
    [(r"\frac{\log n}{n} \to 0", r"n \to \infty"), (r"(1+h)^2 = 1 + 2h + o(h)", r"h \to 0")],
)
def test_a_limit_that_the_text_does_not_name_is_a_condition(latex, limit):
    [step] = check(latex)
    assert (step.verdict, step.result.conditions) == ("conditional", (limit,))
