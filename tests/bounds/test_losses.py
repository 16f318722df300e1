"""Bounds from per-example losses: their statistics, their coverage, and the files that hold them."""

import json
import math
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

from occam_sym import InputError, bounds
from occam_sym.balls.evaluate import decide_closed
from occam_sym.balls.scope import Table
from occam_sym.cli.main import main
from occam_sym.syntax import parse
from occam_sym.terms.binding import replace, substitute
from occam_sym.terms.term import as_term, var

LOSSES = ["0.25", "0", "0.125", "1", "0.5", "0.75", "0.1"]
CLEAN = "loss\n" + "\n".join(LOSSES) + "\n"
WITH_IDS = "id,Test loss,note\n" + "".join(f"{n},{x},ok\n" for n, x in enumerate(LOSSES))


def run(path, *more, name="empirical-bernstein", status=0):
    arguments = ["bound", name, "--losses", str(path), "--delta", "0.5", "--json", *more]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else json.loads(result.stdout)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "losses.csv").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "losses.csv"

    return save


def test_the_statistics_are_exact():
    x = list(map(Fraction, LOSSES))
    m, q, mu = len(x), sum(x) / len(x), Fraction(1, 5)
    cases = {
        "hoeffding": {"q": q},
        "empirical-bernstein": {"q": q, "sample_variance": sum((v - q) ** 2 for v in x) / (m - 1)},
        "split-kl": {
            "excess": sum(max(v - mu, 0) for v in x) / m,
            "shortfall": sum(max(mu - v, 0) for v in x) / m,
        },
    }
    for name, statistics in cases.items():
        bound, more = bounds.get(name), {"delta": 0.5} | ({"mu": mu} if name == "split-kl" else {})
        assert bound.value(losses=LOSSES, **more) == bound.value(m=m, **statistics, **more)
    errors = np.array([True, False, False])
    assert bounds.get("test-set").value(losses=errors, delta=0.5).exact == Fraction(1, 2)


@pytest.mark.parametrize(
    ("name", "more"), [("betting", {}), ("split-kl", {"mu": 0.25}), ("bennett", {"variance": 0.125})]
)
def test_a_range_rescales_the_bound_and_its_inputs(name, more):
    x, bound = np.random.default_rng(0).integers(0, 9, 40) / 8, bounds.get(name)
    wide = {key: 4 * value - 1 if key == "mu" else 16 * value for key, value in more.items()}
    found = bound.floats(losses=4 * x - 1, loss_range=(-1, 3), delta=0.1, **wide)
    assert found == pytest.approx(4 * bound.floats(losses=x, delta=0.1, **more) - 1, rel=1e-10)


def test_betting_does_not_depend_on_the_order():
    x, betting = np.random.default_rng(0).random(300), bounds.get("betting")
    orders = [x, np.sort(x), np.sort(x)[::-1]]
    assert len({betting.floats(losses=order, delta=0.05) for order in orders}) == 1
    assert len({betting.value(losses=order, delta=0.05, digits=30).decimals() for order in orders}) == 1


def test_the_betting_value_is_the_least_that_its_statement_allows():
    bound = bounds.get("betting")
    value = bound.value(losses=LOSSES, delta="1/3", digits=20)
    rich = parse("W[U] >= 1/delta")
    for symbol, text in reversed(bound.setting.let.items()):
        rich = substitute(rich, {parse(symbol): parse(text)})
    rich = replace(rich, {var("m"): as_term(len(LOSSES)), var("delta"): parse("1/3")})
    table = {"#item L 1": Table({(n,): parse(x) for n, x in enumerate(LOSSES, 1)})}
    assert [decide_closed(replace(rich, {var("U"): parse(end)}), table) for end in value.decimals()] == [
        False,
        True,
    ]


@pytest.mark.parametrize("loss", [1.0, 0.25, 2e-309])
def test_betting_at_delta_one_gives_a_constant_loss_back(loss):
    value = bounds.get("betting").value(losses=[loss], delta=1, digits=20)
    assert (
        value.lo <= loss <= value.hi <= bounds.get("betting").floats(losses=[loss], delta=1) <= loss * 1.0001
    )


