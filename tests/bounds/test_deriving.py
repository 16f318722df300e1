"""Bounds that are derived by steps: their statements, their numbers, their certificates and their LaTeX."""

import json
import math
import re
from functools import cache
from pathlib import Path

import mpmath
import numpy as np
import pytest
import sympy
from click.testing import CliRunner
from scipy import optimize

from benchmarks import published_bounds
from occam_sym import InputError, bounds, derive
from occam_sym.bounds.bound import Bound, checked
from occam_sym.cli.main import main
from tests.tex import faults, needs_pdflatex

M, Q, DELTA = 1000, 0.1, 0.05
LEVEL = math.log(1 / DELTA) / M


@cache
def occam():
    return derive.binomial().union().relax("pinsker")


def upper(bound, **inputs):
    """The certified value, after holding the float to it."""
    inputs = {"m": M, "q": Q, "delta": DELTA, **inputs}
    value = bound.value(**inputs, digits=20)
    assert value.lo <= bound.floats(**inputs) <= value.hi + 1e-12
    return float(value.mid)


def test_the_section_on_occams_razor_needs_no_right_hand_side():
    exact = derive.binomial().union()
    inputs = {"m": 10_000, "k": 300, "delta": "0.05", "bits": 100, "digits": 30}
    for name, bound in {"occam": exact, "occam-kl": exact.relax(), "occam-hoeffding": occam()}.items():
        assert bound.value(**inputs).decimals() == bounds.get(name).value(**inputs).decimals()


def test_the_certificate_assumes_only_the_setting(tmp_path):
    occam().save_certificate(tmp_path / "bound.json")
    result = CliRunner().invoke(main, ["verify", str(tmp_path / "bound.json")])
    assert result.exit_code == 0, result.output
    assert not any("Pr(" in given for given in occam().result.given)
    assert json.loads((tmp_path / "bound.json").read_text())["lemmas"]


def test_the_limit_is_a_sympy_expression():
    m, q, delta = sympy.symbols("m q delta")
    value = derive.hoeffding().upper.subs({m: M, q: Q, delta: DELTA})
    assert float(value) == pytest.approx(Q + math.sqrt(LEVEL / 2))
    assert derive.hoeffding().lower is None


def test_all_sample_sizes_at_once():
    bound = derive.binomial().relax().union("m").relax("refined pinsker")
    c = math.log(M * (M + 1) / DELTA) / M
    assert bound.floats(m=M, k=100, delta=DELTA) == pytest.approx(Q + math.sqrt(2 * Q * c) + 2 * c)


def test_two_sides_and_a_range():
    bound = derive.hoeffding().two_sided().union(("j", 1, "J"))
    radius = math.sqrt(math.log(2 * 7 / DELTA) / (2 * M))
    assert upper(bound, J=7) == pytest.approx(Q + radius)
    assert bound.floats(side="lower", m=M, q=Q, delta=DELTA, J=7) == pytest.approx(Q - radius)
    with pytest.raises(InputError, match="whole number"):
        upper(bound, J=1.5)


@pytest.mark.slow
def test_a_grid_of_parameters():
    grid = bounds.get("split-kl").union(("j", 1, 9), mu="j/10")
    inputs = {"m": M, "excess": 0.01, "shortfall": 0.2}
    expected = bounds.get("split-kl").floats(**inputs, mu=0.3, delta=DELTA / 9)
    assert grid.floats(**inputs, j=3, delta=DELTA) == pytest.approx(expected)
    with pytest.raises(InputError, match="j = 10"):
        grid.floats(**inputs, j=10, delta=DELTA)
    losses = np.random.default_rng(0).random(50)
    expected = bounds.get("split-kl").floats(losses=losses, mu="0.3", delta=DELTA / 9)
    assert grid.floats(losses=losses, j=3, delta=DELTA) == pytest.approx(expected)


def test_two_bounds_share_delta():
    both = derive.bernstein().combine(derive.hoeffding(), "1/4")
    level = math.log(4 / DELTA) / M
    assert upper(both, variance=0.01) == pytest.approx(Q + math.sqrt(0.02 * level) + level / 3)
    assert upper(both, variance=1) == pytest.approx(Q + math.sqrt(math.log(4 / (3 * DELTA)) / (2 * M)))


