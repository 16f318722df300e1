"""Applies the named theorems on sums wherever the goal has their shape."""

from collections.abc import Iterator, Sequence
from itertools import islice

from occam_sym.kernel.logic import detach
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.session import BY_SHAPE, Lemma
from occam_sym.search.core.unifying import Values, as_pattern, unified
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import Term, conjuncts

_MOST_INSTANCES = 2


def searched(scope: Scope, lemma: Theorem, search: Prover) -> Theorem | None:
    """Prove the premises of `lemma` by the full search, and give its conclusion."""
    if lemma.conclusion.op != "Implies":
        return lemma
    proofs, premises = [], conjuncts(lemma.conclusion.args[0])
    # That a mean exists is slow to prove and seldom false, so it comes last.
    for premise in sorted(premises, key=lambda premise: premise.op == "Integrable"):
        is_hard = premise.op == "ForAll" and "integral" in names(premise)
        if (proof := (None if is_hard else scope.quick(premise)) or search(scope, premise)) is None:
            return None
        proofs.append(proof)
    return detach(lemma, *proofs)


def _matches(triggers: Sequence[Term], targets: Sequence[Term], values: Values) -> Iterator[Values]:
    if not triggers:
        yield values
        return
    for target in targets:
        for wider in unified(as_pattern(triggers[0]), target, values):
            yield from _matches(triggers[1:], targets, wider)


def _gives_a_value(lemma: Lemma) -> bool:
    return any(part.op == "==" for part in conjuncts(lemma.theorem().conclusion.args[-1]))


def instances(scope: Scope, formulas: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    targets = [t for t in outside_binders(*formulas) if t.op in (*BINDERS, "kl") and t not in scope.compared]
    for op in dict.fromkeys(target.op for target in targets):
        for lemma in scope.session.by_trigger.get(op, ()):
            is_fit = lemma.level == BY_SHAPE and (formulas[0].op != "==" or _gives_a_value(lemma))
            for values in islice(_matches(lemma.triggers, targets, {}), _MOST_INSTANCES) if is_fit else ():
                yield searched(scope, scope.session.use(lemma.name, **values), search)
