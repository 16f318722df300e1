"""Steps with suprema, infima and the places where they are reached."""

import pytest

from tests.papers import check, declared

PROVED = [
    r"\mathbb{E}_{s_i}[\sup_h (2 s_i f(h))] = 2\,\mathbb{E}_{s_i}[\sup_h s_i f(h)]",
    r"\|w\|_2 + \mathrm{KL}(Q \| P) + |\mathcal{H}| + \mathbb{E}[X^2] + \sup_h |L(h)| \ge \Pr[A \mid B] - 1",
    r"\sup_h (L(h) + 1) \le \sup_h (2 + L(h))",
    r"\sup_h (2 L(h) + c) = 2 \sup_h L(h) + c",
    r"\arg\min_w \left(\frac{f(w)}{2} + c\right) = \arg\min_w f(w)",
    r"\sup_h (f(h) + g(h)) \le \sup_h f(h) + \sup_h g(h)",
    r"\sup_h f(h) - \sup_h g(h) \le \sup_h (f(h) - g(h))",
    r"\inf_h f(h) = -\sup_h (-f(h))",
    r"\arg\min_w (1 - f(w)) = \arg\max_w e^{f(w)}",
    declared("let L(h) = 2R(h)") + r"\sup_h L(h) = 2 \sup_h R(h)",
]
NEVER_PROVED = [
    declared(r"assume h \ge 1") + r"\inf_h 1 \le \inf_h (h + 0 \cdot 1)",
    declared("let c = 2h") + r"\sup_h (L(h) + c) = \sup_h L(h) + c",
    r"\sup_h \frac{h}{1 + |h|} < 1",
    declared("assume L(h) < 1") + r"\sup_h L(h) < 1",
    declared("assume L(h) < 1", r"assume \sup_h L(h) \ge 1") + r"\sup_h L(h) \le 0",
    r"\mathbb{E}[\sup_h L(h)] \le \sup_h \mathbb{E}[L(h)]",
    r"\mathbb{E}[\sup_h L(h)] = \sup_h L(h)",
    r"\sum_{i=1}^2 \sup_h L(h, i) = \sup_h \sum_{i=1}^2 L(h, i)",
    r"\sup_{h \in A} L(h) \le \sup_{h \in B} L(h)",
    r"\sup_x \inf_y f(x, y) = \inf_y \sup_x f(x, y)",
    r"\arg\min_w f(w) = \arg\max_w f(w)",
    r"\arg\min_w f(w) = \arg\min_w f(w)^2",
    declared("let B = 2i") + r"\sum_{i=1}^2 \sup_{w \in [0,B]} w = 2 \sup_{w \in [0,B]} w",
    declared("let f(h) = h + i") + r"\sum_{i=1}^2 \sup_h f(h) = 2 \sup_h f(h)",
    r"\sup_h c L(h) = c \sup_h L(h)",
    r"\sup_h (-2 L(h)) = -2 \sup_h L(h)",
    r"\sup_h (L(h) + R(h)) = \sup_h L(h) + \sup_h R(h)",
    r"\arg\min_w f(w) \le \arg\min_w (f(w) + w^2)",
    r"\sup_h L(h) - \mathbb{E}[\sup_h L(h)] \ge \sup_h L(h) - \sup_h \mathbb{E}[L(h)]",
    r"\sup_{\theta} \mathbb{E}[X] = \inf_\theta \mathbb{E}[X]",
]


@pytest.mark.parametrize("latex", PROVED)
def test_proved(latex):
    [step] = check(latex)
    assert step.verdict == "proved", step.result


@pytest.mark.parametrize("latex", NEVER_PROVED)
def test_never_proved(latex):
    [step] = check(latex, timeout=0.5)
    assert step.verdict != "proved"
