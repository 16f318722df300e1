import random

import pytest

from occam_sym.errors import InputError
from occam_sym.latex.writer import Notation, Row, chain, display, escape, formula
from occam_sym.syntax import parse
from occam_sym.terms.signature import BINDERS, NAMED, SIGNATURES
from occam_sym.terms.term import MalformedTerm, Term, apply, as_term, var
from tests.cases import load, problem_of
from tests.tex import faults, needs_pdflatex


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("q + sqrt(log(1/delta)/(2*m))", r"q + \sqrt{\frac{\ln\frac{1}{\delta}}{2m}}"),
        ("sqrt(c/m/2)", r"\sqrt{\frac{c}{2m}}"),
        ("sqrt(2)*sqrt(log(x))/(2*sqrt(m))", r"\sqrt{\frac{\ln x}{2m}}"),
        ("q + sqrt(2)*sqrt(c)*sqrt(q)*a/b", r"q + \frac{a\sqrt{2cq}}{b}"),
        ("2*sqrt(m)*sqrt(n)", r"2\sqrt{m}\,\sqrt{n}"),
        ("z + b + a", "z + b + a"),
        ("((a))*(b)", "ab"),
        ("a - (b - c)", "a - (b - c)"),
        ("a + (-b)*c", "a + (-bc)"),
        ("(-a)**2 + -a**2", "(-a)^2 - a^2"),
        ("(a**b)**c", "(a^b)^c"),
        ("(a/b)**2", r"\left(\frac{a}{b}\right)^2"),
        ("x*2", r"x \cdot 2"),
        ("2*(1/3)", r"2 \cdot \frac{1}{3}"),
        ("f*(x + 1)", r"f \cdot (x + 1)"),
        ("log(x)*y", r"\ln(x)y"),
        ("log(x*y)", r"\ln(xy)"),
        ("log(x)**2", r"(\ln x)^2"),
        ("factorial(2*n)", "(2n)!"),
        ("x**log(1/d)", r"x^{\ln(1/d)}"),
        ("exp(-m/8)", "e^{-m/8}"),
        ("x**(a/b*c)", "x^{(a/b)c}"),
        ("exp(x) + e", r"\mathrm{e}^x + e"),
        ("E*m", r"\mathrm{e}\,m"),
        ("Sum(x[i], (i, 1, n))*y", r"\left(\sum_{i=1}^n x_i\right)y"),
        ("Sum(x[i] + 1, (i, 1, oo))", r"\sum_{i=1}^{\infty} (x_i + 1)"),
        ("0 < δ <= 1", r"0 < \delta \le 1"),
        ("And(a < b, b > c)", r"a < b \text{ and } b > c"),
        ("And(Or(a < b, a < c), a < 1)", r"(a < b \text{ or } a < c) \text{ and } a < 1"),
        ("And(Exists(h, w(h) > 0), a < 1)", r"(\exists h : w(h) > 0) \text{ and } a < 1"),
        ("Expect(r(h)*e(h), h, P)", r"\mathbb{E}_{h \sim P}[r(h)\,e(h)]"),
        ("1e-30 + 0.05 + 2.5e20 + 1000", r"10^{-30} + 0.05 + 2.5 \cdot 10^{20} + 1000"),
        ("1e-30**2", "(10^{-30})^2"),
        ("ehat + delta_2 + x1 + mustar**2 + gap", r"\hat{e} + \delta_2 + x_1 + (\mu^*)^2 + \mathit{gap}"),
        ("x1 - x_1", r"\mathit{x1} - \mathit{x\_1}"),
    ],
)
def test_a_formula_is_written_as_its_author_would(text, expected):
    assert formula(parse(text)) == expected


