import json

import pytest
from click.testing import CliRunner

from occam_sym.cli.main import main
from tests.tex import faults, needs_pdflatex


def run(*arguments):
    return CliRunner().invoke(main, ["relax", "--timeout", "120", *arguments])


def test_json_has_a_line_a_form():
    result = run("-log(1 - p) <= c", "--for", "p", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [(line["bound"], line["verdict"], line["via"]) for line in lines] == [
        ("1 - exp(-c)", "proved", "solving exactly"),
        ("c", "proved", "the tangent of log"),
    ]


def test_nothing_found_is_said_on_standard_error():
    result = run("x >= c", "--for", "x", "--json")
    assert (result.exit_code, result.stdout) == (3, "")
    assert "no closed form" in result.stderr
    assert "--lower" in result.stderr


def test_a_conditional_form_shows_what_it_needs():
    result = run("a*x <= 1", "--for", "x")
    assert result.exit_code == 3
    assert "needs: a > 0" in result.stdout


def test_bad_input_has_status_2():
    for arguments in (["x <= c"], ["x <=", "--for", "x"], ["x <= c", "--for", "x", "--lowr"]):
        result = run(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.slow
@needs_pdflatex
def test_the_latex_compiles(tmp_path):
    relation = "kl(k/m,p) <= (log(1/w) + log(1/delta))/m"
    result = run(relation, "--for", "p", "--assume", "0 < w <= 1", "--standalone", "--notation", "p=e(h)")
    assert r"e(h) \le \frac{k}{m}" in result.stdout
    assert faults(result.stdout, tmp_path) == []
