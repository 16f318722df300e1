import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from occam_sym import InputError
from occam_sym.checking.decide import decide
from occam_sym.checking.workers import Job, Workers, checked_timeout
from occam_sym.syntax import parse, read_problem


def job(function, *args, timeout=30):
    return Job(function, args, timeout)


def late(value, seconds):
    time.sleep(seconds)
    return value


def test_results_come_in_order_and_workers_are_reused_and_then_stopped():
    before = set(multiprocessing.active_children())
    with Workers(2) as workers:
        assert list(workers.run([job(late, 1, 0.2), job(late, 2, 0), job(late, 3, 0)])) == [1, 2, 3]
        assert len(set(workers.run([job(os.getpid)] * 20)) - {os.getpid()}) <= 2
        assert list(workers.run([job(parse, "x + 1")])) == [parse("x + 1")]
    assert set(multiprocessing.active_children()) <= before


def test_waiting_for_a_core_is_not_counted_but_a_stalled_worker_is_stopped(monkeypatch):
    monkeypatch.setattr(Job, "hard_limit", 0.5)
    with Workers(2) as workers:
        waited, stalled = workers.run([job(late, 1, 0.6), job(late, 1, 600)])
    assert waited == 1
    assert "time limit" in stalled.reason


def test_whatever_breaks_is_unknown_and_the_rest_go_on():
    jobs = [
        job(pow, 9, 10**8, timeout=0.01),  # one C call, deaf to signals
        job(os._exit, 7),
        job(signal.raise_signal, signal.SIGKILL),
        job(divmod, 1, 0),
        job(parse, "1 +"),
        job(abs, -1),
    ]
    with Workers(2) as workers:
        *broken, bad, fine = workers.run(jobs)
    assert {result.verdict for result in broken} == {"unknown"}
    for result, words in zip(
        broken, ["time limit", "exit status 7", "crashed", "ZeroDivisionError"], strict=True
    ):
        assert words in result.reason
    assert isinstance(bad, InputError)
    assert (bad.offset, fine) == (3, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_memory_is_limited():
    with Workers(1, memory_limit=2**28) as workers:
        [result] = workers.run([job(bytearray, 2**30)])
    assert "memory" in result.reason


def test_leaving_early_stops_the_busy_workers():
    before = set(multiprocessing.active_children())
    with Workers(2) as workers:
        outcomes = workers.run([job(abs, 1), job(time.sleep, 60), job(time.sleep, 60)])
        assert next(outcomes) == 1
        outcomes.close()
    assert set(multiprocessing.active_children()) <= before


SLEEPER = """
import time
from occam_sym.checking.workers import Job, Workers
def nap():
    print("asleep", flush=True)
    time.sleep(600)
try:
    with Workers(2) as workers:
        list(workers.run([Job(nap, (), 600)] * 2))
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_outlives_its_parent(how):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    interruptible = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with subprocess.Popen(
        [sys.executable, "-c", interruptible + SLEEPER], start_new_session=True, **pipes
    ) as parent:
        assert parent.stderr.read(14).count("asleep") == 2
        if how == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The pipes close only once every process that holds them has gone.
        assert parent.communicate(timeout=60) == ("" if how == "kill" else "interrupted\n", "")


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "5"])
def test_a_timeout_is_a_positive_number(timeout):
    with pytest.raises(InputError, match="timeout"):
        checked_timeout(timeout)


def peak_after_proving(claim):
    import resource

    assert decide(read_problem(claim, [], [], [])).verdict == "proved"
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of ru_maxrss differs")
def test_memory_stays_flat_over_many_claims():
    with Workers(1) as workers:
        megabytes = list(workers.run(job(peak_after_proving, f"x**2 + {i} >= 2*x - 1") for i in range(24)))
    assert megabytes[-1] - megabytes[7] < 50  # each search that is kept costs 16
