import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from occam_sym.checking import replay
from occam_sym.checking.workers import Workers
from occam_sym.cli.main import main

TANGENT = ["log(x) <= x - 1", "--assume", "x > 0"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert "Traceback" not in result.output
    return result


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        (TANGENT, "proved", 0),
        (["-tanh(x)**2 <= 0"], "proved", 0),
        (["--assume", "-1 < h", "-h < 1"], "proved", 0),
        (["--x==x"], "proved", 0),
        (["n**2 > n", "--integer", "n"], "refuted", 1),
        (["x/x == 1"], "conditional", 3),
    ],
)
def test_prove(arguments, verdict, status):
    result = run("prove", *arguments, "--json")
    [record] = records(result)
    assert (record["verdict"], result.exit_code) == (verdict, status)
    assert (record["witness"] is not None) == (verdict == "refuted")
    shown = run("prove", *arguments).stdout
    assert shown.startswith(verdict)
    assert record["reading"] in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x +* 1"], "claim, column 4"),
        (["erf(x) < 1"], "unknown function erf"),
        (["x > 0", "--assume", "x > 1", "--assume", "x < 0"], "contradict"),
        (["(" * 20_000 + "x" + ")" * 20_000], "nested more than"),
        (["x", ">", "0"], "in quotes"),
        (["x > 0", "--asume", "x > 1"], "No such option"),
        (["x > 0", "--timeout", "nan"], "timeout"),
        (["--batch", "missing.jsonl"], "missing.jsonl"),
        (["x > 0", "--batch", "claims.jsonl"], "its own claim"),
    ],
)
def test_bad_input_exits_2(arguments, message):
    result = run("prove", "--json", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_tower_of_powers_ends_honestly():
    [record] = records(run("prove", "9**9**9**9 < 5", "--timeout", "1", "--json"))
    assert record["verdict"] in ("unknown", "refuted")


def test_a_bad_batch_line_hides_no_other(folder):
    lines = [
        '{"id": "a", "vars": {"n": "Integer"}, "assume": "n > 0", "claim": "n >= 1", "truth": false}',
        "",
        "{broken",
        '{"id": "b", "claim": "x +"}',
        '{"id": "c", "claim": "x > 0", "assume": ["x > 1", "x < 0"]}',
        '{"id": "d", "claim": "x > 0", "assumptions": ["x > 1"]}',
        '{"id": "e", "claim": "x > 0", "vars": {"x": "positive"}}',
        '{"id": "f", "claim": "x > 0", "assume": [1]}',
        "[" * 100_000,
        '{"id": 7, "claim": "Pr(k == 0) <= 1/4", "random": {"k": "Binomial(1, 1/2)"}}',
    ]
    (folder / "claims.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    result = run("prove", "--batch", "claims.jsonl", "--json", "--jobs", "2")
    found = records(result)
    assert [r["id"] for r in found] == ["a", None, "b", "c", "d", "e", "f", None, 7]
    assert [r["verdict"] for r in found] == ["proved", *["error"] * 7, "refuted"]
    assert found[1]["reason"].startswith("claims.jsonl:3: column 2")
    assert result.exit_code == 2
    assert "9 steps: 1 proved, 1 refuted, 7 unread" in run("prove", "--batch", "claims.jsonl").stdout


def test_a_json_array_gets_one_message(folder):
    (folder / "claims.json").write_text(json.dumps([{"claim": "x > 0"}], indent=1))
    assert "one object a line" in run("prove", "--batch", "claims.json").stderr


SCRIPT = """from occam_sym import Derivation
print("chatter")
d = Derivation()
d.step("x**2 >= 0", label="Square")
d.step("x > 0", expect="refuted")
"""


def test_check_and_plain_python_agree(folder):
    (folder / "proof.py").write_text(SCRIPT + "d.main()\n")
    result = run("check", "proof.py", "--json")
    assert [(r["file"], r["line"], r["verdict"]) for r in records(result)] == [
        ("proof.py", 4, "proved"),
        ("proof.py", 5, "refuted"),
    ]
    plain = subprocess.run([sys.executable, "proof.py"], text=True, capture_output=True)
    assert (plain.returncode, result.exit_code) == (0, 0)
    assert plain.stdout == "chatter\n" + run("check", "proof.py").stdout


@pytest.mark.parametrize(
    ("text", "before", "line", "message"),
    [
        (SCRIPT + "d.assume('x >')\n", 2, 6, "ends too soon"),
        (SCRIPT + "1/0\n", 2, 6, "ZeroDivisionError"),
        (SCRIPT + "raise SystemExit(0)\n", 2, 6, "SystemExit"),
        (SCRIPT + "d.step(\n", 0, 6, "Python cannot read"),
        ("", 0, 1, "no steps"),
    ],
)
def test_a_broken_file_names_its_line_and_keeps_the_steps_before_it(folder, text, before, line, message):
    (folder / "proof.py").write_text(text)
    result = run("check", "proof.py", "--json")
    *earlier, last = records(result)
    assert (len(earlier), last["line"], last["verdict"], result.exit_code) == (before, line, "unread", 2)
    assert message in last["reason"]


@pytest.fixture
def certificate(folder):
    assert run("prove", "log(x) <= x**2", "--assume", "x > 0", "--certificate", "proof.json").exit_code == 0
    return folder / "proof.json"


def test_verify_replays_without_search_or_sympy(certificate):
    result = subprocess.run(
        [sys.executable, "-OX", "importtime", "-m", "occam_sym", "verify", "proof.json"],
        text=True,
        capture_output=True,
    )
    assert result.returncode == 0
    assert result.stdout.startswith("accepted    log(x) <= x**2\n            given: x > 0\n")
    assert "occam_sym.kernel" in result.stderr
    for module in ("sympy", "occam_sym.search", "occam_sym.library"):
        assert module not in result.stderr


def test_verify_tells_a_wrong_proof_from_a_broken_file(certificate):
    document = json.loads(certificate.read_text())
    certificate.write_text(json.dumps({**document, "problem": {**document["problem"], "assumptions": []}}))
    result = run("verify", "proof.json", "--json")
    assert (records(result)[0]["verdict"], result.exit_code) == ("rejected", 1)
    for broken in ("", "[]", json.dumps(document)[:-9], json.dumps({**document, "terms": 5}), "[" * 100_000):
        certificate.write_text(broken)
        result = run("verify", "proof.json")
        assert (result.exit_code, result.stdout) == (2, "")
        assert "proof.json" in result.stderr


def test_no_certificate_replaces_a_file_unless_there_is_a_proof(certificate):
    saved = certificate.read_text()
    assert "no certificate" in run("prove", "x > 0", "--certificate", "proof.json").stderr
    assert certificate.read_text() == saved


def test_cvc5_gives_a_second_opinion(certificate, monkeypatch):
    pytest.importorskip("cvc5")
    [record] = records(run("verify", "proof.json", "--deep", "--json"))
    assert record["cvc5"] == {"confirmed": record["polynomial_steps"], "undecided": 0, "contradicted": 0}
    assert record["polynomial_steps"] > 0
    scripts = [f"(declare-const a Real)(assert ({sign} (* a a) 0.0))" for sign in "<>"]
    with Workers(1) as workers:
        assert list(replay.second_opinions([*scripts, "(assert"], 10, workers)) == [
            "confirmed",
            "contradicted",
            "undecided",
        ]
    monkeypatch.setattr(replay, "second_opinions", lambda *_: ["contradicted"])
    assert run("verify", "proof.json", "--deep").exit_code == 1


def test_verify_and_prove_both_name_the_mean_value_theorem():
    [proved] = records(run("prove", "exp(x) >= 1 + x", "--certificate", "proof.json", "--json"))
    [verified] = records(run("verify", "proof.json", "--json"))
    assert "mean_value" in verified["axioms"]
    assert proved["rests_on"] == verified["lemmas"] + verified["axioms"]


def test_verify_prints_a_long_statement_whole():
    long = "x" * 2500
    run("prove", f"{long} > last", "--assume", f"{long} > last + 1", "--certificate", "proof.json")
    printed = run("verify", "proof.json").stdout
    assert "x > last\n" in printed and "x > last + 1\n" in printed


def test_a_batch_reads_or_refuses_each_key_that_is_meant_for_the_prover(folder):
    refused = [
        {"given": ["n >= 1"]},
        {"assumes": "n >= 1"},
        {"asume": "n >= 1"},
        {"Side_Conditions": "n >= 1"},
        {"assume": [], "more": ["n >= 1"]},
        {"integers": ["n"]},
        {"randoms": ["n"]},
        {"laws": {"n": "Bernoulli(p)"}},
    ]
    notes = {"random_seed": "7", "tags": ["easy"], "original": "n > 0", "hypotheses": 100, "given": []}
    lines = [{"claim": "n**2 >= n", **more} for more in [*refused, {"integer": ["n"], **notes}]]
    (folder / "claims.jsonl").write_text("\n".join(map(json.dumps, lines)))
    found = records(run("prove", "--batch", "claims.jsonl", "--json"))
    assert [record["verdict"] for record in found] == ["error"] * len(refused) + ["proved"]
    assert 'write "assume", not "given"' in found[0]["reason"]
