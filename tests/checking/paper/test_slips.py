"""Slips of each kind are flagged, once, and true steps that fail their trial for want of a fact are not."""

import pytest

from tests.papers import check_here, declared, displayed, paper_of


def steps_of(tex):
    return check_here(paper_of(tex if "$" in tex else displayed(tex)), timeout=None)


def slips_of(tex):
    return [step.slip for step in steps_of(tex) if step.slip]


NORM = r"\newcommand{\norm}[1]{\left\|#1\right\|}" + "\n"
MATRICES = r"Let $A, B \in \mathbb{R}^{n \times n}$. Then "
# Each paper with the text that is wrong, and what takes its place.
NEAR_MISSES = [
    (r"\[ (a+b)^2 = a^2 + ab + b^2 \]", "+ ab", "+ 2ab"),
    (r"\[ (a-b)(a+b) = a^2 + b^2 \]", "+ b^2", "- b^2"),
    (r"\[ \sum_{i=1}^n i = \frac{n(n+1)}{3} \]", "{3}", "{2}"),
    (r"\[ \frac{x}{y} \cdot \frac{1}{y} = \frac{x}{y^3} \]", "y^3", "y^2"),
    (
        r"\[ \sqrt{\alpha \beta^{-1}} = \frac{\sqrt{\beta}}{\sqrt{\alpha}} \]",
        r"{\sqrt{\beta}}{\sqrt{\alpha}}",
        r"{\sqrt{\alpha}}{\sqrt{\beta}}",
    ),
    (r"\[ \sum_{t=1}^T (a_t - a_{t+1}) = a_1 - a_T \]", "a_T", "a_{T+1}"),
    (r"\[ (a+b)^2 \le 1.5 (a^2 + b^2) \]", "1.5", "2"),
    (NORM + r"\[ \norm{x-y}^2 = \norm{x}^2 + 2\langle x,y\rangle + \norm{y}^2 \]", "+ 2", "- 2"),
    (NORM + r"\[ \norm{x-y}^2 = \norm{x}^2 - 2\langle x,y\rangle + \norm{y} \]", r"\norm{y}", r"\norm{y}^2"),
    (
        r"The $Y_i$ are i.i.d., so \[ \mathbb{E}\left[\left(\sum_{i=1}^r Y_i\right)^2\right] ="
        r" \sum_{i=1}^r\left(\mathbb{E}[Y_i^2] + \sum_{j=i+1}^r \mathbb{E}[Y_i]\mathbb{E}[Y_j]\right) \]",
        r"+ \sum",
        r"+ 2\sum",
    ),
    (
        r"We have \[ a \le b + 2c \] and \[ b \le 3d. \] Combining these gives \[ a \le 3d + c \]",
        "+ c",
        "+ 2c",
    ),
    (r"Let $g_t \le G$. So \[ R \le D + \sum_{t=1}^T g_t \le D + G \]", "+ G", "+ T G"),
    (MATRICES + r"\[ A^{-1} - B^{-1} = A^{-1}(B + A)B^{-1} \]", "B + A", "B - A"),
    (r"\[ T_{j-1} \left(\frac{a}{a+b} + \frac{b}{a+b}\right) = T_{j-2} \]", "j-2", "j-1"),
    (r"\[ \frac{\alpha_0 + \rho}{\alpha_0} = 1 + \frac{\rho}{\alpha_1} \]", "_1", "_0"),
    (r"We have \[ a \le b + 2c. \] Rearranging gives \[ a + b \le 2c \]", "a + b", "a - b"),
    (r"We have \[ a \le b + 2c. \] Multiplying by $n$ gives \[ na \le nb + 2c \]", "nb + 2c", "nb + n 2c"),
    (
        r"We have \[ R \le \frac{D^2}{\eta} + \eta T. \]"
        r" Setting $\eta = \frac{D}{\sqrt{T}}$ gives \[ R \le D\sqrt{T} \]",
        r"\le D",
        r"\le 2D",
    ),
    (
        r"We have \[ S \ge a_i \] for all $i$; averaging, \[ S - c \le \frac1n \sum_{i=1}^n a_i - c \]",
        r"\le",
        r"\ge",
    ),
]


@pytest.mark.parametrize(("tex", "wrong", "right"), NEAR_MISSES)
def test_a_near_miss_is_mended_in_the_authors_own_line(tex, wrong, right):
    [slip] = slips_of(tex)
    assert (slip.kind, slip.edit) == ("near-miss", tex.split("\n")[-1].replace(wrong, right))
    assert "against" in slip.instance


def test_a_slip_has_its_place_and_its_proof():
    [step] = steps_of(r"\[ (a-b)^2 = a^2" + "\n" + r"+ 2ab + b^2 \]")
    slip = step.slip
    assert (slip.line, slip.columns, slip.message, slip.is_proved) == (
        2,
        (1, 1),
        "the sign should be -",
        True,
    )
    assert (slip.latex, step.repair) == ("(a-b)^2=a^2-2a b+b^2", "(a - b)**2 == a**2 - 2*a*b + b**2")


