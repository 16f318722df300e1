"""Kinds of step that research papers take, each with a false twin."""

import pytest

from tests.papers import check

VECTORS, MATRICES = r"Let $a, b, c, x, y$ be vectors. ", r"Let $A, B, C, D$ be matrices. "
GOOD = r"Let $E = \{X \le 1\}$. "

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
    (r"\[ \Pr[X_t > c \text{ for # } t \le T] \ge \Pr[X_T > c] \]", "some", "all"),
    (r"\[ \Pr[X_t > c \text{ for # } t \le T] \le \Pr[X_T > c] \]", "all", "any"),
    (
        r"\[ \Pr[\exists t \in [T], i \in [K] : X_{i,t} > 0] \le \sum_{t=1}^T # \Pr[X_{i,t} > 0] \]",
        r"\sum_{i=1}^K",
        "",
    ),
    (r"Let $E$ be the event that $X \le 1$#. Then \[ \Pr[E^c] = \Pr[X > 1] \]", "", " or the run stops"),
    (r"Let $E$ be the # event that $X \le 1$. On $E$, we have \[ X \le 2 \]", "good", "complementary"),
    (r"Let $E$ be the event that $X_t \le 1$ for # $t$. On $E$, we have \[ X_t \le 2 \]", "all", "some"),
    (GOOD + r"On $#$, we have \[ X \le 2 \]", "E", "E^c"),
    (GOOD + r"On $E$, we have $X \le 1$, and # \[ X \le 2 \]", "so", "on its complement"),
    (GOOD + r"Assume that $E$ holds. Then $X < 2$. # \[ X \le 3 \]", "Hence", "Assume that $E$ fails. Then"),
    (GOOD + r"Assume that $E$ holds. Then \[ # \le 2 \]", "X", r"\mathbb{E}[X]"),
    (r"Let $E_t = \{X_t \le 1\}$. If $E_t$ holds, then \[ # \le 2 \]", "X_t", "X_s"),
    (
        r"Let $E = # _{i=1}^K \{X_i \le 1\}$. On $E$, we have \[ \sum_{i=1}^K X_i \le K \]",
        r"\bigcap",
        r"\bigcup",
    ),
    (
        r"\begin{proof} # $X = m$, the graph is uniform. Thus \[ X^2 = m^2 \] \end{proof}",
        "Since",
        "Conditioned on",
    ),
    (r"\begin{proof} # $X = m$, the graph is uniform. Thus \[ X^2 = m^2 \] \end{proof}", "As", "Given that"),
    (
        r"# \[ a \le \log x . \] Next, \[ \log(x^2) + \log\frac1x = \log(x^2) - \log x \]",
        "We have",
        "If $x > 0$ then",
    ),
    (
        r"With probability at least $#$, $R \le 1$. Also \[ \log(1/\delta) > 0 \]",
        r"1 - \delta",
        r"1 - e^{-\delta}",
    ),
    (r"\[ \|x\|^2 = \sum_i x_i^2 \] #", "", "where the sum runs over the active set."),
    (r"Let $x \in \mathbb{R}^d$ and $x_1, \dots, x_# > 0$. \[ \|x\|^2 = \sum_i x_i^2 \]", "d", "m"),
    (r"\[ \mathbf{p}^\top M \mathbf{q} = \sum_i \sum_j p_i q_j M_{#} \]", "ij", "ji"),
    (r"\[ \|A\|_F^2 # \sum_{i=1}^m \sum_{j=1}^n A_{ij}^2 \]", "=", "<"),
    (GOOD + r"\[ \mathbb{E}[X \mid E] # 1 \]", r"\le", r"\ge"),
    (r"Let $x$ be a real number, and # $y = 2x$. \[ y - x = x \]", "", "ask whether"),
    (r"\[ # \]", r"\cos\angle(a, b) \le 1", r"\angle(a + b) = \angle a + \angle b"),
    (r"\[ \sum_{i \in A} x_i = \sum_{i \in A \setminus B} x_i + \sum_{i \in #} x_i \]", r"A \cap B", "B"),
    (
        r"Let $x_i \ge 0$. \[ \sum_{i \in A \cup B} x_i # \sum_{i \in A} x_i + \sum_{i \in B} x_i \]",
        r"\le",
        "=",
    ),
    (r"\[ \sum_{(i,j) \in [n] \times [m]} a_{#} = \sum_{i=1}^n \sum_{j=1}^m a_{ij} \]", "ij", "ji"),
    (r"\[ \Pr[\max_{1 \le s \le t} X_s # c] \le \sum_{s=1}^t \Pr[X_s > c] \]", ">", r"\ge"),
    (r"\[ \Pr[# _{1 \le s \le t} X_s \le c] \le \sum_{s=1}^t \Pr[X_s \le c] \]", r"\min", r"2\min"),
    (r"\[ \Pr[\bigcap_{i=1}^n \bar{E}_i] = 1 - \Pr[# _{i=1}^n E_i] \]", r"\bigcup", r"\bigcap"),
    (r"Let $#$ be events. \[ \Pr[A] \le \Pr[B] \]", r"A \subseteq B", r"B \subseteq A"),
    (r"Let $\sigma \in \{#, 1\}^n$. \[ \|\sigma\|_2^2 = n \]", "-1", "0"),
    (r"\[ \langle p_t, \ell_t \rangle = \sum_{i=1}^K p_t(i) \ell_#(i) \]", "t", "s"),
    (r"\[ \|x_t\|^2 = \sum_{j=1}^n # \]", "x_{t,j}^2", r"\|x_{t,j}\|^2"),
    (r"\[ \|x_j\|^2 = \sum_{i=1}^n x_{i,j} x_{#} \]", "i,j", "j,i"),
    (r"\[ \|x\|_1 + \sum_{i=1}^n # \le \sqrt{n} \|x\|_2 + \sum_{i=1}^n # \]", "x_i^2", r"\|x_i\|"),
    (r"Let $g \in \mathbb{R}^d$. \[ \|g\|_\infty^2 # \|g\|_2^2 \]", r"\le", r"\ge"),
    (r"Let $\Pr[A] > 0$. \[ \Pr[B] \le \Pr[B \mid A] + \Pr[#] \]", "A^c", "A"),
    (
        r"Let $N_t \in \{1, \dots, t\}$. \[ \Pr(X_{N_t} > c) \le \sum_{s=#}^t \Pr(X_s > c) \]",
        "1",
        "2",
    ),
    (
        r"\begin{lemma}\label{a} Let $x \ge 2$. Then $x^3 \ge 8$. \end{lemma}"
        r"\begin{lemma}\label{b} Let $x \ge 0$. Then $x^3 \ge 0$. \end{lemma} \section{Proofs}"
        r"\paragraph{Proof of Lemma~\ref{#}.} It is short. \begin{proof} \[ x^2 \ge 4 \] \end{proof}",
        "a",
        "b",
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("text", "true", "false"), TWINS)
def test_only_the_true_twin_is_proved(text, true, false):
    assert check(text.replace("#", true), timeout=3)[-1].verdict == "proved"
    assert check(text.replace("#", false), timeout=1)[-1].verdict != "proved"


def test_a_power_does_not_make_its_base_an_event():
    [step] = check(r"\mathbb{E}[X^c \mid X] = X^c", timeout=0.2)
    assert "Pr(" not in step.reading
