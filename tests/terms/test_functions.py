"""After a record is added to `terms/functions.py`, these tests name each place that the function is missing from."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from flint import arb

from occam_sym.balls import functions as enclosures
from occam_sym.balls.evaluate import enclose
from occam_sym.kernel.axioms import AXIOMS
from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.meaning import _domain
from occam_sym.kernel.theorem import Rejected
from occam_sym.latex.writer import formula
from occam_sym.library.statements import ENTRIES
from occam_sym.reader.elaboration.obligation import obligation_of
from occam_sym.search.refuter.trial import floats
from occam_sym.symbolic import from_sympy, to_sympy
from occam_sym.syntax import parse, show
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.term import Term, subterms, var
from tests.papers import displayed, paper_of

SYNTAX_PAGE = (Path(__file__).parents[2] / "docs" / "syntax.md").read_text(encoding="utf-8")
POINTS = {"factorial": (4,), "binomial": (5, 2), "Bin": (9, 2, 0.25), "Bin_inv": (9, 2, 0.25)}

# These have corners or integer arguments, or the search reaches them through their definitions and lemmas.
NO_DERIVATIVE = {"abs", "floor", "ceil", "min", "max", "factorial", "binomial", "Gamma"}
NO_DERIVATIVE |= {"kl", "kl_inv", "Bin_inv"}
# Papers use these letters for functions of their own.
NOT_READ_IN_PAPERS = {"Phi", "Gamma"}


def call(op):
    return Term(op, [var(letter) for letter in "xyz"[: FUNCTIONS[op].arguments.count("n")]])


def has_an_enclosure(op):
    return op in enclosures.FUNCTIONS


def has_a_domain_unless_total(op):
    return bool(_domain(op, list(call(op).args))) != FUNCTIONS[op].is_total


def is_called_in(texts, op):
    return any(re.search(rf"\b{FUNCTIONS[op].long_name or op}\(", text) for text in texts)


def has_an_axiom(op):
    return is_called_in(AXIOMS.values(), op)


def triggers_a_lemma(op):
    return is_called_in((trigger for entry in ENTRIES for trigger in entry.triggers), op)


def has_a_derivative(op):
    term = call(op)
    return op in NO_DERIVATIVE or all(
        "Derivative" not in {part.op for part in subterms(Derivative(term, term.args[-1], of_unknowns).slope)}
        for of_unknowns in (False, True)
    )


def passes_through_sympy(op):
    returned = from_sympy(to_sympy(call(op)))
    return returned is call(op) or abs(value(returned, op) - value(call(op), op)) < 1e-12


def is_written_in_latex(op):
    return r"\omega" not in formula(call(op))


def is_read_in_a_paper(op):
    if op in NOT_READ_IN_PAPERS:
        return True
    paper = paper_of(displayed(f"{formula(call(op))} \\le 1"))
    return call(op) in subterms(obligation_of(paper.situation(paper.steps[-1])).problem.claim)


def is_documented(op):
    return re.search(rf"\b{FUNCTIONS[op].long_name or op}[(`]", SYNTAX_PAGE)


PLACES = {
    has_an_enclosure: "balls/functions.py: add its Arb enclosure to FUNCTIONS",
    has_a_domain_unless_total: "kernel/meaning.py: add its domain to _domain, or set is_total in its record",
    has_an_axiom: "kernel/axioms/functions.py: add its definition, and a row for that to docs/trust.md",
    triggers_a_lemma: "library/elementary.py: say when the search uses its definition, and run `make library`",
    has_a_derivative: "kernel/calculus.py: add it to _TABLE and _partial, or to NO_DERIVATIVE in this test",
    passes_through_sympy: "terms/functions.py: name its SymPy class, or write one in symbolic/functions.py",
    is_written_in_latex: "terms/functions.py: give its LaTeX",
    is_read_in_a_paper: "terms/functions.py: set is_operator, or add it to reader/elaboration/functions.py",
    is_documented: "docs/syntax.md: add it to the table of functions",
}


def holds(check, op):
    try:
        return check(op)
    except (KeyError, ValueError, Rejected):
        return False


def point(op):
    return POINTS.get(op, (0.25, 0.5))[: len(call(op).args)]


def value(term, op):
    return float(arb(enclose(term, dict(zip("xyz", map(Fraction, point(op)), strict=False)))))


@pytest.mark.parametrize("op", FUNCTIONS)
def test_a_function_is_in_every_place(op):
    missing = [place for check, place in PLACES.items() if not holds(check, op)]
    assert not missing, "\n".join([f"{op} is missing from", *missing])


@pytest.mark.parametrize("op", FUNCTIONS)
def test_plain_text_reads_back(op):
    assert parse(show(call(op))) is call(op)


@pytest.mark.parametrize("op", [op for op in FUNCTIONS if has_an_enclosure(op)])
def test_the_float_version_agrees_with_the_enclosure(op):
    assert floats.FUNCTIONS[op](*point(op)) == pytest.approx(value(call(op), op))