def test_the_edit_is_of_the_line_as_it_was_saved():
    tex = "\\newcommand{\\e}{\\epsilon}\r\nSoit é: \\[ (1+\\e)^2 % x + 1\r\n\t= 1 + 3\\e + \\e^2 \\] % 3\r\n"
    [slip] = slips_of(tex + "$x$")
    assert (slip.line, slip.columns, slip.edit) == (3, (8, 8), "\t= 1 + 2\\e + \\e^2 \\] % 3")


def test_a_wrong_line_of_a_chain_is_one_slip():
    tex = "\\begin{align} (a+b)^2\n&= a^2 + 3ab + b^2 \\\\\n&= b^2 + a(a+2b) \\end{align}"
    assert [(slip.line, slip.message) for slip in slips_of(tex)] == [(2, "3 should be 2")]


def test_a_proof_that_rests_on_a_slip_is_conditional():
    first, second = steps_of(
        r"We have \begin{equation}\label{a} (f+g)^2 = f^2 + fg + g^2. \end{equation}"
        + "\n"
        + r"By \eqref{a}, and since $1 < 2$, \[ 2(f+g)^2 = 2f^2 + 2fg + 2g^2. \]"
    )[::2]
    assert first.slip
    assert (second.verdict, second.slip, second.tested) == ("conditional", None, 0)
    assert second.result.conditions == (f"the step at {first.place} holds",)


def test_a_slip_names_the_statements_that_rest_on_it():
    [slip] = slips_of(r"""\begin{lemma}\label{l} \[ u \le v \] \end{lemma}
        \begin{proof} \[ (a+b)^2 = a^2 + ab + b^2 \] \end{proof}
        \begin{theorem} \[ u \le w \] \end{theorem} \begin{proof} Use Lemma \ref{l}. \end{proof}
        \begin{theorem} \[ r \le s \] \end{theorem} \begin{proof} Plain. \end{proof}""")
    assert [place.rpartition(":")[2] for place in slip.dependents] == ["1", "3"]


def test_both_false_claims_of_a_sentence_are_flagged():
    slips = slips_of(r"We use $\ln 20 \le 2$ and $\sqrt{a+b} \ge \sqrt a + \sqrt b$ for $a,b > 0$.")
    assert [slip.message for slip in slips] == ["2 should be 3", r"\ge should be \le"]


THEOREM = r"\begin{theorem} Let $a, b > 0$. Then \[ R \le %s. \] \end{theorem}"
PROOF = r"\begin{proof} \begin{align} R &\le (\sqrt a + \sqrt b)^2 \\ &\le 2(a + b). \end{align} \end{proof}"
UNION = r"""\begin{theorem} With probability at least $1-%s$, \[ |X| \le c. \] \end{theorem}
    \begin{proof} By Hoeffding, with probability at least $1-\delta$, $X \le c$.
    Similarly, with probability at least $1-\delta$, $-X \le c$. A union bound ends the proof. \end{proof}"""
LEMMA = r"""\begin{lemma}\label{l} For any $x \le 1$, \[ \psi(x) \le x^2. \] \end{lemma}
    Let $\lambda \in (0, %s]$. By Lemma \ref{l}, \[ 2\psi(\lambda) \le 2\lambda^2. \]"""
SORTS = r"Let $x \in \mathbb{R}^d$ and $A \in \mathbb{R}^{n \times d}$. Then "
OTHERS = [
    ("counterexample", "", r"Let $x, y > 0$. Then \[ \ln(x + y) = \ln x \cdot e^{y} \]"),
    ("counterexample", r"grows with \epsilon", r"\Pr[|X| \ge \epsilon] \le 2\exp(2 n \epsilon^2)"),
    ("stray-symbol", "runs over i", r"\sum_{i=1}^n x_j \le n M"),
    ("stray-symbol", r"only \hat{h}", r"\sup_{h} L(\hat{h}) \le \epsilon"),
    ("stray-symbol", "the t of F_t", r"\sum_{t=1}^T g_t \le F_t"),
    ("stray-symbol", "the limit S", r"\ln u(t) - \ln u(0) = \int_0^S r(s) \, ds"),
    ("sort", r"x\in\mathbb{R}^d", SORTS + r"\[ x^\top A^\top A x = A x \]"),
    ("statement", "2(a+b) in the place of a+b", THEOREM % "a + b" + PROOF),
    ("statement", r"add up to 2\delta", UNION % r"\delta"),
    ("range", r"needs x\le1", LEMMA % 4),
    (
        "range",
        r"holds for \lambda \le 1",
        declared(r"real \lambda", r"fixed \lambda", "random Y_t", r"assume \lambda \in (0,4]; |Y_t| \le 1")
        + r"\mathbb{E}[e^{\lambda Y_t}] \le \mathbb{E}[1 + \lambda Y_t + \lambda^2 Y_t^2]",
    ),
]