def test_chernoffs_method_finds_the_best_rate():
    gamma = derive.chernoff("exp(v*t**2/(2*(1 - c*t)))", ["v > 0", "c > 0", "c*t < 1"])
    assert upper(gamma, q=-7, v=2, c=3) == pytest.approx(-7 + math.sqrt(4 * LEVEL) + 3 * LEVEL)
    with pytest.raises(InputError, match="v = -1"):
        upper(gamma, v=-1, c=3)
    assert gamma.floats(losses=[-5, 9], delta=DELTA, v=2, c=3) == gamma.floats(
        m=2, q=2, delta=DELTA, v=2, c=3
    )


def test_a_rate_with_no_closed_form_is_tuned_within_its_range():
    def radius(t):
        return (2 * (math.expm1(t) - t) + LEVEL) / t

    poisson = derive.chernoff("exp(v*(exp(t) - 1 - t))", ["v > 0", "t <= b"])
    best = optimize.minimize_scalar(radius, bounds=(1e-4, 1), options={"xatol": 1e-10}).fun
    assert upper(poisson, v=2, b=1) == pytest.approx(Q + best, rel=1e-10)
    assert upper(poisson, v=2, b=0.01) == pytest.approx(Q + radius(0.01), rel=1e-10)
    with pytest.raises(InputError):
        upper(poisson, v=2, b=-1)


@pytest.mark.slow
def test_a_cited_tail_is_inverted_and_stays_marked():
    tail = derive.tail("Pr(q <= (1 - eps)*p) <= exp(-m*p*eps**2/2)", ["eps >= 0", "p > 0"], cite="a textbook")
    bound = tail.invert().union()
    level = LEVEL + math.log(2) / M
    assert upper(bound, bits=1) == pytest.approx(Q + level + math.sqrt(2 * Q * level + level**2))
    assert bound.trusts == ["a textbook"]
    assert bound.derivation().check(jobs=1)[-1].assumed == ("a textbook",)
    assert "a textbook" in bound.latex()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "radius"),
    [
        ("Pr(p - q >= eps) <= exp(-2*m*eps**2)", "sqrt(log(1/delta)/(2*m))"),
        ("Pr(abs(p - q) >= eps) <= 2*exp(-2*m*eps**2)", "sqrt(log(2/delta)/(2*m))"),
    ],
)
def test_a_tail_that_the_prover_proves_is_inverted_as_a_paper_would(claim, radius):
    bound = derive.tail(claim, "eps > 0").invert()
    assert repr(bound).endswith(f"p <= q + {radius}>")
    assert bound.trusts == []


def test_a_relaxation_may_have_a_constant_of_its_own():
    linear = derive.chernoff_kl().relax("(q + b*c)/(1 - 1/(2*b))", assume="b > 1/2")
    assert upper(linear, b=2) == pytest.approx((Q + 2 * LEVEL) / 0.75)
    with pytest.raises(InputError, match=re.escape("b = 0.4")):
        upper(linear, b=0.4)


def test_a_constant_may_have_any_name_and_a_moment_any_form():
    assert upper(derive.chernoff("exp(s**2*t**2/2)", "s > 0"), s=3) == pytest.approx(
        Q + math.sqrt(18 * LEVEL)
    )
    best = optimize.minimize_scalar(lambda t: (math.log(math.cosh(t)) + LEVEL) / t, bounds=(1e-3, 1)).fun
    assert upper(derive.chernoff("cosh(t)")) == pytest.approx(Q + best)


def test_weights_that_do_not_add_up_give_no_number():
    bound = derive.hoeffding().union(("j", 1, "oo"), weights="c/j**2", assume="Sum(c/j**2, (j, 1, oo)) <= 1")
    assert upper(bound, c=0.5, j=2) == pytest.approx(Q + math.sqrt(math.log(8 / DELTA) / (2 * M)))
    with pytest.raises(InputError, match=re.escape("c = 0.7")):
        bound.floats(m=M, q=Q, delta=DELTA, c=0.7, j=2)


def test_a_value_for_a_parameter_is_not_rescaled_with_the_losses():
    with pytest.raises(InputError, match="takes no loss_range"):
        derive.bernstein().where(variance="1/100").floats(losses=[0, 0.1], loss_range=(0, 0.1), delta=DELTA)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "step", "inputs", "same"),
    [
        ("occam", lambda b: b.relax(), {"k": 9, "bits": 3}, ("occam-kl", {"k": 9, "bits": 3})),
        (
            "catoni",
            lambda b: b.union(("j", 1, 4), B="2**j"),
            {"q": Q, "kl": 0, "j": 3},
            ("catoni", {"q": Q, "kl": "log(4)", "B": 8}),
        ),
        (
            "bennett",
            lambda b: b.union(),
            {"q": Q, "variance": 0.01, "bits": 2},
            ("bennett", {"q": Q, "variance": 0.01, "delta": DELTA / 4}),
        ),
    ],
)
def test_a_derivation_may_start_from_the_catalogue(name, step, inputs, same):
    usual = {"m": M, "delta": DELTA}
    expected = bounds.get(same[0]).floats(**usual | same[1])
    assert step(bounds.get(name)).floats(**usual | inputs) == pytest.approx(expected)


