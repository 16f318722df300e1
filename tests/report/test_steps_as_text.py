import json

import pytest

from occam_sym.checking import terminal
from occam_sym.checking.result import Result
from occam_sym.checking.steps import Step, exit_status
from occam_sym.report import json_lines

REFUTED = Result("refuted", witness={"x[1]": "1/2"}, sides=("1/4", "1/2"))


def step(verdict, **fields):
    return Step("a.py", 3, Result(verdict), **fields)


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        ([step("proved"), step("assumed"), step("refuted", expected="refuted")], 0),
        ([step("unknown"), step("refuted")], 1),
        ([step("proved", expected="refuted")], 1),
        ([step("refuted"), step("unread", bad_input=True)], 2),
        ([step("proved"), step("unread")], 3),
        ([step("conditional")], 3),
        ([step("unknown", expected="refuted")], 3),
    ],
)
def test_exit_status(steps, status):
    assert exit_status(s.status for s in steps) == status


def test_a_step_shows_its_place_reading_witness_and_repair(capsys):
    shown = Step(
        "a.py", 3, REFUTED, "x[i] >= 1", "x_i \\ge 1", "[bold]\x1b[2J", repair="x[i] >= 0", assumed=("L",)
    )
    terminal.print_step(shown)
    terminal.print_summary([shown, step("proved"), step("refuted", expected="refuted")])
    assert [line.strip() for line in capsys.readouterr().out.splitlines()] == [
        "refuted     a.py:3  [bold] [2J",
        "source: x_i \\ge 1",
        "x[i] >= 1",
        "at: x[1] = 1/2",
        "sides: 1/4 against 1/2",
        "repair: x[i] >= 0",
        "on trust: L",
        "",
        "3 steps: 1 proved, 1 refuted as expected, 1 refuted",
    ]


def test_a_step_is_one_line_of_json(capsys):
    json_lines.print_record(json_lines.step_record(Step("a.py", 3, REFUTED, "x >= 1", "two\nlines")))
    [line] = capsys.readouterr().out.splitlines()
    wanted = {
        "file": "a.py",
        "line": 3,
        "verdict": "refuted",
        "reading": "x >= 1",
        "witness": {"x[1]": "1/2"},
    }
    assert json.loads(line).items() >= wanted.items()


def test_the_progress_bar_keeps_to_standard_error(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert list(terminal.with_progress("abc", 3)) == ["a", "b", "c"]
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "2/3" in printed.err
