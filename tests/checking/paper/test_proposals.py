import pytest

from occam_sym.checking.paper.proposals import propose
from occam_sym.reader.paper import Paper
from tests.papers import check, check_here, paper_of

TEXT = r"""
Draw $m$ examples. For any $\delta \in (0,1)$, let $c = \frac{\ln(1/\delta)}{m}$. If $c > 1$ the bound is vacuous.
\[ \frac{1}{m}\sum_{i=1}^m e^{-mc} = \delta \le L \]
\[ \mathbb{E}[\lambda X] = \lambda\,\mathbb{E}[X] + X \]
"""


def lines_for(source, **options):
    return [line.removeprefix("% occam: ") for line in propose(paper_of(source), **options)]


def test_ranges_and_definitions_come_from_the_text_with_their_places():
    assert lines_for(TEXT) == [
        "at paper.tex:3-3",
        r"let c = \frac{\ln(1/\delta)}{m}  % paper.tex:2",
        r"assume \delta\in(0,1)  % paper.tex:2",
    ]


def test_only_on_request_do_they_let_a_witness_refute():
    source = r"\[ \sum_{i=1}^n 1 = 10 \]"
    assert check("\n".join([*propose(paper_of(source)), source]))[0].verdict == "unknown"
    assert check("\n".join([*propose(paper_of(source), free=True), source]))[0].verdict == "refuted"


def test_each_meaning_of_a_symbol_keeps_to_its_lines():
    source = (
        "Let $x > 0$.\n\\[ |x| = x \\]\n\\[ y = y \\]\n\\[ x \\ge 0 \\]\nNow let $x < 0$.\n\\[ |x| = -x \\]"
    )
    assert lines_for(source) == [
        "at paper.tex:2-4",
        "assume x>0  % paper.tex:1",
        "",
        "at paper.tex:6-6",
        "assume x<0  % paper.tex:5",
    ]


def test_what_no_declaration_can_say_is_a_comment():
    assert lines_for("If $X > 0$ then \\[ |X| = X \\]") == ["% understood: X>0  % paper.tex:1"]


def verdicts_with_proposals(source, folder):
    path = folder / "paper.tex"
    path.write_text(source)
    path.with_suffix(".occam").write_text("\n".join(propose(Paper(path))))
    return [step.verdict for step in check_here(Paper(path))]


def test_a_step_gets_the_earlier_statement_that_it_uses(tmp_path):
    source = r"""The net has $\|x - y\| \le \epsilon$, and the map is $f(u) = 3u$.
        \[ d \le 2\|x - y\| \le 2\epsilon \]
        \[ s = f(x) - f(y) = 3(x - y) \]"""
    assert verdicts_with_proposals(source, tmp_path)[2::2] == ["proved", "proved"]


def test_what_a_chain_sets_out_to_show_is_not_assumed(tmp_path):
    source = "Theorem: \\[ R \\le 2a \\]\nProof: \\[ R \\le a + a = 2a \\]"
    assert verdicts_with_proposals(source, tmp_path) == ["unknown", "unknown", "proved"]


def test_statements_that_contradict_each_other_are_not_both_assumed(tmp_path):
    source = "First $a < b$. Later $a > b$.\n\\[ R \\le a + 1 \\le b + 1 \\]"
    assert verdicts_with_proposals(source, tmp_path) == ["unknown", "unknown"]


def test_a_line_is_not_proposed_if_an_earlier_one_makes_it_unreadable(tmp_path):
    source = "Let $C = a + b$ and let $C^t = a_t$, from $C^0$ on.\n\\[ C + C^t \\le 1 \\]"
    assert verdicts_with_proposals(source, tmp_path) == ["unknown"]


def test_an_example_of_a_function_does_not_define_it_for_the_whole_paper():
    source = r"\section{A} \[ h(x) \le 1 \] \section{B} Let $h(x) = w x$. \[ h(x) \le w \]"
    assert check(source.replace("h(x) \\le 1", "2 h(x) = 2 w x"))[0].verdict == "unknown"


