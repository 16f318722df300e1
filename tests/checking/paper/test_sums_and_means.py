"""Steps with sums, means and atoms, under their definitions and assumptions."""

import pytest

from tests.papers import check, declared

PROVED = [
    declared("let y[i] = 2 x[i]") + r"y(1 - y) = y - y^2",
    r"(\hat{e}(h) + b)^2 \le 2\hat{e}(h)^2 + 2b^2",
    r"\sum_{i=1}^n x_i + \sum_{j=1}^n x_j = 2 \sum_{k=1}^n x_k",
    r"f(x+y) = f(y+x)",
    r"x = y \implies f(x) = f(y)",
    r"\Pr[A \cup B] \le \Pr[A] + \Pr[B]",
    declared(r"let c = \frac{\ln(1/\delta)}{m}", r"assume m > 0; \delta > 0") + r"e^{-mc} = \delta",
    r"\ln^2 2 + \mathbb{E}_{h \sim Q}[2 f(h) g] \le \mathbb{E}_{h \sim Q}[f(h)^2 + g^2] + 1",
    r"\Pr_{x \sim D}[2 f(x) \ge 2] = \Pr_{x \sim D}[1 - f(x) \le 0]",
    declared("let m = 2y") + r"E_{(x,y) \sim P}[f(x, m)] = E_{(x,y) \sim P}[f(x, 2y)]",
    declared(r"assume f(x,y) \le g(x)") + r"E_{(x,y) \sim P}[f(x,y)] \le E_{(x,y) \sim P}[g(x)]",
    r"\sum_{h \in \mathcal{H}} 2c = 2c\,|\mathcal{H}|",
    declared("let g(x) = x^2") + r"g(a+b) - g(a-b) = 4ab",
    declared(r"assume n \in \mathbb{N}; x_i \ge 0") + r"\sum_{i=1}^n x_i \ge 0",
    declared("integer n", r"assume n \ge 1") + r"\sum_{i=1}^n (x_i + c) = \sum_{i=1}^n x_i + nc",
    declared("assume X > 0") + r"\Pr[X > 0] = 1",
    declared(r"assume a_i \le a_j + 1") + r"\sum_{i=1}^2 \sum_{j=1}^2 (a_i - a_j) \le 4",
]
NEVER_PROVED = [
    r"\sum_i x_i = n x_i",
    r"\sum_{i=1}^n x_i = n x_i",
    declared("atom x_i as y", "integer n", "assume n > 0") + r"\sum_{i=1}^n x_i = n x_i",
    declared("let c = 2i", "integer n", "assume n > 0") + r"\sum_{i=1}^n c = n c",
    r"\sum_{i=1}^3 \|x_i\| = 3\|x_i\|",
    r"\sum_{h \in H} h(x) = h(x) \sum_{h \in H} 1",
    r"\sum_{x \in A} p(x) = \sum_{x \in B} p(x)",
    r"\sum_{x_i \in A} \nabla f(x_i) = \nabla f(x_i) \sum_{x_i \in A} 1",
    r"\mathbb{E}[XY] = X \mathbb{E}[Y]",
    r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]",
    declared("real X") + r"\mathbb{E}[X] = X",
    r"\mathbb{E}_{S \sim D}[\hat{L}] = \hat{L}",
    r"\mathbb{E}_{S \sim D}[\hat{L}] = \mathbb{E}_{T \sim D}[\hat{L}]",
    r"\mathbb{E}_{x \sim P}[x] = \mathbb{E}_{x \sim Q}[x]",
    r"\mathbb{E}_{S \sim D}\mathbb{E}_{h \sim Q} 1_{h > S} = \mathbb{E}_{h \sim Q}\mathbb{E}_{S \sim D} 1_{h > S}",
    declared(r"assume \mathbb{E}[X_i] = 0") + r"\mathbb{E}[X_N] + 0 \sum_{i=1}^2 \mathbb{E}[X_i] = 0",
    declared(r"assume k \ge 1") + r"\sum_{k=-1}^0 k \ge 0",
    declared(r"let L_D(h) = 1") + r"L_S(h) = 1",
    r"x_{ij} = x_{ji}",
    r"E_{(x,y) \sim P}[f(x,y)] = E_{(x,y) \sim P}[f(y,x)]",
    r"\sum_{i=1}^3 \sum_{j=1}^2 f(x_i, x_j) = \sum_{i=1}^3 \sum_{j=1}^2 f(x_j, x_i)",
    declared("let h(x) = 2x") + r"\mathbb{E}_{h \sim Q}[h(1)] = 2",
    r"-\mathbb{E}[X] \le -\mathbb{E}[X + Y^2]",
    r"\sum_{i=1}^3 x_i < \sum_{i=1}^3 (x_i + y^2)",
    declared("assume i = 1") + r"\sum_{i=1}^3 i x = \sum_{i=1}^3 x",
    declared("assume f(y) = 0") + r"E_{(x,y) \sim P}[f(y)] = f(y)",
    r"\Pr_{x \sim D}[f(x) \ge 1] \le \Pr_{x \sim D}[f(x) \ge 2]",
    declared(r"assume a_i < a_j") + r"\sum_{i=1}^2 \sum_{j=1}^2 (a_i - a_j) = 5",
    declared(r"assume a_i < b_j; b_i < a_j") + r"\sum_{i=1}^2 \sum_{j=1}^2 (a_i + b_j) = 5",
    declared(r"assume x_i \ne x_j") + r"\sum_{i=1}^2 \sum_{j=1}^2 1[x_i = x_j] = 0",
]


