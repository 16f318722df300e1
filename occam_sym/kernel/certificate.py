"""Proofs as versioned JSON, and their replay.

A proof lists its terms, each after its arguments, and then its steps, each after its premises. A step is a
rule's name and its arguments: a number is a term, "@3" the fourth step, and any other string itself. A
certificate holds the problem, its proof and the proof of every lemma it cites, so it needs no library.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from occam_sym.errors import InputError
from occam_sym.kernel import algebra, axioms, calculus, logic, polynomial  # noqa: F401  (they register the rules)
from occam_sym.kernel.legibility import check_legible
from occam_sym.kernel.statement import accept, axioms_behind, check_citations
from occam_sym.kernel.theorem import RULES, Rejected, Theorem, require
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.term import Term

FORMAT, VERSION = "occam-sym certificate", 1
MAX_DEPTH, MAX_SIZE = 300, 2_000_000  # of one term, written out in full
MAX_LABEL = 100_000  # characters of a name, or of a number in hexadecimal

Json = dict[str, Any]


@dataclass(frozen=True)
class Verified:
    problem: Problem
    axioms: tuple[str, ...]  # with the rules of calculus, which are theorems of analysis
    lemmas: tuple[str, ...]
    polynomial_steps: tuple[str, ...]  # each an SMT-LIB problem that z3 found unsatisfiable


class _TermTable:
    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self._numbers: dict[Term, int] = {}

    def number(self, term: Term) -> int:
        if term not in self._numbers:
            label = [f"{term.value.numerator:x}/{term.value.denominator:x}"] if term.op == "num" else []
            self.rows.append([term.op, *label, *filter(None, [term.name]), *map(self.number, term.args)])
            self._numbers[term] = len(self.rows) - 1
        return self._numbers[term]


def write_proof(theorem: Theorem, problem: Problem | None = None) -> Json:
    table = _TermTable()
    steps: dict[tuple[str | int, ...], str] = {}
    numbers: dict[Theorem, str] = {}
    for step in theorem.steps():
        args = [
            numbers[a] if isinstance(a, Theorem) else table.number(a) if isinstance(a, Term) else a
            for a in step.args
        ]
        numbers[step] = steps.setdefault((step.rule, *args), f"@{len(steps)}")
    proof: Json = {"terms": table.rows, "steps": [list(step) for step in steps]}
    if problem is not None:
        proof["problem"] = {
            "claim": table.number(problem.claim),
            "assumptions": [table.number(a) for a in problem.assumptions],
            "integers": sorted(problem.integers),
            "laws": [
                [table.number(t) for t in (law.variable, law.trials, law.rate, *sum(law.indices, ()))]
                for law in problem.laws
            ],
        }
    return proof


def assemble(proof: Json, lemmas: Mapping[str, Json]) -> Json:
    """A certificate, from a problem's proof and its lemmas' proofs, each after those it cites."""
    return {
        "format": FORMAT,
        "version": VERSION,
        **proof,
        "lemmas": [{"name": n, **p} for n, p in lemmas.items()],
    }


def _entry(rows: list[Any], number: Any) -> Any:
    if type(number) is not int or not 0 <= number < len(rows):
        raise ValueError(f"{str(number)[:20]} names nothing before it")
    return rows[number]


def _read_terms(rows: Any, place: str) -> list[Term]:
    terms: list[Term] = []
    for number, row in enumerate(rows):
        try:
            op, *rest = row
            label = rest.pop(0) if rest and isinstance(rest[0], str) else ""
            if len(label) > MAX_LABEL or " " in label:
                raise ValueError("a name or number is too long, or holds a space")
            if op == "num":
                top, bottom = label.split("/")
                term = Term(
                    op, [_entry(terms, n) for n in rest], value=Fraction(int(top, 16), int(bottom, 16))
                )
            else:
                term = Term(op, [_entry(terms, n) for n in rest], label)
        except (ValueError, TypeError, ZeroDivisionError) as error:
            raise InputError(str(error), f"{place}, term {number}") from None
        if term.depth > MAX_DEPTH or term.size > MAX_SIZE:
            raise InputError("the term is too large", f"{place}, term {number}")
        terms.append(term)
    return terms


def replay(proof: Json, place: str = "the proof") -> Theorem:
    terms = _read_terms(proof["terms"], place)
    steps: list[Theorem] = []
    for number, (name, *written) in enumerate(proof["steps"]):
        try:
            require(name in RULES, "there is no such rule")
            args = [
                _entry(terms, a)
                if type(a) is not str
                else _entry(steps, int(a[1:]))
                if a.startswith("@")
                else a
                for a in written
            ]
            steps.append(RULES[name](*args))
            require(steps[-1].conclusion.size <= MAX_SIZE, "the conclusion is too large")
        except (Rejected, RecursionError) as error:
            raise Rejected(f"{place}, step {number}: {error}") from None
        except ValueError as error:
            raise InputError(str(error), f"{place}, step {number}") from None
    require(bool(steps), f"{place} has no steps")
    return steps[-1]


def read_problem(document: Json) -> Problem:
    terms, written = _read_terms(document["terms"], "the proof"), document["problem"]
    laws = []
    for row in written["laws"]:
        variable, trials, rate, *rest = (_entry(terms, n) for n in row)
        laws.append(Law(variable, trials, rate, tuple(zip(rest[::2], rest[1::2], strict=True))))
    claim, *assumptions = (_entry(terms, n) for n in [written["claim"], *written["assumptions"]])
    integers = written["integers"]
    if type(integers) is not list or any(type(name) is not str for name in integers):
        raise ValueError("the integers are not a list of names")
    problem = Problem(claim, tuple(assumptions), frozenset(integers), tuple(laws))
    check_legible(problem)
    return problem


def verify(document: Any) -> Verified:
    """Replay a certificate. Raises `InputError` if it is malformed, and `Rejected` if its proof is wrong."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("this is not an occam-sym certificate")
    version = document.get("version")
    if type(version) is not int or version != VERSION:
        raise InputError(f"this release reads certificates of version {VERSION}, not {version!r:.20}")
    token = polynomial.ORACLE.set(polynomial.Oracle())
    try:
        return _verify(document)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the certificate lacks {error}") from None
    except (ValueError, TypeError) as error:
        raise InputError(f"the certificate is malformed: {error}") from None
    except RecursionError:
        raise InputError("the certificate is nested too deep") from None
    finally:
        polynomial.ORACLE.reset(token)


def _verify(document: Json) -> Verified:
    problem = read_problem(document)
    lemmas: dict[str, Term] = {}
    steps: list[Theorem] = []
    for proof in document["lemmas"]:
        name = proof["name"]
        if type(name) is not str or not name.isidentifier() or name in lemmas:
            raise ValueError("a lemma needs a name of its own")
        lemma = replay(proof, f"lemma {name}")
        require(not lemma.hypotheses, f"lemma {name} has hypotheses left")
        check_citations(lemma, lemmas)
        lemmas[name] = lemma.conclusion
        steps += lemma.steps()
    theorem = replay(document)
    accept(problem, theorem, lemmas)
    steps += theorem.steps()
    oracle = polynomial.Oracle()
    return Verified(
        problem,
        tuple(axioms_behind(steps)),
        tuple(lemmas),
        tuple(
            oracle.script(polynomial.contradiction_for(step.args[0], step.args[1:]))
            for step in steps
            if step.rule == "polynomial"
        ),
    )
