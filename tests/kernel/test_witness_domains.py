import pytest
from flint import fmpq

from occam_sym.kernel.witness import Unconfirmed, Witness, confirm
from occam_sym.syntax import read_problem

ONE, TWO = fmpq(1), fmpq(2)


def with_set(*points, **values):
    return Witness(values, sets={"#set S 0": {(): list(points)}})


def test_a_set_counts_each_point_once():
    problem = read_problem("Sum(1, (x, Set(S))) <= 1")
    confirm(problem, with_set(ONE, TWO))
    with pytest.raises(Unconfirmed):
        confirm(problem, with_set(ONE, ONE))


@pytest.mark.parametrize(
    "claim",
    [
        "Sup(x, (x, Where((x, Set(S)), x > 5))) >= 7",
        "Sup(x, (x, Interval(0, 9))) >= 7",
        "ForAll((y, Where((y, Reals), y > 3)), y > 2)",
        "Not(In(a, Interval(2, 0)))",
        "In(a, Where((x, Set(S)), 1/(x - 2) > 0))",
        "Entry(a, 1) == 5",
        "Integral(1, (x, Space(S))) == 5",
        "GammaFunction(-a) >= 100",
    ],
)
def test_what_is_undefined_or_unlisted_refutes_nothing(claim):
    with pytest.raises(Unconfirmed):
        confirm(read_problem(claim), with_set(ONE, TWO, a=ONE, y=ONE))


def test_equal_vectors_have_one_code_whatever_the_witness_lists():
    problem = read_problem("Vector(k, (k, 1, 2)) == Vector(2*k - k, (k, 1, 2))")
    with pytest.raises(Unconfirmed, match="true"):
        confirm(problem, Witness({}, vectors={fmpq(7): (1, [ONE, TWO]), fmpq(8): (1, [ONE, TWO])}))
