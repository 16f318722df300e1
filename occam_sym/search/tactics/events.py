"""Events, and the inclusion of one in another."""

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import negation
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import Term, all_of, any_of, apply


def chance(like: Term, x: Term, event: Term) -> Term:
    return Term("Pr", [x, like.args[1], event])


def plain(event: Term, holds: bool = True) -> Term:
    """`event`, or its opposite, with every "not" moved inward."""
    op, args = event.op, event.args
    if op == "Not":
        return plain(args[0], not holds)
    if op in ("And", "Or"):
        return (all_of if (op == "And") == holds else any_of)(plain(a, holds) for a in args)
    if op in ("ForAll", "Exists"):
        return Term("ForAll" if (op == "ForAll") == holds else "Exists", [*args[:2], plain(args[2], holds)])
    if op == "Implies" and not holds:
        return all_of([args[0], plain(args[1], False)])
    return event if holds else negation(event)


def included(context: Context, atom: Term, wider: Term, prover: Prover) -> Theorem | None:
    """Prove one probability at most the other, because its event implies the other's event."""
    x, inside = context.entering(atom)
    event, larger = body_at(atom, x), body_at(wider, x)
    theorem = prover(inside, apply("Implies", event, larger))
    everywhere = theorem and generalise(x, atom.args[1], theorem)
    return everywhere and context.apply(
        "event_inclusion", everywhere, D=atom.args[1], P=(x, event), Q=(x, larger)
    )


def within(context: Context, atom: Term, bound: Theorem, prover: Prover) -> Theorem | None:
    """Turn the `bound` on a wider event's probability into a bound on `atom`."""
    wider, d = bound.conclusion.args
    smaller = included(context, atom, wider, prover)
    return smaller and context.session.glue(
        atom <= d, [smaller, bound], [atom, wider, d, *smaller.conclusion.args]
    )
