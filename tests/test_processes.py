"""The way of macOS, Windows and notebooks: a fresh interpreter for each worker."""

import multiprocessing
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import z3

from occam_sym import Derivation, InputError, processes
from occam_sym.audit.search import audit
from occam_sym.checking.workers import Job, Workers

SCRIPT = """
import threading, time
from occam_sym import Derivation, processes, prove

threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
print("forks:", processes.may_fork())
print(prove("log(x) <= x - 1", assume="x > 0").verdict)
d = Derivation()
d.step("x**2 > 0")
d.main()
"""


@pytest.fixture
def no_fork(monkeypatch):
    monkeypatch.setattr(processes, "may_fork", lambda: False)


def test_a_script_with_a_thread_and_no_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper" / "signal.py").write_text("print('this is not to be run')")
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, "../script.py"],
        cwd=tmp_path / "paper",
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split()[:4] == ["forks:", "False", "proved", "refuted"]
    assert (done.stdout.count("forks"), done.stderr, done.returncode) == (1, "", 1)


@pytest.mark.parametrize("has_timer", {False, processes._HAS_CPU_TIMER})
def test_a_fresh_worker_is_held_to_its_cpu_time_even_with_no_timer(no_fork, monkeypatch, has_timer):
    monkeypatch.setattr(processes, "_HAS_CPU_TIMER", has_timer)
    monkeypatch.setattr("occam_sym.checking.workers.MOST_CROWDING", 10**4)  # so not by the wall clock
    monkeypatch.setattr(Job, "hard_limit", 0.3)
    with Workers(1) as workers:
        first, endless, crashed = workers.run(
            [Job(abs, (-1,), 1), Job(pow, (9, 10**9), 1), Job(os._exit, (7,), 1)]
        )
    assert first == 1
    assert "time limit" in endless.reason
    assert "exit status 7" in crashed.reason


def test_a_fresh_worker_audits_a_closure(no_fork):
    share, lock = 0.5, threading.Lock()
    assert audit(lambda q, c: share * q, "kl_inv", cases=5, seconds=2).worst in ("gross", "invalid")
    with pytest.raises(InputError, match="cannot be sent"):
        audit(lambda q, c: lock, "kl_inv")


def pid_of_a_job():
    with Workers(1) as workers:
        return os.getpid(), *workers.run([Job(os.getpid, (), 10)])


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_job_has_its_own_process_inside_the_callers_pool():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        caller, worker = pool.apply(pid_of_a_job)
    assert isinstance(worker, int)
    assert worker != caller


def test_the_callers_z3_settings_lose_no_proof():
    derivation = Derivation()
    derivation.step("x**2 + y**2 >= 2*x*y")
    z3.set_param("proof", True)
    try:
        assert [step.verdict for step in derivation.check(jobs=1)] == ["proved"]
        assert z3.get_param("proof") == "true"
    finally:
        z3.reset_params()