def test_users_set_their_own_notation():
    notation = Notation.read(
        [r"q=\hat{e}(h)", r"kl=\mathrm{KL}", r"ln=\log", r"Bin_inv=\overline{B}_{#1}(#2, #3)"]
    )
    assert formula(parse("kl(q,p) + kl_inv(q,c) <= log(m) + Bin_inv(m,k,d)"), notation) == (
        r"\mathrm{KL}(\hat{e}(h) \,\|\, p) + \mathrm{KL}^{-1}(\hat{e}(h), c) \le \log m + \overline{B}_{{m}}({k}, {d})"
    )


@pytest.mark.parametrize("setting", ["kl", "=x", r"q=\hat{e", "q=50%", "q=a}{", "q=a\\", "kl=f(#3)"])
def test_bad_notation_is_refused(setting):
    with pytest.raises(InputError, match="notation"):
        formula(parse("kl(q,p)"), Notation.read([setting]))


def test_text_stays_text():
    assert escape(r"a_b & 50% \input{x} --é 中") == (
        r"a\_b \& 50\% \textbackslash{}input\{x\} -{}-\'{e} {[}U+4E2D{]}"
    )


def test_a_long_formula_breaks_at_its_relation():
    side = " + ".join(f"x{i}" for i in range(10))
    lines = display(parse(f"{side} <= {side} + 1")).splitlines()
    assert len(lines) == 4
    assert lines[2].startswith(r"  &\quad \le x_0")


def test_a_chain_does_not_repeat_its_middle():
    rows = [Row(parse("a <= b"), "Pinsker"), Row(parse("b == c"), "50%")]
    assert chain(rows).splitlines()[1:3] == [
        r"  a &\le b \tag*{\footnotesize Pinsker} \\",
        r"  &= c \tag*{\footnotesize 50\%}",
    ]


def _one_of_each_operator():
    x = var("x")
    by_sort = {"n": x, "f": x < 1, "d": apply("range", 1, x), "r": Term("random", [x, Term("reals"), x])}
    shapes = ["", "n", "nn", "nnn", "nf", "f", "ff", "d", "nd", "ndn", "ndf", "ndr", "rr", "rn", "rnn", "rrn"]
    for op, (takes, _) in SIGNATURES.items():
        shape = next(shape for shape in shapes if takes.fullmatch(shape))
        yield Term(op, [by_sort[sort] for sort in shape], "A" * (op in NAMED))
    for op in sorted(BINDERS - {"IndependentFamily"}):
        for domain in (Term("class"), Term("reals"), apply("from", 1), Term("measure", [x], "P")):
            try:
                yield Term(op, [var("i"), domain, x])
            except MalformedTerm:
                yield Term(op, [var("i"), domain, x < 1])


def _random_number(rng, depth):
    if depth == 0:
        return rng.choice([var("m"), var("delta"), var("W"), var("naïve_名"), parse("w(h)"), as_term(25)])
    op, count = rng.choice(
        [("add", 4), ("add", 2), ("mul", 2), ("div", 2), ("kl", 2), ("sqrt", 1), ("log", 1), ("exp", 1)]
    )
    return Term(op, [_random_number(rng, rng.randint(max(0, depth - 2), depth - 1)) for _ in range(count)])


@needs_pdflatex
def test_every_operator_and_long_formulas_compile_within_the_line(tmp_path):
    rng = random.Random(1)
    terms = [
        *_one_of_each_operator(),
        *(problem_of(case).claim for case in load("claims") + load("probability")),
        *(_random_number(rng, 6) <= _random_number(rng, 5) for _ in range(200)),
    ]
    awkward = "".join(map(chr, range(32, 400))) + " long reason" * 20
    body = [*map(display, terms), chain([Row(term, "a reason of middling length") for term in terms[-30:]])]
    body += [" ".join(map(escape, awkward)).join(["{\\raggedright ", "\\par}"])]
    start = r"\documentclass{article}\usepackage{amsmath,amssymb}\allowdisplaybreaks\begin{document}"
    assert faults("\n".join([start, *body, r"\end{document}"]), tmp_path) == []
