"""An axiom is a claim like any other to the refuter, once its domains and formulas are made definite.

Those whose premises the refuter cannot meet are tried in a model made for them.
"""

from itertools import product

import pytest
from flint import ctx, fmpq

from occam_sym.balls.evaluate import decide_closed, enclose
from occam_sym.balls.scope import VECTORS, Table, Vectors, key_of
from occam_sym.kernel.algebra import enclosure
from occam_sym.kernel.axioms import AXIOMS
from occam_sym.kernel.theorem import Rejected
from occam_sym.search.refuter import find_witness
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.binding import body_at, substitute
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import CLASS, SAMPLE, ZERO, Term, apply, as_term, conjuncts, subterms, var
from tests.soundness.test_analysis import DISCRETE, SMOOTH
from tests.soundness.test_calculus import OF_LIMITS

DOMAINS = (CLASS, Term("measure", name="Q"), apply("range", 1, var("size")))


def definite(term, domain):
    if term.op == "domain":
        return domain if term.name == "D" else CLASS
    args = [definite(arg, domain) for arg in term.args]
    return Term("item", args or [ZERO], term.name) > 0 if term.op == "holds" else term.with_args(args)


def counterexamples(statement):
    instances = dict.fromkeys(definite(statement, domain) for domain in DOMAINS)
    return [found.witness for claim in instances if (found := find_witness(Problem(claim), 1))]


def parts(name):
    """The premises and the conclusion."""
    statement = parse_schema(AXIOMS[name])
    return statement.args if statement.op == "Implies" else (apply("True"), statement)


OF_THE_SAMPLE = [
    *("binomial_values", "binomial_mean", "binomial_distribution", "binomial_mirror", "p_value"),
    *("independent_product", "independent_in_turn", "tower", "family_spliced"),
    *("expect_given", "measurable", "given_points", "given_alike", "given_converges"),
    *("tower_nested", "tower_converges"),
]
PAIRS = Vectors({fmpq(2 * x + y): (1, [fmpq(x), fmpq(y)]) for x, y in product((0, 1), repeat=2)})
SERIES = ["series_shift", "exponential_series", "euler_series"]
CUT_SHORT = ["induction", "series_bounded"]
OF_A_LIMIT = ["archimedes", "stirling_limit"]


ELSEWHERE = {"sum_divergent", *OF_THE_SAMPLE, *SERIES, *CUT_SHORT, *OF_A_LIMIT, *DISCRETE, *SMOOTH}
ELSEWHERE |= {*OF_LIMITS, "Gamma", "change_of_variable"}


@pytest.mark.parametrize("name", sorted(AXIOMS.keys() - ELSEWHERE))
def test_an_axiom_has_no_small_counterexample_and_its_opposite_has_one(name):
    premises, conclusion = parts(name)
    assert counterexamples(parse_schema(AXIOMS[name])) == []
    assert counterexamples(apply("Implies", premises, apply("Not", conclusion))) != []


def sample_model(p):
    """A and B are independent coins of bias p, and K is their sum."""
    outcomes = {fmpq(n): pair for n, pair in enumerate(product((0, 1), repeat=2))}
    masses = [(s, p ** (x + y) * (1 - p) ** (2 - x - y)) for s, (x, y) in outcomes.items()]
    counts = {"A": lambda x, y: x, "B": lambda x, y: y, "K": lambda x, y: x + y}
    tables = {
        f"#item {name} 1": Table({(s,): fmpq(count(*pair)) for s, pair in outcomes.items()})
        for name, count in counts.items()
    }
    return {key_of(SAMPLE): masses, "m": fmpq(2), "p": p, **tables}


