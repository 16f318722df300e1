"""Each rule at work, and each of its side conditions broken."""

import pytest

from occam_sym.kernel import certificate  # noqa: F401  (it registers every rule)
from occam_sym.kernel.theorem import RULES, Rejected, Theorem, rule
from occam_sym.syntax.schemas import parse_schema, parse_symbol
from occam_sym.terms.binding import canonical, same
from occam_sym.terms.term import Term, var

t = parse_schema


def run(name, *args):
    """Text is a term; `[text]` is that formula assumed, and `{text}` is a plain string."""
    return RULES[name](*map(argument, args))


def argument(written):
    match written:
        case str():
            return t(written)
        case list():
            return run("assume", *written)
        case set():
            return min(written)
        case tuple():
            return run(*written)
    return written


def domain(limits):
    return parse_symbol("D", limits)[1]


RANGE, REALS, CLASS, P = map(domain, ["(_, 1, n)", "Reals", "Class", "(_, Measure(P))"])
ANY = Term("domain", name="D")
INSIDE = "ForAll((x, Reals), Implies(a < x < b, "

# The rule with its arguments, the conclusion, and the hypotheses.
USES = [
    (("assume", "x > 0"), "x > 0", ["x > 0"]),
    (("cite", {"lemma"}, "x == x"), "x == x", []),
    (("axiom", {"exp_positive"}), "exp(x) > 0", []),
    (("discharge", "And(x > 0, y > 0)", ["x > 0"]), "Implies(And(x > 0, y > 0), x > 0)", []),
    (("discharge", "Or(x > 0, y > 0)", ["x > 0"]), "Implies(Or(x > 0, y > 0), x > 0)", ["x > 0"]),
    (
        ("gather", "And(y > 0, x > 0)", ["x > 0"], ["0 < z < 1"], ["y > 0"]),
        "And(y > 0, x > 0)",
        ["x > 0", "0 < z < 1", "y > 0"],
    ),
    (("detach", ["Implies(x > 0, y > 0)"], ["x > 0"]), "y > 0", ["Implies(x > 0, y > 0)", "x > 0"]),
    (("instance", ("axiom", {"exp_add"}), "x", "y", "y", "x"), "exp(y + x) == exp(y)*exp(x)", []),
    (
        (
            "instance",
            ("cite", {"_"}, "ForAll((x, D), Holds(P, x))"),
            ANY,
            domain("(_, 1, x)"),
            "Holds(P, u)",
            "u <= x",
        ),
        "ForAll((j, 1, x), j <= x)",
        [],
    ),
    (
        (
            "instance",
            ("cite", {"_"}, "ForAll((x, Reals), ForAll((y, D), Holds(P)))"),
            ANY,
            domain("(_, 1, x)"),
            "Holds(P)",
            "y > 0",
        ),
        "ForAll((u, Reals), ForAll((v, 1, x), y > 0))",
        [],
    ),
    (
        ("instance", ("cite", {"_"}, "Sum(c*F[i], (i, a, b)) > 0"), "c", "i", "F[j]", "Sum(i*j, (i, 1, j))"),
        "Sum(i*Sum(v*u, (v, 1, u)), (u, a, b)) > 0",
        [],
    ),
    (("chain", "a", ["a == b"], ["c == b"]), "a == c", ["a == b", "c == b"]),
    (
        ("rewrite", "i + Sum(i*x, (i, 1, i))", ["i == 3"]),
        "i + Sum(i*x, (i, 1, i)) == 3 + Sum(i*x, (i, 1, 3))",
        ["i == 3"],
    ),
    (
        ("rewrite", "Sum(i*x, (i, 1, n))", ["x == i"]),
        "Sum(i*x, (i, 1, n)) == Sum(j*i, (j, 1, n))",
        ["x == i"],
    ),
    (("generalise", "i", RANGE, ["1 <= i"]), "ForAll((i, 1, n), 1 <= i)", []),
    (
        ("specialise", ["ForAll((x, Reals), Exists((y, Reals), y > x))"], "y"),
        "Exists((z, Reals), z > y)",
        ["ForAll((x, Reals), Exists((y, Reals), y > x))"],
    ),
    (
        ("specialise", ("cite", {"_"}, "ForAll((i, 1, n), i > 0)"), "x"),
        "Implies(And(Integer(x), 1 <= x, x <= n), x > 0)",
        [],
    ),
    (("domain_kind", P), "Probability(Measure(P))", []),
    (("domain_kind", CLASS), "Countable(Class)", []),
    (("member", "x", RANGE), "Equivalent(In(x, Range(1, n)), And(Integer(x), 1 <= x, x <= n))", []),
    (
        ("rebind", "Sup(f[y], (y, D))", {"Sup"}, ["ForAll((x, D), f[x] == x)"]),
        "Sup(f[y], (y, D)) == Sup(x, (x, D))",
        ["ForAll((x, D), f[x] == x)"],
    ),
    (
        ("differentiate", t("Derivative(log(x), x)").args[0], "a"),
        "Implies(a > 0, And(Differentiable(log(x), x, a), Derivative(log(x), x, a) == 1/a))",
        [],
    ),
    (
        ("antiderivative", "Integral(1, (x, a, b))", "x"),
        f"Implies(And(a <= b, {INSIDE}1 == 1)), Or(Integrable(1, (x, Interval(a, b))), {INSIDE}1 >= 0)),"
        f" {INSIDE}1 <= 0)))), And(Integrable(1, (x, Interval(a, b))), Integral(1, (x, a, b)) == b - a))",
        [],
    ),
    (
        ("identity", "(x**2 - 1)/(x - 1)", "x + 1", ["x - 1 > 0"]),
        "(x**2 - 1)/(x - 1) == x + 1",
        ["x - 1 > 0"],
    ),
    (("rescale", "a/y < 1", "y - a", ["y < 0"]), "Equivalent(a/y < 1, y - a < 0)", ["y < 0"]),
    (("integrality", "2*n**2 - m/2"), "Implies(And(Integer(m/2), Integer(n)), Integer(2*n**2 - m/2))", []),
    (("enclosure", "max(pi, E, 1) < 22/7"), "max(max(pi, E), 1) < 22/7", []),
    (("enclosure", "kl(1/2, 1) > 5"), "Implies(Or(And(1 > 0, 1 < 1), 1/2 == 1), kl(1/2, 1) > 5)", []),
    (("polynomial", "log(x)*y > 0", ["log(x) > 1"], ["y > 0"]), "log(x)*y > 0", ["log(x) > 1", "y > 0"]),
    (
        ("mean_value", "sqrt(x)", "x", "a", "b", {">"}),
        "Implies(And(a < b, a >= 0, b >= 0, ForAll((x, Reals), Implies(a < x < b, And(x > 0, 1/(2*sqrt(x)) > 0)))),"
        " sqrt(b) > sqrt(a))",
        [],
    ),
]