def test_the_hypergeometric_bound_is_exact_at_a_tie_and_covers():
    bound = bounds.get("hypergeometric")
    assert bound.value(m=1, k=0, population=20, delta="0.05").exact == Fraction(18, 20)
    assert bound.value(m=1, k=0, population=20, delta="0.0499").exact == Fraction(19, 20)
    assert bound.value(m=30, k=7, population=30, delta="0.05").exact == Fraction(7, 30)
    limits = bound.floats(m=25, k=np.arange(26), population=60, delta=0.1)
    failures = [stats.hypergeom.pmf(np.arange(26), 60, K, 25)[limits < K / 60].sum() for K in range(61)]
    assert 0.08 < max(failures) <= 0.1
    huge = bound.floats(m=10**4, k=300, population=10**15, delta=0.05)
    assert huge == pytest.approx(bounds.get("test-set").floats(m=10**4, k=300, delta=0.05), rel=1e-9)


LAWS = {
    "rare large losses": (lambda random, shape: 1.0 * (random.random(shape) < 0.08), 0.08),
    "three values": (lambda random, shape: random.choice([0, 0.5, 1], shape, p=[0.1, 0.8, 0.1]), 0.5),
    "skewed": (lambda random, shape: random.beta(0.3, 1.2, shape), 0.2),
}
RISK, TRIALS = 0.3, 30  # a large delta, so that few trials show a bound that fails too often


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "empirical-bernstein",
        "betting",
        "hoeffding-bentkus",
        "split-kl",
        "occam-empirical-bernstein",
        "occam-betting",
    ],
)
def test_coverage(name):
    """For a class, the best looking of four equally good predictors is chosen."""
    bound, random, is_class = bounds.get(name), np.random.default_rng(1), name.startswith("occam")
    for draw, mean in LAWS.values():
        samples = draw(random, (TRIALS, 4 if is_class else 1, 60))
        chosen = [min(sample, key=sum) for sample in samples]
        limits = np.array(
            [bound.floats(losses=x, delta=RISK, **{"bits": 2} if is_class else {}) for x in chosen]
        )
        assert np.mean(limits < mean) <= RISK
        assert np.median(limits) < mean + 0.2


def test_anytime_coverage():
    sizes, random = np.arange(1, 201), np.random.default_rng(2)
    counts = np.cumsum(random.random((100, 200)) < 0.5, axis=1)

    def failures(name):
        return np.any(bounds.get(name).floats(m=sizes, k=counts, delta=RISK) < 0.5, axis=1).mean()

    assert failures("anytime-kl") <= RISK < failures("chernoff-kl")


def test_pac_bayes_split_kl_coverage():
    """The posterior puts all its weight on the best looking of eight equally good predictors."""
    draw, mean = LAWS["three values"]
    samples = draw(np.random.default_rng(3), (200, 8, 300))
    x = samples[np.arange(200), samples.mean(axis=2).argmin(axis=1)]
    parts = {"excess": np.maximum(x - 0.5, 0).mean(axis=1), "shortfall": np.maximum(0.5 - x, 0).mean(axis=1)}
    limits = bounds.get("pac-bayes-split-kl").floats(m=300, kl=math.log(8), delta=RISK, **parts)
    assert np.mean(limits < mean) <= RISK
    assert np.median(limits) < mean + 0.1


