"""Each rule is applied to random arguments. Whatever it accepts must be true in a small model, by the evaluator."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from flint import fmpq

from occam_sym.balls.evaluate import Undecided, Undefined, decide_closed
from occam_sym.balls.scope import Table, key_of
from occam_sym.kernel import certificate  # noqa: F401  (it registers every rule)
from occam_sym.kernel.meaning import asserted
from occam_sym.kernel.theorem import RULES, Rejected
from occam_sym.syntax import show
from occam_sym.terms.binding import substitute
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import CLASS, REALS, Term, all_of, apply, as_term, equal, subterms, var

X, Y = VARIABLES = var("x"), var("y")  # bound and free alike, so that capture is likely
Q = Term("measure", name="Q")
POINTS = [fmpq(n) for n in (-2, -1, 0, "1/2", 1, 2)]
MODEL = {
    key_of(CLASS): [(fmpq(1), fmpq(1)), (fmpq(2), fmpq(1))],
    key_of(Q): [(fmpq(1), fmpq(1, 3)), (fmpq(2), fmpq(2, 3))],
    "#item F 1": Table({(fmpq(1),): fmpq(3), (fmpq(2),): fmpq(-1), (None,): fmpq(1, 2)}),
}
ARITHMETIC = ["add", "mul", "div", "neg", "pow"]
SMOOTH = [*ARITHMETIC, "exp", "log", "sqrt"]
ANY = [*SMOOTH, "integral", "integral", "item", "max", "Piecewise", "binomial"]
ROUNDS = 150
assume = RULES["assume"]


class Writer(Random):
    def number(self, depth=2, ops=ANY, leaves=(X, Y, X, Y, 0, 1, 2)):
        if depth == 0 or self.random() < 0.2:
            return as_term(self.choice(leaves))
        op = self.choice(ops)
        a, b = (self.number(depth - 1, ops, leaves) for _ in "ab")
        match op:
            case "pow":
                return a ** self.choice([-2, -1, 0, 2, 3, b])
            case "integral":
                return apply(op, self.choice(VARIABLES), self.domain(), a)
            case "item":
                return Term(op, [a], "F")
            case "Piecewise":
                return apply(op, a, self.comparison(0), b, self.comparison(0))
        return apply(op, a) if op in ("neg", "exp", "log", "sqrt") else apply(op, a, b)

    def domain(self):
        return self.choice([CLASS, Q, *[apply("range", self.number(0), self.number(0))] * 2])

    def comparison(self, depth=1, **options):
        return apply(self.choice(RELATIONS), *(self.number(depth, **options) for _ in "ab"))

    def formula(self, depth=2):
        op = self.choice(["And", "Or", "Implies", "Not", "ForAll", "Exists", "kl", ""]) if depth else ""
        if op in ("ForAll", "Exists"):
            return apply(op, self.choice(VARIABLES), self.domain(), self.formula(depth - 1))
        if op == "kl":
            return apply(self.choice(RELATIONS), apply("kl", self.number(0), self.number(0)), self.number(1))
        return (
            apply(op, *(self.formula(depth - 1) for _ in range(1 if op == "Not" else 2)))
            if op
            else self.comparison()
        )

    def signs(self, term):
        parts = [t for t in subterms(term) if t.sort == "n"]
        return [assume(apply(self.choice(["<", ">", "!="]), t, 0)) for t in self.choices(parts, k=2)]

    def truth(self):
        """With no hypotheses, and with a binder."""
        x, domain, body = self.choice(VARIABLES), self.domain(), self.number(1)
        total = apply("integral", x, domain, body)
        values = [Term("domain", name="D"), domain, Term("item", [x], "F"), body, var("c"), Y]
        return self.choice(
            [RULES["instance"](RULES["axiom"]("sum_scale"), *values), RULES["identity"](total, total)]
        )

    def arguments(self, rule):
        """Close enough to right that the rule often applies."""
        a, b, c = self.number(), self.number(1), self.number(1, ARITHMETIC)
        first, second, x = self.formula(1), self.formula(1), self.choice(VARIABLES)
        either = self.choice([first, second])
        match rule:
            case "discharge":
                return apply(self.choice(["And", "Or"]), first, second), assume(either)
            case "gather":
                return either, assume(apply(self.choice(["And", "Or"]), first, second))
            case "detach":
                return assume(apply(self.choice(["Implies", "Equivalent", "Or"]), first, second)), assume(
                    either
                )
            case "instance":
                return self.choice([self.truth(), assume(first)]), x, b, Term("item", [x], "F"), a
            case "chain":
                return X, *(
                    assume(apply(self.choice(["==", "==", "<="]), *self.sample([X, Y, b], 2))) for _ in "ab"
                )
            case "rewrite":
                return a, assume(equal(self.choice([x, b]), self.number(0)))
            case "generalise":
                return (
                    x,
                    self.domain(),
                    assume(self.choice([self.comparison(0), apply("Integer", x), x >= 1])),
                )
            case "specialise":
                return assume(apply(self.choice(["ForAll", "Exists"]), x, self.domain(), first)), b
            case "domain_kind":
                return (self.choice([self.domain(), REALS]),)
            case "identity":
                return self.choice([b * c / c, b * c * c**-1, b + c - c, b * c]), b, *self.signs(c)
            case "rescale":
                return (
                    apply(self.choice(RELATIONS), self.choice([b * c, b / c]), 0),
                    self.choice([b, -b]),
                    *self.signs(c),
                )
            case "integrality":
                return (self.number(2, ARITHMETIC),)
            case "enclosure":
                return (self.comparison(2, ops=SMOOTH, leaves=(0, 1, 2)),)
            case "polynomial":
                goal, *premises = (self.comparison(ops=ARITHMETIC) for _ in "abc")
                return apply("Or", goal, self.comparison(ops=ARITHMETIC)), *map(assume, premises)
            case "mean_value":
                return self.number(2, SMOOTH), X, *self.sample([-2, -1, 0, 1, 2], 2), self.choice([">", ">="])
            case "member":
                return b, self.domain()
            case "rebind":
                domain, new = self.domain(), self.choice([b + c - c, b * 1, self.number(1)])
                total = apply("integral", x, domain, b)
                term = self.choice(
                    [total + a, apply("integral", self.choice(VARIABLES), self.domain(), total)]
                )
                return term, "integral", assume(apply("ForAll", x, domain, equal(b, new)))
        raise AssertionError(f"no arguments are known for {rule}")


def value(formula, x, y):
    """None where the evaluator cannot tell, and "undefined"."""
    try:
        return decide_closed(formula, {**MODEL, "x": x, "y": y}, 3000)
    except Undefined:
        return "undefined"
    except Undecided:
        return None


def on_a_grid(formula):
    """The evaluator cannot try every real number, so a premise about an interval is tried at some of them."""
    if formula.op != "ForAll" or formula.args[1] is not REALS:
        return (
            formula.with_args(map(on_a_grid, formula.args)) if formula.op in ("And", "Implies") else formula
        )
    step = var("step")
    return apply("ForAll", step, apply("range", -16, 16), substitute(formula.args[2], {X: step / 8}))


UNCHECKED = {"assume", "axiom", "cite"}
# The evaluator has no derivatives and no real integrals. `test_analysis.py` holds these rules to numerical ones.
OF_CALCULUS = {"differentiate", "antiderivative"}


@pytest.mark.parametrize("rule", sorted(RULES.keys() - UNCHECKED - OF_CALCULUS))
def test_what_a_rule_accepts_is_true(rule):
    writer, seen = Writer(rule), Counter()
    for _ in range(ROUNDS):
        arguments = [as_term(a) if type(a) is int else a for a in writer.arguments(rule)]
        with suppress(Rejected):
            theorem = RULES[rule](*arguments)
            given, conclusion = all_of(sorted(theorem.hypotheses, key=show)), on_a_grid(theorem.conclusion)
            for x, y in writer.sample(list(product(POINTS, POINTS)), 8):
                if value(given, x, y) is True:
                    seen[value(conclusion, x, y)] += 1
                    assert not seen[False], f"{show(given)} |- {show(theorem.conclusion)} at {x}, {y}"
    assert seen[True] > 20


def test_the_kernel_and_the_evaluator_agree_on_what_is_defined_and_true():
    writer, seen = Writer(0), Counter()
    for _ in range(4 * ROUNDS):
        formula = writer.formula()
        for x, y in writer.sample(list(product(POINTS, POINTS)), 4):
            plain, spelled_out = value(formula, x, y), value(asserted(formula), x, y)
            if None not in (plain, spelled_out):
                seen[plain] += 1
                assert spelled_out is (plain is True), f"{show(formula)} at {x}, {y}"
    assert min(seen[outcome] for outcome in (True, False, "undefined")) > 50
