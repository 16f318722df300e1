"""Random terms over every operator: trial never raises, and the kernel never contradicts itself."""

from random import Random

from occam_sym.search.refuter import find_witness
from occam_sym.search.refuter.trial import trial
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import CLASS, INFINITY, OUTCOME, REALS, SAMPLE, Term, apply, as_term, var


class Maker:
    def __init__(self, seed):
        self.rng = Random(seed)

    def variable(self):
        return var(self.rng.choice("xyni"))

    def number(self, depth):
        pick, inner = self.rng.choice, lambda: self.number(depth - 1)
        if depth <= 0:
            return pick([self.variable(), self.variable(), as_term(pick([0, 1, 2, -1]))])
        op = pick(list(FUNCTIONS))
        return pick(
            [
                self.variable,
                lambda: apply(op, *(inner() for _ in FUNCTIONS[op].arguments.strip("+"))),
                lambda: apply(pick(["add", "add", "mul", "div", "pow", "Entry"]), inner(), inner()),
                lambda: Term("item", [self.number(depth - 2) for _ in range(pick([1, 2]))], pick("fg")),
                lambda: Term("item", [self.variable()], pick("fg")),
                lambda: apply(
                    pick(["integral", "Sup", "Inf", "Product"]), self.variable(), self.domain(depth), inner()
                ),
                lambda: apply("Vector", self.variable(), apply("range", 1, var("n")), inner()),
                lambda: apply("integral", OUTCOME, SAMPLE, inner() * self.random().args[2]),
                lambda: apply("Pr", self.variable(), self.domain(depth), self.formula(depth - 1)),
                lambda: apply("Derivative", apply("random", self.variable(), REALS, inner()), inner()),
            ]
        )()

    def random(self):
        return apply(
            "random", OUTCOME, SAMPLE, Term("item", [self.variable(), OUTCOME], self.rng.choice("XY"))
        )

    def domain(self, depth):
        return self.rng.choice(
            [
                lambda: apply("range", 1, self.number(0)),
                lambda: self.rng.choice([REALS, CLASS, apply("from", 1)]),
                lambda: apply("interval", self.number(0), self.rng.choice([INFINITY, self.number(0)])),
                lambda: Term(
                    self.rng.choice(["set", "space", "measure"]),
                    [self.number(0)][: self.rng.randrange(2)],
                    "S",
                ),
                lambda: apply("where", self.variable(), self.domain(depth - 1), self.formula(0)),
            ]
        )()

    def formula(self, depth):
        pick = self.rng.choice
        comparison = lambda: apply(pick(RELATIONS), self.number(depth), self.number(depth))  # noqa: E731
        others = [
            lambda: apply("==", self.number(1), self.number(depth)),
            lambda: apply(
                pick(["ForAll", "ForAll", "Exists"]), self.variable(), self.domain(depth), self.formula(depth)
            ),
            lambda: apply(pick(["And", "Or", "Implies"]), self.formula(depth - 1), self.formula(depth - 1)),
            lambda: apply("In", self.number(1), self.domain(depth)),
            lambda: apply("Independent", self.random(), self.random()),
            lambda: apply("IndependentFamily", self.variable(), self.domain(depth), self.random()),
            lambda: apply("Binomial", self.random(), self.number(0), self.number(0)),
        ]
        return pick([comparison] * 4 + others * (depth > 0))()

    def problem(self):
        facts = tuple(self.formula(2) for _ in range(self.rng.randrange(4)))
        return Problem(self.formula(2), facts, frozenset("ni"))


def test_any_problem_can_be_tried():
    found = [trial(Maker(seed).problem(), 20_000) for seed in range(200)]
    assert any(one.tested for one in found) and any(one.failure for one in found)


def test_a_claim_that_is_assumed_never_fails():
    for seed in range(100):
        claim = Maker(seed).formula(2)
        assert find_witness(Problem(claim, (claim,), frozenset("ni")), 1) is None, seed
