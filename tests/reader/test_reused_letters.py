"""A long paper gives one letter several meanings, mostly without a word."""

from tests.papers import check

FILLER = "\n\n" + "Many words follow.\n" * 45


def test_a_sort_from_far_away_gives_way_where_the_step_has_no_reading_with_it():
    said, step = r"Let $g$ be a vector.", r" Then \[ w + w g = w \cdot (1 + g) \]"
    assert check(said + step)[-1].verdict == "unread"
    assert check(said + FILLER + step)[-1].verdict == "proved"


def test_a_sort_from_far_away_stays_where_it_fits():
    text = r"Let $A$ and $B$ be matrices." + FILLER + r"Then \[ AB = BA \]"
    assert check(text)[-1].verdict == "unknown"


def test_a_variable_between_two_numbers_is_a_number():
    assert check(r"Let $x \in \mathbb{R}^d$. Then \[ \int_0^1 x^2 dx = 1/3 \]")[-1].verdict == "proved"


def test_a_description_is_of_the_subject_and_not_of_the_nearest_symbol():
    assert check(r"Suppose the square of $x$ is positive. Then \[ |x| = x \]")[-1].verdict != "proved"


def test_the_rule_of_a_method_defines_its_iterates_for_later_sections():
    rule = r"Repeat: \begin{align} y_{t+1} &= x_t - \eta g_t \\ x_{t+1} &= P(y_{t+1}) \end{align}"
    first, _, step = check(rule + r"\section{Analysis} We have \[ \|x_s - y_{s+1}\|^2 = \eta^2 \|g_s\|^2 \]")
    assert (first.role, step.verdict) == ("definition", "proved")
    assert step.assumed


def test_a_second_rule_replaces_the_first():
    rules = r"Define $x_{t+1} = x_t + 1$. \section{Another method} Define $x_{t+1} = x_t + 2$. Then "
    assert check(rules + r"\[ x_{t+1} - x_t = 2 \]")[-1].verdict == "proved"
    assert check(rules + r"\[ x_{t+1} - x_t = 1 \]")[-1].verdict != "proved"


def test_a_rule_that_a_later_section_only_claims_replaces_the_first_too():
    rules = r"Define $x_{t+1} = x_t + 1$. \section{Another method} Now we get \[ x_{t+1} = 2 x_t. \] Then "
    assert check(rules + r"\[ x_{t+1} - x_t = 1 \]")[-1].verdict != "proved"