@pytest.mark.parametrize("name", OF_THE_SAMPLE)
def test_an_axiom_of_probability_holds_of_two_coins(name):
    met = 0
    for p, first, d, j in product((fmpq(1, 3), fmpq(3, 4)), "AK", (0, fmpq(4, 9), 1), (-1, 1, 3)):
        written = {
            "X[s]": f"{first}[s]",
            "Y[s]": "B[s]",
            "Z[s]": "2*A[s] + B[s]",
            "X[i, s]": "(2 - i)*A[s] + (i - 1)*B[s]",
            "Holds(P, i)": "i == 2",
            "F[x]": "(Entry(x, 1) + 2)**Entry(x, 2)" if name == "family_spliced" else "3**x",
            "G[x]": "x - 5",
            "F[x, y]": "(x + 2)**y",
        }
        values = {parse_schema(symbol): parse_schema(value) for symbol, value in written.items()}
        premises, conclusion = (substitute(part, values) for part in parts(name))
        model = {**sample_model(p), "d": fmpq(d), "j": fmpq(j), "a": fmpq(1), "b": fmpq(2)}
        model |= {"s": fmpq(abs(j)), "u": fmpq(1), VECTORS: PAIRS}
        if decide_closed(premises, model):
            met += 1
            assert decide_closed(conclusion, model)
    assert met


@pytest.mark.parametrize(
    "text",
    [
        "Measurable(Random(A[t], t), Random(K[t], t))",
        "ForAll((r, Given(Random(K[t], t), 1)), A[r] == A[1])",
        "Sum(A[r], (r, Given(Random(K[t], t), 1))) == Sum(A[r], (r, Given(Random(K[t], t), 3)))",
        "Sum(ExpectGiven(Random(A[t], t), Random(B[t], t), r), (r, Given(Random(A[t], t), 3))) == 1",
    ],
)
def test_what_does_not_hold_given_a_variable_is_false_of_two_coins(text):
    assert decide_closed(parse_schema(text), sample_model(fmpq(1, 3))) is False


@pytest.mark.parametrize("name", SERIES)
def test_a_series_has_its_sum(name):
    values = {"F[i]": "1/(i + 5)**3", "a": "2", "n": "-3", "x": "-7/2"}
    statement = substitute(
        parse_schema(AXIOMS[name]), {parse_schema(k): parse_schema(v) for k, v in values.items()}
    )
    [equation] = [t for t in subterms(statement) if t.op == "=="]
    assert all(decide_closed(part) for part in subterms(statement) if part.op == "Integrable")
    with ctx.workprec(128):
        assert abs(enclose(equation.args[0] - equation.args[1])) < 1e-25


def cut_short(term):
    """Up to 2, and not up to oo."""
    args = [cut_short(arg) for arg in term.args]
    return apply("range", *args, 2) if term.op == "from" else term.with_args(args)


@pytest.mark.parametrize("name", CUT_SHORT)
def test_an_axiom_about_all_integers_holds_of_the_first_few(name):
    premises, conclusion = map(cut_short, parts(name))
    premises = apply("And", premises, var("a") <= 2)
    assert counterexamples(apply("Implies", premises, conclusion)) == []
    assert counterexamples(apply("Implies", premises, apply("Not", conclusion))) != []


@pytest.mark.parametrize("name", OF_A_LIMIT)
def test_where_the_conclusion_fails_a_large_integer_breaks_the_premise(name):
    [premise], conclusion = conjuncts(parts(name)[0]), parts(name)[1]
    for u, b in product((-1000, 1000), repeat=2):
        model = {"u": fmpq(u), "b": fmpq(b), "c": fmpq(1, 10**9), "x": fmpq(1, 10**9)}
        assert not decide_closed(conclusion, model)
        assert not decide_closed(body_at(premise, as_term(10**14)), model)


@pytest.mark.parametrize(
    "text",
    [
        "Implies(And(0 <= q, q <= 1, c >= 0), kl_inv(q, c) < 1)",
        "Implies(Integrable(F[x], (x, D)), ForAll((y, D), F[y] <= Sum(F[x], (x, D))))",
        "Sum(c, (x, D)) == c",
        "Equivalent(Exists((x, D), Holds(P, x)), ForAll((x, D), Holds(P, x)))",
        "Sum(F[i], (i, a, b)) == Sum(F[i], (i, a, b - 1)) + F[b]",
    ],
)
def test_an_axiom_without_its_side_condition_would_be_caught(text):
    assert counterexamples(parse_schema(text)) != []


@pytest.mark.parametrize("term", ["(-1)**i/i", "1/i", "(-1)**i"])
def test_the_evaluator_gives_no_other_value_to_a_sum_that_does_not_converge_absolutely(term):
    with pytest.raises(Rejected):
        enclosure(parse_schema(f"Sum({term}, (i, 1, oo)) != 0"))
