import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

FAULTY = Path(__file__).parents[1] / "audit" / "faulty.py"


def run(*arguments):
    command = [sys.executable, "-m", "occam_sym", "audit", *arguments, "--cases", "100", "--seconds", "600"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.slow
def test_scipy_is_caught():
    call = "f(k + 1, m - k, delta)"
    result = run("scipy.special:betainccinv", "--against", "bin_inv", "--call", call, "--json")
    found = json.loads(result.stdout)
    assert (result.returncode, found["worst"]) == (1, "invalid")
    assert {"invalid", "rounding"} <= {finding["grade"] for finding in found["findings"]}
    assert float(found["deepest"]["returned"]) <= float(found["deepest"]["lo"])
    assert found["deepest"]["failure"]["promised"] == found["deepest"]["arguments"]["delta"]


def test_what_the_function_prints_stays_out_of_the_output():
    options = ["--against", "bin_inv", "--call", "f(m - k, m, delta)", "--max-m", "10", "--json"]
    result = run(f"{FAULTY}:accuracy_in_an_array", *options)
    assert (result.returncode, json.loads(result.stdout)["findings"], result.stderr) == (0, [], "")


def test_its_messages_stay_text():
    result = run(f"{FAULTY}:exits", "--against", "kl_inv")
    assert "raises SystemExit: [red]no[/red] [2J" in result.stdout
    assert "worst: invalid" in result.stdout


def test_a_file_that_fails_to_load_is_bad_input(tmp_path):
    (tmp_path / "broken.py").write_text("x = 1\nimport no_such_package\n")
    result = run(f"{tmp_path}/broken.py:f", "--against", "kl_inv")
    assert (result.returncode, result.stdout) == (2, "")
    assert "broken.py:2: loading it raised ModuleNotFoundError" in result.stderr


def test_a_failure_probability_is_shown_only_if_it_breaks_the_promise(tmp_path):
    (tmp_path / "low.py").write_text(
        "from occam_sym import floats\ndef f(q, c):\n    return 0.999 * floats.kl_inv(q, c) + 0.001 * q\n"
    )
    text = run(f"{tmp_path / 'low.py'}:f", "--against", "kl_inv").stdout
    assert "not the value that the theorem guarantees" in text
    for risk, promised in re.findall(r"probability (\S+), where (\S+) is", text):
        assert float(risk) > float(promised)
