"""An ordinary run cites a lemma on the word of the index. These tests are what stands behind that."""

import pytest

from occam_sym.kernel.axioms import AXIOMS
from occam_sym.kernel.certificate import replay
from occam_sym.kernel.polynomial import ORACLE, Oracle
from occam_sym.kernel.statement import axioms_behind, check_citations
from occam_sym.library import proofs
from occam_sym.library.entry import BY_SHAPE
from occam_sym.library.statements import ENTRIES
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.binding import same
from tests.sweeps import sampled

LEMMAS = [entry for entry in ENTRIES if not entry.is_axiom]


@pytest.fixture(scope="module", autouse=True)
def one_oracle():
    token = ORACLE.set(Oracle())
    yield
    ORACLE.reset(token)


@pytest.mark.parametrize("entry", sampled(LEMMAS, every=5), ids=lambda entry: entry.name)
def test_a_stored_proof_proves_its_entry_from_earlier_ones(entry):
    theorem = replay(proofs.stored_proof(entry.name))
    assert not theorem.hypotheses
    assert same(theorem.conclusion, entry.statement)
    check_citations(theorem, {e.name: e.statement for e in LEMMAS[: LEMMAS.index(entry)]})
    assert proofs.index()[entry.name] == {
        "text": entry.text,
        "lemmas": sorted({step.args[0] for step in theorem.steps() if step.rule == "cite"}),
        "axioms": axioms_behind(theorem.steps()),
    }


def test_nothing_else_is_stored():
    names = sorted(entry.name for entry in LEMMAS)
    assert sorted(proofs.index()) == names
    assert sorted(path.stem for path in proofs.FOLDER.glob("*.json") if path != proofs.INDEX) == names


def test_no_lemma_takes_the_name_of_an_axiom():
    assert [e.name for e in ENTRIES if e.is_axiom and e.text != AXIOMS[e.name]] == []


def test_a_trigger_is_one_function_of_plain_variables():
    """The search matches no deeper, except by shape."""
    triggers = [parse_schema(on) for entry in ENTRIES if entry.level != BY_SHAPE for on in entry.triggers]
    assert [on for on in triggers if any(arg.op != "var" for arg in on.args)] == []
