"""Steps with derivatives, limits, integrals and suprema. Each has a false twin, and both are model-labelled."""

import json
from pathlib import Path

import pytest

from tests.papers import check, read
from tests.sweeps import sampled

CASES = Path(__file__).parents[2] / "cases" / "calculus_steps.jsonl"
STEPS = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
SOME_SLOW = sampled(STEPS, every=10)
TWINS = [json.loads(line) for line in CASES.with_name("flagged_twins.jsonl").read_text("utf-8").splitlines()]
CONVEX = r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be convex and $L$-smooth"


@pytest.mark.parametrize("step", SOME_SLOW)
def test_a_true_step_is_proved_and_its_twin_is_not(step):
    assert check(step["true"], 3)[-1].verdict == "proved"
    assert check(step["false"], 0.3)[-1].verdict != "proved"


@pytest.mark.slow
@pytest.mark.parametrize("step", TWINS)
def test_a_false_twin_is_flagged_and_the_true_step_is_not(step):
    true, false = check(step["true"], 3)[-1], check(step["false"], 0.3)[-1]
    assert true.slip is None
    assert true.verdict == "proved" or step.get("is_open")
    assert false.slip is not None
    assert false.verdict != "proved"


@pytest.mark.slow
@pytest.mark.parametrize(
    "paper",
    [
        r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be $L$-smooth. For all $x, y \in \mathbb{R}^d$,"
        r" \[ \|\nabla f(x) - \nabla f(y)\|_2 \le L \|x - y\|_2 \]",
        r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be convex and differentiable with minimizer $x^*$. Then"
        r" \[ \|\nabla f(x^*)\|_2 = 0 \]",
        r"Let $T \ge 1$ and $K \ge 2$, and set $\eta = \sqrt{\log K / T}$. Then"
        r" \[ \frac{\log K}{\eta} + \eta T \lesssim \sqrt{T \log K} \]",
        r"Let $f : \mathbb{R} \to \mathbb{R}$ be differentiable with $|f'(x)| \le L$ for all $x \in \mathbb{R}$."
        r" For all $a, b \in \mathbb{R}$, \[ |f(a) - f(b)| \le L |a - b| \]",
        r"Let $f : \mathbb{R}^d \to \mathbb{R}$ satisfy $\|\nabla f(x)\|_2 \le 1$ for all $x \in \mathbb{R}^d$."
        r" For all $u, v \in \mathbb{R}^d$, \[ |f(u) - f(v)| \le \|u - v\|_2 \]",
        r"There is a constant $c > 0$ such that for all $n \ge 1$, \[ n^5 \le n^c \]",
        r"Let $T \ge 2$ and $K \ge 2$. Then \[ K \log T + K^2 = O(K \log T) \]",
        r"For $c > 0$, \[ \inf_{x > 0} x^{c} = 0 \]",
        r"For $\beta > 0$, \[ \int_0^\infty e^{-\beta \sqrt{t}} \, dt = \frac{2}{\beta^2} \]",
        r"Let $f : \mathbb{R} \to \mathbb{R}$ be convex and bounded. For all $x, y \in \mathbb{R}$, \[ f(x) = f(y) \]",
        r"For $n, d \ge 1$, \[ \frac{d}{n} + \frac{d^2}{n^2} = O(d/n) \]",
        r"For $\epsilon > 0$, \[ \frac{1}{\epsilon} + \frac{1}{\epsilon^2} = O(\epsilon^{-2}) \]",
        r"For $n \ge 1$, \[ \sum_{k=1}^n e^{-(k - n/3)^2} = \Omega(1) \]",
        r"Let $f : \mathbb{R} \to \mathbb{R}$ and $x \in \mathbb{R}$. By boundedness, \[ f(x)^2 \le 1 \]",
    ],
)
def test_a_step_that_holds_as_it_is_meant_is_not_flagged(paper):
    assert check(paper, 0.3)[-1].slip is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "paper",
    [
        r"Let $f : K \to \mathbb{R}$ be $L$-smooth with minimizer $x^*$. Then \[ \|\nabla f(x^*)\|^2 \le 0 \]",
        CONVEX + r", and let $x^*$ be a minimizer of $f$ over $K$. Then \[ \|\nabla f(x^*)\|^2 \le 0 \]",
        CONVEX + r", and let $x^* \in K$ be a minimizer of $f$. Then \[ \|\nabla f(x^*)\|^2 \le 0 \]",
        r"Let $f$ be smooth, and let $x^*$ be a local minimizer of $f$. Then \[ f(x^*) \le f(x) \]",
        r"Let $x^*$ be an approximate minimizer of $f$. Then \[ f(x^*) \le f(x) \]",
        r"Let $g$ be a stochastic subgradient of $f$ at $x$. Then \[ f(x) - f(u) \le \langle g, x - u \rangle \]",
        r"Let $f$ be $\mu$-strongly convex with $\mu \ge 0$. Then \[ \mu + 1 > 1 \]",
        r"Let $\Phi$ and $\phi$ be the standard normal distribution function and density. Then \[ \phi(0) = 1/2 \]",
        r"Suppose that $f$ is convex and $g$ is not $L$-Lipschitz. Then \[ |g(x) - g(y)| \le L |x - y| \]",
    ],
)
def test_a_description_gives_no_more_than_it_says(paper):
    assert check(paper, 0.5)[-1].verdict != "proved"


