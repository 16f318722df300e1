import math
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest

from occam_sym import InputError, floats, reference
from occam_sym.audit.inputs import Domain
from occam_sym.audit.search import audit
from occam_sym.audit.targets import Family

FAULTY = Path(__file__).with_name("faulty.py")


@pytest.fixture
def few_landmarks(monkeypatch):
    """The first inputs only, for tests that are not about the search's reach."""
    every = Family.cases
    monkeypatch.setattr(Family, "cases", lambda *arguments: list(every(*arguments))[:250])


def run(name, against, **options):
    function = f"{FAULTY}:{name}" if isinstance(name, str) else name
    return audit(function, against, **{"cases": 200, "seconds": 600} | options)


def examples(found, grade):
    return [finding.example.case for finding in found.findings if finding.example.grade == grade]


@pytest.mark.slow
def test_a_count_recovered_from_a_rate_is_found_at_a_small_m():
    found = run("count_from_rate", "bin_inv")
    assert found.worst == "gross"
    [(m, k, delta)] = [case.values() for case in examples(found, "gross")]
    assert m * (k / m) < k < m < 50
    assert delta == 0.05


@pytest.mark.parametrize(
    ("name", "grade", "where"),
    [
        ("zero_log_zero", "gross", lambda case: case["q"] == 0),
        ("loop_never_runs", "gross", lambda case: case["q"] > 0.999),
        ("newton_leaves_the_domain", "invalid", lambda case: case["q"] == 1),
        ("midpoint", "gross", lambda case: case["q"] + case["c"] < 1e-5),
    ],
)
def test_each_kind_of_fault_in_kl_inv(name, grade, where):
    found = run(name, "kl_inv")
    assert found.worst == grade
    assert any(map(where, examples(found, grade)))


@pytest.mark.usefixtures("few_landmarks")
@pytest.mark.parametrize(
    ("name", "call", "grade", "where"),
    [
        ("one_minus_delta", None, "gross", lambda case: case["delta"] < 1e-12),
        ("level_underflows", "f(m, k, delta, bits)", "gross", lambda case: case["bits"] > 20),
        ("nan_at_an_end", None, "invalid", lambda case: case == {"m": 1, "k": 1, "delta": 0.05}),
        ("raises_at_an_end", None, "invalid", lambda case: case == {"m": 1, "k": 0, "delta": 0.05}),
    ],
)
def test_each_kind_of_fault_in_bin_inv(name, call, grade, where):
    found = run(name, "bin_inv", call=call)
    assert found.worst == grade
    assert any(map(where, examples(found, grade)))


@pytest.mark.usefixtures("few_landmarks")
@pytest.mark.parametrize("name", ["bin_inv", "bin_inv_lower", "kl_inv", "kl_inv_lower"])
def test_nothing_is_found_in_the_safe_floats(name):
    found = run(getattr(floats, name), name)
    assert (found.worst, found.findings, found.deepest, found.complete) == ("none", [], None, True)


@pytest.mark.usefixtures("few_landmarks")
@pytest.mark.parametrize(("size", "grade"), [(5e-13, "rounding"), (2e-12, "tolerance"), (2e-4, "gross")])
def test_grades(size, grade):
    assert run(lambda q, c: floats.kl_inv(q, c) * (1 - size), "kl_inv").worst == grade


@pytest.mark.usefixtures("few_landmarks")
def test_a_lower_bound_fails_upward():
    found = run(lambda m, k, delta: k / m, "bin_inv_lower", domain=Domain(max_m=100))
    assert found.worst == "gross"
    assert run(lambda m, k, delta: -0.5, "bin_inv_lower").worst == "none"


@pytest.mark.usefixtures("few_landmarks")
def test_the_failure_probability_is_the_tail_at_the_returned_value():
    found = run(lambda m, k, delta: floats.bin_inv(m, k, min(2 * delta, 1)), "bin_inv", domain=Domain(50))
    risk = found.risk(found.deepest)
    assert float(risk.probability) == pytest.approx(min(2 * float(risk.promised), 1), rel=1e-5)


@pytest.mark.usefixtures("few_landmarks")
@pytest.mark.parametrize(
    ("result", "worst"),
    [
        (1, "none"),
        (math.inf, "none"),
        ([Fraction(1)], "none"),
        (mpmath.mpf(1), "none"),
        (1 - Fraction(1, 10**60), "rounding"),
        (-1e-9, "invalid"),
        (-math.inf, "invalid"),
        (mpmath.nan, "invalid"),
        ((0.0, 1.0), "invalid"),
        (None, "invalid"),
        ("1", "invalid"),
        (1j, "invalid"),
    ],
)
def test_kinds_of_result(result, worst):
    assert run(lambda q, c: result, "kl_inv", cases=1).worst == worst


@pytest.mark.usefixtures("few_landmarks")
def test_a_many_digit_result_is_judged_to_its_last_digit():
    assert run(lambda q, c: reference.kl_inv(q, c, digits=40).hi, "kl_inv").worst == "none"
    assert run(lambda q, c: reference.kl_inv(q, c, digits=40).lo, "kl_inv").worst == "rounding"


@pytest.mark.parametrize(
    ("name", "kind"),
    [("hangs", "hang"), ("hangs_deafly", "hang"), ("crashes", "crash"), ("exits", "SystemExit")],
)
def test_a_function_that_never_answers(name, kind):
    found = run(name, "kl_inv", timeout=0.4, cases=1, domain=Domain(min_c=0.1))
    [finding, *_] = found.findings
    assert (found.worst, finding.example.outcome.kind) == ("invalid", kind)
    assert finding.example.case["q"] == 1 or name == "exits"


def test_running_out_of_time_is_reported():
    found = run(floats.kl_inv, "kl_inv", seconds=1e-9)
    assert (found.complete, found.tried) == (False, 1)


@pytest.mark.usefixtures("few_landmarks")
def test_the_same_seed_gives_the_same_audit():
    assert run("midpoint", "kl_inv") == run("midpoint", "kl_inv")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("absent", {}, "it defines no absent"),
        ("math", {}, "is not a function"),
        ("midpoint", {}, "takes (q, c), not f(m, k, delta)"),
        ("midpoint", {"call": "f(k/m, "}, "--call, column"),
        ("midpoint", {"call": "f(q, c)"}, "unknown name c; use f, m, k, delta"),
        ("midpoint", {"timeout": 0}, "timeout = 0"),
    ],
)
def test_bad_input(name, options, message):
    with pytest.raises(InputError) as raised:
        run(name, "bin_inv", **options)
    assert message in str(raised.value)
