"""An order is proved with a number for its constant, and is never refuted."""

import pytest

from tests.papers import check


def verdict(step, timeout=3):
    return check(rf"Let $n \ge 1$. Then \[ {step} \]", timeout)[-1].verdict


@pytest.mark.parametrize(
    "step",
    [
        r"3n^2 + 5n - 1 = \Theta(n^2)",
        r"(n + 1)^2 = n^2 + O(n)",
        r"n - \sqrt{n} - 3 \ge n - O(\sqrt{n})",
        r"O(1/n) + O(1/\sqrt{n}) = \tilde{O}(1/\sqrt{n})",
        r"n^3 + n = \Omega(n^2)",
        r"\sqrt{n + 5} \lesssim \sqrt{n}",
    ],
)
def test_a_right_rate_is_proved(step):
    assert verdict(step) == "proved"


@pytest.mark.parametrize(
    "step", [r"n^2 = O(n)", r"-n^2 = O(n)", r"n = \Omega(n^2)", r"n = \Theta(n^2)", r"\sqrt{n} \gtrsim n"]
)
def test_a_wrong_rate_is_unknown(step):
    assert verdict(step, 0.3) == "unknown"


@pytest.mark.parametrize("step", [r"1 = o(n)", r"n \le 2^{O(n)}", r"1 + O(1/n) = O(1)", r"n \le 2n - O(1)"])
def test_other_forms_are_not_read(step):
    assert verdict(step) == "unread"


def test_the_constant_is_not_handed_to_later_steps():
    paper = r"We have \[ a \lesssim b \] and therefore \[ a \le 100 b \]"
    assert check(paper, 1)[-1].verdict != "proved"