@pytest.mark.parametrize(
    "paper",
    [
        r"\[ \Gamma(\alpha + 1) = \Gamma\alpha + \Gamma \]",
        r"Let $\Gamma : \mathbb{R} \to \mathbb{R}$ and $x > 0$. Then \[ \Gamma(x + 1) = x \Gamma(x) \]",
        r"Let $\Phi$ be a potential. Then \[ \Phi(x) \le 1 \]",
        r"Let $\Phi$ be the standard normal density squared. Then \[ \Phi(0) = \frac{1}{\sqrt{2\pi}} \]",
        r"\[ \lim_{x \to 0} \frac{|x|}{x} = 1 \]",
        r"\[ \lim_{x \to \infty} \sin(\pi x) = 0 \]",
        r"\[ \lim_{n \to \infty} \frac{a_n}{n} = 0 \]",
        r"\[ \int_{-1}^1 \frac{dx}{x^2} = -2 \]",
        r"\[ \int_1^\infty \frac{dx}{x} \ge 0 \]",
        r"\[ \frac{d}{dx} (x y) = y \]",
        r"Let $h = w^2$. Then \[ \frac{\partial}{\partial w} (w h) = h \]",
        r"\[ \frac{\partial}{\partial w} (w \hat{y}) = \hat{y} \]",
        r"\[ \frac{\partial}{\partial h_t} (h_t + h_{t+1}) = 1 \]",
        r"Let $f(x) = x^2$ for $x > 0$. Then \[ f'(-1) = -2 \]",
        r"Let $f_t$ be increasing. Then \[ f_{t+1} \ge f_t \]",
        r"Let $\|\cdot\|$ be a quasi-norm. We have \[ \|x + y\| \le \|x\| + \|y\| \]",
        r"Let $\|A\|_2$ denote the largest entry of $A$. Then \[ \|Ax\|_2 \le \|A\|_2\|x\|_2 \]",
        r"Let $\|g\|_*$ denote half the Euclidean norm. Then \[ \langle g, x \rangle \le \|g\|_* \|x\| \]",
        r"Let $Q$ be the standard normal tail. Now let $Q$ be a quadratic form. Then \[ Q(x) \le 1 \]",
        r"Let $y$ be the output of the network. Then \[ \frac{\partial}{\partial w} (w y) = y \]",
        r"We write $f'$ for the next iterate. Let $f(x) = x^2$. Then \[ f'(x) = 2x \]",
        r"Let $X$ be symmetric. Then \[ X = X^\top \]",
        r"\[ \langle g, x \rangle \le \|g\|_* \|x\|_\infty \]",
    ],
)
def test_what_the_text_does_not_give_is_not_proved(paper):
    assert check(paper, 0.3)[-1].verdict != "proved"


@pytest.mark.parametrize(
    ("latex", "reading"),
    [
        (r"\lim_{n \to \infty} \frac{1}{n} = 0", "Limit(1/n, (n, 1, oo)) == 0"),
        (r"\lim_{x \downarrow 0} x \log(x) = 0", "Limit(x*log(x), x, 0, 1) == 0"),
        (r"\lim_{x \to 1^-} x = 1", "Limit(x, x, 1, -1) == 1"),
        (r"\lim_{x \to -\infty} e^x = 0", "Limit(exp(-x), x, oo) == 0"),
        (r"\int_1^2 \frac{x\,dx}{1 + x} > 0", "Integral(x/(1 + x), (x, 1, 2)) > 0"),
    ],
)
def test_readings(latex, reading):
    assert read(latex) == [reading]


def test_a_parameter_that_may_move_with_the_limit_is_a_condition():
    step = check(r"Let $\rho \in (0,1)$. Then \[ \lim_{k \to \infty} \rho^k = 0 \]", 3)[-1]
    assert (step.verdict, step.result.conditions) == ("conditional", (r"\rho is fixed",))


def test_a_substitution_leaves_the_suppositions_in_force():
    paper = r"Let $a > 0$. With the substitution $u = at$, \[ \int_0^\infty e^{-at} dt = 1/a \]"
    assert check(paper, 3)[-1].verdict == "proved"