MISUSES = [
    (("assume", "x"), "wrong arguments"),
    (("cite", {"lemma"}, "x"), "wrong arguments"),
    (("axiom", {"choice"}), "no axiom"),
    (("discharge", "x > 0", "x > 0"), "wrong arguments"),
    (("gather", "x > 0", ["Or(x > 0, y > 0)"]), "premise is missing"),
    (("detach", ["Or(x > 0, y > 0)"], ["x > 0"]), "not an implication"),
    (("detach", ["Implies(And(x > 0, z > 0), y > 0)"], ["x > 0"]), "premise is missing"),
    (("instance", ["x > 0"], "x", "0"), "has hypotheses"),
    (("instance", ("axiom", {"e"}), "E", "3"), "cannot substitute"),
    (("instance", ("axiom", {"e"}), "exp(x)", "3"), "cannot substitute"),
    (("instance", ("axiom", {"e"}), "x", "x > 0"), "cannot substitute"),
    (("instance", ("axiom", {"e"}), "F[1]", "3"), "cannot substitute"),
    (("instance", ("axiom", {"e"}), "F[x, x]", "3"), "cannot substitute"),
    (("instance", ("domain_kind", P), P, RANGE), "cannot substitute"),
    (("instance", ("domain_kind", CLASS), CLASS, REALS), "cannot substitute"),
    (("instance", ("axiom", {"e"}), "x"), "wrong arguments"),
    (("chain", "a", ["a <= b"]), "not an equation"),
    (("chain", "a", ["b == c"]), "do not join up"),
    (("rewrite", "a > 0", ["Implies(a > 0, b > 0)"]), "not an equation"),
    (("generalise", "x + 1", REALS, ["y > 0"]), "not a new variable"),
    (("generalise", "n", RANGE, ["Integer(n)"]), "not a new variable"),
    (("generalise", "x", REALS, ["x > 0"]), "mentions the variable"),
    (("generalise", "i", RANGE, ["2 <= i"]), "mentions the variable"),
    (("generalise", "h", CLASS, [Term("In", [var("h"), P])]), "mentions the variable"),
    (("specialise", ["Exists((x, Reals), x > 0)"], "0"), "not a universal"),
    (("detach", ("specialise", ["ForAll((h, Measure(P)), h > 0)"], "0")), "premise is missing"),
    (("detach", ("specialise", ["ForAll(h, w(h) > 0)"], "0")), "premise is missing"),
    (("domain_kind", REALS), "nothing is known"),
    (("member", "x", "y"), "wrong arguments"),
    (("rebind", "x", {"Sup"}, ["ForAll((i, D), f[i] <= c)"]), "not an equation"),
    (("rebind", "x", {"Sup"}, ["Exists((i, D), f[i] == c)"]), "not a universal"),
    (("rebind", "x", {"ForAll"}, ["ForAll((i, D), f[i] == c)"]), "wrong arguments"),
    (("antiderivative", "Sum(x, (x, 0, 1))", "x**2/2"), "no interval"),
    (("antiderivative", "Integral(x, (x, 0, x))", "x**2/2"), "ends depend"),
    (("differentiate", "Random(s, s)", "x"), "not a function over the reals"),
    (("domain_kind", ANY), "nothing is known"),
    (("identity", "x/x", "1"), "sides differ"),
    (("identity", "x*x**-1", "1"), "sides differ"),
    (("identity", "(x*y)/(x*y)", "1", ["x > 0"]), "sides differ"),
    (("identity", "x/x", "1", ["x >= 0"]), "not a strict sign"),
    (("identity", "x/x", "1", ["x > -1"]), "not a strict sign"),
    (("identity", "1/(x - x)", "1", ["x - x > 0"]), "divisor is 0"),
    (("identity", "((x + y)**64)**64", "1"), "too large"),
    (("identity", "((((2**64)**64)**64)**64)**64", "1"), "too large"),
    (("rescale", "Integer(x)", "x"), "not a comparison"),
    (("rescale", "x < x", "y"), "only one side"),
    (("rescale", "x < 1", "0"), "only one side"),
    (("rescale", "x < 1", "1 - x"), "may not be positive"),
    (("rescale", "x*y < 0", "x"), "may not be positive"),
    (("rescale", "x*y < 0", "x", ["y != 0"]), "may not be positive"),
    (("rescale", "x*y < 0", "x", ["y < 0"]), "may not be positive"),
    (("rescale", "x*y < 0", "x", ["y/z > 0"], ["z != 0"]), "may not be positive"),
    (("rescale", "x*y < 0", "x", ["y >= 0"]), "not a strict sign"),
    (("detach", ("integrality", "1/2")), "premise is missing"),
    (("detach", ("integrality", "2**-1")), "premise is missing"),
    (("detach", ("integrality", "(10**100)**-64")), "premise is missing"),
    (("detach", ("integrality", "1/((10**100)**64)")), "premise is missing"),
    (("detach", ("integrality", "2**n"), ["Integer(n)"]), "premise is missing"),
    (("enclosure", "x == x"), "has variables"),
    (("enclosure", "pi < 3"), "is false"),
    (("enclosure", "1/0 == 1/0"), "denominator"),
    (("enclosure", "F[1] == F[1]"), "no value"),
    (("enclosure", "Sum(1, h) == 1"), "no value"),
    (("enclosure", "Sum(1/i, (i, 1, oo)) > 0"), "does not converge"),
    (("enclosure", "Not(Integrable(0, (i, Sum(1, (j, 1, oo)), oo)))"), "which series"),
    (("enclosure", "Not(Integrable(0*Sum(1, (j, 1, oo)), (i, 1, oo)))"), "which series"),
    (("polynomial", "x**2 > 0"), "does not confirm"),
    (("polynomial", "x/x == 1"), "does not confirm"),
    (("polynomial", "sqrt(x) >= 0"), "does not confirm"),
    (("polynomial", "Sum(i, (i, 1, n)) == Sum(i, (j, 1, n))"), "does not confirm"),
    (("mean_value", "x", "x", "0", "x", {">"}), "ends depend"),
    (("mean_value", "x", "2*x", "0", "1", {">"}), "ends depend"),
    (("mean_value", "x", "x", "0", "1", {"=="}), "unknown relation"),
    *(
        (("mean_value", f, "x", "0", "1", {">="}), "no derivative")
        for f in ("floor(x)", "abs(x)", "F[x]", "Bin(x, 1, x)", "Product(x, (i, 1, n))")
    ),
]


