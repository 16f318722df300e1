"""A step that needs what its author takes for granted is tested and conditional, and is never proved."""

from dataclasses import replace

import pytest

from occam_sym.reader.meaning.unsaid.reasons import REASONS, facts_of_reasons
from tests.papers import check, displayed, paper_of

LAPSED = r"""
\begin{lemma} Let $g_t$ be a vector with $\|g_t\| \le G$ for all $t$. Then $G \ge 0$. \end{lemma}
We now turn to the regret.
\[ \sum_{t=1}^T \|g_t\|^2 \le T G^2 \]
"""
SIGNS = r"\[ \mathbb{E}_\sigma \exp\left(t\sum_{i=1}^n \sigma_i a_i\right)"
SIGNS += r" \le \exp\left(\frac{t^2}{2}\sum_{i=1}^n a_i^2\right) \]"


@pytest.mark.parametrize(
    ("tex", "granted"),
    [
        (LAPSED, r"\|g_t\|\le G"),
        (r"\[ \sum_{a\in\mathcal{A}} \frac{\delta}{K} = \delta \]", r"|\mathcal{A}| = K"),
        (r"\[ \sum_{i=1}^K p_i(1-\eta \ell_i) = 1 - \eta\sum_{i=1}^K p_i\ell_i \]", r"\sum_{i=1}^K p_i = 1"),
        (r"\[ \sum_{t=1}^{T} a_t = \sum_{t=1}^{k} a_t + \sum_{t=k+1}^{T} a_t \]", r"T \ge k+1"),
        (r"\[ \max_{i\in S} \eta a_i = \eta \max_{i\in S} a_i \]", r"\eta > 0"),
        (r"Since $A \subset B$, we have \[ \sup_{x\in A} f(x) \le \sup_{x \in B} f(x) \]", r"A\subset B"),
        (SIGNS, r"the \sigma_i are independent random signs"),
    ],
)
def test_what_is_granted_is_shown_and_proves_nothing(tex, granted):
    step = check(tex, None)[-1]
    assert step.tested
    assert step.verdict != "proved"
    assert granted in [said.fact for said in step.context]


@pytest.mark.parametrize(
    "tex",
    [
        r"\[ \mathbb{E}[XY] = \mathbb{E}[X]\mathbb{E}[Y] \]",
        r"\[ \mathbb{E}[g^2] \le \mathbb{E}[g]^2 \]",
        r"\[ \Pr[X - \mu \ge \beta] = \Pr[(X-\mu)^4 \ge \beta^4] \]",
        r"\[ \sqrt{x^2} = x \]",
        r"Let $\lambda \in \mathbb{R}$. Then \[ \max_{i\in S} \lambda a_i = \lambda \max_{i\in S} a_i \]",
        r"We will show that $u \le v$. We have \[ 2u \le 2v. \]",
        r"We have \[ 2u \le 2v, \] and so $u \le v$. \[ 1 = 1 \]",
        LAPSED.replace("T G^2", "G^2"),
        SIGNS.replace("{t^2}{2}", "{t^2}{4}"),
    ],
)
def test_a_step_that_needs_more_is_not_tested(tex):
    step = [step for step in check(tex, None) if not step.inline and step.latex != "1=1"][-1]
    assert not step.tested
    assert step.verdict != "proved"


def test_a_subscript_of_signs_holds_the_sample_fixed():
    mean = r"\[ \mathbb{E}_\sigma \sum_{i=1}^n \sigma_i %s = 0 \]"
    signs = r"Let $\sigma_1, \dots, \sigma_n$ be independent Rademacher variables. "
    assert check(signs + mean % r"\ell(Z_i)", None)[-1].verdict == "proved"
    assert check(signs + mean % "g(Z_i)", None)[-1].verdict == "conditional"
    assert check(signs + mean % r"\hat{f}(Z_i)", None)[-1].verdict != "proved"
    assert check(signs + r"Let $Y = \sigma_1$. " + mean % "Y", None)[-1].verdict != "proved"
    assert check(signs + "Let $Y$ be the sign of their sum. " + mean % "Y", None)[-1].verdict != "proved"


