"""Whatever the writer prints, the reader reads back as the same formula."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from occam_sym.latex.writer import PLAIN, Row, chain, display
from occam_sym.reader.elaboration.obligation import obligation_of
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import CLASS, ONE, OUTCOME, PI, SAMPLE, TRUE, E, Term, apply, var
from tests.papers import declared, paper_of
from tests.sweeps import sampled

NAMES = ["x", "y", "m", "d", "t", "T", "f", "delta", "Delta", "lambda", "ehat", "n_1", "p'", "mustar", "err"]
I, H = var("i"), var("h")

LEAVES = [*map(var, NAMES), 2 * PI, E]
LEAVES += [Term("num", value=v) for v in (0, 1, 2, 10, 365, Fraction(1, 20), Fraction(3, 10**9), 10**12)]
ARITIES = {
    **dict.fromkeys(["neg", "log", "log2", "exp", "sqrt", "abs", "floor", "ceil", "tanh", "factorial"], 1),
    **dict.fromkeys(["div", "pow", "min", "max", "binomial", "kl", "kl_inv"], 2),
    **dict.fromkeys(["Bin", "Bin_inv"], 3),
}


def number(rng, depth):
    if depth <= 0 or rng.random() < 0.15:
        return rng.choice(LEAVES)
    kind = rng.random()
    if kind < 0.8:
        op = rng.choice(["add", "mul", "mul", "div"] if kind < 0.4 else list(ARITIES))
        return Term(op, [number(rng, depth - 1) for _ in range(ARITIES.get(op) or rng.randint(2, 3))])
    part, other, test = number(rng, depth - 1), number(rng, depth - 2), comparison(rng, depth - 2)
    return rng.choice(
        [
            apply("Piecewise", part, test, other, TRUE),
            apply("Indicator", test),
            Term("Pr", [OUTCOME, SAMPLE, test]),
            Term("integral", [OUTCOME, SAMPLE, part]),
            Term("integral", [H, CLASS, part * Term("call", [H], "w")]),
            Term("integral", [H, Term("measure", name="Q"), part + Term("call", [H], "w")]),
            Term("integral", [I, apply("range", ONE, rng.choice(LEAVES)), part * Term("item", [I], "a")]),
            Term("Product", [I, apply("range", ONE, rng.choice(LEAVES)), part * Term("item", [I], "a")]),
        ]
    )


def comparison(rng, depth):
    return Term(rng.choice(RELATIONS), [number(rng, depth), number(rng, depth - 1)])


def normal(term):
    """The same for terms that differ only in how sums and products are grouped, and where their signs stand."""
    if term.op in ("num", "neg", "mul", "div") or _is_power_of_ten(term):
        size, above, below = _factors(term)
        return size, sorted(above, key=repr), sorted(below, key=repr)
    if term.op == "add":
        return "add", [t for arg in term.args for t in (normal(arg)[1] if arg.op == "add" else [normal(arg)])]
    if term.op == "pow" and term.args[0] is E:
        return normal(apply("exp", term.args[1]))
    if term.op == "sqrt":
        return normal(term.args[0] ** Fraction(1, 2))
    return term.name or term.op, [normal(arg) for arg in term.args]


def _is_power_of_ten(term):
    if term.op != "pow" or term.args[0].value != 10:
        return False
    exponent = term.args[1].args[0] if term.args[1].op == "neg" else term.args[1]
    return exponent.op == "num" and exponent.value in range(20)


def _factors(term):
    if term.op == "num":
        return (term.value, [], []) if term.value else (1, [0], [])
    if _is_power_of_ten(term):
        exponent = term.args[1]
        return Fraction(10) ** (-exponent.args[0].value if exponent.op == "neg" else exponent.value), [], []
    if term.op not in ("neg", "mul", "div"):
        return 1, [normal(term)], []
    size, above, below = Fraction(-1 if term.op == "neg" else 1), [], []
    for i, arg in enumerate(term.args):
        factor, top, bottom = _factors(arg)
        if term.op == "div" and i:
            factor, top, bottom = 1 / Fraction(factor), bottom, top
        size, above, below = size * factor, above + top, below + bottom
    return size, above, below


def read_back(latex):
    """With the variables declared, as a paper's would be: no typography tells `f (x + y)` from a call."""
    spelled = PLAIN.spellings(NAMES)
    atoms = [f"atom {spelled[n]} as {n}" for n in NAMES if n != "p'"]
    fixed = f"fixed w(h), a_i, {', '.join(spelled[n] for n in NAMES)}"
    paper = paper_of(declared(*atoms, fixed, r"class h \in H") + latex)
    return [obligation_of(paper.situation(reading)).problem.claim for reading in paper.readings]


def assert_same(found, written, latex):
    assert [normal(canonical(term)) for term in found] == [normal(canonical(term)) for term in written], latex


@pytest.mark.parametrize("seed", sampled(range(300), every=3))
def test_a_display_reads_back(seed):
    rng = Random(seed)
    term = comparison(rng, 1 + seed % 4)
    if seed % 7 == 0:
        term = Term(rng.choice(["Implies", "Equivalent"]), [term, comparison(rng, 2)])
    latex = display(term, room=rng.choice([150.0, 345.0]), end=".")
    assert_same(read_back(latex), [term], latex)


@pytest.mark.parametrize("seed", range(40))
def test_a_chain_reads_back(seed):
    rng = Random(seed)
    steps = [left <= right for left, right in pairwise(number(rng, 3) for _ in range(4))]
    latex = chain([Row(step, "since a < b, 50% of the time") for step in steps], room=200.0)
    assert_same(read_back(latex), steps, latex)