@pytest.mark.parametrize(("kind", "words", "tex"), OTHERS)
def test_other_kinds(kind, words, tex):
    [slip] = slips_of(tex)
    assert slip.kind == kind
    assert words in slip.message


@pytest.mark.parametrize(
    "tex",
    [
        r"\|a\|^2 + 2\langle a, b\rangle + \|b\|^2 = \|a\|^2 + \|b\|^2",  # they are orthogonal
        r"\ln(2T) \le 2 \ln T",  # T is at least 2
        r"\frac{1}{m}\left(1 + \sqrt{1/8}\right) \le \frac{3}{2m}",
        r"A + (f(x) - f(y)) \le A + 2(f(x) - f(y))",  # y is the minimum
        r"\Pr(|r| \ge k) = 2 \Pr(r \ge k)",  # r is symmetric
        r"\sum_{i=0}^n a_i b_i = \sum_{i=1}^n b_i a_i",
        r"\theta_n = \theta_{n-1}",
        r"\mathbb{E}[r \mid z > 0] \Pr[z > 0] = \frac{1}{2} \mathbb{E}[r \mid z > 0]",
        r"Let $e$ be the joint error. Then \[ 2\sqrt{e} - 2e \le 1 - 2e \]",
        r"c + f(3x) \le f(4x) + c",
        r"w^\top x + b = w^\top y + b",
        r"\mu(H_i) \le \mu(H_{i+1})",
        r"Then $b = 1$. In the second figure we have \[ b = -0.5 \]",
        r"\max_i x_i \ge x_i + c",
        r"\sum_{i=1}^n \mathbb{E}[X_i] = n \mathbb{E}[Y_i]",
        r"Fix $j$. Then \[ \sum_{i=1}^n x_j \le n M \]",
        SORTS + r"\[ x^\top A^\top A x = B x + z \]",
        r"\Pr[|X| > \epsilon] \le 3\epsilon",
        r"w^2 + s^2 \le \frac{2}{3}(w^2 + 2s^2)",  # w is at most s
        r"c a_1 + b = b + c a_2",
        r"We have \[ a \le b + 2c. \] Similarly, we get \[ a \le b - 2c \]",
        r"We have \[ R \le 2x^2. \] Hence \[ R \le 2x \]",  # x is at most 1
        r"We have \[ a \le b + c - d. \] Hence \[ a \le b - d \]",
        THEOREM % "3(a + b)" + PROOF,
        UNION % r"2\delta",
        LEMMA % 1,
        "% occam: expect refuted\n1 + 1 = 3",
        r"Let $p_i, q_i \in [0, 1]$. Then \[ \sum_{i \in A} p_i \ge \sum_{i \in A} p_i + \sum_{i \in A} q_i - 1 \]",
    ],
)
def test_no_alarm(tex):
    assert slips_of(tex) == []


@pytest.mark.parametrize(
    "tex",
    [
        r"\sum_i 1 = \sum_j 1",
        r"\{x : f(x) \le t\} = \mathcal{H}",
        r"Let $A, B \subseteq S$. Then \[ A \cup B = A \cap B \]",
        r"f(x) = 0 \iff g(x) = 0",
        r"For $x \in \mathbb{R}^d$, \[ \|x\|_1 \le 3 \|x\|_2 \]",
        r"Let $x_i \in [0,1]$. Then \[ \sum_{i \in S} x_i \le 8 \]",
    ],
)
def test_a_false_step_that_holds_on_most_small_instances_is_not_tested(tex):
    [step] = steps_of(tex)
    assert (step.verdict, step.tested) == ("unknown", 0)


def test_a_bound_for_every_value_is_used_at_the_one_that_is_chosen():
    tex = r"""Let $K > 0$. \begin{lemma}\label{l}
        For any $\lambda > 0$, \[ G \le \frac{K}{\lambda} + \frac{\lambda}{4}. \]
        \end{lemma}
        Choosing $\lambda = 2\sqrt{K}$ in Lemma \ref{l} gives \[ G \le %s\sqrt{K}. \]"""
    assert steps_of(tex % "")[-1].verdict == "proved"
    assert slips_of(tex % r"\frac{1}{2}")[0].kind == "near-miss"


def test_a_finding_shows_only_the_symbols_and_facts_that_the_step_needs():
    text = r"Let $\epsilon > 0$, $a > \epsilon$ and $b > 0$. Then \[ (a + b)^2 = a^2 + ab + b^2. \]"
    step = check_here(paper_of(text))[-1]
    assert "a = " in step.slip.instance
    assert "epsilon" not in step.slip.instance + "".join(said.fact for said in step.context)


def test_a_fraction_for_a_numerator_goes_into_the_denominator():
    step = check_here(paper_of(r"Let $a > 0$. Then \[ \frac{x}{4a} + \frac{x}{4a} = \frac{2}{a} x. \]"))[-1]
    assert r"= \frac{1}{2a} x" in step.slip.edit
