"""From a step as its author gives it to a `Claim`."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from occam_sym.checking.api import decided_by_sympy
from occam_sym.checking.claims import Claim, Instance
from occam_sym.checking.hinting import hint_in
from occam_sym.checking.premises import premise, relevant_part, resolved_values
from occam_sym.checking.result import Result
from occam_sym.checking.setting import Formula, Setting, listed
from occam_sym.errors import InputError
from occam_sym.syntax import show
from occam_sym.terms.declarations import Source
from occam_sym.terms.divergent import unless_infinite
from occam_sym.terms.signature import NUMBER
from occam_sym.terms.term import apply


class Options(TypedDict, total=False):
    label: str  # the step's name in reports
    assume: Any  # assumptions of this step alone
    integer: Any  # integer variables of this step alone
    by: Any  # library lemmas by name, earlier steps and chains, and their instances
    cite: str  # take the step on trust, from this source
    expect: Literal["refuted"]  # the step is meant to be false


@dataclass(frozen=True)
class Link:
    """`left sign right`, each side still text or SymPy."""

    left: Formula
    sign: str
    right: Formula


def state(outer: Setting, place: tuple[str, int], formula: Formula, reason: str, options: Options) -> Claim:
    for unknown in sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"a step has no option {unknown!r}; it takes {', '.join(Options.__annotations__)}")
    claim = Claim(*place, outer, str(options.get("label", "")), str(reason))
    claim.text = formula if isinstance(formula, str) else ""
    try:
        _read(outer, claim, formula, options)
    except InputError as error:
        claim.settled, claim.problem, claim.premises = error, None, ()
    return claim


def _read(outer: Setting, claim: Claim, formula: Formula, options: Options) -> None:
    claim.cite, claim.expect = str(options.get("cite") or ""), options.get("expect")
    if claim.expect not in (None, "refuted") or (claim.expect and claim.cite):
        raise InputError('expect can only be "refuted", and not on a step that is cited')
    setting = claim.setting = outer.local(options.get("assume"), options.get("integer"))
    claim.local = tuple(source.term for source in setting.assumptions[len(outer.assumptions) :])
    source = _compared(setting, formula) if isinstance(formula, Link) else setting.read(formula, "")
    claim.written, claim.text = source.term, claim.text or show(source.term)

    hints = listed(options.get("by"))
    claim.hints = tuple(hint_in(setting, hint) for hint in hints if isinstance(hint, str))
    uses = []
    for instance in (_instance(outer, hint) for hint in hints if not isinstance(hint, str)):
        written = {setting.symbol(k, "by"): setting.read(v, "by") for k, v in instance.values.items()}
        if instance.claim.problem:
            uses.append((instance.claim, instance.claim.problem, resolved_values(setting, source, written)))
    whole = setting.problem(source)
    whole = replace(whole, claim=unless_infinite(whole.claim))
    borrowed = [t for _, earlier, values in uses for t in (*earlier.terms(), *values.by_symbol.values())]
    problem = claim.problem = relevant_part(whole, borrowed)
    claim.premises = tuple((step, premise(earlier, values, problem)) for step, earlier, values in uses)
    outer.note_use(problem)
    claim.settled = decided_by_sympy(formula, problem) or (Result("assumed", problem) if claim.cite else None)


def _instance(outer: Setting, hint: object) -> Instance:
    instance = hint.at() if hasattr(hint, "at") else hint  # a step, or a chain
    if not isinstance(instance, Instance):
        raise InputError("by takes names of library lemmas, and earlier steps and chains")
    if instance.claim.setting.origin is not outer.origin:
        raise InputError(f"{instance.claim.name} is a step of another derivation")
    return instance


def _compared(setting: Setting, link: Link) -> Source:
    left, right = setting.read(link.left, ""), setting.read(link.right, "")
    for side in (left, right):
        if side.term.sort != NUMBER:
            raise side.error("each side in a chain is a number, not a statement")
    return Source(apply(link.sign, left.term, right.term), "", right.text, right.offsets)
