"""A law whose parameters vary with an index need be in range only where the claim uses it."""

import pytest

from occam_sym import Derivation
from occam_sym.checking.decide import decide
from occam_sym.kernel.certificate import verify, write_proof
from occam_sym.kernel.statement import goal, hypotheses
from occam_sym.library import proofs
from occam_sym.search.proving import Proving
from occam_sym.syntax import read_problem

EVERY_SIZE = ["k[n] ~ Binomial(n, p)"]


@pytest.mark.slow
def test_a_bound_for_all_sample_sizes_at_once():
    d = Derivation()
    d.integer("n")
    d.random(*EVERY_SIZE)
    d.assume("0 < p < 1", "0 < delta < 1")
    failure = "p > kl_inv(k[n]/n, log(n*(n+1)/delta)/n)"
    one = d.step(f"Pr({failure}) <= delta/(n*(n+1))", assume="n >= 1")
    weights = d.step("Sum(delta/(n*(n+1)), (n, 1, oo)) <= delta")
    d.step(f"Pr(Exists((n, 1, oo), {failure})) <= delta", by=[one, weights])
    assert [step.verdict for step in d.check(jobs=1)] == ["proved"] * 3


@pytest.mark.slow
def test_the_best_of_several_checkpoints():
    d = Derivation()
    d.integer("m", "K")
    d.random("k[j] ~ Binomial(m, p[j])")
    d.assume("m >= 1", "K >= 1", "0 < p[j] < 1", "0 < delta < 1")
    failure = "p[j] > kl_inv(k[j]/m, log(K/delta)/m)"
    d.step(f"Pr(Exists((j, 1, K), {failure})) <= delta", by=d.step(f"Pr({failure}) <= delta/K"))
    assert [step.verdict for step in d.check(jobs=1)] == ["proved"] * 2


def test_a_law_says_nothing_where_it_is_out_of_range():
    def verdict(claim):
        return decide(read_problem(claim, ["0 < p < 1"], random=EVERY_SIZE), 1).verdict

    assert verdict("Expect(k[3]) == 3*p") == "proved"
    for claim in ("Expect(k[1/2]) == p/2", "Pr(k[0] > 0) <= 1", "Pr(Exists((n, 0, 2), k[n] < 0)) == 0"):
        assert verdict(claim) == "unknown"


def test_a_bound_variable_does_not_capture_a_parameter_of_the_law():
    problem = read_problem("Pr(Exists((p, 1, 1), k[1] > p)) <= 1", random=EVERY_SIZE)
    assert "p" in goal(problem).free


def test_a_certificate_that_proves_the_range_at_every_index_is_accepted():
    assume = ["ForAll((j, Reals), 0 < p[j] < 1)"]
    problem = read_problem("Pr(k[1] > 0) <= 1", assume, random=["k[j] ~ Binomial(2, p[j])"])
    stronger = goal(problem, at_every_index=True)
    theorem = Proving(proofs.lemmas(), float("inf")).prove(hypotheses(problem), stronger, 1000)
    assert stronger is not goal(problem)
    assert verify(proofs.certificate(write_proof(theorem, problem))).problem == problem
