"""An order is proved with a constant or by a limit. A wrong rate is flagged, and never refuted."""

import pytest

from tests.papers import check


def last(paper, timeout=3):
    return check(paper, timeout)[-1]


def with_count(step):
    return rf"Let $n \ge 1$. Then \[ {step} \]"


@pytest.mark.parametrize(
    "step",
    [
        r"3n^2 + 5n - 1 = \Theta(n^2)",
        r"(n + 1)^2 = n^2 + O(n)",
        r"n - \sqrt{n} - 3 \ge n - O(\sqrt{n})",
        r"O(1/n) + O(1/\sqrt{n}) = \tilde{O}(1/\sqrt{n})",
        r"1 + O(1/n) = O(1)",
        r"n^3 + n = \Omega(n^2)",
        r"\sqrt{n + 5} \lesssim \sqrt{n}",
        r"n + 1 = O(n \log n)",
        r"\sqrt{n} \log n = \tilde{O}(\sqrt{n})",
        r"(3/4)^n \le e^{-\Omega(n)}",
    ],
)
def test_a_right_rate_is_proved(step):
    assert last(with_count(step)).verdict == "proved"


@pytest.mark.parametrize(
    "paper",
    [
        *map(with_count, [r"n^2 = O(n)", r"-n^2 = O(n)", r"n = \Omega(n^2)", r"n = \Theta(n^2)"]),
        *map(with_count, [r"\sqrt{n} \gtrsim n", r"n \log n \lesssim n", r"n = \tilde{O}(\sqrt{n})"]),
        with_count(r"\sum_{k=1}^n \frac{1}{k} = O(1)"),
        r"As $x \to 0$, \[ \log(1 + x) = x + O(x^3) \]",
    ],
)
def test_a_wrong_rate_is_flagged(paper):
    step = last(paper, 0.3)
    assert (step.verdict, step.slip.kind) == ("unknown", "counterexample")


@pytest.mark.parametrize(
    "paper",
    [
        r"We have \[ \eta T + 1/\eta = O(\sqrt{T}) \]",
        r"We have \[ \sqrt{KT} + K = O(\sqrt{KT}) \]",
        r"In this case \[ m = O(1) \]",
        r"Let $1 \le n \le d$. Then \[ n^2 d \lesssim n d^2 \]",
        with_count(r"\sum_{k=1}^n 0.9999^k = O(1)"),
    ],
)
def test_a_rate_that_the_text_may_explain_is_not_flagged(paper):
    assert last(paper, 0.2).slip is None


def test_the_verdict_names_what_the_constant_is_independent_of():
    step = last(r"Let $T \ge K \ge 1$. Then \[ K + \sqrt{KT} \lesssim \sqrt{KT} \]")
    assert step.verdict == "proved"
    assert "the constant is independent of K, T" in [said.fact for said in step.context]


@pytest.mark.parametrize(
    ("paper", "true", "false"),
    [
        (
            r"Suppose $a \lesssim b$ and $b \lesssim c$, where $a, b, c > 0$. Then \[ # \]",
            r"a \lesssim c",
            r"a \le 100 b",
        ),
        (r"For $n \ge 1$ we have \[ a_n = O(1/n). \] Hence \[ a_n + n^{-2} = # \]", "O(1/n)", "O(1/n^2)"),
        (r"Suppose $n \ge 1$ and $a = #$. Then \[ a + 1 = O(n) \]", "O(n)", r"\tilde{O}(n)"),
        (r"Suppose $f(x) = O(x)$ as $x \to 0$. Then, as $x \to #$, \[ f(x) + x = O(x) \]", "0", r"\infty"),
        (
            r"Let $C$ be a constant that may change from line to line. For $x > 0$, \[ 2Cx \le # \]",
            "Cx",
            "Cx^2",
        ),
        (r"Let $n \ge 1$. There is a constant $#$ such that \[ 2n + 1 \le Cn \]", "C > 0", "C < 2"),
        (r"Let $n \ge 1$. For some constant $C$, \[ # 2n + 1 \le Cn \]", "", r"n \le 3Cn \le"),
    ],
)
def test_a_constant_is_chosen_only_as_the_text_allows(paper, true, false):
    assert last(paper.replace("#", true)).verdict == "proved"
    assert last(paper.replace("#", false), 0.3).verdict != "proved"


@pytest.mark.parametrize(
    "paper",
    [
        r"For each fixed $k$, we have $a_k = O(1)$. Hence \[ \sum_{k=1}^n a_k = O(n) \]",
        r"Suppose $f(n) = O(n)$, where the constant depends on $d$. Then \[ f(n) \lesssim n \]",
        r"As $\delta \to 1$, with $\delta \in (0,1)$, \[ 1 = O(\log(1/\delta)) \]",
        r"Let $\delta \in (0,1)$. For large $\delta$, \[ 1 = O(\log(1/\delta)) \]",
        r"Let $0 < t < 1$. Then \[ t = O(t^2) \]",
        r"For small $n > 0$ we have \[ \sqrt{n} = O(n) \]",
        r"Let $x > 0$. Then \[ 50x \le C x, \] where $C$ is a small universal constant.",
        r"Let $x > 0$. There is an absolute constant $C$, smaller than two, such that \[ 2x \le C x \]",
    ],
)
def test_words_that_limit_a_constant_or_a_regime_are_heeded(paper):
    assert last(paper, 0.5).verdict != "proved"
