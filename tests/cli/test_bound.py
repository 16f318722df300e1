import csv
import io
import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from occam_sym import bounds
from occam_sym.cli.main import main
from tests.tex import faults, needs_pdflatex

MODEL = "--m 10000 --k 300 --delta 0.05"
CLEAN = "model,m,k,bits,delta\nsmall,10000,300,100.5,0.05\nlarge,2000,1000,4000,0.001\n"


def run(line, *more, status=0):
    result = CliRunner().invoke(main, ["bound", *line.split(), *map(str, more)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def records(line, *more):
    return [json.loads(text) for text in run(f"--json {line}", *more).splitlines()]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "models.csv").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "models.csv"

    return save


def test_the_list_has_every_bound_and_says_what_is_assumed():
    listed = {record["bound"]: record for record in records("")}
    assert list(listed) == bounds.names()
    for name, record in listed.items():
        assert ("assumed:" in run(name)) == bool(record["assumed"])


def test_a_printed_bound_is_rounded_to_the_safe_side():
    assert run(f"test-set-two-sided {MODEL} --digits 2").startswith("0.026 <= p <= 0.034\n")
    [record] = records(f"occam {MODEL} --bits 100 --digits 17")
    assert (record["bound"], record["lo"], record["hi"]) == (
        "occam",
        "0.054557078410559491",
        "0.054557078410559492",
    )


def test_compare_orders_the_bounds_and_marks_the_vacuous():
    found = [record for record in records(f"--compare {MODEL} --bits 9000") if record["side"] == "upper"]
    assert found[0]["bound"] == "occam"
    assert [record["bound"] for record in found if record["vacuous"]] == ["occam-fast-rate"]
    assert not {"test-set", "occam-zero-error"} & {record["bound"] for record in found}


@pytest.mark.parametrize(
    ("name", "rate", "more"),
    [("test-set", "0.1", {}), ("occam-kl", "0.07", {"bits": 3}), ("test-set", "0", {})],
)
def test_the_smallest_sample_is_the_first_that_reaches_the_target(name, rate, more):
    sizes = range(1, 2000)
    errors = [-(-Fraction(rate) * m // 1) for m in sizes]
    reached = bounds.get(name).floats(m=list(sizes), k=errors, delta="0.05", **more) <= 0.13
    options = [part for name, value in more.items() for part in (f"--{name}", value)]
    [record] = records(f"{name} --target 0.13 --q {rate} --delta 0.05", *options)
    assert int(record["m"]) == sizes[reached.argmax()]


def test_a_target_for_a_fixed_count_and_one_out_of_reach():
    assert run("test-set --target 0.01 --k 0 --delta 0.05").startswith("m = 299 ")
    assert records("hoeffding --target 0.1 --q 0.1 --delta 0.05")[0]["m"] is None


def test_a_table_gains_a_column_on_the_safe_side(saved):
    assert run("occam --digits 3 --table", saved(CLEAN)).splitlines() == [
        "model,m,k,bits,delta,occam,vacuous",
        "small,10000,300,100.5,0.05,0.0547,",
        "large,2000,1000,4000,0.001,0.985,",
    ]
    assert run("occam-fast-rate --table", saved(CLEAN)).endswith(",yes\n")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("10000", "10.000"),
        "Results for May,,,,\n,,,,\n" + CLEAN.replace("\n", ",,\n") + ",,,,\n\n",
        CLEAN.replace("10000", '"10,000"').replace("0.05", "5%").replace(",", ", ", 4),
        CLEAN.replace("10000", "10\u202f000"),
    ],
)
def test_a_table_as_spreadsheets_save_it_gives_the_clean_result(saved, text):
    clean = run("--compare --table", saved(CLEAN))
    assert run("--compare --table", saved(text)) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "\nbad,10,11,1,0.05\n", "line 5, column 3 (k): k = 11, but"),
        (CLEAN + "bad,10,1\n", "line 4, column 5 (delta): delta = nothing"),
        (CLEAN + "bad,10,1,n/a,0.05\n", "line 4, column 4 (bits)"),
        (CLEAN + "bad,10,000,1,1,0.05\n", "line 4, column 6: more cells"),
        ("m;k;bits;delta\n5000;1.000;3;1\n", "line 2, column 2 (k): 1.000 may have thousands or decimals"),
        ("m,k,K\n1,1,1\n", "two columns could give k"),
        ("model,m,K,test errors\nknn,10000,5,300\n", "give k, column 3 (K) and column 4 (test errors)"),
        ("m,K,errors after pruning\n10000,5,300\n", "two columns could give k"),
        ("m,n,k\n100,5,3\n", "two columns could give m"),
        ("n,train acc,test acc\n100,1,0.9\n", "two columns could give q"),
        ("n_train,test errors\n100,3\n", "different parts of the data"),
        ("m,k,q\n10000,300,0.03\n10000,3,0.5\n", "line 3: k/m = 0.0003, but q = 0.5"),
        ("m,k,q\n10000,4000,0\n", "k/m = 0.4, but q = 0"),
        ("m,K,accuracy\n10000,5,0.97\n", "k/m = 0.0005, but q = 0.03"),
        ("m,accuracy\n100,0.9\n100,95\n", "line 3, column 2 (accuracy): the accuracies are all"),
        ("m,accuracy,bits,delta\n12345,0.97,1,1\n", "occam needs k"),
        ('m,k,note\n10,3,"big\n10,3,x\n', "line 2, column 3: a quote is left open"),
        ('m,k,note\n10,3,"', "line 2, column 3: a quote is left open"),
        ('m,k,note\n10,3,"big\n10,3,"small"\n10,1,x\n', "line 2, column 3: this cell holds other rows"),
        ("m,k\n", "no rows"),
        ("", "no header"),
    ],
)
def test_a_bad_row_is_named_by_line_and_column(saved, text, message):
    assert message in run("occam --table", saved(text), status=2)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("n,errors\n10000,300", ""),
        ("N_test,# Test Errors\n10000,300", ""),
        ("sample size;errorCount\n10000;300", ""),
        ("n,correct\n10000,9700", ""),
        ("n,accuracy\n10000,0.97", ""),
        ("n,accuracy\n10000,97", ""),
        ("n,accuracy\n10000,0.9700000286102295", ""),  # from float32
        ("test size;Test Acc. (%)\n10000;97,0 %", ""),
        ("n,k,error (%)\n10000,300,3", ""),
        ('m,k,note\n10000,300,"two lines,\nand a comma, or two"', ""),
        ("n,accuracy\n7,0.97", "--m 10000"),
        ("m,K,wrong\n10000,5,300", "--column k=wrong"),
        ("rows,K,hits\n10000,5,0.97", "--column m=rows --column accuracy=hits"),
        ("m,train_acc,test_acc\n10000,1,0.97", "--column k=test_acc"),
    ],
)
def test_the_usual_headings_are_understood(saved, text, options):
    [record] = records(f"test-set --digits 4 --delta 0.05 {options} --table", saved(text))
    assert record["value"] == "0.03296"


