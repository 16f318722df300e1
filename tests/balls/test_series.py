import pytest
from flint import arb, ctx

from occam_sym.balls.evaluate import Undecided, Undefined, decide_closed, enclose
from occam_sym.syntax import parse
from tests.sweeps import sampled


@pytest.mark.parametrize(
    ("body", "first", "total", "digits"),
    sampled(
        [
            ("1/i**2", 1, "pi**2/6", 50),
            ("1/(i*(i + 1))", 1, "1", 50),
            ("1/i - 1/(i + 1)", 1, "1", 50),
            ("1/(4*i**2 - 1)", 1, "1/2", 50),
            ("1/(i**2 + 1)", 0, "(1 + pi/tanh(pi))/2", 50),
            ("1/((i + 500)*(i + 501))", 0, "1/500", 20),
            ("1/((i - 100.5)*(i - 99.5))", 0, "-1/100.5", 30),
            ("1/(i*(i + 1))", 10**9, "1e-9", 50),
            ("1/sqrt(i) - 1/sqrt(i + 1)", 1, "1", 50),
            ("-log(1 - 1/i**2)", 2, "log(2)", 50),
            ("(-1)**i/i**2", 1, "-pi**2/12", 50),
            ("(-1)**(i + 1)/(i*(i + 1))", 2, "2*log(2) - 3/2", 50),
            ("2**-i", -3, "16", 50),
            ("(1 - 1e-9)**i", 0, "1e9", 45),
            ("(-1/3)**i", 0, "3/4", 50),
            ("0**i", 0, "1", 50),
            ("i**2/2**i", 1, "6", 50),
            ("i*exp(-i/10)", 1, "exp(0.1)/(exp(0.1) - 1)**2", 50),
            ("1/(i*2**i)", 1, "log(2)", 50),
            ("1/(2**i + 1) - 1/(2**(i + 1) + 1)", 0, "1/2", 50),
            ("1/factorial(i)", 0, "E", 50),
            ("100**i/factorial(i)", 0, "exp(100)", 50),
            ("1/factorial(2*i + 1)", 0, "sinh(1)", 50),
            ("binomial(2*i, i)/5**i", 0, "sqrt(5)", 50),
            ("binomial(i, 2)/2**i", 0, "2", 50),
            ("1/binomial(i + 3, 3)", 0, "3/2", 6),
            ("exp(-i**2) - exp(-(i + 1)**2)", 0, "1", 50),
            ("1/2**(i**2) - 1/2**((i + 1)**2)", 0, "1", 50),
            ("exp(-sqrt(i))*0 + 2**(-2*log2(i))", 1, "pi**2/6", 30),
            ("log(i)/i**2", 1, "0.93754825431584375370257409456786", 6),
            ("1/(i*log(i)**2)", 2, "2.10974280123689197447925719761655", 5),
            ("i**(-i)", 1, "1.29128599706266354040728259059560", 30),
            ("Indicator(i <= 100)/2**i", 1, "1 - 2**-100", 50),
            ("2**(-ceil(i/2))", 1, "2", 30),
        ],
        every=3,
        spread=True,
    ),
)
def test_a_series_is_enclosed_tightly(body, first, total, digits):
    with ctx.workprec(256):
        found, truth = arb(enclose(parse(f"Sum({body}, (i, {first}, oo))"))), arb(enclose(parse(total)))
        assert found.overlaps(truth + arb(0, 1e-31 if len(total) == 34 else 0))
        assert found.rad() < abs(truth) * arb(10) ** -digits


@pytest.mark.parametrize(
    "body",
    ["1", "1/i", "(-1)**i/i", "1/sqrt(i)", "1/((i + 1)*log(i + 1))", "1.0001**i/i**9", "factorial(i)/100**i"],
)
def test_a_series_that_does_not_converge_absolutely_is_undefined(body):
    with pytest.raises(Undefined):
        enclose(parse(f"Sum({body}, (i, 1, oo))"))
    assert not decide_closed(parse(f"Integrable({body}, (i, 1, oo))"))


@pytest.mark.parametrize(
    "body",
    [
        "1/(i - 100000)**2",
        "sqrt(100000 - i)/2**i",
        "1/((i - 100000)**-2*i**9)",
        "0*log(100000 - i)",
        "(-1)**(i/2)/2**i",
        "1/factorial(100000 - i)",
        "Piecewise((2**-i, i < 10**9), (1, True))",
        "1/i**2 + 1e-100/i",
        "exp(-i + 1e-30*i**2)",
    ],
)
def test_trouble_far_out_in_the_tail_never_gives_a_value(body):
    with pytest.raises((Undefined, Undecided)):
        enclose(parse(f"Sum({body}, (i, 1, oo))"), work=100_000)


def test_a_truncated_constant_is_told_from_the_true_one():
    assert not decide_closed(parse("Sum(1/(1.644934*i**2), (i, 1, oo)) <= 1"))
    assert decide_closed(parse("Sum(1/(1.644935*i**2), (i, 1, oo)) <= 1"))
