"""Every entry is proved by the kernel, from its own setting, but for the steps that it lists as assumed."""

import pytest

from occam_sym import bounds
from occam_sym.bounds.proving import declared, proved_steps
from occam_sym.terms.binding import canonical, same
from occam_sym.terms.term import all_of, conjuncts


def _assumptions(problem):
    return set(map(canonical, conjuncts(all_of(problem.assumptions))))


QUICK = ("test-set", "hoeffding", "occam", "pac-bayes-kl", "anytime-kl", "hypergeometric")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in bounds.names()]
)
def test_the_proof_proves_the_statement(name):
    bound = bounds.get(name)
    derivation = bound.derivation()
    stated, proved = declared(bound).step(bound.claim).problem, derivation[name].problem
    assert same(stated.claim, proved.claim)
    assert _assumptions(proved) <= _assumptions(stated)
    assert proved.integers <= stated.integers
    assert set(proved.laws) <= set(stated.laws)
    assert {claim.cite for claim in derivation.claims if claim.cite} == set(bound.trusts)

    assert same(proved_steps(bound)[-1].problem.claim, stated.claim)
    if not bound.proof.file:  # test_every_derivation.py checks the files
        assert list(derivation.check(jobs=1)[-1].assumed) == bound.trusts


def test_only_two_results_are_cited():
    cited = {name for name in bounds.names() if bounds.get(name).trusts}
    assert cited == {"empirical-bernstein", "occam-empirical-bernstein", "hoeffding-bentkus"}
