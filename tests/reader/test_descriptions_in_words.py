import pytest

from tests.papers import check, paper_of


@pytest.mark.parametrize(
    "text",
    [
        "Let $x$ be a real number and $z$ a positive number.",
        "Let $x$ be a real number, $y$ an integer, and $z$ a positive constant.",
        "Suppose that $x$ is a real number and $z$ the step size.",
        "We denote by $z$ the step size.",
        "We write $z$ for the step size.",
        "We use $z$ to denote the step size.",
    ],
)
def test_a_description_without_its_verb_gives_a_fact(text):
    assert check(rf"{text} Then \[ z^3 \ge 0. \]")[-1].verdict == "proved"


def test_a_list_ends_with_its_clause():
    text = r"Let $x$ be a real number; we pass $x$ and $z$ a positive number. Then \[ z^3 \ge 0. \]"
    assert check(text)[-1].verdict != "proved"


@pytest.mark.parametrize("kind", ["a random variable", "a random vector"])
def test_jensen_needs_no_signature(kind):
    text = (
        rf"Let $f$ be a convex function and $x$ {kind}. Then \[ f(\mathbb{{E}} x) \le \mathbb{{E}} f(x). \]"
    )
    assert check(text)[-1].verdict == "proved"


def test_the_point_of_a_number_ends_no_sentence():
    text = r"Previous work, as in Section 3.2, assumes $x > 1$. Then \[ x > 0. \]"
    assert len(paper_of(text).document.root.parts) == 2


@pytest.mark.parametrize(
    ("text", "is_proved"),
    [
        (r"If $0 \le X \le 1$, then \[ \mathbb{E}[X^2] \le \mathbb{E}[X]. \]", True),
        (r"If $X \le Y$ almost surely, then \[ \mathbb{E}[X] \le \mathbb{E}[Y]. \]", True),
        (r"If $X \ge 0$, then \[ X + \mathbb{E}[X] \ge 0. \]", False),
        (r"On the event $X \ge 0$, we have \[ \mathbb{E}[X] \ge 0. \]", False),
    ],
)
def test_an_if_is_about_every_outcome_only_before_a_claim_about_means(text, is_proved):
    assert (check(text)[-1].verdict == "proved") == is_proved


@pytest.mark.parametrize(("bound", "is_proved"), [(r"\sqrt{d}", True), ("1", False)])
def test_the_entries_of_a_point_in_a_cube_are_bounded(bound, is_proved):
    step = check(rf"Let $x \in [-1,1]^d$. Then \[ \|x\|_2 \le {bound}. \]")[-1]
    assert (step.verdict == "proved") == is_proved


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (r"Let $X_1,\dots,X_n$ be i.i.d. with mean $m$ and let $S$ be their sum.", r"\mathbb{E} S = n m"),
        (r"Let $\bar x$ be the mean of $x_1,\dots,x_n$.", r"\sum_{i=1}^n (x_i - \bar x) = 0"),
        ("Let $f$ be 0.5-Lipschitz.", r"|f(a) - f(b)| \le |a - b|/2"),
        (r"Let $w^*$ minimize $f$ over $K$, and let $u \in K$.", r"f(w^*) \le f(u)"),
    ],
)
def test_words_define_a_symbol(text, claim):
    assert check(rf"{text} Then \[ {claim}. \]")[-1].verdict == "proved"
