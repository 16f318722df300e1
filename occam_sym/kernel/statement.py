"""What must be proved for a problem, and the check that a theorem proves it."""

from collections.abc import Iterable, Mapping

from occam_sym.kernel.meaning import asserted, binomial_range, defined, meaning
from occam_sym.kernel.theorem import Theorem, require
from occam_sym.terms.binding import canonical, same
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import OUTCOME, REALS, SAMPLE, Term, all_of, apply, conjuncts, subterms, var


def hypotheses(problem: Problem) -> list[Term]:
    given = [*_integer_symbols(problem), *map(asserted, problem.assumptions)]
    for law in problem.laws:
        variable = Term("random", [OUTCOME, SAMPLE, law.variable])
        has_law = apply("Binomial", variable, meaning(law.trials), meaning(law.rate))
        given.append(_for_each_index(law, apply("Implies", _in_range(law), has_law)))
    return list(dict.fromkeys(part for formula in given for part in conjuncts(formula)))


def goal(problem: Problem) -> Term:
    used = {t.name for t in subterms(problem.claim) if t.op in FREE_FUNCTIONS}
    in_range = [_for_each_index(law, _in_range(law)) for law in problem.laws if law.variable.name in used]
    return all_of(conjuncts(all_of([*in_range, asserted(problem.claim)])))


def _in_range(law: Law) -> Term:
    in_range = binomial_range(meaning(law.trials), meaning(law.rate))
    return all_of([defined(law.trials), defined(law.rate), *in_range])


def _for_each_index(law: Law, formula: Term) -> Term:
    for index, domain in reversed(law.indices):
        formula = Term("ForAll", [index, domain, formula])
    return formula


def _integer_symbols(problem: Problem) -> list[Term]:
    formulas = []
    for term in subterms(*problem.terms()):
        if term.name in problem.integers and term.op in ("var", *FREE_FUNCTIONS):
            points = [var(f"x{i}") for i in range(len(term.args))]
            formula = apply("Integer", term.with_args(points))
            for point in reversed(points):
                formula = Term("ForAll", [point, REALS, formula])
            formulas.append(formula)
    return formulas


def accept(problem: Problem, theorem: Theorem, lemmas: Mapping[str, Term]) -> None:
    """Raise `Rejected` unless `theorem` settles `problem`, citing only the proved `lemmas`."""
    require(same(theorem.conclusion, goal(problem)), "the proof is of another statement")
    require(
        theorem.hypotheses <= set(map(canonical, hypotheses(problem))), "the proof assumes more than is given"
    )
    check_citations(theorem, lemmas)


def check_citations(theorem: Theorem, lemmas: Mapping[str, Term]) -> None:
    for step in theorem.steps():
        if step.rule == "cite":
            name = step.args[0]
            require(name in lemmas and same(lemmas[name], step.conclusion), f"the lemma {name} is not proved")


def axioms_behind(steps: Iterable[Theorem]) -> list[str]:
    """The axioms that these steps use. The rules of calculus count too, being theorems of analysis."""
    used = (s for s in steps if s.rule in ("axiom", "mean_value", "differentiate", "antiderivative"))
    return sorted({step.args[0] if step.rule == "axiom" else step.rule for step in used})
