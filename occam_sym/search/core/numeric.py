"""Facts with numbers in them, chosen to rule out one model: bounds, tangents, and gaps between integers."""

from collections.abc import Iterator
from fractions import Fraction

from flint import arb, ctx, fmpq

from occam_sym.balls.evaluate import Undecided, Undefined, enclose
from occam_sym.kernel.algebra import enclosure
from occam_sym.kernel.logic import assume, detach, discharge
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.forms import atoms, built, fraction, parts
from occam_sym.search.core.model import Model, NotInModel
from occam_sym.terms.term import Term, all_of, apply, as_term, conjuncts

_BITS = (10, 16, 24, 40, 64)
_EXTREME = 2**200


def _bracket(term: Term, bits: int) -> tuple[Fraction, Fraction] | None:
    """Two short numbers strictly around a closed term."""
    try:
        with ctx.workprec(bits + 40):
            value = arb(enclose(term, work=100_000))
    except (Undecided, Undefined):
        return None
    if not value.is_finite() or not abs(value) < _EXTREME:
        return None
    if abs(value) < fmpq(1, _EXTREME):
        return Fraction(-2, _EXTREME), Fraction(2, _EXTREME)
    low, high = (fraction(end.fmpq()) for end in (value.lower(), value.upper()))
    size = max(abs(low), abs(high))
    step = Fraction(2) ** (size.numerator.bit_length() - size.denominator.bit_length() - bits)
    return (-(-low // step) - 1) * step, (high // step + 1) * step


def bounds_of_constant(atom: Term, bits: int = _BITS[0]) -> list[Theorem]:
    is_a_root = atom.op in ("sqrt", "kl")  # z3 knows a root exactly, and a comparison of kl has cases
    bracket = None if atom.free or is_a_root else _bracket(atom, bits)
    try:
        return [enclosure(all_of([atom > bracket[0], atom < bracket[1]]))] if bracket else []
    except Rejected:
        return []


def _rounded(value: fmpq, bits: int) -> Fraction:
    exact = fraction(value)
    step = Fraction(2) ** (exact.numerator.bit_length() - exact.denominator.bit_length() - bits)
    simple = exact.limit_denominator(2**bits)
    return simple if abs(simple - exact) <= step / 8 else round(exact / step) * step


def cuts(context: Facts, terms: list[Term], model: Model) -> Iterator[Theorem]:
    """For each constant, log and exp that the model has wrong, the coarsest bound that shows it wrong."""
    for term in [*(atom for atom in model.atoms if not atom.free), *(t for t in terms if t.free)]:
        try:
            tries = (t for bits in _BITS for t in _bounds_near(context, term, model, bits))
            broken = next((t for t in tries if not model.holds(t.conclusion)), None)
        except (NotInModel, Rejected):
            continue
        if broken:
            yield broken


def _bounds_near(context: Facts, term: Term, model: Model, bits: int) -> Iterator[Theorem]:
    context.session.spend(0.3)
    if not term.free:
        yield from bounds_of_constant(term, bits)
        return
    [x] = term.args
    c = _rounded(model.value(x), bits - 8)
    if term.op == "exp":
        c = max(min(c, Fraction(64)), Fraction(-64))
    bracket = _bracket(apply(term.op, c), bits)
    if bracket:
        side = "above" if fraction(model.value(term)) < bracket[0] else "below"
        lemma = context.session.use(f"{term.op}_{side}_near", x=x, c=c, b=as_term(bracket[side == "below"]))
        premises = conjuncts(lemma.conclusion.args[0])
        rest = all_of(p for p in premises if p.free)
        yield discharge(rest, detach(lemma, assume(rest), *(enclosure(p) for p in premises if not p.free)))


def integer_cuts(context: Facts, comparisons: list[Term], model: Model) -> Iterator[Theorem]:
    """No integer lies strictly between two neighbours."""
    factors = [built(1, [(f, 1)]) for c in comparisons for f, _ in parts(c.args[0])[1]]
    whole = [atom for atom in model.atoms if atom.op in ("var", "call", "item", "floor", "ceil")]
    for term in dict.fromkeys([*factors, *whole]):
        try:
            value = model.value(term)
        except NotInModel:
            continue
        is_near = term in whole or abs(value) < 1
        if value.q != 1 and is_near and all(map(context.is_integer, atoms(term))):
            yield context.session.use("integers_apart", a=int(value.floor()), b=term)
