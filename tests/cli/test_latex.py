from pathlib import Path

import pytest
from click.testing import CliRunner

from occam_sym import bounds
from occam_sym.checking import api, claims
from occam_sym.checking.result import Result
from occam_sym.cli.main import main
from tests.inline import InThisProcess
from tests.tex import faults, needs_pdflatex

DERIVATIONS = sorted(map(str, (Path(__file__).parents[2] / "derivations").glob("*.py")))
MIXED = r"""
from occam_sym import Derivation
d = Derivation(r"a_b & 50% \input{x}")
d.assume("x >= 0")
d.let("y", "x + 1")
d.chain("x", label="#1").le("y", "100% sure").le("y**2", cite="Smith & Jones")
d.step("x < x**2", "wishful", assume="x < 5")
d.step("x <= (")
"""


def run(*arguments):
    return CliRunner().invoke(main, ["latex", *arguments], catch_exceptions=False)


def test_a_theorem_takes_the_users_notation():
    text = run("occam-kl", "--notation", "e=L", "--notation", r"log=\log", "--notation", "m=n").stdout
    assert (
        r"L(h) \le \mathrm{kl}^{-1}\left(\hat{e}(h), \frac{\log\frac{1}{w(h)} + \log\frac{1}{\delta}}{n}"
        in text
    )
    assert "$n$ independent" in text


def test_a_proof_has_a_reason_on_each_step():
    result = run("occam", "--proof")
    assert result.exit_code == 0
    assert r"\tag*{\footnotesize union bound}" in result.stdout
    assert "assumed" not in result.stdout
    assert "not proved" not in result.stdout


def test_a_step_that_is_not_proved_says_so(tmp_path):
    (tmp_path / "mixed.py").write_text(MIXED)
    result = run(str(tmp_path / "mixed.py"))
    assert result.exit_code == 2
    for text in (
        r"100\% sure",
        r"assumed: Smith \& Jones",
        "false: wishful",
        "Counterexample: at x = ",
        "Not read",
    ):
        assert text in result.stdout
    assert r"\input" not in result.stdout


@needs_pdflatex
def test_each_kind_of_remark_compiles(tmp_path):
    (tmp_path / "mixed.py").write_text(MIXED)
    assert faults(run(str(tmp_path / "mixed.py"), "--standalone").stdout, tmp_path) == []


@pytest.mark.slow
@needs_pdflatex
def test_everything_compiles_with_no_overfull_line(tmp_path, monkeypatch):
    # The verdicts are tested elsewhere. With no proof, each step gets its longest reason.
    monkeypatch.setattr(api, "SHARED_WORKER", InThisProcess())
    monkeypatch.setattr(claims, "decide", lambda problem, *_, **__: Result("unknown", problem))
    document = run(*bounds.names(), *DERIVATIONS, "--proof", "--standalone").stdout
    assert "not proved" in document
    assert document.count(r"\begin{proof}") == len(bounds.names())
    assert faults(document, tmp_path) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give the name"),
        (["occam", "--formula", "x"], "give the name"),
        (["ocam"], "did you mean"),
        (["missing.py"], "no such file"),
        (["--formula", "x +"], "ends too soon"),
        (["occam", "--notation", "m"], "NAME=LATEX"),
    ],
)
def test_bad_input_gets_a_message(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