@pytest.mark.parametrize("reason", REASONS, ids=lambda reason: reason.property)
def test_each_reason_gives_its_subject_a_fact(reason):
    step = r"\[ f(x) + d(x, y) + \langle \nabla f(x), y \rangle \le L \mu \sigma \mathbb{E}[X_i] \]"
    paper = paper_of(displayed(step if "creasing" not in reason.property else r"\[ f(a_{t+1}) \le f(y) \]"))
    situation = replace(paper.situation(paper.steps[0]), reasons=frozenset([reason.property]))
    assert list(facts_of_reasons(situation))


TANGENT = r"\[ f(x) - f(u) \le \langle \nabla f(x), x - u\rangle \]"


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Since $f$ is convex,", "proved"),
        ("By the convexity of $f$, we have", "proved"),
        ("By convexity,", "conditional"),
        ("Since $g$ is convex,", "conditional"),
        ("Since $f$ is not convex,", "unknown"),
        ("By the convexity of $f$ near the origin,", "conditional"),
        ("Since the domain of $f$ is convex,", "conditional"),
        ("Since $f$ is concave,", "unknown"),
        ("The loss $f$ is convex on a ball only. By the convexity of $f$,", "conditional"),
    ],
)
def test_a_reason_is_a_fact_only_where_it_names_its_subject(words, verdict):
    assert check(f"{words} {TANGENT}", None)[-1].verdict == verdict


@pytest.mark.parametrize(
    "tex",
    [
        r"\begin{algorithm} Set $\alpha_t = \frac12\ln\frac{1-p_t}{p_t}$. \end{algorithm}"
        r" \[ e^{\alpha_s} = \sqrt{\frac{1-p_s}{p_s}} \]",
        r"Define $\mathcal{E} = \{\forall i: |a_i - b_i| \le c\}$. We work on $\mathcal{E}$. So \[ a_j \ge b_j - c \]",
        r"The rewards $X_{i,t}$ lie in $[0,1]$. Thus \[ \sum_{t=1}^n X_{i,t}^2 \le n \]",
        r"Let $v \in S^{d-1}$. Then \[ \langle u, v\rangle \le \|u\|_2 \]",
        r"\[ \sum_{t=1}^T (B_\psi(u,x_t) - B_\psi(u,x_{t+1})) \le B_\psi(u,x_1) \]",
        r"\[ \sum_{t=1}^T \Delta_{I_t} = \sum_{i=1}^K \Delta_i \sum_{t=1}^T \mathbb{1}\{I_t = i\} \]",
        r"By optimality, \[ L_n(f_n) + c \le L_n(f_0) + c \]",
        r"Let $w_{t+1} = \Pi_K(w_t - \eta g_t)$. Then \[ \|w_{t+1} - u\|^2 \le \|w_t - \eta g_t - u\|^2 \]",
    ],
)
def test_a_step_that_rests_on_the_rest_of_the_paper_or_on_custom_is_tested(tex):
    step = check(tex, None)[-1]
    assert step.tested
    assert step.verdict != "proved"


@pytest.mark.parametrize(
    ("words", "is_proved"),
    [
        ("Consider a convex function $f$. Then", True),
        ("For any differentiable convex function $f$,", True),
        ("Consider a non-convex function $f$. Then", False),
        ("Consider a quasi-convex function $f$. Then", False),
        ("Consider a convex function $g$ of $f$. Then", False),
        ("Consider a convex function of $f$. Then", False),
        ("Consider a convex approximation $f$. Then", False),
    ],
)
def test_adjectives_before_a_symbol_describe_it(words, is_proved):
    assert (check(f"{words} {TANGENT}", None)[-1].verdict == "proved") == is_proved


@pytest.mark.parametrize(("factor", "holds"), [(r"\frac{\lambda}{2}", True), (r"\lambda", False)])
def test_a_family_of_convex_functions_is_tried_on_paraboloids(factor, holds):
    linear = r"\sum_{t=1}^T f_t(x_t) - f_t(u) \le \sum_{t=1}^T\langle \nabla f_t(x_t), x_t-u\rangle"
    step = check(rf"By strong convexity, \[ {linear} - {factor}\sum_{{t=1}}^T\|x_t-u\|^2 \]", None)[-1]
    assert bool(step.tested) == holds