@pytest.mark.parametrize("latex", PROVED)
def test_proved(latex):
    [step] = check(latex)
    assert step.verdict == "proved", step.result


@pytest.mark.parametrize("latex", NEVER_PROVED)
def test_never_proved(latex):
    [step] = check(latex, timeout=0.5)
    assert step.verdict != "proved"


def test_the_class_of_a_union_bound_is_fixed():
    step = r"\Pr[\exists h \in H: L(h) \ge \epsilon] \le \sum_{h \in H} \Pr[L(h) \ge \epsilon]"
    assert check(step, None)[-1].verdict == "proved"


def test_a_mean_over_a_copy_holds_the_original_fixed():
    true, false = (
        rf"\mathbb{{E}}_z[f(z) - \mathbb{{E}}_{{z'}}[f(z')]] = \mathbb{{E}}_z[\mathbb{{E}}_{{z'}}[f({x}) - f(z')]]"
        for x in ("z", "z'")
    )
    assert check(true, None)[-1].verdict == "proved"
    assert check(false, None)[-1].verdict != "proved"


@pytest.mark.parametrize(("body", "verdict"), [("e^{Z_i}", "proved"), ("Z_i", "conditional")])
def test_the_mean_of_a_maximum_against_a_sum_of_means(body, verdict):
    step = rf"\mathbb{{E}}[\max_{{i \le n}} {body}] \le \sum_{{i=1}}^n \mathbb{{E}}[{body}]"
    assert check(step, None)[-1].verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Let $a_t > 0$.", r"\sqrt{\sum_{t=1}^T a_t} \le \sum_{t=1}^T \frac{a_t}{\sqrt{\sum_{s=1}^t a_s}}"),
        (
            r"Let $X \ge 0$ be a random variable. Suppose that $\Pr(X > t) \le e^{-t}$ for all $t \ge 0$.",
            r"\mathbb{E}[X] \le 1",
        ),
        ("Let $t > 0$.", r"\sup_{0 \le s < 1} (s t - \frac{s^2}{2(1-s)}) \ge \frac{t^2}{2(1+t)}"),
    ],
)
def test_a_step_that_only_one_tactic_proves(text, claim):
    assert check(rf"{text} Then \[ {claim}. \]")[-1].verdict in ("proved", "conditional")
