"""Sets, suprema, vectors and calculus: their plain text, their LaTeX, and where they are defined."""

import pytest

from occam_sym.checking.decide import decide
from occam_sym.errors import InputError
from occam_sym.kernel.certificate import verify
from occam_sym.kernel.legibility import check_legible
from occam_sym.kernel.meaning import defined
from occam_sym.latex.writer.boxes import written
from occam_sym.latex.writer.notation import Notation
from occam_sym.latex.writer.typesetter import Typesetter
from occam_sym.syntax import parse, read_problem, show

NUMBERS = {
    "Sum(f[x], (x, Set(S[t])))": "Integrable(f[x], (x, Set(S[t])))",
    "Product(f[x], (x, Set(S)))": "Integrable(1, (x, Set(S)))",
    "Sum(1/f[j], (j, Where((j, 1, 9), j != i)))": "ForAll((j, Where((j, 1, 9), j != i)), f[j] != 0)",
    "Integral(f[x], (x, Space(mu)))": "Integrable(f[x], (x, Space(mu)))",
    "Integral(f[x], (x, Where((x, P), x > 0)))": "Integrable(f[x], (x, Where((x, P), x > 0)))",
    "Integral(log(x), (x, 0, b))": "And(0 <= b, ForAll((x, Interval(0, b)), Implies(And(0 < x, x < b), x > 0)),"
    " Integrable(log(x), (x, Interval(0, b))))",
    "Integral(f[x], (x, a, oo))": "Integrable(f[x], (x, Where((x, Interval(-oo, oo)), a <= x)))",
    "Integral(f[x], (x, oo, 0))": "And(False, oo <= 0, Integrable(f[x], (x, Interval(oo, 0))))",
    "Pr(x > 0, x, Space(mu))": "Integrable(Indicator(x > 0), (x, Space(mu)))",
    "Sup(f[x], (x, Reals))": "HasSup(f[x], (x, Reals))",
    "Inf(f[x], (x, P))": "HasInf(f[x], (x, P))",
    "Sup(f(h), h)": "HasSup(f(h), h)",
    "f[Vector(sqrt(u[k]), (k, 1, 3))]": "ForAll((k, 1, 3), u[k] >= 0)",
    "Entry(v, 2) + sin(v)*cos(v) + NormalCDF(v)": "True",
    "GammaFunction(v)": "v > 0",
    "Derivative(log(x), x, t)": "And(t > 0, Differentiable(log(x), x, t))",
    "Derivative(f[x], x)": "Differentiable(f[x], x)",
    "Indicator(And(In(x, Range(1, oo)), In(x, Class()), In(x, Reals), In(x, Set(S)), In(x, P)))": "True",
}


@pytest.mark.parametrize("text", NUMBERS)
def test_a_term_prints_as_it_was_typed_and_has_its_conditions(text):
    term = parse(text)
    assert show(term) == text
    assert show(defined(term)) == NUMBERS[text]
    check_legible(read_problem(f"{text} > 0"))
    assert "omega" not in written(Typesetter([term], Notation()).box(term))


@pytest.mark.parametrize("text", [text for text in NUMBERS if "oo, 0" not in text])
def test_the_search_can_take_it_for_a_number(text):
    result = decide(read_problem(f"2*{text} + c > 1", [f"2*{text} > 1", "c > 0"]), 1)
    assert result.verdict == "proved"
    assert verify(result.certificate()).problem is not None
    assert decide(read_problem(f"2*{text} > 2 + c", [f"2*{text} > 1", "c > 0"]), 0.1).verdict != "proved"


def test_a_set_may_be_random():
    problem = read_problem("Expect(Sum(1, (x, Set(S[t])))) >= 0", random=["S[t]"])
    assert "#outcome" in repr(problem.claim.args[0].args[2].args[1])
    check_legible(problem)


@pytest.mark.parametrize(
    "text",
    [
        "Sum(x, (x, Where((x, Reals), x > 0)))",
        "Expect(x, x, Where((x, Reals), x > 0))",
        "Vector(x, (x, Set(S)))",
        "Set(S + 1)",
        "Set(S)",
        "1 + Interval(0, 1)",
        "Derivative(x, 1)",
        "Range(1)",
    ],
)
def test_what_means_nothing_is_refused(text):
    with pytest.raises(InputError):
        parse(text)
