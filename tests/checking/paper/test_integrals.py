"""Steps with integrals."""

import pytest

from tests.papers import check, declared

PROVED = [
    r"\int_0^1 (f(x) + x - x)\,dx = \int_0^1 f(x)\,dx",
    r"\int_0^1 2 f(x)\,dx \le \int_0^1 (f(x)^2 + 1)\,dx",
]
NEVER_PROVED = [
    r"\int_a^b 2 f(x)\,dx \le \int_a^b (f(x)^2 + 1)\,dx",
    r"\int_0^1 f(x)\,dx = \int_0^2 f(x)\,dx",
    r"\int_0^1 x f(x)\,dx = x \int_0^1 f(x)\,dx",
    r"\int_0^1 f(x)^2\,dx \ge f(x)^2",
    r"\int f(x)\,dx = \int f(y)\,dy",
    r"\sum_{i=1}^2 \int_0^i f(x)\,dx = 2 \int_0^i f(x)\,dx",
    declared("assume x = 1") + r"\int_0^1 x f(x)\,dx = \int_0^1 f(x)\,dx",
    declared("let x = 1") + r"\int_0^1 x f(x)\,dx = \int_0^1 f(x)\,dx",
    r"\sum_{i=1}^3 \int f_i = 3\int f_i",
    r"\int_\Omega f(x)\,dP = \int_\Omega f(x)\,dQ",
    r"\int u v\,dx = u \int v\,dx",
    r"\int x f(x,y)\,dx\,dy = x \int f(x,y)\,dx\,dy",
    r"\int_0^1 x f g\,dx = f \int_0^1 x g\,dx",
    r"\int_0^1 x y'\,dx = y' \int_0^1 x\,dx",
]


@pytest.mark.parametrize("latex", PROVED)
def test_proved(latex):
    [step] = check(latex)
    assert step.verdict == "proved", step.result


@pytest.mark.parametrize("latex", NEVER_PROVED)
def test_never_proved(latex):
    [step] = check(latex, timeout=0.5)
    assert step.verdict != "proved"