@pytest.mark.slow
def test_the_sample_size_is_in_terms_of_the_rate_alone():
    assert str(derive.binomial().sample_size()) == "log(1/delta)/(2*eps**2)"
    assert str(bounds.get("occam-zero-error").sample_size()) == "(log(1/delta) + log(1/w(h)))/eps"


def test_the_sample_size():
    size = derive.hoeffding().sample_size("eps")
    values = dict(zip(sympy.symbols("eps delta"), (0.02, DELTA), strict=True))
    assert (
        math.ceil(size.subs(values))
        == derive.hoeffding().smallest_sample("0.12", q="0.1", delta=DELTA)
        == 3745
    )


@needs_pdflatex
def test_the_theorem_and_its_proof_compile(tmp_path):
    document = occam().latex(proof=True, standalone=True)
    assert "union bound" in document
    assert faults(document, tmp_path) == []


def test_a_plot(tmp_path):
    occam().plot(tmp_path / "bound.svg", q=0.1, delta=0.05, bits=10)
    assert f"<!-- {occam().name} -->" in (tmp_path / "bound.svg").read_text()


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda: derive.hoeffding().union(("j", 1, 3), weights="1/2"), "the shares add up"),
        (lambda: derive.chernoff_kl().relax("q + sqrt(c/3)"), "is not proved"),
        (lambda: derive.chernoff_kl().relax("pinskr"), "a rule is a formula in q and c"),
        (lambda: derive.hoeffding().union(("j", 1, 3), "1/2", "Sum(1/2, (j, 1, 3)) <= 1"), "is false"),
        (lambda: derive.chernoff_kl().relax("q + sqrt(c)", assume="q < 1/2"), "cannot be about q"),
        (lambda: derive.chernoff_kl().relax("p + c"), "has a symbol p already"),
        (lambda: derive.bernstein().where(variance="q"), "cannot depend on q"),
        (lambda: derive.binomial().combine(derive.hoeffding()), "different data"),
        (lambda: derive.binomial().union().union(), "cannot be a new index"),
        (lambda: derive.chernoff("exp(t**2)").two_sided(), "no mirror image"),
        (lambda: derive.hoeffding().combine(derive.hoeffding(), 2), "between 0 and 1"),
        (lambda: bounds.get("hypergeometric").union("m"), "is not proved"),
    ],
)
def test_a_step_that_does_not_hold_gives_no_bound(step, message):
    with pytest.raises(InputError, match=re.escape(message)):
        step()


@pytest.mark.slow
def test_a_proof_does_not_carry_a_stronger_claim():
    true = occam()
    stronger = Bound("wrong", "", true.setting, true.claim.replace("2*m", "3*m"), proof=true.proof)
    with pytest.raises(InputError, match="is not proved"):
        checked(stronger)


@pytest.mark.slow
@needs_pdflatex
def test_the_tutorial_is_short_and_its_document_compiles(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "deriving.md").read_text(encoding="utf-8")
    script = re.search(r"(?s)```python\n(.*?)```", page)[1]
    assert len(script.splitlines()) < 15
    monkeypatch.chdir(tmp_path)
    exec(script, {})
    assert faults(Path("monitor.tex").read_text(), tmp_path) == []


def test_the_floats_of_a_derived_bound_never_undercut_it():
    random, bound = np.random.default_rng(0), occam()
    m = np.floor(10 ** random.uniform(1, 9, 1000))
    k, delta, bits = (
        np.floor(m * random.random(1000)),
        10 ** random.uniform(-30, 0, 1000),
        100 * random.random(1000),
    )
    with mpmath.workdps(40):
        for found, *row in zip(
            bound.floats(m=m, k=k, delta=delta, bits=bits), m, k, delta, bits, strict=True
        ):
            size, errors, risk, length = map(mpmath.mpf, row)
            truth = errors / size + mpmath.sqrt((length * mpmath.ln2 - mpmath.log(risk)) / (2 * size))
            assert truth <= found <= truth * (1 + 1e-13)


@pytest.mark.slow
@pytest.mark.parametrize("case", published_bounds.CASES)
def test_a_published_bound_is_derived(case):
    assert published_bounds.outcome(case) == "derived"
