"""No command loses a user's file, or its own output."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from occam_sym.cli.main import COMMANDS, main
from occam_sym.cli.outputs import OutputFile
from occam_sym.files import read_text, write_text

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and signals")
FILES = {
    "d.py": "from occam_sym import Derivation\nDerivation('d').step('x**2 >= 0')\n",
    "t.csv": "m,k\n100,3\n",
    "paper.tex": "\\[ 1 + 1 % private doubt\n = 3 \\text{ in 5\\% of cases} \\\\% second thought\n \\]\n",
    "paper.occam": "",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    "line",
    [
        "latex d.py -o d.py",
        "bound test-set --delta 0.05 --table t.csv -o t.csv --latex",
        "bound test-set --delta 0.05 --table t.csv -o sub/../t.csv",
        "prove x==x --certificate paper.tex",
        "check paper.tex --html paper.tex",
        "check paper.tex --declarations paper.occam --html paper.occam",
        "vectors --count 1 -o d.py",
        pytest.param("latex d.py -o link.tex", marks=posix),
    ],
)
def test_an_output_never_replaces_the_users_work(line):
    Path("sub").mkdir()
    if "link" in line:
        Path("link.tex").symlink_to("d.py")
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "would replace" in result.stderr
    assert {name: Path(name).read_text() for name in FILES} == FILES


def test_each_option_that_names_a_file_is_an_input_or_a_guarded_output():
    commands = [main.get_command(click.Context(main), name) for name in COMMANDS]
    paths = [p for command in commands for p in command.params if isinstance(p.type, click.Path)]
    unguarded = {p.name for p in paths if not p.type.exists and not isinstance(p.type, OutputFile)}
    assert not unguarded & {"output", "html", "plot", "certificate"}


@posix
def test_an_earlier_output_is_replaced_and_keeps_its_mode():
    Path("out.tex").write_text("old")
    Path("out.tex").chmod(0o640)
    assert run("latex --formula x+1 -o out.tex").exit_code == 0
    assert Path("out.tex").read_text() == "x + 1\n"
    assert Path("out.tex").stat().st_mode & 0o777 == 0o640


@posix
def test_sigterm_leaves_the_old_file_and_no_scratch_file():
    code = """
import pathlib, signal
from occam_sym.files import replacing
with replacing(pathlib.Path("t.csv")) as scratch:
    scratch.write_text("half")
    signal.raise_signal(signal.SIGTERM)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGTERM
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES
    write_text(Path("new"), "")
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def status_with_closed_pipe(line, program=("-m", "occam_sym")):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        done = subprocess.run([sys.executable, *program, *line.split()], stdout=pipe, stderr=subprocess.PIPE)
    assert done.stderr == b""
    return done.returncode


@posix
def test_a_closed_pipe_is_no_refutation_and_loses_no_certificate():
    assert status_with_closed_pipe("prove x==x") == 141
    Path("main.py").write_text("from occam_sym import Derivation\nDerivation().main()\n")
    assert status_with_closed_pipe("main.py", program=()) == 141
    assert status_with_closed_pipe("prove x==x --certificate c.json") == 0
    assert json.loads(Path("c.json").read_text())


def test_the_page_carries_no_comment_of_the_paper():
    run("check paper.tex --html page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "5\\% of cases" in page
    assert "private" not in page
    assert "thought" not in page


def test_annotations_name_files_from_the_root_of_the_repository(monkeypatch):
    Path(".git").mkdir()
    Path("proofs").mkdir()
    monkeypatch.chdir("proofs")
    Path("e.py").write_text(FILES["d.py"].replace(">=", "<"))
    for name in ("e.py", Path("e.py").resolve()):
        assert "::error file=proofs/e.py,line=2," in run(f"check {name} --github").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_editors_and_spreadsheets_save_it(encoding):
    Path("text").write_bytes("Müller – 5 €\r\n±\r".encode(encoding))
    assert read_text(Path("text")) == "Müller – 5 €\n±\n"


@posix
def test_a_file_past_the_limit_is_refused_even_if_it_tells_no_size():
    with Path("big.json").open("wb") as file:
        file.truncate(200 * 10**6 + 1)
    assert "at most 200 MB" in run("verify big.json").stderr
    with pytest.raises(OSError, match="at most 1 MB"):
        read_text(Path("/dev/zero"), 1)
