"""What must be proved for a problem, and the check that a theorem proves it."""

from collections.abc import Iterable, Mapping

from occam_sym.kernel.meaning import asserted, binomial_range, defined, meaning
from occam_sym.kernel.theorem import Theorem, require
from occam_sym.terms.binding import body_at, canonical, for_all, fresh, replace, same
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import OUTCOME, REALS, SAMPLE, TRUE, Term, all_of, apply, conjuncts, subterms, var


def hypotheses(problem: Problem) -> list[Term]:
    given = [*_integer_symbols(problem), *map(asserted, problem.assumptions)]
    for law in problem.laws:
        variable = Term("random", [OUTCOME, SAMPLE, law.variable])
        has_law = apply("Binomial", variable, meaning(law.trials), meaning(law.rate))
        given.append(for_all(law.indices, apply("Implies", _in_range(law), has_law)))
    return list(dict.fromkeys(part for formula in given for part in conjuncts(formula)))


def goal(problem: Problem, *, at_every_index: bool = False) -> Term:
    """The claim is defined and true, and the laws that it uses have their parameters in range.

    `k[n] ~ Binomial(n, p)` is a law only at some n, so that is asked where the claim uses `k[n]`.
    """
    used = {t.name for t in subterms(problem.claim) if t.op in FREE_FUNCTIONS}
    in_range = [
        _in_range_where_used(law, problem.claim)
        if _varies_with_a_number(law) and not at_every_index
        else for_all(law.indices, _in_range(law))
        for law in problem.laws
        if law.variable.name in used
    ]
    return all_of(conjuncts(all_of([*in_range, asserted(problem.claim)])))


def _varies_with_a_number(law: Law) -> bool:
    return any(domain is REALS and i.name in law.trials.free | law.rate.free for i, domain in law.indices)


def _in_range_where_used(law: Law, term: Term) -> Term:
    parameters = (law.trials.free | law.rate.free) - law.variable.free
    if term.op in BINDERS and term.args[0].name in parameters:  # the law's own variable is another
        other = fresh(term.args[0].name, parameters | term.args[2].free)
        term = term.with_args([other, term.args[1], body_at(term, other)])
    parts = [_in_range_where_used(law, arg) for arg in term.args]
    if term.op == law.variable.op and term.name == law.variable.name:
        at = {index: meaning(arg) for (index, _), arg in zip(law.indices, term.args[:-1], strict=True)}
        parts.append(replace(_in_range(law), at))
    elif term.op in BINDERS and parts[2] is not TRUE:
        variable, domain, _ = term.args
        if variable is not OUTCOME or OUTCOME.name in parts[2].free:
            parts[2] = Term("ForAll", [variable, meaning(domain), parts[2]])
    elif term.op in ("And", "Implies"):  # these guard from left to right
        for n, part in enumerate(parts):
            guards = [
                meaning(a) for a in term.args[:n] if SAMPLE not in subterms(a) and OUTCOME.name not in a.free
            ]
            parts[n] = apply("Implies", all_of(guards), part) if guards and part is not TRUE else part
    return all_of(dict.fromkeys(piece for part in parts for piece in conjuncts(part)))


def _in_range(law: Law) -> Term:
    in_range = binomial_range(meaning(law.trials), meaning(law.rate))
    return all_of([defined(law.trials), defined(law.rate), *in_range])


def _integer_symbols(problem: Problem) -> list[Term]:
    formulas = []
    for term in subterms(*problem.terms()):
        if term.name in problem.integers and term.op in ("var", *FREE_FUNCTIONS):
            points = [var(f"x{i}") for i in range(len(term.args))]
            formula = apply("Integer", term.with_args(points))
            formulas.append(for_all(((point, REALS) for point in points), formula))
    return formulas


def accept(problem: Problem, theorem: Theorem, lemmas: Mapping[str, Term]) -> None:
    """Raise `Rejected` unless `theorem` settles `problem`, citing only the proved `lemmas`."""
    # A stored certificate may prove the stronger goal, which holds at every index.
    goals = (
        goal(problem),
        goal(problem, at_every_index=True),
    )
    require(any(same(theorem.conclusion, one) for one in goals), "the proof is of another statement")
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
