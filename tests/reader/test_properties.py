"""Laws, and descriptions in words, as the facts that define them."""

import pytest

from occam_sym.reader.meaning.properties import PROPERTIES
from tests.papers import check, paper_of
from tests.sweeps import sampled

LOSSES = r"Let $X_1, \dots, X_n$ be i.i.d. random variables in $[0,1]$ with mean $\mu$, and let $t > 0$."
TAIL = r"\Pr\left(\frac{1}{n} \sum_{i=1}^n X_i - \mu \ge t\right) \le e^{-@ n t^2}"
SMOOTH = r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be $L$-smooth with $L > 0$, and $y = x - \frac{1}{L} \nabla f(x)$."
STEPS = [  # with `@` the first value it is true, and with the second false
    (LOSSES, TAIL, "2", "9"),
    (SMOOTH, r"f(y) \le f(x) - \frac{1}{@ L} \|\nabla f(x)\|^2", "2", "1"),
    (r"Let $f : \mathbb{R} \to \mathbb{R}$ be $3$-Lipschitz.", r"f(a + 1) - f(a) \le @", "3", "2"),
    (r"Let $\epsilon$ be a Rademacher variable.", r"\mathbb{E}[(1 + \epsilon)^3] = @", "4", "1"),
    (r"Let $U \sim \mathrm{Unif}[0, 2]$.", r"\mathbb{E}[U^3] = @", "2", "1"),
    (r"Let $X \sim \mathrm{Exp}(\lambda)$ with $\lambda > 0$.", r"\mathbb{E}[X^2] = @/\lambda^2", "2", "1"),
    (r"Let $U \sim \mathrm{Unif}(0, 4)$.", r"\Pr(U > 1) = @/4", "3", "1"),
    (
        r"Let $X$ be a centered $1$-sub-Gaussian random variable, and let $t > 0$.",
        r"\Pr(X \ge t) \le \exp(-t^2/@)",
        "2",
        "1",
    ),
    (r"Let $N \sim \mathrm{Poisson}(3)$.", r"\mathbb{E}[N^2] = @", "12", "9"),
    (r"Let $X \sim \mathcal{N}(0, 1)$.", r"\mathbb{E}[e^{2X}] = \exp(@)", "2", "4"),
    (r"Let $X \sim \mathcal{N}(1, \sigma^2)$.", r"\mathbb{E}[X^2] = @ + \sigma^2", "1", "0"),
]


def facts(sentence, step=r"f(X) \le \mathbb{E}[X] + p + X_1 + a_t + d(p, X) + \mathrm{tr}(A)"):
    paper = paper_of(rf"{sentence} Then \[ {step} \]")
    return [fact.evidence.fact for fact in paper.situation(paper.steps[-1]).hypotheses]


@pytest.mark.parametrize("known", PROPERTIES, ids=lambda known: known.example)
def test_each_example_gives_its_facts(known):
    assert len(facts(known.example)) >= max(1, len(known.facts))


@pytest.mark.parametrize(
    "sentence",
    [
        "Let $f$ be a convex combination of the others.",
        "Let $f$ be convex in $x$.",
        "Let $f$ be non-convex.",
        "Let $f$ be $L$-Lipschitz with respect to the sup norm.",
        "Let the gradient of $f$ be $L$-Lipschitz.",
        "Let $g$ and $f$ be $L$-smooth and $M$-smooth respectively.",
        "Let $X$ be the Rademacher complexity.",
        "Let $X$ be a random variable with mean zero given the past.",
        "Let $X$ be $v$-sub-Gaussian.",
        r"Let $X_1, \dots, X_n$ be random variables with mean $\mu_{i+1}$.",
    ],
)
def test_a_description_that_may_mean_something_else_gives_none(sentence):
    assert facts(sentence) == []


@pytest.mark.parametrize(
    ("context", "step", "right", "wrong"), sampled(STEPS, every=3, spread=True), ids=[row[0] for row in STEPS]
)
def test_a_step_follows_from_the_description_and_its_twin_does_not(context, step, right, wrong):
    def verdict(value, timeout):
        return check(rf"{context} Then \[ {step.replace('@', value)} \]", timeout)[-1].verdict

    assert verdict(right, 5) == "proved"
    assert verdict(wrong, 0.3) != "proved"


@pytest.mark.parametrize("law", [r"\mathcal{N}(0, \sigma)", r"\mathrm{Exp}(\theta)", "U[1, n]"])
def test_a_law_with_two_readings_says_nothing(law):
    [*_, step] = check(rf"Let $X \sim {law}$. Then \[ \mathbb{{E}}[X] \ge 0 \]", 1)
    assert step.verdict != "proved"


def test_a_law_with_a_random_parameter_is_a_conditional_one():
    laws = r"Let $\theta \sim \mathcal{N}(0, 1)$, and let $X \sim \mathcal{N}(\theta, 1)$."
    assert check(rf"{laws} Then \[ \mathrm{{Var}}(X) = 1 \]", 1)[-1].verdict != "proved"


@pytest.mark.parametrize(("factor", "verdict"), [("", "proved"), ("2", "unknown")])
def test_the_square_of_a_weighted_norm_is_a_quadratic_form(factor, verdict):
    assert check(rf"\|x\|_{{V^{{-1}}}}^2 = {factor} x^\top V^{{-1}} x", 3)[0].verdict == verdict