@pytest.mark.parametrize(("step", "conclusion", "hypotheses"), USES)
def test_a_rule_concludes(step, conclusion, hypotheses):
    theorem = run(*step)
    assert same(theorem.conclusion, t(conclusion)), theorem
    assert theorem.hypotheses == {canonical(t(h)) for h in hypotheses}


@pytest.mark.parametrize(("step", "complaint"), MISUSES)
def test_a_broken_side_condition_is_rejected(step, complaint):
    with pytest.raises(Rejected, match=complaint):
        run(*step)


def test_every_rule_is_used_and_misused():
    assert {step[0] for step, *_ in USES} == set(RULES)
    inner = {step[1][0] for step, _ in MISUSES if isinstance(step[1], tuple)}
    assert {step[0] for step, _ in MISUSES} | inner == set(RULES)


@pytest.mark.parametrize(
    ("f", "needed"),
    [
        ("1/x", "a != 0"),
        ("x**-2", "a != 0"),
        ("log(x)", "a > 0"),
        ("x**y", "a > 0"),
        ("Bin(m, k, x)", "k < m"),
    ],
)
def test_the_mean_value_theorem_asks_for_continuity_at_the_ends(f, needed):
    at_a = run("mean_value", f, "x", "a", "b", {">="}).conclusion.args[0].args[1]
    assert t(needed) in (at_a, *at_a.args)


@pytest.mark.parametrize("name", ["%0", "%0'", "%1", "#outcome"])
def test_a_free_variable_may_have_the_name_of_a_standard_bound_one(name):
    free, bound = (Term("ForAll", [var("x"), REALS, v > 0]) for v in (var(name), var("x")))
    with pytest.raises(Rejected, match="premise is missing"):
        run("gather", bound, [free])
    with pytest.raises(Rejected, match="mentions the variable"):
        run("generalise", var(name), REALS, [free])


def test_only_a_rule_makes_a_theorem():
    with pytest.raises(Rejected):
        Theorem(object(), t("False"), frozenset(), "axiom", ())


def test_no_argument_escapes_the_record_of_a_step():
    with pytest.raises(Rejected, match="wrong arguments"):
        RULES["assume"](t("x > 0"), formula=t("False"))


def test_a_rule_concludes_a_formula(monkeypatch):
    monkeypatch.setitem(RULES, "<lambda>", None)  # so that it is taken out again
    with pytest.raises(Rejected, match="not a formula"):
        rule("n")(lambda number: number)(t("x"))