USES = {
    "a definition in another section": r"""\section{A} Define \[ R(h) = \sum_{i=1}^n h(x_i) \]
        \section{B} \[ s \le 2 R(g) = \sum_{i=1}^n 2 g(x_i) \]""",
    "a definition by a product": r"Let $h(x) = w^\top x$. \[ s = h(x_i) + 1 = 1 + w^\top x_i \]",
    "an update rule": "Define \\[ x_{t+1} = 2 x_t + t \\]\n\\[ s = 3 x_t = 6 x_{t-1} + 3(t - 1) \\]",
    "the end of an earlier chain": "\\[ a \\le b = c \\]\n\\[ s = 2a \\le 2c \\]",
    "relative entropy": r"\[ s = 2\,\mathrm{KL}(Q \| P) = \mathbb{E}_{h \sim Q} \left[2 \ln\frac{Q(h)}{P(h)}\right] \]",
    "the product rule": r"\[ s = P(x) P(y \mid x) = P(y) P(x \mid y) \]",
    "a marginal": r"\[ s = P(y) = \sum_z P(z) P(y \mid z) \]",
    "a mean as a sum": r"\[ s = \sum_z P(z) f(z) = \mathbb{E}_{z \sim P}[f(z)] \]",
    "the variance": r"\[ s = \mathbb{V}_{x \sim D}(f(x)) \le \mathbb{E}_{x \sim D}[f(x)^2] \]",
}
MISUSES = {
    "a divergence turned round": r"\[ s = \mathrm{KL}(P \| Q) = \mathbb{E}_{h \sim Q} \ln\frac{Q(h)}{P(h)} \]",
    "a wrong condition": r"\[ s = P(x) P(x \mid y) = P(y) P(y \mid x) \]",
    "two entropies": r"\[ s = H(x) + 0\,\mathbb{E}_{x \sim P}[\ln P(x)] = H(y) \]",
    "a captured index": r"Let $R(h) = \sum_{i=1}^n h x_i$. \[ s = R(g_i) = \sum_{i=1}^n g_i x_i \]",
    "a captured index between limits": r"""Let $R(h) = \sum_{1 \le i \le n} h x_i$.
        \section{B} \[ s = R(g_i) = \sum_{1 \le i \le n} g_i x_i \]""",
    "a captured part of a draw": r"Let $R(h) = E_{(x,y) \sim D}[h y]$. \[ s = R(x) = E_{(x,y) \sim D}[x y] \]",
    "a captured differential": r"Let $F(a) = \int_0^1 a x\,dx$. \[ s = F(x) = \int_0^1 x x\,dx \]",
    "a constant made a parameter": r"Let $f(x) = x + y$. \[ s = f(y) + f(z) = 2y + 2z \]",
    "a constant named after the parameter": r"Let $f(x) = x - x_0$. \[ s = f(y) = y - y_0 \]",
    "a parameter renamed with an index": r"""Let $P(y) = \frac{e^y}{\sum_{y \in Y} e^y}$.
        \section{B} \[ s = P(y) = \frac{e^z}{\sum_{z \in Y} e^z} \]""",
    "digits run together": r"Let $f(x) = 2x$. \section{B} \[ s = f(3) = 23 \]",
    "a statement for distinct indices": r"""Note $a_i a_j = 0$ for $i \ne j$.
        \[ s = \sum_{i=1}^2 \sum_{j=1}^2 a_i a_j = 0 \]""",
    "one of two cases": r"Either $x > 0$ or $x < 0$. \[ s = |x| = -x \]",
    "an update at the wrong time": "Define \\[ x_{t+1} = 2 x_t + t \\]\n\\[ s = x_t = 2 x_{t-1} + t \\]",
}


@pytest.mark.parametrize("name", USES)
def test_a_step_gets_the_meaning_that_it_uses(name, tmp_path):
    assert verdicts_with_proposals(USES[name], tmp_path)[-1] in ("proved", "conditional")


@pytest.mark.parametrize("name", MISUSES)
def test_a_meaning_does_not_excuse_its_misuse(name, tmp_path):
    assert verdicts_with_proposals(MISUSES[name], tmp_path)[-1] == "unknown"


def test_a_theorem_is_no_premise_of_its_own_proof(tmp_path):
    source = "$R$ \\begin{theorem} $R = 2a$ \\end{theorem}\n\\[ R = a + a \\le b \\]"
    assert verdicts_with_proposals(source, tmp_path) == ["unknown", "unknown", "unknown"]


@pytest.mark.parametrize(
    "goal",
    [
        r"We will show that \[ R = 2a \]",
        r"We want \[ R \le 2a \]",
        r"\begin{theorem} We have \[ R \le 2a \] \end{theorem}",
        r"\begin{theorem} Let $a > 0$, so that \[ R = 2a \] \end{theorem}",
    ],
)
def test_a_goal_is_no_premise_in_another_form(goal, tmp_path):
    source = goal + "\n" + r"\begin{proof} \[ 2R \le 4a \le b \] \end{proof}"
    assert verdicts_with_proposals(source, tmp_path)[-2] == "unknown"


@pytest.mark.parametrize(
    "given",
    [
        r"\begin{theorem} Assume that $R \le 2a$. \end{theorem}",
        r"""\begin{lemma} We have \[ R \le 2a \] \end{lemma} \begin{proof} By $x$. \end{proof}
        \begin{theorem} $R \le b$ \end{theorem}""",
    ],
)
def test_a_hypothesis_and_an_earlier_lemma_are_premises(given, tmp_path):
    source = given + "\n" + r"\begin{proof} \[ 2R \le 4a \le 2b \] \end{proof}"
    assert verdicts_with_proposals(source, tmp_path)[-2] == "proved"


@pytest.mark.parametrize(("word", "verdict"), [("since", "proved"), ("and hence", "unknown")])
def test_what_follows_a_chain_is_a_premise_unless_it_is_concluded(word, verdict, tmp_path):
    source = rf"\[ 2R \le 4a \le b \] {word} $R \le 2a$."
    assert verdicts_with_proposals(source, tmp_path)[0] == verdict


def test_a_proof_names_the_open_step_that_it_rests_on():
    *_, step = check("Note that $a < b$.\n\\[ R \\le a + 1 \\le b + 1 \\]")
    assert (step.verdict, [place[-11:] for place in step.assumed]) == ("proved", ["paper.tex:1"])