def test_a_denominator_that_may_be_negative_is_tried_with_each_sign():
    step = r"\[ \frac{|a+b|}{x} \le \frac{|a|}{x} + \frac{|b|}{x} \]"
    assert not check(r"Let $x \in \mathbb{R}$. " + step, None)[-1].tested
    assert check(step, None)[-1].tested


@pytest.mark.parametrize(("sign", "is_proved"), [(r"\le", True), (r"\ge", False)])
def test_a_subgradient_gives_its_inequality(sign, is_proved):
    tex = rf"Let $g_t \in \partial f_t(w_t)$. Then \[ f_t(w_t) - f_t(u) {sign} \langle g_t, w_t - u\rangle \]"
    assert (check(tex, None)[-1].verdict == "proved") == is_proved


def test_what_is_said_of_a_distribution_keeps_its_entries_from_being_flagged():
    step = check(
        r"Let $q$ be a distribution on $\{1, \dots, n\}$. Then \[ \sum_{j=1}^n q_j^2 \le 1. \]", None
    )[-1]
    assert step.slip is None
    assert step.tested


@pytest.mark.parametrize(
    "latex",
    [
        r"\sum_{i \ne j} k(x_i, x_j) = 2\sum_{i < j} k(x_i, x_j)",
        r"\sum_{i=1}^K \Delta_i n_i = \sum_{i : \Delta_i > 0} \Delta_i n_i",
        r"\mathbb{E}_\sigma \sup_f \sum_i \sigma_i f(x_i) = \mathbb{E}_\sigma \sup_f \sum_i -\sigma_i f(x_i)",
    ],
)
def test_a_step_that_holds_as_it_is_meant_is_no_near_miss(latex):
    assert check(latex, None)[-1].slip is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        r"For $\gamma \in [0,1)$ and $|r_t| \le 1$, \[ |\sum_{t=0}^\infty \gamma^t r_t| \le \frac{1}{1-\gamma}. \]",
        r"Let $X$ be $\sigma$-subgaussian. Then for $u > 0$, \[ \mathbb{P}(X \ge u) \le e^{-u^2/(2\sigma^2)}. \]",
        r"Let $p \in \Delta_K$ and $\ell \in [0,1]^K$. Then \[ \langle p, \ell \rangle \le 1. \]",
        r"For $\gamma \in (0,1)$ and $H \ge \frac{\log(1/\epsilon)}{1-\gamma}$, \[ \gamma^H \le \epsilon. \]",
        r"Let $n > 1$. Then \[ \frac{n}{n-1} \le 2. \]",
        r"For $\eta \le 1/L$, \[ \eta - \frac{L\eta^2}{2} \ge \frac{\eta}{2}. \]",
        r"Let $X$ and $Y$ be random variables with $X \perp Y$. Then \[ \mathbb{E} XY = \mathbb{E} X \mathbb{E} Y. \]",
        r"Let $n \in \mathbb{N}$. Then \[ \sqrt{n+1} \le 2\sqrt{n}. \]",
        r"Let $\sigma_1,\dots,\sigma_n$ be Rademacher variables. Then \[ \mathbb{E}(\sum_{i=1}^n \sigma_i)^2 = n. \]",
    ],
)
def test_a_step_that_holds_as_it_is_usually_meant_is_not_flagged(text):
    step = check(text)[-1]
    assert not step.slip and step.verdict != "proved"


def test_the_logarithm_of_a_sum_is_granted_no_sign():
    assert not check(r"Then \[ 2 \log \sum_{i=1}^n e^{-x_i} \ge \log \sum_{i=1}^n e^{-x_i}. \]")[-1].tested


@pytest.mark.slow
def test_a_recurrence_that_trial_could_not_follow_raises_no_alarm():
    text = r"Suppose $a_{t+1} \le (1-\rho) a_t$ for all $t \ge 0$, with $\rho \in (0,1)$ and $a_0 \ge 0$. "
    assert not check(text + r"Then for all $T \in \mathbb{N}$, \[ a_T \le e^{-\rho T} a_0. \]")[-1].slip