def test_a_rate_is_read_exactly_and_a_count_beside_it_is_preferred(saved):
    def value(text):
        return records("hoeffding --delta 0.05 --table", saved(text))[0]["value"]

    assert value("m,accuracy\n12345,0.97") == value("m,error %\n12345,3") == value("m,q\n12345,0.03")
    assert value("m,k,q\n10000,304,0.03") == value("m,k\n10000,304")


def test_the_columns_that_were_taken_are_named(saved):
    arguments = ["bound", "test-set", "--delta", "0.05", "--table", str(saved("a,n,Accuracy\nx,100,97\n"))]
    note = CliRunner().invoke(main, arguments).stderr
    assert note == "note: m is column 2 (n); k is m*(1 - column 3 (Accuracy)/100)\n"


def test_an_option_is_not_overridden_by_a_column(saved):
    assert "k is a column, so leave out --q" in run("hoeffding --q 0.5 --table", saved(CLEAN), status=2)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_table_in_excels_encodings(tmp_path, encoding):
    (tmp_path / "t.csv").write_bytes("model\tm\tk\r\nMüller\t10\xa0000\t300\r\n".encode(encoding))
    assert "Müller,10000,300,0.033," in run("test-set --digits 2 --delta 0.05 --table", tmp_path / "t.csv")


MODELS = "model,m,k,q,kl\nResNet-18,10000,512,0.0512,1200\nViT_S,10000,301,0.0301,5400\n"


@pytest.mark.parametrize("which", ["pac-bayes-kl", "pac-bayes-kl mcallester", "--compare"])
def test_latex_is_one_table_with_delta_in_it(saved, which):
    text = run(f"{which} --delta 0.025 --latex --table", saved(MODELS))
    assert text.count(r"\begin{tabular}") == 1
    assert "delta" in text
    assert text.count("0.025") == 2


NAMES = ["=1+1", "a_b & 50%", "[x] \\input{y}", "@SUM(1)", "a/very/long/path/to/checkpoint_" * 4]
HOSTILE = "name,m,k\n" + "".join(f"{name},100,{k}\n" for k, name in enumerate(NAMES))


def test_names_stay_text_in_csv(saved):
    rows = list(csv.reader(io.StringIO(run("test-set --delta 0.05 --table", saved(HOSTILE)))))
    assert [row[0] for row in rows[1:]] == ["'=1+1", NAMES[1], NAMES[2], "'@SUM(1)", NAMES[4]]


@needs_pdflatex
def test_tables_compile_within_the_line(saved, tmp_path):
    document = run("test-set-two-sided --delta 0.05 --standalone --table", saved(HOSTILE + "x,9,1\n" * 100))
    assert r"a\_b \& 50\%" in document
    assert faults(document, tmp_path) == []
    assert faults(run("--compare --standalone --table", saved(CLEAN)), tmp_path) == []
    for which in ("pac-bayes-kl mcallester", "--compare"):
        assert faults(run(f"{which} --delta 0.025 --standalone --table", saved(MODELS)), tmp_path) == []
    assert faults(run(f"--compare {MODEL} --kl 5 --draws 99 --delta2 1e-9 --standalone"), tmp_path) == []


@pytest.mark.parametrize("against", ["m", "k", "bits"])
def test_a_plot_has_a_curve_for_each_bound(tmp_path, against):
    run(f"occam occam-kl {MODEL} --bits 100 --against {against} --plot", tmp_path / "plot.svg")
    picture = (tmp_path / "plot.svg").read_text()
    assert "<!-- occam -->" in picture
    assert "<!-- occam-kl -->" in picture


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"ocam {MODEL}", "did you mean occam"),
        (MODEL, "name a bound"),
        (f"test-set {MODEL} --bits 5", "no use for bits"),
        (f"test-set {MODEL} --digits 100000", "digits"),
        (f"--compare {MODEL} --q 0.1", "say the same thing"),
        ("--compare --m 10 --k 20 --delta 0.05", "k = 20"),
        ("test-set --m 9**9**9**9 --k 1 --delta 0.05", "m = 9**9"),
        (f"test-set {MODEL} --target 0.1", "leave --m out"),
        (f"test-set {MODEL} --plot plot.txt", ".png"),
        ("test-set --table missing.csv", "missing.csv"),
    ],
)
def test_bad_input_gets_a_message(line, message):
    assert message in run(line, status=2)
