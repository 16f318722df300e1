"""Hand-made problems whose plain text would say something else."""

import pytest

from occam_sym.checking.result import givens
from occam_sym.errors import InputError
from occam_sym.kernel.certificate import assemble, verify, write_proof
from occam_sym.kernel.legibility import check_legible
from occam_sym.kernel.logic import gather
from occam_sym.kernel.statement import goal, hypotheses
from occam_sym.kernel.theorem import RULES
from occam_sym.syntax import parse, read_problem, show
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.term import CLASS, FALSE, INFINITY, ONE, OUTCOME, REALS, SAMPLE, TRUE, Term, apply, var
from tests.cases import load, problem_of

x, h = var("x"), var("h")
X = Term("call", [OUTCOME], "X")


def mean(body, point=OUTCOME):
    return apply("integral", point, SAMPLE, body)


def test_a_range_up_to_oo_does_not_pass_for_a_series():
    """It is undefined, so to assume it is to assume anything."""
    series = apply("integral", h, apply("range", 1, INFINITY), Term("item", [h], "w"))
    problem = Problem(FALSE, (series <= 1,))
    assert givens(problem) == ("Sum(w[h], (h, 1, oo)) <= 1",)
    theorem = gather(goal(problem), *map(RULES["assume"], hypotheses(problem)))
    with pytest.raises(InputError, match="oo is not"):
        verify(assemble(write_proof(theorem, problem), {}))


@pytest.mark.parametrize(
    ("term", "complaint"),
    [
        *((var(name), "not a name") for name in ("1-2", "0", "pi", "x)+(y", "%0", "#outcome'", "\x1b[2K")),
        (Term("call", [h], "log"), "not a name"),
        (Term("item", [h], "2*w"), "not a name"),
        (apply("integral", h, Term("measure", name="P),(Q"), x), "not a name"),
        (apply("integral", h, Term("measure", name="Reals"), x), "called Reals"),
        (X, "outside any"),
        (mean(X - var("X")), "both random and fixed"),
        (mean(apply("integral", var("X"), CLASS, X)), "both random and fixed"),
        (mean(X - Term("item", [OUTCOME], "X")), "two variables"),
        (mean(apply("max", x, OUTCOME)), "used as a number"),
        (mean(Term("call", [OUTCOME, h], "X")), "used as a number"),
        (mean(x, point=x), "no plain text"),
        (apply("integral", OUTCOME, CLASS, X), "no plain text"),
        (apply("Product", h, apply("from", 1), x), "no plain text"),
        (apply("Pr", h, CLASS, TRUE), "no plain text"),
        (apply("Indicator", apply("Binomial", apply("random", x, REALS, x), 1, 1)), "no plain text"),
        (apply("Indicator", Term("holds", name="True")), "no plain text"),
        (apply("ExpectGiven", *[apply("random", OUTCOME, SAMPLE, X)] * 2, x), "sample point"),
    ],
)
def test_a_term_that_would_print_as_another(term, complaint):
    for problem in (Problem(term > 0), Problem(TRUE, (term > 0,))):
        with pytest.raises(InputError, match=complaint):
            check_legible(problem)


@pytest.mark.parametrize(
    "problem",
    [
        Problem(x),
        Problem(TRUE, integers=frozenset(["m;1<0"])),
        Problem(TRUE, laws=(Law(X, ONE, x), Law(X, ONE, 1 - x))),
        Problem(TRUE, laws=(Law(apply("exp", OUTCOME), ONE, x),)),
        Problem(TRUE, laws=(Law(X, ONE, X),)),
        Problem(TRUE, laws=(Law(X, ONE, x, ((x, REALS),)),)),
        Problem(TRUE, laws=(Law(Term("item", [h, OUTCOME], "X"), ONE, x, ((h, apply("range", 1, 0)),)),)),
    ],
)
def test_declarations_that_would_print_as_others(problem):
    with pytest.raises(InputError):
        check_legible(problem)


def test_the_givens_tell_a_random_variable_from_a_fixed_one():
    fixed, random = (read_problem("Expect(X*Y) == Expect(X + Y)", random=r) for r in (["Y"], ["X", "Y"]))
    assert show(fixed.claim) == show(random.claim)
    assert (givens(fixed), givens(random)) == (("random Y",), ("random X, Y",))


@pytest.mark.parametrize("name", ["claims", "probability", "sums_and_means"])
def test_what_users_write_is_legible(name):
    problems = [*map(problem_of, load(name)), read_problem("Sum(pi(h)*e[1], h) > -oo", integer=["pi(h)"])]
    assert [check_legible(problem) for problem in problems] == [None] * len(problems)
    assert check_legible(Problem(parse("ForAll((h, Q), f(h) > 0)"))) is None
