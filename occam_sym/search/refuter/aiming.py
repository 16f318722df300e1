"""Further assumptions for the sampler, which steer it to where a claim is defined and may fail."""

from collections.abc import Iterator

from occam_sym.search.refuter.grounding import Ground, is_plain
from occam_sym.search.refuter.plans import EARLY
from occam_sym.search.refuter.solving import negation
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import BINDERS, FORMULA, RELATIONS
from occam_sym.terms.term import SAMPLE, TRUE, Term, apply, subterms, var

# What an argument must be: (p)ositive, (n)ot negative, in the (u)nit interval, an (i)nteger, or (-) anything.
_DOMAINS = {
    "log": "p",
    "log2": "p",
    "sqrt": "n",
    "kl": "uu",
    "kl_inv": "un",
    "Bin": "iiu",
    "Bin_inv": "iiu",
    "factorial": "i",
    "binomial": "ii",
    "range": "ii",
    "from": "i",
}


def aims(goal: Term, ground: Ground) -> list[list[Term]]:
    """Sets of extra assumptions, each worth some draws: that the goal holds, or that a point is at one of its jumps."""
    if not is_plain(goal):
        return [_events_just_met(goal, ground)]
    parts = [t for t in subterms(goal, under_binders=False) if t.op in ("Piecewise", "Indicator")]
    cases = [arg for part in parts for arg in part.args if arg.sort == FORMULA and arg is not TRUE]
    jumps = dict.fromkeys([cases[0], cases[-1], negation(cases[0])] if cases else [])
    return [[jump] for jump in jumps] + [[goal]] * _is_cheap(goal)


def _events_just_met(goal: Term, ground: Ground) -> list[Term]:
    """Assumptions that each part of an event holds for some counts k.

    At the edge of these assumptions, the event has just taken in one more k, and its probability has jumped.
    """
    found: list[Term] = []
    for n, event in enumerate(part for wanted in _wanted_events(goal) for part in _alternatives(wanted)):
        inside = set(subterms(event))
        counts = [count for count in ground.counts.values() if count.symbol in inside]
        ks = [var(f"{EARLY} {0 if ground.shape.alike else n} {j}") for j in range(len(counts))]
        event = replace(event, {count.symbol: k for count, k in zip(counts, ks, strict=True)})
        if is_plain(event):
            for count, k in zip(counts, ks, strict=True):
                found += [apply("Integer", k), k >= 0, k <= count.trials]
            found.append(event)
    return list(dict.fromkeys(found))


def _wanted_events(goal: Term) -> Iterator[Term]:
    if goal.op in RELATIONS:
        for side, is_larger in zip(goal.args, (goal.op[0] != "<", goal.op[0] == "<"), strict=True):
            if side.op == "Pr":
                yield side.args[2] if is_larger else negation(side.args[2])


def _alternatives(event: Term) -> list[Term]:
    return [part for arg in event.args for part in _alternatives(arg)] if event.op == "Or" else [event]


def _is_cheap(term: Term) -> bool:
    return term.op not in (*BINDERS, "Bin_inv") and all(map(_is_cheap, term.args))


def domain_of(term: Term) -> Iterator[Term]:
    """What variables must meet for `term` to be defined, where they stand alone in an unguarded place."""
    for arg, need in zip(term.args, _DOMAINS.get(term.op, ""), strict=False):
        if arg.op == "var":
            yield from {
                "p": [arg > 0],
                "n": [arg >= 0],
                "u": [arg >= 0, arg <= 1],
                "i": [apply("Integer", arg)],
            }[need]
    if term.op in BINDERS:
        unguarded = term.args[1:] if term.args[1] is SAMPLE else term.args[1:2]
    else:
        unguarded = {
            "And": term.args[:1],
            "Or": term.args[:1],
            "Implies": term.args[:1],
            "Piecewise": (),
        }.get(term.op, term.args)
    for arg in unguarded:
        yield from domain_of(arg)
