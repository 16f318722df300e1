"""What is said of a step that is not simply proved: its conditions, its witness and its repair."""

import pytest

from occam_sym.checking.paper.proving import attempts, with_own_facts
from occam_sym.errors import InputError
from occam_sym.report.findings import mark_of
from tests.papers import check, declared, paper_of

BINOMIAL = declared("integer m", r"real p, \delta", r"random k \sim \mathrm{Binomial}(m, p)")
BINOMIAL += declared(r"assume m \ge 1; p \in [0,1]; 0 < \delta \le 1")
TAIL = r"\Pr[p > \mathrm{Bin}^{-1}(m, k, \delta)] \le \delta"

CONDITIONAL = {
    r"\sqrt{x^2} = x": ["x >= 0"],
    r"\ln\frac{1}{\delta w} = \ln\frac{1}{\delta} + \ln\frac{1}{w}": ["delta > 0", "w > 0"],
    r"L(h) \le L(h) + \epsilon": ["epsilon >= 0"],
    r"\epsilon^2 \le \epsilon": ["epsilon >= 0", "epsilon <= 1"],
    r"\sup_h c L(h) = c \sup_h L(h)": ["c > 0"],
    r"\mathrm{Var}(X + b) = \mathrm{Var}(X)": ["b is fixed"],
    declared(r"let a = \frac{1}{n-1} b") + r"a = \frac{1}{n-1} b": ["n != 1"],
}
# Each with a piece of what the verdict must show that it took for granted.
PROVED_AS_READ = {
    r"\int_0^1 (f(x) + c\,g(x))\,dx = \int_0^1 f(x)\,dx + c \int_0^1 g(y)\,dy": "c is constant",
    r"1 - 1/e \ge 0.63": "Euler",
    r"\mathbb{E}[cX] = c\,\mathbb{E}[X]": "c is fixed",
    r"\mathbb{E}[\sum_{t=1}^T (X_t - Y_t)] = \mathbb{E}[\sum_{t=1}^T X_t] - \mathbb{E}[\sum_{t=1}^T Y_t]": "T is fixed",
    r"E_{(x,y) \sim P}[f(x) + g(x,y)] = E_{(x,y) \sim P}[f(x)] + E_{(x,y) \sim P}[g(x,y)]": "exists",
    r"\sum_{t=1}^T (a_t - a_{t+1}) = a_1 - a_{T+1}": "T is a whole number",
    r"\sup_h \mathbb{E}[L(h)] \le \mathbb{E}[\sup_h L(h)]": "exists",
    BINOMIAL + TAIL: r"\delta is fixed",
}


@pytest.mark.parametrize("latex", PROVED_AS_READ)
def test_a_proof_shows_what_was_inferred(latex):
    [step] = check(latex)
    assert step.verdict == "proved"
    assert any(PROVED_AS_READ[latex] in said.fact and said.basis != "stated" for said in step.context)


@pytest.mark.parametrize("latex", CONDITIONAL)
def test_conditional(latex):
    [step] = check(latex)
    assert step.verdict == "conditional"
    assert [c for c in step.result.conditions if not c.startswith("Integrable")] == CONDITIONAL[latex]


@pytest.mark.parametrize(
    "latex",
    [
        r"\Pr[X \le \delta Y] \ge 1 - \delta",
        r"\sum_{r=1}^p a_r^2 \le p\,b^2",
        declared(r"assume 0 < \delta \le 1") + r"f(x)^2 / \delta \le \delta f(x)^2",
        r"\sum_{u=s+1}^t a_u \ge \sum_{u=s+1}^t 2",
        r"f(x) = 0 \implies f(x) + g(x) = 0",
        declared("random X") + r"\mathbb{E}[XY] = X\mathbb{E}[Y]",
        r"\sup_{h \in B(x)} E_{(x,y) \sim D}[f(h,y)] \le E_{(x,y) \sim D}[\sup_{h \in B(x)} f(h,y)]",
        r"\mathbf{1}[f(x) \le 0] \le 2 f(x) g(x)^2",
    ],
)
def test_no_condition_is_offered_that_empties_the_step_or_leaves_it_false(latex):
    [step] = check(latex, timeout=1)
    assert step.verdict == "unknown", step.result.conditions


NO_ALARM = {
    r"L(h) \le \hat{L}(h) + \epsilon": r"`real \epsilon`, `atom L(h), \hat{L}(h)`",
    r"c = \frac{a}{b}": "if this defines c",
    r"x \ge 0": "`real x`",
    declared("real a", "assume b > 0") + r"a \le b": "`real b`",
    declared("real x") + r"x^2 \le 2 \quad \text{for small $x$}": "a remark",
    declared("real x") + r"\implies x \le 2": "a remark",
    declared("real x, y") + r"x \le y + 1 \quad \text{(as $x \le y$)}": "a remark",
    declared("real x", "assume x = e") + r"x \ge 2": "`real e`",
    declared("integer x_0") + r"\sum_{i=1}^2 x_i = 2 x_0": "`atom x_i`",
    r"\ln 2 = 0.693": "printed digits",
}


@pytest.mark.parametrize("latex", NO_ALARM)
def test_a_witness_that_the_prose_may_answer_is_only_a_candidate(latex):
    [step] = check(latex, timeout=2)
    assert (step.verdict, step.repair) == ("unknown", "")
    assert step.result.sides
    assert NO_ALARM[latex] in step.result.reason