@pytest.mark.parametrize(
    ("name", "inputs", "message"),
    [
        ("hoeffding", {"losses": [0.5, 1.5]}, "losses[1]: the loss 1.5 is outside [0, 1]"),
        ("hoeffding", {"losses": np.array([0.5, np.nan])}, "losses[1]: the loss is nan"),
        ("hoeffding", {"losses": [0.5, None]}, "losses[1]"),
        ("hoeffding", {"losses": []}, "from 1 to"),
        ("hoeffding", {"losses": [[0, 1], [1, 0]]}, "shape is (2, 2)"),
        ("hoeffding", {"losses": [0], "m": 5}, "leave out m"),
        ("hoeffding", {"losses": [0], "loss_range": (1, 0)}, "the smaller first"),
        ("test-set", {"losses": [0.5]}, "counts errors"),
        ("empirical-bernstein", {"losses": [0.5]}, "m = 1, but it must be at least 2"),
        ("empirical-bernstein", {"m": 9, "q": 0.5}, "needs sample_variance"),
        ("pac-bayes-split-kl", {"losses": [0.5], "kl": 1}, "losses do not suffice"),
        ("split-kl", {"m": 9, "excess": 0.6, "shortfall": 0}, "excess = 0.6"),
        ("hypergeometric", {"m": 9, "k": 1, "population": 8}, "at least m"),
    ],
)
def test_bad_losses_are_named(name, inputs, message):
    for evaluate in (bounds.get(name).value, bounds.get(name).floats):
        with pytest.raises(InputError, match=re.escape(message)):
            evaluate(delta=0.05, **inputs)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CLEAN.removeprefix("loss\n"), []),
        ("\ufeff" + CLEAN.replace("\n", "\r\n") + "\r\n\r\n", []),
        (CLEAN.replace(".", ","), []),
        (CLEAN.replace(".", ",").removeprefix("loss\n"), []),
        ("Results for May\n\n" + CLEAN, []),
        ("# " + CLEAN, []),
        (CLEAN.replace("\n", ",,\n"), []),
        (CLEAN.replace("0.25", '"25%"').replace("0.5", "5e-1"), []),
        (WITH_IDS, []),
        (WITH_IDS.replace("Test loss", "error"), ["--column", "ERROR"]),
        (WITH_IDS.replace(",", "\t"), ["--column", "2"]),
        (WITH_IDS.partition("\n")[2], ["--column", "2"]),
        ("sep=;\nRun 3;;\n;;\n" + WITH_IDS.replace(",", ";").replace(".", ",") + ";;\n", []),
        ("epochs,3\n" + WITH_IDS, []),
        (",0\n" + "".join(f"{n},{x}\n" for n, x in enumerate(LOSSES)), []),
    ],
)
def test_a_file_as_spreadsheets_save_it_gives_the_clean_result(saved, text, options):
    clean = run(saved(CLEAN))
    assert run(saved(text), *options) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "1.5\n", "line 9: the loss 1.5 is outside [0, 1]"),
        (CLEAN + "1.00000000000000000001\n", "line 9"),
        (CLEAN + "NaN\n", "line 9: the loss is 'NaN'"),
        (CLEAN + "#N/A\n", "line 9"),
        (CLEAN + '""\n', "line 9: the loss is missing"),
        ("nan\n0.5\n", "line 1"),
        (CLEAN.replace("\n0\n", "\n\n"), "line 3: the loss is missing"),
        (WITH_IDS + "7,,ok\n", "line 9, column 2: the loss is missing"),
        (WITH_IDS + "Mean,0.3,\n", "line 9: this row sums the others up"),
        (WITH_IDS.replace("note", "Train loss"), "give --column"),
        ("0,1\n1,0\n2,1\n", "give --column"),
        ("0\n0.25\n1.0\n", "may be a heading"),
        ("about 0.25\n0.5\n", "line 1: this may be a heading or a loss"),
        ("loss\n", "no losses"),
        ("", "no losses"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(saved, text, message):
    assert message in run(saved(text), status=2)


def test_a_stated_range(saved):
    record = run(saved("-1\n" * 90 + "3\n" * 10), "--loss-range", "-1", "3", name="hoeffding")
    assert float(record["value"]) == pytest.approx(-0.6 + 4 * math.sqrt(math.log(2) / 200))
    assert not record["vacuous"]


class Trap:
    def __reduce__(self):
        return pytest.fail, ("the file was unpickled",)


def test_an_array_is_read_and_never_unpickled(saved, tmp_path):
    path, x = tmp_path / "losses.npy", np.array([[0.25, 0.5], [0.75, 0.125], [0, 1]], dtype=np.float32)
    np.save(path, x)
    assert run(path, "--column", "2") == run(saved("0.5\n0.125\n1\n"))
    assert "shape" in run(path, status=2)
    np.save(path, np.array([Trap()], dtype=object))
    assert "never loaded" in run(path, status=2)
    path.write_bytes(pickle.dumps(Trap()))
    assert "never loaded" in run(path, status=2)
