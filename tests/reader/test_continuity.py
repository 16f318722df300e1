import pytest

from occam_sym.checking.paper.proposals import propose
from tests.papers import check, paper_of

SUPPOSED, STEP = r"Suppose that $x \ge 1$. ", r" \[ x^2 \ge x. \]"


@pytest.mark.parametrize(
    "words",
    [
        "Then",
        "Multiplying by $x$, we obtain",
        "We bound the two terms separately. By Jensen's inequality, it follows that",
        "In this case the first term satisfies",
        "Let $y$ be a real number. Hence, by assumption,",
    ],
)
def test_a_supposition_is_sure_across_the_talk_of_a_derivation(words):
    assert check(SUPPOSED + words + STEP)[-1].verdict == "proved"


@pytest.mark.parametrize(
    "words",
    [
        "That settles it. Shrinking the input, we get",
        "We then halve the input, so that",
        "Our data are wilder. We have",
        "The input is decreased. Then",
        "We abandon this. Then",
        "Using a smaller input,",
    ],
)
def test_a_supposition_is_in_doubt_after_words_that_are_not_understood(words):
    step = check(SUPPOSED + words + STEP)[-1]
    assert (step.verdict, step.result.conditions) == ("conditional", (r"x\ge1 (line 1) still holds",))


def test_a_doubt_costs_nothing_where_the_proof_can_do_without():
    assert check(SUPPOSED + r"Our data are wilder. We have \[ x^2 + 1 \ge x. \]")[-1].verdict == "proved"


def test_a_sentence_that_is_not_understood_leaves_the_range_of_a_symbol_alone():
    assert check(r"Let $x \ge 1$. Colourless ideas sleep. We have" + STEP)[-1].verdict == "proved"


def test_init_does_not_declare_what_is_in_doubt():
    sure, doubted = (
        propose(paper_of(SUPPOSED + words + STEP)) for words in ("Then", "We abandon this. Then")
    )
    assert any("occam: assume" in line for line in sure)
    assert not any("occam: assume" in line for line in doubted)