@pytest.mark.parametrize(
    "latex",
    [
        declared("real y", r"assume y = \int_0^1 t\,dt") + "y = 1/2",
        declared("real a, b", r"assume a = \sup_h f(h); b = \inf_h f(h)") + r"b \le a",
        declared(r"atom \|x\|, \|y\|, \|x + y\|") + r"\|x + y\| \le \|x\| + \|y\|",
    ],
)
def test_notation_keeps_its_meaning_in_a_declaration(latex):
    assert check(latex, timeout=2)[0].verdict in ("proved", "unknown")


def test_one_whole_member_does_not_make_its_family_whole():
    [step] = check(
        declared("integer x_0") + r"\sum_{i=1}^2 \lfloor x_i \rfloor = \sum_{i=1}^2 x_i", timeout=2
    )
    assert step.verdict == "unknown"


def test_a_witness_gives_equal_atoms_equal_values():
    [step] = check(declared("real x, y", "atom f(x), f(y)", r"assume x \le y; y \le x") + "f(x) = f(y)")
    assert step.verdict == "proved"
    [step] = check(declared("real x, y", "atom f(x), f(y)") + r"f(x) - f(y) \le |x - y|")
    assert step.verdict == "refuted"
    assert step.result.witness["x"] != step.result.witness["y"]


REPAIRS = {
    r"\ln 20 \le 2.99": "log(20) <= 3",
    declared("real n", "assume n > 0") + r"\sqrt{\frac{\ln 2}{2n}} \le \frac{0.58}{\sqrt{n}}": (
        "sqrt(log(2)/(2*n)) <= 0.59/sqrt(n)"
    ),
    r"3 \cdot 7 = 22": "3*7 == 21",
    declared("real a, b") + r"(a+b)^2 = a^2 + ab + b^2": "(a + b)**2 == a**2 + 2*a*b + b**2",
    declared("real a, b") + r"(a-b)^2 = a^2 + 2ab + b^2": "(a - b)**2 == a**2 - 2*a*b + b**2",
    declared("real x") + r"e^x \le 1 + x": "exp(x) >= 1 + x",
    declared("real x") + r"e^x > 1 + x": "exp(x) >= 1 + x",
    declared("real x, y") + r"\sqrt{x^2}\,e^y = x e^y": "sqrt(x**2)*exp(y) >= x*exp(y)",
    declared("real t, n, d", "assume n > 0; d > 0") + r"e^{-2nt} \le d \iff t \ge \frac{\ln(1/d)}{n}": (
        "Equivalent(exp(-(n*t)) <= d, t >= log(1/d)/n)"
    ),
}


@pytest.mark.parametrize("latex", REPAIRS)
def test_refuted_with_a_repair(latex):
    [step] = check(latex)
    assert (step.verdict, step.repair) == ("refuted", REPAIRS[latex])


def test_a_true_probability_statement_is_proved():
    [step] = check(BINOMIAL + declared(r"fixed \delta") + TAIL)
    assert step.verdict == "proved"


def test_a_false_probability_statement_is_refuted():
    [step] = check(BINOMIAL + declared(r"fixed \delta") + TAIL.replace(">", r"\ge"))
    assert (step.verdict, step.result.witness["p"]) == ("refuted", "1")
    assert step.repair == "Pr(p > Bin_inv(m, k, delta)) <= delta"


def test_a_slip_is_marked_where_it_starts():
    steps = check(r"""\begin{align}
        L &= (a+b)^2 \\
          &= a^2 + ab + b^2 \\
          &= b^2 + ab + a^2 \\
          &\le R \\ % occam: cite a lemma
        w &:= 2 \\
        1 + 1 &= 3
        \end{align}""")
    assert list(map(mark_of, steps)) == ["open", "slip", "proved", "assumed", "assumed", "refuted"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [(["assume x > 1; x < 0"], "contradict"), (["let x = y + 1", "let y = 2x"], "defined by itself")],
)
def test_impossible_declarations_prove_nothing(lines, message):
    with pytest.raises(InputError, match=message):
        check(declared(*lines) + "x = 5")


def test_the_first_search_has_only_the_facts_about_the_symbols_of_its_step():
    paper = paper_of(r"Let $x > 0$ and $y > x^2$. Then \[ |x| = x \]")
    situation = paper.situation(paper.steps[-1])
    first = next(attempts(situation, ()))
    assert len(first.obligation.facts) == 2
    assert [fact.evidence.fact for fact in with_own_facts(situation, first).obligation.facts] == ["x>0"]


@pytest.mark.parametrize(("noun", "verdict"), [("step size", "proved"), ("log step size", "conditional")])
def test_a_noun_gives_the_sign_that_its_meaning_has(noun, verdict):
    assert check(rf"Let $\eta$ be the {noun}. Then \[ |\eta| = \eta \]")[-1].verdict == verdict


@pytest.mark.parametrize(
    ("premises", "verdict"),
    [
        (r"With probability at least $1-\delta$, \[ X + Y \le a. \]", "proved"),
        (r"With probability at least $1-2\delta$, \[ X + Y \le a. \]", "conditional"),
        (
            r"With probability $1-\delta$, \[ X \le a. \] With probability $1-\delta$, \[ Y \le 0. \]",
            "conditional",
        ),
    ],
)
def test_a_claimed_probability_must_be_that_of_the_premises(premises, verdict):
    claim = r" Hence with probability at least $1-\delta$, \[ 2X + 2Y \le 2a. \]"
    assert check(premises + claim, None)[-1].verdict == verdict
