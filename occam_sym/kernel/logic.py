"""The rules of implication, equality and "for all"."""

from occam_sym.kernel.theorem import Sequent, Theorem, require, rule
from occam_sym.terms.binding import body_at, canonical, replace, same, substitute
from occam_sym.terms.signature import BINDERS, FORMULA
from occam_sym.terms.term import (
    LINE,
    REALS,
    SAMPLE,
    TRUE,
    Term,
    all_of,
    apply,
    conjuncts,
    subterms,
    unrestricted,
)


@rule("f")
def assume(formula: Term) -> Sequent:
    return formula, frozenset([canonical(formula)])


@rule("sf")
def cite(name: str, statement: Term) -> Term:
    """A lemma by its statement. `statement.accept` takes the proof only if that lemma has been proved."""
    return statement


@rule("fT")
def discharge(hypothesis: Term, theorem: Theorem) -> Sequent:
    gone = {canonical(part) for part in (hypothesis, *conjuncts(hypothesis))}
    return apply("Implies", hypothesis, theorem.conclusion), theorem.hypotheses - gone


@rule("fT*")
def gather(formula: Term, *premises: Theorem) -> Term:
    """`formula`, each of whose conjuncts is a conjunct of some premise."""
    _require_known(formula, premises)
    return formula


@rule("T+")
def detach(implication: Theorem, *premises: Theorem) -> Term:
    require(implication.conclusion.op in ("Implies", "Equivalent"), "detach: not an implication")
    antecedent, consequent = implication.conclusion.args
    _require_known(antecedent, premises)
    return consequent


def _require_known(formula: Term, premises: tuple[Theorem, ...]) -> None:
    known = {canonical(part) for premise in premises for part in conjuncts(premise.conclusion)}
    require(all(canonical(part) in known for part in conjuncts(formula)), "a premise is missing")


@rule("T([nfd]{2})*")
def instance(theorem: Theorem, *symbols_and_values: Term) -> Term:
    require(not theorem.hypotheses, "instance: the theorem has hypotheses")
    return substitute(
        theorem.conclusion, dict(zip(symbols_and_values[::2], symbols_and_values[1::2], strict=True))
    )


def _sides(equation: Theorem) -> tuple[Term, ...]:
    require(equation.conclusion.op in ("==", "Equivalent"), "not an equation")
    return equation.conclusion.args


def _equation(left: Term, right: Term) -> Term:
    return apply("Equivalent" if left.sort == FORMULA else "==", left, right)


@rule("[nf]T*")
def chain(start: Term, *equations: Theorem) -> Term:
    """`start` equals whatever the equations lead to, each taken in either direction."""
    end = start
    for equation in equations:
        left, right = _sides(equation)
        require(same(end, left) or same(end, right), "chain: the equations do not join up")
        end = right if same(end, left) else left
    return _equation(start, end)


@rule("[nf]T*")
def rewrite(term: Term, *equations: Theorem) -> Term:
    """`term` equals itself with each equation's left side replaced by its right."""
    return _equation(term, replace(term, dict(map(_sides, equations))))  # type: ignore[arg-type]


def membership(point: Term, domain: Term) -> Term:
    if domain.op in ("range", "from"):
        return all_of(
            [apply("Integer", point), domain.args[0] <= point, *(point <= b for b in domain.args[1:])]
        )
    if domain.op == "interval":
        return all_of([domain.args[0] <= point, point <= domain.args[1]])
    if domain.op == "where":
        return all_of([*conjuncts(membership(point, domain.args[1])), *conjuncts(body_at(domain, point))])
    # A named distribution has a set of its own: what holds at its points says nothing of another's.
    return TRUE if domain in (REALS, LINE, SAMPLE) else apply("In", point, domain)


@rule("ndT")
def generalise(variable: Term, domain: Term, theorem: Theorem) -> Sequent:
    inside = membership(variable, domain)
    rest = theorem.hypotheses - {canonical(part) for part in (inside, *conjuncts(inside))}
    require(variable.op == "var" and variable.name not in domain.free, "generalise: not a new variable")
    require(all(variable.name not in h.free for h in rest), "generalise: a hypothesis mentions the variable")
    return Term("ForAll", [variable, domain, theorem.conclusion]), rest


@rule("Tn")
def specialise(theorem: Theorem, point: Term) -> Term:
    require(theorem.conclusion.op == "ForAll", "specialise: not a universal statement")
    inside, body = membership(point, theorem.conclusion.args[1]), body_at(theorem.conclusion, point)
    return body if inside is TRUE else apply("Implies", inside, body)


@rule("[nf]sT")
def rebind(term: Term, op: str, everywhere: Theorem) -> Term:
    """`term` equals itself with a new body for the binder `op`, if the two bodies agree on its whole domain."""
    require(everywhere.conclusion.op == "ForAll", "rebind: not a universal statement")
    x, domain, agreement = everywhere.conclusion.args
    require(op in BINDERS and agreement.op in ("==", "Equivalent"), "rebind: not an equation between bodies")
    old, new = (Term(op, [x, domain, body]) for body in agreement.args)
    found = [part for part in subterms(term) if part.op == op and same(part, old)]
    return _equation(term, replace(term, dict.fromkeys(found, new)))


@rule("nd")
def member(point: Term, domain: Term) -> Term:
    return apply("Equivalent", apply("In", point, domain), membership(point, domain))


@rule("d")
def domain_kind(domain: Term) -> Term:
    is_counted = unrestricted(domain).op in ("range", "from", "class", "set")
    require(is_counted or domain.op == "measure", "domain_kind: nothing is known of this domain")
    return apply("Probability" if domain.op == "measure" else "Countable", domain)
